"""The five passes that use a page as a person would: scroll, hover, image hover, Tab and widget clicks."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from attrs import evolve

from uxgrill.collect.page.focus_walk import Ending, Stop, TabWalk, tabbing
from uxgrill.collect.page.traffic import awaited_writes
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.support.deadline import Deadline
from uxgrill_core.css.focus import outline_of, shows_focus
from uxgrill_core.driver import DriverError, DriverTimeoutError, Observable, RequestKind, Session
from uxgrill_core.driver.probes import HOLD_WRITES, STATE
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import DESKTOP, MOBILE
from uxgrill_core.evidence.derive import hovering, promises
from uxgrill_core.evidence.derive.ref_map import non_semantic_clickables, ref_map
from uxgrill_core.evidence.derive.scrolling import main_scroller, screens, scroll_evidence
from uxgrill_core.evidence.derive.tree import LABEL_LENGTH, LayoutTree
from uxgrill_core.evidence.facts import WidgetState
from uxgrill_core.evidence.records import passes as records
from uxgrill_core.evidence.records.bundle import Omission
from uxgrill_core.evidence.records.passes import FocusPass, Promise, PromiseResult
from uxgrill_core.measures.page.readiness import BEHIND_A_WRITE

T = TypeVar("T")

# The bundle's field for each pass.
SCROLL, HOVER, IMAGE_HOVER = "scroll", "hoverStates", "imageHoverTransforms"
FOCUS, PROMISES = "focusPass", "interactivePromises"

# The rest of the focus pass's time is kept for reading the stops that were reached.
_SHARE_FOR_KEYS = 0.85
_FOCUS_OBSTACLES = {
    "trap": "focus is trapped, and goes round {count} of the page's stops",
    "dialog": "a modal dialog keeps the focus",
    "frame": "focus stayed in a frame of another origin",
}

# How long a clicked widget may do nothing before it has failed, and how long it may keep moving.
_IDLE_SECONDS, _MOVING_SECONDS = 0.8, 2.5


def scroll_pass(page: EvidencePage[Observable]) -> None:
    """Scrolls through the page one screen at a time, and takes a screenshot of each after the first."""
    if not page.may_begin(SCROLL):
        return
    builder, limit = page.builder, page.mode.scroll.max_items
    found, visited, screenshots = None, [], []
    with page.timed_pass(SCROLL, "scroll", page.mode.scroll) as clock:
        page.read(HOLD_WRITES)
        found = page.read(probes.SCROLLERS)
        _, scroller = main_scroller(found)
        for index in _until_deadline(clock, range(limit)):
            visited.append(page.read(probes.FOLD, container=scroller.selector, top=index * scroller.height))
            if index:
                screenshots.append(page.screenshot(f"fold-{index + 1}"))
            folds = math.ceil(screens(visited[-1].scroll_height, scroller.height))
            if len(visited) >= folds:
                break
        if folds > limit and visited[-1].scroll_height > scroller.scroll_height + scroller.height:
            reason = f"the page grows as it is scrolled, and {limit} folds did not reach its end"
            builder.note_missing(SCROLL, reason)
        else:
            builder.note_cap(SCROLL, limit, folds, "folds")
    if not page.abort_reason:
        page.attempt(SCROLL, lambda: _note_blocked_writes(page))
    if found:
        max_sticky = page.mode.sticky_elements
        builder.put(SCROLL, scroll_evidence(found, visited, screenshots, builder.tree, max_sticky))


def _note_blocked_writes(page: EvidencePage[Observable]) -> None:
    """Notes that scrolling may not have shown everything, if it set off a write request that was blocked."""
    if awaited_writes(page.context.session, page.context.deadline):
        page.builder.capped.append(Omission(SCROLL, f"all but {BEHIND_A_WRITE}"))


def hover_pass(page: EvidencePage[Session], tree: LayoutTree) -> None:
    """Hovers over controls, and records how their styles change."""
    if not page.may_begin(HOVER):
        return
    builder, budget, states = page.builder, page.mode.hover, []
    controls = hovering.controls_to_hover(ref_map(tree), tree.layout.height)
    with page.timed_pass(HOVER, "hover", budget) as clock:
        for ref in _until_deadline(clock, controls[: budget.max_items]):
            states.append(hovering.hover_state(ref, *_hover(page, ref.selector, hovering.CONTROL_PROPERTIES)))
        builder.note_cap(HOVER, budget.max_items, len(controls), "controls")
        if states and not any(state.after for state in states):
            builder.note_missing(HOVER, "the pointer reached none of the controls")
    if states or not builder.is_missing(HOVER):
        builder.put(HOVER, tuple(states))


def image_hover_pass(page: EvidencePage[Session], tree: LayoutTree) -> None:
    """Hovers over images, and records which of them are transformed."""
    if not page.may_begin(IMAGE_HOVER):
        return
    builder, budget, samples = page.builder, page.mode.image_hover, []
    images = hovering.images_to_hover(tree)
    with page.timed_pass(IMAGE_HOVER, "imageHover", budget) as clock:
        for image in _until_deadline(clock, images[: budget.max_items]):
            before, after = _hover(page, image.node.selector, hovering.IMAGE_PROPERTIES)
            if before and after:
                samples.append(hovering.image_hover(image, before, after))
        builder.note_cap(IMAGE_HOVER, budget.max_items, len(images), "images")
        if images and not samples:
            builder.note_missing(IMAGE_HOVER, "the pointer reached none of the images")
    if samples or not builder.is_missing(IMAGE_HOVER):
        builder.put(IMAGE_HOVER, hovering.image_hover_transforms(samples))


def _hover(
    page: EvidencePage[Session], selector: str, properties: Sequence[str]
) -> tuple[hovering.Styles | None, hovering.Styles | None]:
    """Moves the pointer over an element, and returns its styles before and during the hover.

    The second are None if the pointer cannot reach it, or if a blocked request may be why nothing changed.
    """
    page.dismiss()
    aim = page.read(probes.AIM, selector=selector, properties=[*properties])
    if aim.obstacle:
        return aim.styles, None
    already_blocked = len(page.context.blocked())
    page.context.point((aim.x, aim.y))
    after = page.read(probes.AIMED_STYLES) or None
    is_undecided = after == aim.styles and len(page.context.blocked()) > already_blocked
    return aim.styles, None if is_undecided else after


def focus_pass(page: EvidencePage[Session], tree: LayoutTree) -> None:
    """Tabs through the page from its start, and looks for a focus indicator at each stop."""
    if not page.may_begin(FOCUS):
        return
    limit, found = page.mode.focus.max_items, None
    with page.timed_pass(FOCUS, "focus", page.mode.focus) as clock:
        page.dismiss()
        page.read(probes.RESET)
        with tabbing(page.context) as walk:
            walk.begin()
            ending = walk.onward(limit, Deadline(clock.left * _SHARE_FOR_KEYS))
            ended_by = _end_reason(page, ending, is_at_limit=len(walk.stops) >= limit)
            found = _judge_stops(page, tree, walk, ended_by)
        if ended_by == "timeout":
            raise DriverTimeoutError("out of time")
        if ended_by in _FOCUS_OBSTACLES:
            raise DriverError(_FOCUS_OBSTACLES[ended_by].format(count=len(walk.cycle)))
        if ended_by == "limit":
            page.builder.note_cap(FOCUS, limit, max(found.total_focusable, limit + 1), "stops")
    if found and found.missing_indicators:
        found = _recheck_nearby_indicators(page, found)
    page.builder.put(FOCUS, found)


def _end_reason(page: EvidencePage[Session], ending: Ending, *, is_at_limit: bool) -> str:
    """Returns why tabbing ended, as a value of `FocusPass.ended_by`."""
    if ending is Ending.CUT_SHORT:
        return "limit" if is_at_limit else "timeout"
    if ending is Ending.STUCK:
        return "dialog" if page.context.ask_unscoped(STATE).modal_dialog else "trap"
    return "end" if ending is Ending.THROUGH else "frame"


def _judge_stops(page: EvidencePage[Session], tree: LayoutTree, walk: TabWalk, ended_by: str) -> FocusPass:
    """Counts the tab stops whose own styles show the focus, and lists those whose styles do not."""

    def by_name(values: tuple[str, ...]) -> dict[str, str]:
        return dict(zip(walk.properties, values, strict=True))

    def has_indicator(stop: Stop, unfocused: tuple[str, ...]) -> bool:
        backdrop = None if stop.backdrop_uncertain else stop.backdrop
        return shows_focus(by_name(unfocused), by_name(stop.focused), backdrop=backdrop)

    judged = {
        number: has_indicator(walk.stops[number], unfocused)
        for number, unfocused in zip(walk.stops, walk.unfocused([*walk.stops]), strict=True)
        if unfocused
    }
    failing = {number: by_name(walk.stops[number].focused) for number, shows in judged.items() if not shows}
    described = walk.describe([*failing]) if failing else []
    # The walk's selectors avoid generated ids, as findings must. A bundle's may use any id.
    selectors = [stop.element.selector for stop in described]
    selectors = page.read(probes.BUNDLE_SELECTORS, selectors=selectors) if failing else []
    return FocusPass(
        total_focusable=max(sum(element.control.tabbable for element in tree.elements), len(walk.stops)),
        tabbed=len(walk.stops),
        with_indicator=len(judged) - len(failing),
        without_indicator=len(failing),
        missing_indicators=tuple(
            records.MissingIndicator(
                ref=selector,
                selector=selector,
                text=page.context.hide(stop.text)[:LABEL_LENGTH],
                outline=outline_of(styles),
                box_shadow=styles["box-shadow"],
            )
            for selector, stop, styles in zip(selectors, described, failing.values(), strict=True)
        ),
        non_semantic_clickables=non_semantic_clickables(tree),
        ended_by=ended_by,
    )


def _recheck_nearby_indicators(page: EvidencePage[Session], found: FocusPass) -> FocusPass:
    """Rechecks the tab stops without a focus indicator, and passes those where a nearby element draws one.

    That may be a child, label, wrapper or pseudo-element. A stop that cannot be checked is not counted.
    """
    stops = found.missing_indicators
    selectors = [stop.selector for stop in stops]
    around = page.attempt(FOCUS, lambda: page.read(probes.FOCUS_AROUND, selectors=selectors))
    if around is None:
        return evolve(found, without_indicator=0, missing_indicators=())
    judged = [(stop, changes) for stop, changes in zip(stops, around, strict=True) if changes is not None]
    missing = tuple(
        stop
        for stop, changes in judged
        if not any(shows_focus(part.before, part.after, backdrop=part.backdrop) for part in changes)
    )
    passing = found.with_indicator + len(judged) - len(missing)
    return evolve(found, with_indicator=passing, without_indicator=len(missing), missing_indicators=missing)


def promises_pass(page: EvidencePage[Session]) -> None:
    """Clicks menus, tabs, accordions and anchors, and records whether each shows its target."""
    if not page.may_begin(PROMISES):
        return
    budget, detected, results = page.mode.promises, None, []
    with page.timed_pass(PROMISES, "promises", budget) as clock:
        page.read(probes.RESET)
        at_desktop = page.read(probes.TRIGGERS)
        page.set_size(MOBILE)
        page.read(probes.RESET)
        menu = promises.mobile_menu(page.read(probes.TRIGGERS))
        detected = [*filter(None, [menu]), *promises.desktop_promises(at_desktop, menu)]
        for promise in _until_deadline(clock, promises.in_probing_order(detected[: budget.max_items])):
            results.append(_click_widget(page, promise))
        page.builder.note_cap(PROMISES, budget.max_items, len(detected), "promises")
    if detected is not None:
        listed = tuple(detected[: promises.MAX_LISTED])
        page.builder.put(PROMISES, records.InteractivePromises(listed, tuple(results)))


def _click_widget(page: EvidencePage[Session], promise: Promise) -> PromiseResult:
    """Clicks a widget's trigger and judges the outcome, or says why the click was skipped."""
    selector, target = promise.trigger_selector, promise.target_selector
    if promise.pattern == records.ANCHOR_LINK and target is None:
        return promises.result(promise, promises.BROKEN_ANCHOR, "nothing on the page has that id")
    page.set_size(MOBILE if promise.viewport == "mobile" else DESKTOP)
    page.dismiss()
    aim = page.read(probes.AIM, selector=selector, properties=[])
    if aim.matches != 1:
        return promises.result(promise, promises.AMBIGUOUS, aim.obstacle or "")
    if aim.leaves:
        reason = "a click would send a form or leave the page"
        return promises.result(promise, promises.WOULD_NAVIGATE, reason)
    if aim.obstacle:
        return promises.result(promise, promises.NOT_CLICKABLE, aim.obstacle)

    before = page.read(probes.WIDGET_STATE, selector=selector, target=target, at_once=True)
    already_blocked = len(page.context.blocked())
    page.context.needs_reload = True
    page.context.point((aim.x, aim.y), clicks=1)
    after = _await_outcome(page, promise, before)
    result, blocked = promises.judge_click(promise, before, after), page.context.blocked()[already_blocked:]
    if RequestKind.PAGE in blocked or promises.has_left(before, after):
        return promises.result(promise, promises.NAVIGATED, "the click tried to leave the page")
    if blocked and not result.passed:
        return promises.result(promise, promises.NAVIGATED, "the click tried to send data, which was stopped")
    page.context.needs_reload = bool(blocked) or promises.needs_reload(promise, before, after)
    return result


def _await_outcome(page: EvidencePage[Session], promise: Promise, before: WidgetState) -> WidgetState:
    """Polls a clicked widget until it has worked, has left the page, or has done nothing for too long."""
    widget = probes.WIDGET_STATE.given(selector=promise.trigger_selector, target=promise.target_selector)
    idle, limit = Deadline(_IDLE_SECONDS), Deadline(_MOVING_SECONDS)
    while True:
        # Noted first, so that on a slow machine the last reading still begins after the wait has ended.
        is_last = idle.passed or limit.passed
        now = page.read(widget, at_once=False)
        if now.moving and not limit.passed:
            idle = Deadline(_IDLE_SECONDS)
        elif is_last or promises.has_left(before, now) or promises.judge_click(promise, before, now).passed:
            return now


def _until_deadline(clock: Deadline, items: Sequence[T]) -> Iterator[T]:
    """Yields the items of a pass, and raises `DriverTimeoutError` if its time runs out before they do."""
    for item in items:
        if clock.passed:
            raise DriverTimeoutError("out of time")
        yield item
