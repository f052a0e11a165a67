"""The five passes, which use the page as a person would. Each returns what it found in its time."""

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
from uxgrill_core.evidence.derive.hovering import Styles
from uxgrill_core.evidence.derive.ref_map import non_semantic_clickables
from uxgrill_core.evidence.derive.scrolling import main_scroller, screens, scroll_evidence
from uxgrill_core.evidence.derive.tree import LABEL_LENGTH, LayoutTree
from uxgrill_core.evidence.facts import Scrollers, ScrollStop, WidgetState
from uxgrill_core.evidence.records.bundle import Omission
from uxgrill_core.evidence.records.passes import (
    ANCHOR_LINK,
    FocusPass,
    HoverState,
    ImageHover,
    ImageHoverTransforms,
    InteractiveElement,
    InteractivePromises,
    MissingIndicator,
    Promise,
    PromiseResult,
    Scroll,
)
from uxgrill_core.measures.page.readiness import BEHIND_A_WRITE

T = TypeVar("T")

_SCROLL = "scroll"

_FOCUS = "focusPass"
# The rest of the budget is kept for reading the stops that were reached.
_SHARE_FOR_KEYS = 0.85
_OBSTACLES = {
    "trap": "focus is trapped, and goes round {count} of the page's stops",
    "dialog": "a modal dialog keeps the focus",
    "frame": "focus stayed in a frame of another origin",
}

_PROMISES = "interactivePromises"
# How long a widget may do nothing before it has failed, and how long it may keep moving.
_PATIENCE_SECONDS, _MOVING_SECONDS = 0.8, 2.5


def scroll_pass(page: EvidencePage[Observable], tree: LayoutTree | None) -> Scroll | None:
    """Scrolls through the page, one screen at a time."""
    budget = page.mode.scroll
    found: Scrollers | None = None
    visited: list[ScrollStop] = []
    screenshots: list[str] = []

    def work(clock: Deadline) -> None:
        nonlocal found
        page.read(HOLD_WRITES)
        found = page.read(probes.SCROLLERS)
        _, scroller = main_scroller(found)
        for index in _in_time(clock, range(budget.max_items)):
            visited.append(page.read(probes.fold(scroller.selector, index * scroller.height)))
            if index:
                screenshots.append(page.photograph(f"fold-{index + 1}"))
            folds = math.ceil(screens(visited[-1].scroll_height, scroller.height))
            if len(visited) >= folds:
                return
        if visited[-1].scroll_height > scroller.scroll_height + scroller.height:
            page.notes.miss(
                _SCROLL,
                f"the page grows as it is scrolled, and {budget.max_items} folds did not reach its end",
            )
        else:
            page.notes.cap(_SCROLL, budget.max_items, folds, "folds")

    page.run_pass(_SCROLL, "scroll", budget, work)
    if not page.given_up and page.take(
        _SCROLL, lambda: bool(awaited_writes(page.context.session, page.context.deadline))
    ):
        page.notes.capped.append(Omission(_SCROLL, f"all but {BEHIND_A_WRITE}"))
    return scroll_evidence(found, visited, screenshots, tree, page.mode.sticky_elements) if found else None


def hover_pass(
    page: EvidencePage[Session], refs: Sequence[InteractiveElement], fold: float
) -> tuple[HoverState, ...] | None:
    """Hovers over controls, and records how their styles change."""
    what = "hoverStates"
    budget, controls = page.mode.hover, hovering.controls_to_hover(refs, fold)
    states: list[HoverState] = []

    def work(clock: Deadline) -> None:
        for ref in _in_time(clock, controls[: budget.max_items]):
            states.append(hovering.hover_state(ref, *_hover(page, ref.selector, hovering.CONTROL_PROPERTIES)))
        page.notes.cap(what, budget.max_items, len(controls), "controls")
        if states and not any(state.after for state in states):
            page.notes.miss(what, "the pointer reached none of the controls")

    page.run_pass(what, "hover", budget, work)
    return None if page.notes.lacks(what) and not states else tuple(states)


