"""Clicks menus, tabs, accordions and anchors, and sees whether they do what they promise."""

from uxgrill.commands.evidence.page import within
from uxgrill.commands.evidence.tab import Tab
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import RequestKind
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import DESKTOP, MOBILE
from uxgrill_core.evidence.derive import promises
from uxgrill_core.evidence.facts import WidgetState
from uxgrill_core.evidence.records.passes import ANCHOR_LINK, InteractivePromises, Promise, PromiseResult

_WHAT = "interactivePromises"
# How long a widget may do nothing before it has failed, and how long it may keep moving.
_PATIENCE_SECONDS, _MOVING_SECONDS = 0.8, 2.5


def promises_pass(tab: Tab) -> InteractivePromises | None:
    page, budget = tab.page, tab.page.mode.promises
    detected: list[Promise] | None = None
    results: list[PromiseResult] = []

    def work(clock: Deadline) -> None:
        nonlocal detected
        page.read(probes.RESET)
        at_desktop = page.read(probes.TRIGGERS).triggers
        tab.show(MOBILE)
        page.read(probes.RESET)
        menu = promises.mobile_menu(page.read(probes.TRIGGERS).triggers)
        detected = [*filter(None, [menu]), *promises.desktop_promises(at_desktop, menu)]
        for promise in within(clock, promises.in_probing_order(detected[: budget.most])):
            results.append(_probe(tab, promise))
        page.notes.cap(_WHAT, budget.most, len(detected), "promises")

    page.run_pass(_WHAT, "promises", budget, work)
    return (
        None
        if detected is None
        else InteractivePromises(tuple(detected[: promises.MOST_LISTED]), tuple(results))
    )


def _probe(tab: Tab, promise: Promise) -> PromiseResult:
    page, selector = tab.page, promise.trigger_selector or ""
    if promise.pattern == ANCHOR_LINK and promise.target_selector is None:
        return promises.result(promise, promises.BROKEN_ANCHOR, "nothing on the page has that id")
    tab.show(MOBILE if promise.viewport == "mobile" else DESKTOP)
    aim = tab.aim(selector)
    if aim.matches != 1:
        return promises.result(promise, promises.AMBIGUOUS, aim.obstacle or "")
    if aim.leaves:
        return promises.result(
            promise, promises.WOULD_NAVIGATE, "a click would send a form or leave the page"
        )
    if aim.obstacle:
        return promises.result(promise, promises.NOT_CLICKABLE, aim.obstacle)

    before = page.read(probes.widget_state(selector, promise.target_selector, at_once=True))
    earlier_stops = len(page.stopped())
    tab.is_spoilt = True
    tab.point((aim.x, aim.y), clicks=1)
    after = _await_outcome(tab, promise, before)
    result, stops = promises.outcome(promise, before, after), page.stopped()[earlier_stops:]
    if RequestKind.PAGE in stops or promises.has_left(before, after):
        return promises.result(promise, promises.NAVIGATED, "the click tried to leave the page")
    if stops and not result.passed:
        return promises.result(promise, promises.NAVIGATED, "the click tried to send data, which was stopped")
    tab.is_spoilt = bool(stops) or promises.has_changed(promise, before, after)
    return result


def _await_outcome(tab: Tab, promise: Promise, before: WidgetState) -> WidgetState:
    patience, limit = Deadline(_PATIENCE_SECONDS), Deadline(_MOVING_SECONDS)
    while True:
        # Noted first, so that on a slow machine the last look still begins after the waiting has ended.
        is_last = patience.passed or limit.passed
        state = tab.page.read(probes.widget_state(promise.trigger_selector or "", promise.target_selector))
        if state.moving and not limit.passed:
            patience = Deadline(_PATIENCE_SECONDS)
        elif is_last or promises.has_left(before, state) or promises.outcome(promise, before, state).passed:
            return state
