"""Photographs the elements behind a page's faults, so that a score can show them with no browser."""

from attrs import evolve

from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Observable
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.records.marks import Mark, Marks
from uxgrill_core.evidence.records.passes import Rect
from uxgrill_core.scoring import score
from uxgrill_core.scoring.culprits import Culprits, culprits_of, faults_of

_PICTURES_OF_A_FAULT = 2
_SECONDS = 6.0


def unmarked(builder: BundleBuilder, viewport: str) -> dict[str, Culprits]:
    """The faults at this viewport that the evidence so far proves, and that have no marks yet."""
    bundle = builder.so_far()
    waiting = {
        rule: path for rule, path in faults_of(score(bundle)).items() if rule not in (bundle.marks or {})
    }
    found = {rule: culprits_of(rule, path, bundle, builder.tree) for rule, path in waiting.items()}
    return {rule: culprits for rule, culprits in found.items() if culprits and culprits.viewport == viewport}


def mark_faults(page: EvidencePage[Observable], builder: BundleBuilder, viewport: str) -> None:
    """The page has that size now. It is scrolled, and scrolled back."""

    def work() -> None:
        camera = _Camera(page, builder)
        for rule, culprits in faults.items():
            builder.add(marks=(builder.bundle.marks or {}) | {rule: camera.mark(culprits)})
        page.read(probes.END_MARKS)

    if not page.given_up and (faults := unmarked(builder, viewport)):
        page.take("marks", work)


class _Camera:
    """Once its time is up it still names the elements, but takes no more pictures."""

    def __init__(self, page: EvidencePage[Observable], builder: BundleBuilder) -> None:
        self._page = page
        self._builder = builder
        self._clock = Deadline(_SECONDS)
        self._first_screen: str | None = None

    def mark(self, culprits: Culprits) -> Marks:
        marks, width, height = self._named(culprits), 0, 0
        for _ in range(_PICTURES_OF_A_FAULT):
            waiting = [index for index, mark in enumerate(marks) if mark.selector and not mark.rect]
            if not waiting or self._clock.passed:
                break
            shown = self._page.read(probes.show([marks[index].selector or "" for index in waiting]))
            if not any(shown.boxes):
                break
            picture, width, height = self._picture(shown.is_scrolled), shown.width, shown.height
            for index, box in zip(waiting, shown.boxes, strict=True):
                if box:
                    rect = Rect(round(box.y), round(box.x), round(box.width), round(box.height))
                    marks[index] = evolve(marks[index], screenshot=picture, rect=rect)
        return Marks(
            viewport=culprits.viewport,
            count=culprits.count,
            elements=tuple(marks),
            width=width,
            height=height,
        )

    def _named(self, culprits: Culprits) -> list[Mark]:
        nodes = [culprit.node for culprit in culprits.elements if culprit.node is not None]
        found = self._page.read(probes.addresses("layout", nodes)).selectors if nodes else ()
        selectors: dict[int | None, str] = dict(zip(nodes, found, strict=True))
        return [
            Mark(label=one.label, note=one.note, selector=one.selector or selectors.get(one.node) or None)
            for one in culprits.elements
        ]

    def _picture(self, is_scrolled: bool) -> str:
        if self._first_screen and not is_scrolled:
            return self._first_screen
        self._builder.mark_pictures += 1
        picture = self._page.photograph(f"mark-{self._builder.mark_pictures}")
        if not is_scrolled:
            self._first_screen = picture
        return picture
