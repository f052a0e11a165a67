"""Scrolls through the page, one screen at a time."""

import math

from uxgrill.collect.page.fence import awaited_writes
from uxgrill.commands.evidence.page import EvidencePage, within
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Observable
from uxgrill_core.driver.probes import HOLD_WRITES
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.derive.scrolling import main_scroller, screens, scroll_evidence
from uxgrill_core.evidence.derive.tree import Tree
from uxgrill_core.evidence.facts import Fold, Scrollers
from uxgrill_core.evidence.records.bundle import Omission
from uxgrill_core.evidence.records.passes import Scroll
from uxgrill_core.measures.page.readiness import BEHIND_A_WRITE

_WHAT = "scroll"


def scroll_pass(page: EvidencePage[Observable], tree: Tree | None) -> Scroll | None:
    budget = page.mode.scroll
    found: Scrollers | None = None
    visited: list[Fold] = []
    screenshots: list[str] = []

    def work(clock: Deadline) -> None:
        nonlocal found
        page.read(HOLD_WRITES)
        found = page.read(probes.SCROLLERS)
        _, scroller = main_scroller(found)
        for index in within(clock, range(budget.most)):
            visited.append(page.read(probes.fold(scroller.selector, index * scroller.height)))
            if index:
                screenshots.append(page.photograph(f"fold-{index + 1}"))
            folds = math.ceil(screens(visited[-1].scroll_height, scroller.height))
            if len(visited) >= folds:
                return
        if visited[-1].scroll_height > scroller.scroll_height + scroller.height:
            page.notes.miss(
                _WHAT, f"the page grows as it is scrolled, and {budget.most} folds did not reach its end"
            )
        else:
            page.notes.cap(_WHAT, budget.most, folds, "folds")

    page.run_pass(_WHAT, "scroll", budget, work)
    if not page.given_up and page.take(_WHAT, lambda: bool(awaited_writes(page.session, page.limit))):
        page.notes.capped.append(Omission(_WHAT, f"all but {BEHIND_A_WRITE}"))
    return scroll_evidence(found, visited, screenshots, tree, page.mode.sticky_elements) if found else None