def image_hover_pass(page: EvidencePage[Session], tree: LayoutTree) -> ImageHoverTransforms | None:
    """Hovers over images, and records which of them are transformed."""
    what = "imageHoverTransforms"
    budget, images = page.mode.image_hover, hovering.images_to_hover(tree)
    samples: list[ImageHover] = []

    def work(clock: Deadline) -> None:
        for image in _in_time(clock, images[: budget.max_items]):
            before, after = _hover(page, image.node.selector, hovering.IMAGE_PROPERTIES)
            if before and after:
                samples.append(hovering.image_hover(image, before, after))
        page.notes.cap(what, budget.max_items, len(images), "images")
        if images and not samples:
            page.notes.miss(what, "the pointer reached none of the images")

    page.run_pass(what, "imageHover", budget, work)
    return None if page.notes.lacks(what) and not samples else hovering.image_hover_transforms(samples)


def _hover(
    page: EvidencePage[Session], selector: str, properties: Sequence[str]
) -> tuple[Styles | None, Styles | None]:
    page.dismiss()
    aim = page.read(probes.aim(selector, properties))
    if aim.obstacle:
        return aim.styles, None
    earlier_stops = len(page.context.blocked())
    page.context.point((aim.x, aim.y))
    after = page.read(probes.aimed_styles(properties)) or None
    is_undecided = after == aim.styles and len(page.context.blocked()) > earlier_stops
    return aim.styles, None if is_undecided else after


def focus_pass(page: EvidencePage[Session], tree: LayoutTree) -> FocusPass | None:
    """Tabs through the page from its start, and looks for a focus indicator at each stop."""
    budget = page.mode.focus
    found: FocusPass | None = None

    def work(clock: Deadline) -> None:
        nonlocal found
        page.dismiss()
        page.read(probes.RESET)
        with tabbing(page.context) as walk:
            walk.begin()
            ending = walk.onward(budget.max_items, Deadline(clock.left * _SHARE_FOR_KEYS))
            found = _summary(page, tree, walk, ended_by := _cause(page, ending, walk, budget.max_items))
        if ended_by == "timeout":
            raise DriverTimeoutError("out of time")
        if ended_by in _OBSTACLES:
            raise DriverError(_OBSTACLES[ended_by].format(count=len(walk.cycle)))
        if ended_by == "limit":
            page.notes.cap(
                _FOCUS, budget.max_items, max(found.total_focusable, budget.max_items + 1), "stops"
            )

    page.run_pass(_FOCUS, "focus", budget, work)
    return _with_indicators_nearby(page, found) if found and found.missing_indicators else found


def _with_indicators_nearby(page: EvidencePage[Session], found: FocusPass) -> FocusPass:
    """A child, a label, a wrapper or a pseudo-element may draw the highlight that a stop itself lacks."""
    stops = found.missing_indicators
    around = page.take(_FOCUS, lambda: page.read(probes.focus_around([stop.selector for stop in stops])))
    if around is None:
        return evolve(found, without_indicator=0, missing_indicators=())
    judged = [
        (stop, changes) for stop, changes in zip(stops, around.stops, strict=True) if changes is not None
    ]
    missing = tuple(
        stop
        for stop, changes in judged
        if not any(shows_focus(part.before, part.after, backdrop=part.backdrop) for part in changes)
    )
    return evolve(
        found,
        with_indicator=found.with_indicator + len(judged) - len(missing),
        without_indicator=len(missing),
        missing_indicators=missing,
    )


def _cause(page: EvidencePage[Session], ending: Ending, walk: TabWalk, max_items: int) -> str:
    if ending is Ending.CUT_SHORT:
        return "limit" if len(walk.stops) >= max_items else "timeout"
    if ending is Ending.STUCK:
        return "dialog" if page.context.ask_unscoped(STATE).modal_dialog else "trap"
    return "end" if ending is Ending.THROUGH else "frame"


def _summary(page: EvidencePage[Session], tree: LayoutTree, walk: TabWalk, ended_by: str) -> FocusPass:
    def named(values: tuple[str, ...]) -> dict[str, str]:
        return dict(zip(walk.properties, values, strict=True))

    def is_marked(stop: Stop, unfocused: tuple[str, ...]) -> bool:
        backdrop = None if stop.backdrop_in_doubt else stop.backdrop
        return shows_focus(named(unfocused), named(stop.focused), backdrop=backdrop)

    marked = {
        number: is_marked(walk.stops[number], unfocused)
        for number, unfocused in zip(walk.stops, walk.unfocused([*walk.stops]), strict=True)
        if unfocused
    }
    unmarked = {number: named(walk.stops[number].focused) for number, shows in marked.items() if not shows}
    described = walk.describe([*unmarked]) if unmarked else []
    # The walk names elements for findings, which may not rest on a generated id. Here any unique id counts.
    selectors = (
        page.read(probes.readdressed([stop.element.selector for stop in described])) if unmarked else []
    )
    return FocusPass(
        total_focusable=max(sum(element.control.tabbable for element in tree.elements), len(walk.stops)),
        tabbed=len(walk.stops),
        with_indicator=len(marked) - len(unmarked),
        without_indicator=len(unmarked),
        missing_indicators=tuple(
            MissingIndicator(
                ref=selector,
                selector=selector,
                text=page.context.hide(stop.text)[:LABEL_LENGTH],
                outline=outline_of(styles),
                box_shadow=styles["box-shadow"],
            )
            for selector, stop, styles in zip(selectors, described, unmarked.values(), strict=True)
        ),
        non_semantic_clickables=non_semantic_clickables(tree),
        ended_by=ended_by,
    )


