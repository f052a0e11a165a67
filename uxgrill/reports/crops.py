"""Chooses the part of a screenshot or wireframe that shows a finding's element, on the web and Android."""

from collections.abc import Iterable, Mapping

from attrs import astuple, frozen

from uxgrill.reports.digest import place_of
from uxgrill.reports.pictures import Drawing, PictureArea, PictureLayer, Screenshots
from uxgrill_core import Finding
from uxgrill_core.android.screen import BASE_DENSITY
from uxgrill_core.schema.fixes import ElementPicture

CROP_WIDTH, CROP_HEIGHT = 320, 160
_MARGIN, _MAX_ZOOM_OUT, _OUTLINE_GAP = 24, 1.75, 3
_WIDE_SCREEN = 720


@frozen
class Crop:
    """A cropped screenshot for a report: the image (`layer`), the part to show (`window`), and outlines.

    `platform_outlines` mark the elements that Android draws, and `outlines` all others.
    """

    window: PictureArea
    layer: PictureLayer
    outlines: tuple[PictureArea, ...] = ()
    platform_outlines: tuple[PictureArea, ...] = ()


def _box_of(finding: Finding) -> PictureArea | None:
    """Return the box of a finding's element within its screenshot, or None if that is not known.

    Without a full-page screenshot, it is known only if the finding says how far the page was scrolled.
    """
    evidence = finding.evidence
    if evidence.get("selector") in (":root", "body"):
        return None
    has_only_fold = "screenshotFold" in evidence and "screenshotFull" not in evidence
    match evidence.get("box"), evidence.get("foldAt", None if has_only_fold else (0, 0)):
        case [x, y, width, height], [left, top] if width and height:
            return PictureArea(float(x - left), float(y - top), float(width), float(height))
    match evidence.get("bounds"):
        case [left, top, right, bottom] if right > left and bottom > top and not has_only_fold:
            return PictureArea(float(left), float(top), float(right - left), float(bottom - top))
    return None


def _screenshot_of(finding: Finding) -> str:
    """Return the path of a finding's screenshot: the full page if it has a box, else the first screen.

    For a journey, it is the screenshot of the last step.
    """
    evidence = finding.evidence
    views = ("screenshotFull", "screenshotFold") if _box_of(finding) else ("screenshotFold", "screenshotFull")
    paths = [*map(evidence.get, views), *evidence.get("screenshots", ())[-1:]]
    return str(next(filter(None, paths), ""))


