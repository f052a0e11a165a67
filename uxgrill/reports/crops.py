"""Frames a finding's element in its screenshot, in one way for web pages and Android screens."""

import math
from collections.abc import Iterable, Mapping

from attrs import astuple, frozen

from uxgrill.reports.digest import place_of
from uxgrill.reports.pictures import Drawing, PictureArea, PictureLayer, Screenshots
from uxgrill_core import Finding
from uxgrill_core.android.screen import BASE_DENSITY
from uxgrill_core.schema.fixes import ElementPicture

CROP_WIDTH, CROP_HEIGHT = 320, 160
_MARGIN, _MOST_ZOOM, _GAP = 24, 1.75, 3
_WHOLE_PAGE = PictureArea(0, 0, 1440, 720)


@frozen
class Crop:
    """A window on either a screenshot's `layer`, or the drawing with the id `anchor`."""

    window: PictureArea
    outlines: tuple[PictureArea, ...] = ()
    layer: PictureLayer | None = None
    anchor: str | None = None
    platform_outlines: tuple[PictureArea, ...] = ()


def box_of(finding: Finding) -> PictureArea | None:
    """Within the finding's picture. None on a first screen alone, unless it says how far it was scrolled."""
    match finding.evidence:
        case {"selector": ":root" | "body"}:
            return None
        case {"box": [x, y, width, height], "foldAt": [left, top]} if width and height:
            return PictureArea(float(x - left), float(y - top), float(width), float(height))
        case {"screenshotFold": _} if "screenshotFull" not in finding.evidence:
            return None
        case {"box": [x, y, width, height]} if width and height:
            return PictureArea(float(x), float(y), float(width), float(height))
        case {"bounds": [left, top, right, bottom]} if right > left and bottom > top:
            return PictureArea(float(left), float(top), float(right - left), float(bottom - top))
    return None


def picture_of(finding: Finding) -> str:
    """A journey is shown by its last step, and a fault of the whole page by its first screen."""
    evidence = finding.evidence
    views = ("screenshotFull", "screenshotFold") if box_of(finding) else ("screenshotFold", "screenshotFull")
    paths = [*map(evidence.get, views), *evidence.get("screenshots", ())[-1:]]
    return str(next(filter(None, paths), ""))


class Cropper:
    def __init__(self, screenshots: Screenshots, drawings: Mapping[str, Drawing]) -> None:
        self._screenshots = screenshots
        self._drawings = drawings
        self.embeds = screenshots.embeds

    def best_shown(self, findings: Iterable[Finding]) -> Finding:
        """On the widest screen and near the top, where an element is least often folded or scrolled away."""

        def merit(finding: Finding) -> tuple[float, ...]:
            box, extent = box_of(finding), self._extent(finding)
            if not box or not extent or not _lies_in(box, extent):
                return (False,)
            is_covered = self._screenshots.is_nearly_blank(str(finding.evidence.get("screenshotFold", "")))
            is_legible = box.width <= CROP_WIDTH * _MOST_ZOOM * _scale_of(finding)
            return True, not is_covered, is_legible, extent.width >= _WHOLE_PAGE.width / 2, -box.y

        return max(findings, key=merit)

    def crops(self, findings: Iterable[Finding]) -> dict[str, Crop | None]:
        """By fingerprint. Each screenshot is decoded once."""
        return {finding.fingerprint: self.crop(finding) for finding in sorted(findings, key=picture_of)}

    def portrait(self, portrait: ElementPicture | None) -> Crop | None:
        if not portrait or not self._screenshots.has(portrait.picture):
            return None
        whole = PictureArea(0, 0, CROP_WIDTH, CROP_HEIGHT)
        layer = self._screenshots.layer(portrait.picture, whole)
        return Crop(whole, (PictureArea(*astuple(portrait.box)).grown(_GAP),), layer) if layer else None

    def crop(self, finding: Finding) -> Crop | None:
        box, extent = box_of(finding), self._extent(finding)
        if box is None:
            width = extent.width if extent else _WHOLE_PAGE.width
            is_of_page = finding.evidence.get("selector") in (None, ":root", "body")
            top = PictureArea(0, 0, width, width * CROP_HEIGHT / CROP_WIDTH)
            return self._on(finding, top if is_of_page else extent or top, ())
        if extent and not _lies_in(box, extent):
            return None
        window = _window_on(box, _scale_of(finding), extent)
        return self._on(finding, window, (box.grown(_GAP * window.width / CROP_WIDTH),))

    def screen(self, label: str, picture: str | None, findings: list[Finding]) -> Crop | None:
        """A whole Android screen, with all of its findings outlined."""
        boxes = {(box, finding.is_platforms): None for finding in findings if (box := box_of(finding))}
        own, platforms = (tuple(box for box, flag in boxes if flag is wanted) for wanted in (False, True))
        if drawing := self._drawings.get(label):
            return Crop(drawing.extent, own, None, drawing.anchor, platforms)
        if picture and self._screenshots.has(picture) and (extent := self._screenshots.extent(picture)):
            return Crop(extent, own, self._screenshots.layer(picture, extent), None, platforms)
        return None

    def _extent(self, finding: Finding) -> PictureArea | None:
        if drawing := self._drawings.get(place_of(finding)):
            return drawing.extent
        picture = picture_of(finding)
        return self._screenshots.extent(picture) if self._screenshots.has(picture) else None

    def _on(self, finding: Finding, window: PictureArea, outlines: tuple[PictureArea, ...]) -> Crop | None:
        if drawing := self._drawings.get(place_of(finding)):
            return Crop(window, outlines, anchor=drawing.anchor)
        picture = picture_of(finding)
        layer = self._screenshots.layer(picture, window) if self._screenshots.has(picture) else None
        return Crop(window, outlines, layer) if layer else None


def _scale_of(finding: Finding) -> float:
    return float(finding.evidence.get("density", BASE_DENSITY)) / BASE_DENSITY


def _lies_in(box: PictureArea, extent: PictureArea) -> bool:
    return -box.width / 2 < box.x < extent.width and -box.height / 2 < box.y < extent.height


def _window_on(box: PictureArea, scale: float, extent: PictureArea | None) -> PictureArea:
    """No larger than life. Of an element too large to stay legible it shows the top left corner."""
    margin = _MARGIN * scale
    fitting = max((box.width + 2 * margin) / CROP_WIDTH, (box.height + 2 * margin) / CROP_HEIGHT)
    zoom = min(max(fitting, scale), _MOST_ZOOM * scale)
    return crop_around(box, CROP_WIDTH * zoom, CROP_HEIGHT * zoom, extent, margin)


def crop_around(
    box: PictureArea, width: float, height: float, picture: PictureArea | None, margin: float = _MARGIN
) -> PictureArea:
    """Places a window of this size around a box, and inside the `picture` if its extent is known.

    The box is in the middle if it fits with `margin` to spare. Otherwise its top left corner is shown.
    """

    def start(near: float, length: float, room: float, end: float) -> float:
        if room > end:
            return (end - room) / 2
        return max(min(near - max((room - length) / 2, margin), end - room), 0)

    right, bottom = (picture.width, picture.height) if picture else (math.inf, math.inf)
    return PictureArea(
        start(box.x, box.width, width, right), start(box.y, box.height, height, bottom), width, height
    )
