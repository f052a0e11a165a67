"""Which widgets promise something, and whether a click kept the promise."""

import re
from collections.abc import Sequence

from uxgrill_core.evidence.facts import Trigger, WidgetState
from uxgrill_core.evidence.records.passes import (
    ACCORDION,
    ANCHOR_LINK,
    MOBILE_MENU,
    TABS,
    Promise,
    PromiseResult,
)

CLICK = "click"
BROKEN_ANCHOR = "none (broken anchor)"
NOT_CLICKABLE = "skipped (not clickable)"
AMBIGUOUS = "skipped (ambiguous selector)"
NAVIGATED = "skipped (navigation detected)"
WOULD_NAVIGATE = "skipped (would navigate)"

MOST_LISTED = 100
_MOST_ACCORDIONS = 3
_LEAST_SIGNALS, _SURE_SIGNALS = 2, 3
_LINKS_OF_A_MENU = 3
_SLACK_PX = 10
_EXPECTED = {
    MOBILE_MENU: "a link in the menu comes on screen",
    ANCHOR_LINK: "the top of the target is on screen",
    TABS: "aria-selected turns true and the panel shows",
    ACCORDION: "aria-expanded turns true and the target shows",
}


def mobile_menu(triggers: Sequence[Trigger]) -> Promise | None:
    """`triggers` are those at the mobile viewport. A menu that is open already promises nothing."""
    buttons = [t for t in triggers if t.is_button and t.visible and t.target and t.expanded != "true"]
    best = max(buttons, key=_menu_signals, default=None)
    if best is None or (signals := _menu_signals(best)) < _LEAST_SIGNALS:
        return None
    return _promise(MOBILE_MENU, best, "mobile", "high" if signals >= _SURE_SIGNALS else "medium")


def _menu_signals(button: Trigger) -> int:
    return sum(
        (
            button.expanded is not None,
            button.controls_target and (button.target_is_nav or button.target_links >= _LINKS_OF_A_MENU),
            re.search("menu|nav", button.label, re.IGNORECASE) is not None,
            re.search(r"\bmenu\b|[☰≡]", button.text, re.IGNORECASE) is not None,
            button.hidden_nav_beside,
        )
    )


def desktop_promises(triggers: Sequence[Trigger], menu: Promise | None) -> list[Promise]:
    """In the order in which they get a probe: one of each pattern, then widgets, then the other anchors."""
    others = [t for t in triggers if not t.disabled and not (menu and t.selector == menu.trigger_selector)]
    shown = [trigger for trigger in others if trigger.visible]
    unselected = [t for t in shown if t.tab_count > 1 and not t.selected]
    tabs = {tab.tab_list: tab for tab in reversed(unselected)}
    accordions = [t for t in shown if t.expanded == "false" and t.controls_target and t.tab_list is None]
    # A broken anchor needs no click, and one that shows is more likely to be within reach.
    links = sorted(filter(_is_anchor, others), key=lambda link: (link.target is not None, not link.visible))
    anchors: dict[str | None, Trigger] = {}
    for link in links:
        anchors.setdefault(link.href, link)
    kinds = (
        [_promise(TABS, tab) for tab in unselected if tabs[tab.tab_list] is tab],
        [_promise(ACCORDION, trigger) for trigger in accordions[:_MOST_ACCORDIONS]],
        [_promise(ANCHOR_LINK, link) for link in anchors.values()],
    )
    return [promise for kind in kinds for promise in kind[:1]] + [p for kind in kinds for p in kind[1:]]


def in_probing_order(chosen: Sequence[Promise]) -> list[Promise]:
    """Keeps each pattern's first in front, and among the rest puts those last that call for a reload."""
    firsts = {promise.pattern: promise for promise in reversed(chosen)}
    return sorted(
        chosen, key=lambda p: (firsts[p.pattern] is not p, p.pattern != MOBILE_MENU, p.pattern != ANCHOR_LINK)
    )


def _is_anchor(link: Trigger) -> bool:
    is_widget = link.tab_list is not None or link.expanded is not None
    return not is_widget and bool(link.text) and re.match(r"#[^/!]", link.href or "") is not None


def _promise(pattern: str, trigger: Trigger, viewport: str = "desktop", confidence: str = "high") -> Promise:
    return Promise(
        pattern=pattern,
        trigger_selector=trigger.selector,
        target_selector=trigger.target,
        viewport=viewport,
        confidence=confidence,
    )


def result(promise: Promise, action: str, actual: str, *, passed: bool = False) -> PromiseResult:
    return PromiseResult(
        pattern=promise.pattern,
        trigger_selector=promise.trigger_selector,
        target_selector=promise.target_selector,
        viewport=promise.viewport,
        confidence=promise.confidence,
        action=action,
        expected=_EXPECTED[promise.pattern],
        actual=actual,
        passed=passed,
    )


def outcome(promise: Promise, before: WidgetState, after: WidgetState) -> PromiseResult:
    if promise.pattern == MOBILE_MENU:
        passed = after.links_on_screen > before.links_on_screen
        actual = f"links on screen: {before.links_on_screen} before, {after.links_on_screen} after"
    elif promise.pattern == ANCHOR_LINK:
        top = after.target_top
        passed = top is not None and -_SLACK_PX <= top <= after.viewport_height + _SLACK_PX
        actual = "the target is not rendered" if top is None else f"the target's top is at {round(top)} px"
    else:
        name, is_on = (
            ("selected", after.selected) if promise.pattern == TABS else ("expanded", after.expanded)
        )
        passed = is_on and after.target_shows
        shows = "shows" if after.target_shows else "is hidden"
        actual = f"aria-{name} is {str(is_on).lower()} and the target {shows}"
    return result(promise, CLICK, actual, passed=passed)


def has_left(before: WidgetState, after: WidgetState) -> bool:
    """An app's router leaves a page without loading another. A tab may well note itself in the query."""
    return after.document_id != before.document_id or _route(after.address) != _route(before.address)


def _route(address: str) -> str:
    return re.sub(r"\?[^#]*|#(?![/!].).*", "", address)


def has_changed(promise: Promise, before: WidgetState, after: WidgetState) -> bool:
    """Whether the page must be loaded afresh. Following an anchor only moves a highlight in the menu."""
    if after.element_count != before.element_count or after.target_shows != before.target_shows:
        return True
    return promise.pattern != ANCHOR_LINK and after.mutations > before.mutations
