"""Chooses the part of a screenshot or wireframe that shows a finding's element, on the web and Android."""

import math
from collections.abc import Iterable, Mapping

from attrs import astuple, frozen

from uxgrill.reports.digest import place_of
from uxgrill.reports.pictures import PictureArea, PictureLayer, Screenshots
from uxgrill.reports.wireframes import Drawing
from uxgrill_core import Finding
from uxgrill_core.android.screen import BASE_DENSITY
from uxgrill_core.schema.fixes import ElementPicture

CROP_WIDTH, CROP_HEIGHT = 320, 160
_MARGIN, _MAX_ZOOM_OUT, _OUTLINE_GAP = 24, 1.75, 3
_DEFAULT_SCREEN = PictureArea(0, 0, 1440, 720)


@frozen
class Crop:
    """A `window` on a picture, with the boxes to outline: the app's own, and those that Android draws."""

    window: PictureArea
    layer: PictureLayer
    outlines: tuple[PictureArea, ...] = ()
    platform_outlines: tuple[PictureArea, ...] = ()


def _box_of(finding: Finding) -> PictureArea | None:
    """Return the box of a finding's element within its screenshot, or None if that is not known.

    A screenshot of only the first screen places the element only if the finding says how far it was scrolled.
    """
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


def _screenshot_of(finding: Finding) -> str:
    """Return the path of a finding's screenshot: the full page if it has a box, else the first screen.

    A journey is shown by its last step.
    """
    evidence = finding.evidence
    views = ("screenshotFull", "screenshotFold") if _box_of(finding) else ("screenshotFold", "screenshotFull")
    paths = [*map(evidence.get, views), *evidence.get("screenshots", ())[-1:]]
    return str(next(filter(None, paths), ""))


class Cropper:
    """Makes the HTML report's crops from a run's screenshots, and from its wireframes by visit label."""

    def __init__(self, screenshots: Screenshots, drawings: Mapping[str, Drawing]) -> None:
        self._screenshots = screenshots
        self._drawings = drawings
        self.embeds = screenshots.embeds

    def best_shown(self, findings: Iterable[Finding]) -> Finding:
        """Pick the finding whose element is easiest to see in its screenshot.

        Wide screens and the top of a page win, as elements there are seldom collapsed or scrolled away.
        """

        def rank(finding: Finding) -> tuple[float, ...]:
            box, extent = _box_of(finding), self._extent(place_of(finding), _screenshot_of(finding))
            if not box or not extent or not _lies_in(box, extent):
                return (False,)
            is_covered = self._screenshots.is_nearly_blank(str(finding.evidence.get("screenshotFold", "")))
            is_legible = box.width <= CROP_WIDTH * _MAX_ZOOM_OUT * _scale_of(finding)
            return True, not is_covered, is_legible, extent.width >= _DEFAULT_SCREEN.width / 2, -box.y

        return max(findings, key=rank)

    def crops(self, findings: Iterable[Finding]) -> dict[str, Crop | None]:
        """Crop each finding, by fingerprint. They are sorted so that each screenshot is decoded only once."""
        return {finding.fingerprint: self._crop(finding) for finding in sorted(findings, key=_screenshot_of)}

    def of_fix(self, element: ElementPicture | None) -> Crop | None:
        """Show a picture that `uxgrill fix` took before or after a change, with its element outlined."""
        whole = PictureArea(0, 0, CROP_WIDTH, CROP_HEIGHT)
        if not (element and (layer := self._screenshots.layer(element.picture, whole))):
            return None
        return Crop(whole, layer, (PictureArea(*astuple(element.box)).grown(_OUTLINE_GAP),))

    def of_screen(self, label: str, path: str | None, findings: list[Finding]) -> Crop | None:
        """Show a whole Android screen, with all of its findings outlined."""
        boxes = {(box, finding.is_platforms): None for finding in findings if (box := _box_of(finding))}
        own, platforms = (tuple(box for box, flag in boxes if flag is wanted) for wanted in (False, True))
        extent = self._extent(label, path or "")
        layer = extent and self._layer(label, path or "", extent)
        return Crop(extent, layer, own, platforms) if extent and layer else None

    def _crop(self, finding: Finding) -> Crop | None:
        """Show a finding's element with an outline. Without a box, show the page's top or all of a screen."""
        label, path = place_of(finding), _screenshot_of(finding)
        box, extent = _box_of(finding), self._extent(label, path)
        outlines: tuple[PictureArea, ...] = ()
        if box:
            if extent and not _lies_in(box, extent):
                return None
            window = _window_on(box, _scale_of(finding), extent)
            outlines = (box.grown(_OUTLINE_GAP * window.width / CROP_WIDTH),)
        elif extent and finding.evidence.get("selector") not in (None, ":root", "body"):
            window = extent
        else:
            width = (extent or _DEFAULT_SCREEN).width
            window = PictureArea(0, 0, width, width * CROP_HEIGHT / CROP_WIDTH)
        layer = self._layer(label, path, window)
        return Crop(window, layer, outlines) if layer else None

    def _extent(self, label: str, path: str) -> PictureArea | None:
        """Return the size of a visit's wireframe, or else of the screenshot at `path`."""
        if drawing := self._drawings.get(label):
            return drawing.extent
        return self._screenshots.extent(path) if self._screenshots.has(path) else None

    def _layer(self, label: str, path: str, window: PictureArea) -> PictureLayer | None:
        drawing = self._drawings.get(label)
        return PictureLayer(f"#{drawing.anchor}") if drawing else self._screenshots.layer(path, window)


def _scale_of(finding: Finding) -> float:
    """Return the screenshot's pixels per dp for an Android finding, and 1 for a web page's."""
    return float(finding.evidence.get("density", BASE_DENSITY)) / BASE_DENSITY


def _lies_in(box: PictureArea, extent: PictureArea) -> bool:
    return -box.width / 2 < box.x < extent.width and -box.height / 2 < box.y < extent.height


def _window_on(box: PictureArea, scale: float, extent: PictureArea | None) -> PictureArea:
    """Return the window that shows a box at its real size, or zoomed out as far as it stays legible."""
    margin = _MARGIN * scale
    fitting = max((box.width + 2 * margin) / CROP_WIDTH, (box.height + 2 * margin) / CROP_HEIGHT)
    zoom = min(max(fitting, scale), _MAX_ZOOM_OUT * scale)
    return crop_around(box, CROP_WIDTH * zoom, CROP_HEIGHT * zoom, extent, margin)


def crop_around(
    box: PictureArea, width: float, height: float, picture: PictureArea | None, margin: float = _MARGIN
) -> PictureArea:
    """Place a window of this size around a box, and inside the `picture` if its extent is known.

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
