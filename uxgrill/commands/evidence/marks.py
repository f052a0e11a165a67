"""Takes screenshots of the elements that cause a page's faults, so that scoring needs no browser."""

import functools
from collections.abc import Callable

from attrs import evolve

from uxgrill.collect.page.element_pictures import UNDO_SCROLLS, ScreenshotView, picture_elements
from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Observable
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.records.bundle import FaultMarks, MarkedElement
from uxgrill_core.evidence.records.passes import Rect
from uxgrill_core.schema.element_boxes import Positions
from uxgrill_core.scoring import score
from uxgrill_core.scoring.fault_elements import LayoutMark, elements_of_fault, faults_of

_MAX_PICTURES_PER_FAULT = 2
# After this time the elements still get their selectors, but no more screenshots.
_PICTURE_SECONDS = 6.0

_Screenshot = Callable[[Positions], tuple[str, Positions]]


def unmarked_faults(builder: BundleBuilder, viewport: str) -> dict[str, FaultMarks]:
    """Scores the evidence so far, and returns by rule the elements of faults that are not yet in `marks`."""
    bundle = builder.partial_bundle()
    found = {
        rule: elements_of_fault(rule, fault.path, bundle, builder.tree)
        for rule, fault in faults_of(score(bundle)).items()
        if rule not in (bundle.marks or {})
    }
    return {rule: marks for rule, marks in found.items() if marks.elements and marks.viewport == viewport}


def mark_faults(page: EvidencePage[Observable], viewport: str) -> None:
    """Stores the selectors and screenshots of the elements that cause the faults at `viewport`.

    The page must already have that size. Its scroll position is restored afterwards.
    """
    builder = page.builder

    def new_screenshot() -> str:
        return page.screenshot(f"mark-{next(builder.mark_numbers)}")

    first_screen = functools.cache(new_screenshot)  # one serves all faults

    def screenshot_at(positions: Positions) -> tuple[str, Positions]:
        return new_screenshot() if positions.is_scrolled else first_screen(), positions

    def mark_all() -> None:
        clock = Deadline(_PICTURE_SECONDS)
        for rule, marks in faults.items():
            marks = _with_selectors(page, marks)
            if not clock.passed:
                marks = _with_screenshots(page, marks, screenshot_at)
            builder.put("marks", (builder.bundle.marks or {}) | {rule: marks})
        page.context.ask(UNDO_SCROLLS)

    if not page.abort_reason and (faults := unmarked_faults(builder, viewport)):
        page.attempt("marks", mark_all)


def _with_selectors(page: EvidencePage[Observable], marks: FaultMarks) -> FaultMarks:
    """Asks the page for the selectors of elements that are known only by their index in the layout."""
    nodes = [each.node for each in marks.elements if isinstance(each, LayoutMark)]
    if not nodes:
        return marks
    found = zip(marks.elements, page.read(probes.LAYOUT_SELECTORS, numbers=nodes).selectors, strict=True)
    elements = (MarkedElement(each.label, each.note, selector or None) for each, selector in found)
    return evolve(marks, elements=tuple(elements))


def _with_screenshots(page: EvidencePage[Observable], marks: FaultMarks, take: _Screenshot) -> FaultMarks:
    """Scrolls to a fault's elements, and adds to each visible one a screenshot and its rectangle in it."""
    elements = [*marks.elements]
    selectors = [each.selector for each in elements if each.selector]
    for (path, positions), boxes in picture_elements(
        page.context, selectors, take, limit=_MAX_PICTURES_PER_FAULT, view=ScreenshotView.NEAREST
    ):
        marks = evolve(marks, width=round(positions.width), height=round(positions.height))
        for index, element in enumerate(elements):
            if box := boxes.get(element.selector or ""):
                elements[index] = evolve(element, screenshot=path, rect=Rect.of(box))
    return evolve(marks, elements=tuple(elements))
