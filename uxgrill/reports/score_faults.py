"""A fault as the score page shows it: its words, its elements, and the pictures that they are marked on."""

import contextlib
from pathlib import Path

from attrs import frozen

from uxgrill.reports.crops import crop_around
from uxgrill.reports.pictures import PictureArea
from uxgrill.reports.score_advice import what_to_change, what_was_found
from uxgrill.store.bundles import find_screenshot
from uxgrill.support.images import PictureError, small_jpeg
from uxgrill_core.evidence import Bundle
from uxgrill_core.evidence.records.bundle import FaultMarks, MarkedElement
from uxgrill_core.evidence.records.passes import Rect
from uxgrill_core.scoring.fault_elements import elements_of_fault, is_of_whole_page
from uxgrill_core.scoring.records import Deduction, PatternResult

_PICTURE_SIDE, _MOST_PICTURES, _MOST_MARKS = 1440, 80, 20
_LEAST_WIDTH, _LEAST_ASPECT, _MARGIN = 560, 0.4, 40
_DRAWN_WIDTH, _DRAWN_HEIGHT, _BADGE, _GAP = 560, 420, 22, 3


@frozen
class Picture:
    """The page holds each screenshot once, under `anchor`. Its size is in CSS pixels."""

    anchor: str
    jpeg: str
    width: float
    height: float


@frozen
class Outline:
    """`badge` is the centre of its number."""

    number: int
    rect: Rect
    badge: tuple[float, float]


@frozen
class Figure:
    """`scale` is how many pixels of the picture go into one of the page, so that all badges look alike."""

    picture: Picture
    window: Rect
    outlines: tuple[Outline, ...] = ()
    scale: float = 1


@frozen
class ShownFault:
    """`elements` are the first of `count`. `pictured` are the numbers of those that a figure outlines."""

    found: str
    change: str
    viewport: str
    is_of_whole_page: bool
    elements: tuple[MarkedElement, ...]
    count: int
    figures: tuple[Figure, ...]

    @property
    def pictured(self) -> set[int]:
        return {outline.number for figure in self.figures for outline in figure.outlines}


class Album:
    """A bundle's screenshots, each read once."""

    def __init__(self, bundle_path: Path, bundle: Bundle) -> None:
        self._bundle_path = bundle_path
        self._bundle = bundle
        self._pictures: dict[str, Picture | None] = {}

    @property
    def pictures(self) -> list[Picture]:
        return [picture for picture in self._pictures.values() if picture]

    def whole(self, viewport: str, name: str | None = None, side: int = _PICTURE_SIDE) -> Figure | None:
        """The first screen at a viewport, or another picture of that size."""
        view = self._bundle.viewports.by_name().get(viewport)
        picture = view and self._picture(name or view.screenshot, view.width, view.height, side)
        return Figure(picture, Rect(0, 0, picture.width, picture.height)) if picture else None

    def show(self, rule: str, fault: Deduction | PatternResult) -> ShownFault:
        marks = (self._bundle.marks or {}).get(rule) or self._unpictured(rule, fault.path)
        elements = marks.elements[:_MOST_MARKS]
        by_picture: dict[str, dict[int, Rect]] = {}
        for number, mark in enumerate(elements, 1):
            if mark.screenshot and mark.rect:
                by_picture.setdefault(mark.screenshot, {})[number] = mark.rect
        figures = [
            _marked(picture, rects)
            for name, rects in by_picture.items()
            if (picture := self._picture(name, marks.width, marks.height, _PICTURE_SIDE))
        ]
        is_whole = is_of_whole_page(rule)
        if is_whole and (first_screen := self.whole("desktop")):
            figures = [first_screen]
        words = what_was_found(rule, fault), what_to_change(rule)
        return ShownFault(*words, marks.viewport, is_whole, elements, marks.count, tuple(figures))

    def _unpictured(self, rule: str, path: str) -> FaultMarks:
        """A bundle without marks still lists the elements of many faults."""
        if (culprits := elements_of_fault(rule, path, self._bundle)) is None:
            return FaultMarks(viewport="desktop", count=0, elements=())
        elements = tuple(
            MarkedElement(label=one.label, note=one.note, selector=one.selector) for one in culprits.elements
        )
        return FaultMarks(viewport=culprits.viewport, count=culprits.count, elements=elements)

    def _picture(self, name: str | None, width: float, height: float, side: int) -> Picture | None:
        if not name or min(width, height) <= 0:
            return None
        if name not in self._pictures and len(self._pictures) < _MOST_PICTURES:
            self._pictures[name] = None
            with contextlib.suppress(PictureError, OSError, ValueError):
                jpeg = small_jpeg(find_screenshot(self._bundle_path, name), side)
                self._pictures[name] = Picture(f"picture-{len(self._pictures)}", jpeg, width, height)
        return self._pictures.get(name)


