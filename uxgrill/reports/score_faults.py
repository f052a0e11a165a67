"""Prepares each fault for the score page: its words, its elements, and screenshots that outline them."""

import contextlib
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.reports.crops import crop_around
from uxgrill.reports.digest import group_pairs
from uxgrill.reports.pictures import PictureArea
from uxgrill.reports.score_advice import what_to_change, what_was_found
from uxgrill.store.bundles import find_screenshot
from uxgrill.support.images import PictureError, small_jpeg
from uxgrill_core.evidence import Bundle
from uxgrill_core.evidence.records.bundle import FaultMarks
from uxgrill_core.scoring.fault_elements import elements_of_fault, is_of_whole_page
from uxgrill_core.scoring.records import Deduction, PatternResult

_PICTURE_SIDE, _MAX_PICTURES, _MAX_MARKS = 1440, 80, 20
_MIN_WIDTH, _MIN_ASPECT, _MARGIN = 560, 0.4, 40
_DRAWN_WIDTH, _DRAWN_HEIGHT, _BADGE_SIDE, _OUTLINE_GAP = 560, 420, 22, 3


@frozen
class EmbeddedScreenshot:
    """A screenshot as a base64 JPEG, which the page holds once under `anchor`. `extent` is in CSS pixels."""

    anchor: str
    jpeg: str
    extent: PictureArea


@frozen
class NumberedOutline:
    """The `frame` around an element in a figure, and the centre of the `badge` that shows its number."""

    number: int
    frame: PictureArea
    badge: tuple[float, float]


@frozen
class Figure:
    """A `window` on a screenshot. `scale` is its pixels per pixel drawn, by which badges keep one size."""

    picture: EmbeddedScreenshot
    window: PictureArea
    outlines: tuple[NumberedOutline, ...] = ()
    scale: float = 1


@frozen
class ShownFault:
    """A fault on the score page: what was `found`, what to `change`, its elements and their figures."""

    found: str
    change: str
    is_of_whole_page: bool
    marks: FaultMarks
    figures: list[Figure]

    @property
    def pictured(self) -> set[int]:
        """The numbers of the elements that a figure outlines."""
        return {outline.number for figure in self.figures for outline in figure.outlines}


class BundleScreenshots:
    """Makes the score page's figures from a bundle's screenshots. `read` has each by name, or None."""

    def __init__(self, bundle_path: Path, bundle: Bundle) -> None:
        self._bundle_path = bundle_path
        self._bundle = bundle
        self.read: dict[str, EmbeddedScreenshot | None] = {}

    def whole(self, viewport: str, name: str | None = None, side: int = _PICTURE_SIDE) -> Figure | None:
        """Show all of a viewport's first screen, or of the screenshot `name`, which has the same size."""
        view = self._bundle.viewports.by_name().get(viewport)
        picture = view and self._embed(name or view.screenshot, view.width, view.height, side)
        return Figure(picture, picture.extent) if picture else None

    def show(self, rule: str, fault: Deduction | PatternResult) -> ShownFault:
        """Describe a fault and outline its elements. Without stored marks, they are only listed."""
        marks = (self._bundle.marks or {}).get(rule) or elements_of_fault(rule, fault.path, self._bundle)
        marks = evolve(marks, elements=marks.elements[:_MAX_MARKS])
        by_screenshot = group_pairs(
            (mark.screenshot, (number, PictureArea(rect.left, rect.top, rect.width, rect.height)))
            for number, mark in enumerate(marks.elements, 1)
            if (rect := mark.rect)
        )
        figures = [
            _outlined(picture, dict(boxes))
            for name, boxes in by_screenshot.items()
            if (picture := self._embed(name, marks.width, marks.height, _PICTURE_SIDE))
        ]
        is_whole = is_of_whole_page(rule)
        if is_whole and (first_screen := self.whole("desktop")):
            figures = [first_screen]
        return ShownFault(what_was_found(rule, fault), what_to_change(rule), is_whole, marks, figures)

    def _embed(self, name: str | None, width: float, height: float, side: int) -> EmbeddedScreenshot | None:
        """Read a screenshot once, shrunk to `side`. None if it is unreadable, or the page has too many."""
        if not name or min(width, height) <= 0:
            return None
        if name not in self.read and len(self.read) < _MAX_PICTURES:
            self.read[name] = None
            with contextlib.suppress(PictureError, OSError, ValueError):
                jpeg = small_jpeg(find_screenshot(self._bundle_path, name), side)
                extent = PictureArea(0, 0, width, height)
                self.read[name] = EmbeddedScreenshot(f"picture-{len(self.read)}", jpeg, extent)
        return self.read.get(name)


def _outlined(picture: EmbeddedScreenshot, boxes: dict[int, PictureArea]) -> Figure:
    """Make a figure that shows these boxes, each with a frame and a badge with its number."""
    window = _window_around(list(boxes.values()), picture.extent)
    scale = max(window.width / _DRAWN_WIDTH, window.height / _DRAWN_HEIGHT, 1)
    frames = {n: _clipped(box.grown(_OUTLINE_GAP * scale), window.grown(-1)) for n, box in boxes.items()}
    taken, outlines = [*frames.values()], []
    for number, frame in frames.items():
        taken.append(badge := _place_badge(frame, _BADGE_SIDE * scale, taken, window))
        outlines.append(
            NumberedOutline(number, frame, (badge.x + badge.width / 2, badge.y + badge.height / 2))
        )
    return Figure(picture, window, tuple(outlines), scale)


def _window_around(boxes: list[PictureArea], extent: PictureArea) -> PictureArea:
    """Return the part of a picture that shows all these boxes with some of their surroundings."""
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    bounds = PictureArea(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)
    width = min(max(bounds.width + 2 * _MARGIN, _MIN_WIDTH), extent.width)
    height = min(max(bounds.height + 2 * _MARGIN, max(width, _MIN_WIDTH) * _MIN_ASPECT), extent.height)
    return crop_around(bounds, width, height, extent, _MARGIN)


def _clipped(box: PictureArea, to: PictureArea, min_side: float = 1) -> PictureArea:
    """Return the part of a box that lies in another, but at least `min_side` wide and high."""
    x, y = max(box.x, to.x), max(box.y, to.y)
    width, height = min(box.right, to.right) - x, min(box.bottom, to.bottom) - y
    return PictureArea(x, y, max(width, min_side), max(height, min_side))


def _place_badge(
    frame: PictureArea, side: float, taken: list[PictureArea], window: PictureArea
) -> PictureArea:
    """Place a square badge beside its frame and in the window, where it hides least of what is `taken`."""

    def in_window(x: float, y: float) -> PictureArea:
        x, y = min(max(x, window.x), window.right - side), min(max(y, window.y), window.bottom - side)
        return PictureArea(x, y, side, side)

    def hidden_by(badge: PictureArea) -> float:
        overlaps = ((_clipped(other, badge, 0), other) for other in taken)
        return round(sum(part.width * part.height / (of.width * of.height) for part, of in overlaps), 3)

    left, right = in_window(frame.x - side, frame.y), in_window(frame.right, frame.y)
    below, above = in_window(frame.x, frame.bottom), in_window(frame.x, frame.y - side)
    return min(left, right, below, above, key=hidden_by)
