"""Tabs through the page from its start."""

from attrs import evolve

from uxgrill.collect.page.focus_walk import Ending, Stop, TabWalk, tabbing
from uxgrill.commands.evidence.tab import Tab
from uxgrill.support.deadline import Deadline
from uxgrill_core.css.focus import outline_of, shows_focus
from uxgrill_core.driver import DriverError, DriverTimeoutError
from uxgrill_core.driver.probes import STATE
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.derive.ref_map import non_semantic_clickables
from uxgrill_core.evidence.derive.tree import LABEL_LENGTH, Tree
from uxgrill_core.evidence.records.passes import FocusPass, MissingIndicator

_WHAT = "focusPass"
# The rest of the budget is kept for reading the stops that were reached.
_SHARE_FOR_KEYS = 0.85
_OBSTACLES = {
    "trap": "focus is trapped, and goes round {count} of the page's stops",
    "dialog": "a modal dialog keeps the focus",
    "frame": "focus stayed in a frame of another origin",
}


def focus_pass(tab: Tab, tree: Tree) -> FocusPass | None:
    page, budget = tab.page, tab.page.mode.focus
    found: FocusPass | None = None

    def work(clock: Deadline) -> None:
        nonlocal found
        tab.let_go()
        page.read(probes.RESET)
        with tabbing(page.session, page.scope, page.limit) as walk:
            walk.begin()
            ending = walk.onward(budget.most, Deadline(clock.left * _SHARE_FOR_KEYS))
            found = _summary(tab, tree, walk, ended_by := _cause(ending, walk, budget.most))
        if ended_by == "timeout":
            raise DriverTimeoutError("out of time")
        if ended_by in _OBSTACLES:
            raise DriverError(_OBSTACLES[ended_by].format(count=len(walk.cycle)))
        if ended_by == "limit":
            page.notes.cap(_WHAT, budget.most, max(found.total_focusable, budget.most + 1), "stops")

    page.run_pass(_WHAT, "focus", budget, work)
    return _with_indicators_nearby(tab, found) if found and found.missing_indicators else found


def _with_indicators_nearby(tab: Tab, found: FocusPass) -> FocusPass:
    """A child, a label, a wrapper or a pseudo-element may draw the highlight that a stop itself lacks."""
    page, stops = tab.page, found.missing_indicators
    around = page.take(_WHAT, lambda: page.read(probes.focus_around([stop.selector for stop in stops])))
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


def _cause(ending: Ending, walk: TabWalk, most: int) -> str:
    if ending is Ending.CUT_SHORT:
        return "limit" if len(walk.stops) >= most else "timeout"
    if ending is Ending.STUCK:
        return "dialog" if walk.ask(STATE).modal_dialog else "trap"
    return "end" if ending is Ending.THROUGH else "frame"


def _summary(tab: Tab, tree: Tree, walk: TabWalk, ended_by: str) -> FocusPass:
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
        tab.page.read(probes.readdressed([stop.element.selector for stop in described])) if unmarked else []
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
                text=tab.page.context.hide(stop.text)[:LABEL_LENGTH],
                outline=outline_of(styles),
                box_shadow=styles["box-shadow"],
            )
            for selector, stop, styles in zip(selectors, described, unmarked.values(), strict=True)
        ),
        non_semantic_clickables=non_semantic_clickables(tree),
        ended_by=ended_by,
    )