def _marked(picture: Picture, rects: dict[int, Rect]) -> Figure:
    window = _window_around(list(rects.values()), picture)
    scale = max(window.width / _DRAWN_WIDTH, window.height / _DRAWN_HEIGHT, 1)
    frames = {number: _frame(rect, _GAP * scale, window) for number, rect in rects.items()}
    taken, outlines = [*frames.values()], []
    for number, frame in frames.items():
        taken.append(badge := _free_place(frame, _BADGE * scale, taken, window))
        centre = badge.left + badge.width / 2, badge.top + badge.height / 2
        outlines.append(Outline(number, frame, centre))
    return Figure(picture, window, tuple(outlines), scale)


def _window_around(rects: list[Rect], picture: Picture) -> Rect:
    """The part of a picture that shows all these elements with some of their surroundings."""
    left, top = min(rect.left for rect in rects), min(rect.top for rect in rects)
    right, bottom = max(r.left + r.width for r in rects), max(r.top + r.height for r in rects)
    box = PictureArea(left, top, right - left, bottom - top)
    width = min(max(box.width + 2 * _MARGIN, _LEAST_WIDTH), picture.width)
    height = min(max(box.height + 2 * _MARGIN, max(width, _LEAST_WIDTH) * _LEAST_ASPECT), picture.height)
    window = crop_around(box, width, height, PictureArea(0, 0, picture.width, picture.height), _MARGIN)
    return Rect(window.y, window.x, width, height)


def _frame(rect: Rect, gap: float, window: Rect) -> Rect:
    left, top = max(rect.left - gap, window.left + 1), max(rect.top - gap, window.top + 1)
    right = min(rect.left + rect.width + gap, window.left + window.width - 1)
    bottom = min(rect.top + rect.height + gap, window.top + window.height - 1)
    return Rect(top, left, max(right - left, 1), max(bottom - top, 1))


def _free_place(frame: Rect, side: float, taken: list[Rect], window: Rect) -> Rect:
    """For a number: next to its frame, where it hides least of the other frames and numbers."""
    right, bottom = frame.left + frame.width, frame.top + frame.height
    corners = [
        (frame.top, frame.left - side),
        (frame.top, right),
        (bottom, frame.left),
        (frame.top - side, frame.left),
    ]
    places = [
        Rect(
            min(max(top, window.top), window.top + window.height - side),
            min(max(left, window.left), window.left + window.width - side),
            side,
            side,
        )
        for top, left in corners
    ]
    return min(places, key=lambda place: round(sum(_share_hidden(other, place) for other in taken), 3))


def _share_hidden(rect: Rect, cover: Rect) -> float:
    width = min(rect.left + rect.width, cover.left + cover.width) - max(rect.left, cover.left)
    height = min(rect.top + rect.height, cover.top + cover.height) - max(rect.top, cover.top)
    return max(width, 0) * max(height, 0) / (rect.width * rect.height)
