"""Photographs the elements behind a page's faults, so that a score can show them with no browser."""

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
from uxgrill_core.scoring.fault_elements import FaultElements, elements_of_fault, faults_of

_PICTURES_OF_A_FAULT = 2
_SECONDS = 6.0


def unmarked(builder: BundleBuilder, viewport: str) -> dict[str, FaultElements]:
    """The faults at this viewport that the evidence so far proves, and that have no marks yet."""
    bundle = builder.so_far()
    waiting = {
        rule: path for rule, path in faults_of(score(bundle)).items() if rule not in (bundle.marks or {})
    }
    found = {rule: elements_of_fault(rule, path, bundle, builder.tree) for rule, path in waiting.items()}
    return {rule: culprits for rule, culprits in found.items() if culprits and culprits.viewport == viewport}


def mark_faults(page: EvidencePage[Observable], builder: BundleBuilder, viewport: str) -> None:
    """The page has that size now. It is scrolled, and scrolled back."""

    def work() -> None:
        camera = _Camera(page, builder)
        for rule, culprits in faults.items():
            builder.add(marks=(builder.bundle.marks or {}) | {rule: camera.mark(culprits)})
        page.context.ask(UNDO_SCROLLS)

    if not page.given_up and (faults := unmarked(builder, viewport)):
        page.take("marks", work)


class _Camera:
    """Once its time is up it still names the elements, but takes no more pictures."""

    def __init__(self, page: EvidencePage[Observable], builder: BundleBuilder) -> None:
        self._page = page
        self._builder = builder
        self._clock = Deadline(_SECONDS)
        self._first_screen: str | None = None

    def mark(self, culprits: FaultElements) -> FaultMarks:
        marks, size = self._named(culprits), (0, 0)
        selectors = [mark.selector for mark in marks if mark.selector and not self._clock.passed]
        for (path, positions), boxes in picture_elements(
            self._page.context,
            selectors,
            self._picture,
            limit=_PICTURES_OF_A_FAULT,
            view=ScreenshotView.NEAREST,
        ):
            size = round(positions.width), round(positions.height)
            for index, mark in enumerate(marks):
                if box := boxes.get(mark.selector or ""):
                    rect = Rect(round(box.y), round(box.x), round(box.width), round(box.height))
                    marks[index] = evolve(mark, screenshot=path, rect=rect)
        return FaultMarks(
            viewport=culprits.viewport,
            count=culprits.count,
            elements=tuple(marks),
            width=size[0],
            height=size[1],
        )

    def _named(self, culprits: FaultElements) -> list[MarkedElement]:
        nodes = [culprit.node for culprit in culprits.elements if culprit.node is not None]
        found = self._page.read(probes.addresses("layout", nodes)).selectors if nodes else ()
        selectors: dict[int | None, str] = dict(zip(nodes, found, strict=True))
        return [
            MarkedElement(
                label=one.label, note=one.note, selector=one.selector or selectors.get(one.node) or None
            )
            for one in culprits.elements
        ]

    def _picture(self, positions: Positions) -> tuple[str, Positions]:
        """Pictures the viewport. The first screen is pictured once, for all faults."""
        path = None if positions.is_scrolled else self._first_screen
        if path is None:
            self._builder.mark_pictures += 1
            path = self._page.photograph(f"mark-{self._builder.mark_pictures}")
        if not positions.is_scrolled:
            self._first_screen = path
        return path, positions
