"""Prepares each fault for the score page: its words, its elements, and screenshots that outline them."""

import contextlib
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.reports.crops import crop_around
from uxgrill.reports.pictures import PictureArea
from uxgrill.reports.score_advice import what_to_change, what_was_found
from uxgrill.store.bundles import find_screenshot
from uxgrill.support.images import PictureError, small_jpeg
from uxgrill_core.evidence import Bundle
from uxgrill_core.evidence.records.bundle import FaultMarks
from uxgrill_core.measures.target_spacing import centre
from uxgrill_core.scoring.fault_elements import elements_of_fault, is_of_whole_page
from uxgrill_core.scoring.records import Deduction, PatternResult
from uxgrill_core.sequences import group_pairs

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
    """The outline (`frame`) of an element in a screenshot, and the centre of the `badge` with its number."""

    number: int
    frame: PictureArea
    badge: tuple[float, float]


@frozen
class Figure:
    """A screenshot on the score page, cropped to `window`, with numbered outlines around elements.

    `scale` is the screenshot's pixels per displayed pixel, which keeps all number badges the same size.
    """

    picture: EmbeddedScreenshot
    window: PictureArea
    outlines: tuple[NumberedOutline, ...] = ()
    scale: float = 1


@frozen
class FaultSection:
    """A fault's section of the score page: what was `found`, what to `change`, its elements and pictures."""

    found: str
    change: str
    is_of_whole_page: bool
    marks: FaultMarks
    figures: list[Figure]

    @property
    def outlined_numbers(self) -> set[int]:
        """The numbers of the elements that a figure outlines."""
        return {outline.number for figure in self.figures for outline in figure.outlines}


class BundleScreenshots:
    """Loads a bundle's screenshots, and makes the score page's figures and fault sections from them.

    `loaded` caches each screenshot by name, with None for one that could not be read.
    """

    def __init__(self, bundle_path: Path, bundle: Bundle) -> None:
        self._bundle_path = bundle_path
        self._bundle = bundle
        self.loaded: dict[str, EmbeddedScreenshot | None] = {}

    def full_figure(self, viewport: str, name: str | None = None, side: int = _PICTURE_SIDE) -> Figure | None:
        """Return an uncropped figure of a viewport's first screen, or of the same-sized screenshot `name`."""
        view = self._bundle.viewports.by_name().get(viewport)
        picture = view and self._embed(name or view.screenshot, view.width, view.height, side)
        return Figure(picture, picture.extent) if picture else None

    def fault_section(self, rule: str, fault: Deduction | PatternResult) -> FaultSection:
        """Build a fault's section. Its elements are outlined if the bundle has screenshots of them."""
        marks = (self._bundle.marks or {}).get(rule) or elements_of_fault(rule, fault.path, self._bundle)
        marks = evolve(marks, elements=marks.elements[:_MAX_MARKS])
        by_screenshot = group_pairs(
            (mark.screenshot, (number, PictureArea(rect.left, rect.top, rect.width, rect.height)))
            for number, mark in enumerate(marks.elements, 1)
            if (rect := mark.rect)
        )
        figures = [
            _outlined_figure(picture, dict(boxes))
            for name, boxes in by_screenshot.items()
            if (picture := self._embed(name, marks.width, marks.height, _PICTURE_SIDE))
        ]
        is_whole = is_of_whole_page(rule)
        if is_whole and (first_screen := self.full_figure("desktop")):
            figures = [first_screen]
        return FaultSection(what_was_found(rule, fault), what_to_change(rule), is_whole, marks, figures)

    def _embed(self, name: str | None, width: float, height: float, side: int) -> EmbeddedScreenshot | None:
        """Read a screenshot once, shrunk to `side`. None if it is unreadable, or the page has too many."""
        if not name or min(width, height) <= 0:
            return None
        if name not in self.loaded and len(self.loaded) < _MAX_PICTURES:
            self.loaded[name] = None
            with contextlib.suppress(PictureError, OSError, ValueError):
                jpeg = small_jpeg(find_screenshot(self._bundle_path, name), side)
                extent = PictureArea(0, 0, width, height)
                self.loaded[name] = EmbeddedScreenshot(f"picture-{len(self.loaded)}", jpeg, extent)
        return self.loaded.get(name)


def _outlined_figure(picture: EmbeddedScreenshot, boxes: dict[int, PictureArea]) -> Figure:
    """Crop a screenshot to these boxes, and give each an outline and a badge with its number."""
    window = _window_around(list(boxes.values()), picture.extent)
    scale = max(window.width / _DRAWN_WIDTH, window.height / _DRAWN_HEIGHT, 1)
    frames = {n: _clipped(box.grown(_OUTLINE_GAP * scale), window.grown(-1)) for n, box in boxes.items()}
    taken, outlines = [*frames.values()], []
    for number, frame in frames.items():
        taken.append(badge := _place_badge(frame, _BADGE_SIDE * scale, taken, window))
        outlines.append(NumberedOutline(number, frame, centre(badge)))
    return Figure(picture, window, tuple(outlines), scale)


def _window_around(boxes: list[PictureArea], extent: PictureArea) -> PictureArea:
    """Return the part of a picture that shows all these boxes with some of their surroundings."""
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    bounds = PictureArea(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)
    width = min(max(bounds.width + 2 * _MARGIN, _MIN_WIDTH), extent.width)
    height = min(max(bounds.height + 2 * _MARGIN, max(width, _MIN_WIDTH) * _MIN_ASPECT), extent.height)
    return crop_around(bounds, width, height, extent, _MARGIN)


def _clipped(box: PictureArea, to: PictureArea, min_side: float = 1) -> PictureArea:
    """Return the intersection of two boxes, but at least `min_side` wide and high."""
    x, y = max(box.x, to.x), max(box.y, to.y)
    width, height = min(box.right, to.right) - x, min(box.bottom, to.bottom) - y
    return PictureArea(x, y, max(width, min_side), max(height, min_side))


def _place_badge(
    frame: PictureArea, side: float, taken: list[PictureArea], window: PictureArea
) -> PictureArea:
    """Place a square number badge next to a frame, on the side where it covers the `taken` areas least."""

    def in_window(x: float, y: float) -> PictureArea:
        x, y = min(max(x, window.x), window.right - side), min(max(y, window.y), window.bottom - side)
        return PictureArea(x, y, side, side)

    def covered_share(badge: PictureArea) -> float:
        overlaps = ((_clipped(other, badge, 0), other) for other in taken)
        return round(sum(part.width * part.height / (of.width * of.height) for part, of in overlaps), 3)

    left, right = in_window(frame.x - side, frame.y), in_window(frame.right, frame.y)
    below, above = in_window(frame.x, frame.bottom), in_window(frame.x, frame.y - side)
    return min(left, right, below, above, key=covered_share)