def promises_pass(page: EvidencePage[Session]) -> InteractivePromises | None:
    """Clicks menus, tabs, accordions and anchors, and sees whether they do what they promise."""
    budget = page.mode.promises
    detected: list[Promise] | None = None
    results: list[PromiseResult] = []

    def work(clock: Deadline) -> None:
        nonlocal detected
        page.read(probes.RESET)
        at_desktop = page.read(probes.TRIGGERS).triggers
        page.show(MOBILE)
        page.read(probes.RESET)
        menu = promises.mobile_menu(page.read(probes.TRIGGERS).triggers)
        detected = [*filter(None, [menu]), *promises.desktop_promises(at_desktop, menu)]
        for promise in _in_time(clock, promises.in_probing_order(detected[: budget.max_items])):
            results.append(_probe(page, promise))
        page.notes.cap(_PROMISES, budget.max_items, len(detected), "promises")

    page.run_pass(_PROMISES, "promises", budget, work)
    return (
        None
        if detected is None
        else InteractivePromises(tuple(detected[: promises.MAX_LISTED]), tuple(results))
    )


def _probe(page: EvidencePage[Session], promise: Promise) -> PromiseResult:
    selector = promise.trigger_selector or ""
    if promise.pattern == ANCHOR_LINK and promise.target_selector is None:
        return promises.result(promise, promises.BROKEN_ANCHOR, "nothing on the page has that id")
    page.show(MOBILE if promise.viewport == "mobile" else DESKTOP)
    page.dismiss()
    aim = page.read(probes.aim(selector))
    if aim.matches != 1:
        return promises.result(promise, promises.AMBIGUOUS, aim.obstacle or "")
    if aim.leaves:
        return promises.result(
            promise, promises.WOULD_NAVIGATE, "a click would send a form or leave the page"
        )
    if aim.obstacle:
        return promises.result(promise, promises.NOT_CLICKABLE, aim.obstacle)

    before = page.read(probes.widget_state(selector, promise.target_selector, at_once=True))
    earlier_stops = len(page.context.blocked())
    page.context.needs_reload = True
    page.context.point((aim.x, aim.y), clicks=1)
    after = _await_outcome(page, promise, before)
    result, stops = promises.judge_click(promise, before, after), page.context.blocked()[earlier_stops:]
    if RequestKind.PAGE in stops or promises.has_left(before, after):
        return promises.result(promise, promises.NAVIGATED, "the click tried to leave the page")
    if stops and not result.passed:
        return promises.result(promise, promises.NAVIGATED, "the click tried to send data, which was stopped")
    page.context.needs_reload = bool(stops) or promises.needs_reload(promise, before, after)
    return result


def _await_outcome(page: EvidencePage[Session], promise: Promise, before: WidgetState) -> WidgetState:
    patience, limit = Deadline(_PATIENCE_SECONDS), Deadline(_MOVING_SECONDS)
    while True:
        # Noted first, so that on a slow machine the last look still begins after the waiting has ended.
        is_last = patience.passed or limit.passed
        state = page.read(probes.widget_state(promise.trigger_selector or "", promise.target_selector))
        if state.moving and not limit.passed:
            patience = Deadline(_PATIENCE_SECONDS)
        elif (
            is_last or promises.has_left(before, state) or promises.judge_click(promise, before, state).passed
        ):
            return state


def _in_time(clock: Deadline, items: Sequence[T]) -> Iterator[T]:
    """The items of a pass, for as long as it has time."""
    for item in items:
        if clock.passed:
            raise DriverTimeoutError("out of time")
        yield item