class Cropper:
    """Crops a run's screenshots to the elements of findings, for the HTML report.

    `drawings` has a wireframe, by visit label, for each Android screen without a screenshot.
    """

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
            if not box or not extent or not _is_in_picture(box, extent):
                return (False,)
            is_covered = self._screenshots.is_nearly_blank(str(finding.evidence.get("screenshotFold", "")))
            is_legible = box.width <= CROP_WIDTH * _MAX_ZOOM_OUT * _scale_of(finding)
            return True, not is_covered, is_legible, extent.width >= _WIDE_SCREEN, -box.y

        return max(findings, key=rank)

    def crops(self, findings: Iterable[Finding]) -> dict[str, Crop | None]:
        """Return each finding's crop by its fingerprint. Sorting lets each screenshot be decoded once."""
        return {finding.fingerprint: self._crop(finding) for finding in sorted(findings, key=_screenshot_of)}

    def why_not_shown(self, finding: Finding) -> str:
        """Say why no picture of the run shows a finding's element. Empty if one does, or it has none."""
        box, extent = _box_of(finding), self._extent(place_of(finding), _screenshot_of(finding))
        if not extent:
            return "The run has no screenshot of it"
        if box and not _is_in_picture(box, extent):
            return "It lies off screen, outside the screenshot"
        if not box and finding.evidence.get("selector") not in (None, ":root", "body"):
            return "No screenshot shows it, as it was off screen, scrolled away or hidden"
        return ""

    def of_fix(self, element: ElementPicture | None) -> Crop | None:
        """Return the picture that `uxgrill fix` took before or after a change, with its element outlined."""
        whole = PictureArea(0, 0, CROP_WIDTH, CROP_HEIGHT)
        if not (element and (layer := self._screenshots.layer(element.picture, whole))):
            return None
        return Crop(whole, layer, (PictureArea(*astuple(element.box)).grown(_OUTLINE_GAP),))

    def of_screen(self, label: str, path: str | None, findings: list[Finding]) -> Crop | None:
        """Return the picture of a whole Android screen, with the elements of all its findings outlined."""
        boxes = {(box, finding.is_platforms): None for finding in findings if (box := _box_of(finding))}
        own, platforms = (tuple(box for box, flag in boxes if flag is wanted) for wanted in (False, True))
        extent = self._extent(label, path or "")
        layer = extent and self._layer(label, path or "", extent)
        return Crop(extent, layer, own, platforms) if extent and layer else None

    def _crop(self, finding: Finding) -> Crop | None:
        """Crop to a finding's element and outline it. A finding about a whole page gets the page's top."""
        label, path = place_of(finding), _screenshot_of(finding)
        box, extent = _box_of(finding), self._extent(label, path)
        if not extent or self.why_not_shown(finding):
            return None
        outlines: tuple[PictureArea, ...] = ()
        if box:
            window = _zoomed_window(box, _scale_of(finding), extent)
            outlines = (box.grown(_OUTLINE_GAP * window.width / CROP_WIDTH),)
        else:
            window = PictureArea(0, 0, extent.width, extent.width * CROP_HEIGHT / CROP_WIDTH)
        layer = self._layer(label, path, window)
        return Crop(window, layer, outlines) if layer else None

    def _extent(self, label: str, path: str) -> PictureArea | None:
        """Return the size of a visit's wireframe, or else of the screenshot at `path`."""
        drawing = self._drawings.get(label)
        return drawing.extent if drawing else self._screenshots.extent(path)

    def _layer(self, label: str, path: str, window: PictureArea) -> PictureLayer | None:
        """Return the image to crop: the visit's wireframe, or else the screenshot at `path`."""
        drawing = self._drawings.get(label)
        return PictureLayer(f"#{drawing.anchor}") if drawing else self._screenshots.layer(path, window)


def _scale_of(finding: Finding) -> float:
    """Return the screenshot's pixels per dp for an Android finding, and 1 for a web page's."""
    return float(finding.evidence.get("density", BASE_DENSITY)) / BASE_DENSITY


def _is_in_picture(box: PictureArea, extent: PictureArea) -> bool:
    """Whether a box is in a picture of this size. Under half of it may stick out at the top or left."""
    return -box.width / 2 < box.x < extent.width and -box.height / 2 < box.y < extent.height


def _zoomed_window(box: PictureArea, scale: float, extent: PictureArea) -> PictureArea:
    """Return the crop rectangle for a box: at real size, or zoomed out to fit while it stays legible."""
    margin = _MARGIN * scale
    fitting = max((box.width + 2 * margin) / CROP_WIDTH, (box.height + 2 * margin) / CROP_HEIGHT)
    zoom = min(max(fitting, scale), _MAX_ZOOM_OUT * scale)
    return crop_around(box, CROP_WIDTH * zoom, CROP_HEIGHT * zoom, extent, margin)


def crop_around(
    box: PictureArea, width: float, height: float, picture: PictureArea, margin: float = _MARGIN
) -> PictureArea:
    """Return a crop rectangle of this size around a box, kept inside the `picture`.

    The box is in the middle if it fits with `margin` to spare. Otherwise its top left corner is shown.
    """

    def start(box_start: float, box_length: float, crop_length: float, picture_length: float) -> float:
        if crop_length > picture_length:
            return (picture_length - crop_length) / 2
        lead = max((crop_length - box_length) / 2, margin)
        return max(min(box_start - lead, picture_length - crop_length), 0)

    x, y = start(box.x, box.width, width, picture.width), start(box.y, box.height, height, picture.height)
    return PictureArea(x, y, width, height)
