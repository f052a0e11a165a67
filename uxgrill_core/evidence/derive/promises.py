"""Detects menus, tabs, accordions and anchor links ("promises"), and judges whether clicking them works."""

import re
from collections.abc import Sequence

from attrs import asdict

from uxgrill_core.evidence.facts import WidgetState, WidgetTrigger
from uxgrill_core.evidence.records import passes as records
from uxgrill_core.evidence.records.passes import ACCORDION, ANCHOR_LINK, MOBILE_MENU, TABS, Promise
from uxgrill_core.sequences import group_by

CLICK = "click"
BROKEN_ANCHOR = "none (broken anchor)"
NOT_CLICKABLE = "skipped (not clickable)"
AMBIGUOUS = "skipped (ambiguous selector)"
NAVIGATED = "skipped (navigation detected)"
WOULD_NAVIGATE = "skipped (would navigate)"

MAX_LISTED = 100
_MAX_ACCORDIONS = 3
_MIN_SIGNALS, _CONFIDENT_SIGNALS = 2, 3
_MIN_MENU_LINKS = 3
_SLACK_PX = 10
_EXPECTED = {
    MOBILE_MENU: "a link in the menu comes on screen",
    ANCHOR_LINK: "the top of the target is on screen",
    TABS: "aria-selected turns true and the panel shows",
    ACCORDION: "aria-expanded turns true and the target shows",
}


def mobile_menu(triggers: Sequence[WidgetTrigger]) -> Promise | None:
    """Return the closed mobile menu among the triggers at the mobile viewport, if one is likely enough."""
    buttons = [t for t in triggers if t.is_button and t.visible and t.target and t.expanded != "true"]
    best = max(buttons, key=_menu_signals, default=None)
    if best is None or (signals := _menu_signals(best)) < _MIN_SIGNALS:
        return None
    confidence = "high" if signals >= _CONFIDENT_SIGNALS else "medium"
    return Promise(MOBILE_MENU, best.selector, best.target, "mobile", confidence)


def _menu_signals(button: WidgetTrigger) -> int:
    """Count the signs that a button opens the site's mobile menu."""
    signs = (
        button.expanded is not None,
        button.controls_target and (button.target_is_nav or button.target_links >= _MIN_MENU_LINKS),
        re.search("menu|nav", button.label, re.IGNORECASE) is not None,
        re.search(r"\bmenu\b|[☰≡]", button.text, re.IGNORECASE) is not None,
        button.hidden_nav_beside,
    )
    return sum(signs)


def desktop_promises(triggers: Sequence[WidgetTrigger], menu: Promise | None) -> list[Promise]:
    """Detect the tabs, accordions and anchor links to try. The first of each kind comes before the rest."""
    others = [t for t in triggers if not t.disabled and not (menu and t.selector == menu.trigger_selector)]
    shown = [trigger for trigger in others if trigger.visible]
    unselected = [t for t in shown if t.tab_count > 1 and not t.selected]
    tabs = [first for first, *_ in group_by(unselected, lambda tab: tab.tab_list).values()]
    accordions = [t for t in shown if t.expanded == "false" and t.controls_target and t.tab_list is None]
    # Broken anchors come first as they need no click, then visible ones, which a pointer can reach.
    links = sorted(filter(_is_anchor, others), key=lambda link: (link.target is not None, not link.visible))
    anchors = [first for first, *_ in group_by(links, lambda link: link.href).values()]
    kinds = (
        [Promise(TABS, tab.selector, tab.target) for tab in tabs],
        [Promise(ACCORDION, button.selector, button.target) for button in accordions[:_MAX_ACCORDIONS]],
        [Promise(ANCHOR_LINK, link.selector, link.target) for link in anchors],
    )
    return [promise for kind in kinds for promise in kind[:1]] + [p for kind in kinds for p in kind[1:]]


def in_probing_order(chosen: Sequence[Promise]) -> list[Promise]:
    """Sort widgets for clicking: the first of each kind, then the rest; those that cost a reload go last."""
    firsts = {promise.pattern: promise for promise in reversed(chosen)}
    return sorted(
        chosen, key=lambda p: (firsts[p.pattern] is not p, p.pattern != MOBILE_MENU, p.pattern != ANCHOR_LINK)
    )


def _is_anchor(link: WidgetTrigger) -> bool:
    """Whether a link has text and points to an id on the page, and is no widget or client-side route."""
    is_widget = link.tab_list is not None or link.expanded is not None
    return not is_widget and bool(link.text) and re.match(r"#[^/!]", link.href or "") is not None


def result(promise: Promise, action: str, actual: str, *, passed: bool = False) -> records.PromiseResult:
    """Record what was done to a widget, and what happened."""
    widget, expected = asdict(promise, recurse=False), _EXPECTED[promise.pattern]
    return records.PromiseResult(**widget, action=action, expected=expected, actual=actual, passed=passed)


def judge_click(promise: Promise, before: WidgetState, after: WidgetState) -> records.PromiseResult:
    """Judge whether a click did what the widget promised, from its state before and after."""
    if promise.pattern == MOBILE_MENU:
        passed = after.links_on_screen > before.links_on_screen
        actual = f"links on screen: {before.links_on_screen} before, {after.links_on_screen} after"
    elif promise.pattern == ANCHOR_LINK:
        top = after.target_top
        passed = top is not None and -_SLACK_PX <= top <= after.viewport_height + _SLACK_PX
        actual = "the target is not rendered" if top is None else f"the target's top is at {round(top)} px"
    else:
        name = "selected" if promise.pattern == TABS else "expanded"
        is_on = after.selected if promise.pattern == TABS else after.expanded
        passed = is_on and after.target_shows
        shows = "shows" if after.target_shows else "is hidden"
        actual = f"aria-{name} is {str(is_on).lower()} and the target {shows}"
    if not passed and _opened_something_else(promise, after):
        passed, actual = True, "it opens, but what it shows is not the element that it names"
    return result(promise, CLICK, actual, passed=passed)


def _opened_something_else(promise: Promise, after: WidgetState) -> bool:
    """Whether a widget has opened although its target has not, as when `aria-controls` is wrong."""
    if promise.pattern == MOBILE_MENU:
        return after.new_links >= (1 if after.expanded else _MIN_MENU_LINKS)
    is_on = after.selected if promise.pattern == TABS else after.expanded
    return is_on and after.new_texts > 0


def has_left(before: WidgetState, after: WidgetState) -> bool:
    """Whether a click led to another document or client-side route. A new query, as tabs set, is neither."""
    return after.document_id != before.document_id or _route(after.address) != _route(before.address)


def _route(address: str) -> str:
    """Strip the query from an address, and its fragment unless that is a client-side route."""
    return re.sub(r"\?[^#]*|#(?![/!].).*", "", address)


def needs_reload(promise: Promise, before: WidgetState, after: WidgetState) -> bool:
    """Whether a click changed the page so that it needs a reload. An anchor only moves a highlight."""
    if after.element_count != before.element_count or after.target_shows != before.target_shows:
        return True
    return promise.pattern != ANCHOR_LINK and after.mutations > before.mutations
