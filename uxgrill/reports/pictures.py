"""The HTML report's pictures: a run's screenshots, and wireframes of Android screens that have none."""

import base64
import functools
import io
import re
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.reports.digest import label_of
from uxgrill.support.images import PictureError, open_picture, small_jpeg
from uxgrill.support.paths import is_within
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, check_file
from uxgrill_core.android.screen import BASE_DENSITY
from uxgrill_core.schema import Box, Gap, NativePage, VisitObservation
from uxgrill_core.schema.hierarchy import Bounds, Node
from uxgrill_core.schema.native import Views

_OWN_PICTURE = re.compile(r"screenshots/[\w.-]+\.png", re.ASCII)
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_THUMBNAIL_SIDE, _CROP_SIDE = 640, 800
_BLANK_BYTES_PER_PIXEL = 0.012

_TEXT_DP = 13
_GLYPH_WIDTH = 0.55


@frozen
class PictureArea(Box):
    """A rectangle in a screenshot, in its pixels."""

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def grown(self, by: float) -> "PictureArea":
        return PictureArea(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def __str__(self) -> str:
        """Format the area as an SVG viewBox."""
        return f"{self.x:.0f} {self.y:.0f} {self.width:.0f} {self.height:.0f}"


@frozen
class PictureLayer:
    """An image's address or a wireframe's `#anchor`, and the part of the screen that it covers, if known."""

    source: str
    place: PictureArea | None = None


class Screenshots:
    """A run's screenshots, as links to the files or as embedded data."""

    def __init__(self, folder: Path, *, embed: bool = False) -> None:
        self._folder = folder
        self.embeds = embed
        self.extent = functools.cache(self._extent)
        self.is_nearly_blank = functools.cache(self._is_nearly_blank)
        self._pixels = functools.lru_cache(maxsize=1)(open_picture)

    def has(self, path: str | None) -> bool:
        """Whether `path` is a readable screenshot of this run."""
        return self.extent(path or "") is not None

    def _extent(self, path: str) -> PictureArea | None:
        """Return the size of a screenshot as an area, or None if it cannot be read."""
        # A stored run may name any file or address.
        if not _OWN_PICTURE.fullmatch(path) or not is_within(self._folder, self._folder / path):
            return None
        try:
            check_file(self._folder / path, MAX_LARGE_FILE_BYTES)
            with (self._folder / path).open("rb") as file:  # not through Pillow, which may be missing
                start, width, height = struct.unpack(">16sII", file.read(24))
        except (InputError, OSError, struct.error):
            return None
        return PictureArea(0, 0, width, height) if start == _PNG_START and width and height else None

    def _is_nearly_blank(self, path: str) -> bool:
        """Whether a screenshot is nearly blank, judged by its file size so that it need not be decoded."""
        if not (extent := self.extent(path)):
            return False
        return (self._folder / path).stat().st_size < _BLANK_BYTES_PER_PIXEL * extent.width * extent.height

    def thumbnail(self, path: str | None) -> str | None:
        """Return the `src` at which to show a screenshot: its path, or a small embedded JPEG."""
        if not path or not self.has(path):
            return None
        if not self.embeds:
            return path
        jpeg = thumbnail_jpeg(self._folder / path)
        return jpeg and f"data:image/jpeg;base64,{jpeg}"

    def layer(self, path: str, window: PictureArea) -> PictureLayer | None:
        """Return an image that covers `window` of a screenshot. The last one decoded is cached."""
        if not (whole := self.extent(path)):
            return None
        if not self.embeds:
            return PictureLayer(path, whole)
        left, top = max(int(window.x), 0), max(int(window.y), 0)
        right, bottom = int(min(window.right + 1, whole.width)), int(min(window.bottom + 1, whole.height))
        try:
            part, data = self._pixels(self._folder / path).crop((left, top, right, bottom)), io.BytesIO()
            part.thumbnail((_CROP_SIDE, _CROP_SIDE))
            part.save(data, "WEBP", quality=90, method=1)
        except ValueError:
            return None
        source = f"data:image/webp;base64,{base64.b64encode(data.getvalue()).decode()}"
        return PictureLayer(source, PictureArea(left, top, right - left, bottom - top))


def thumbnail_jpeg(path: Path) -> str | None:
    """Return a small copy of a screenshot as a JPEG in base 64, or None if it cannot be read."""
    try:
        return small_jpeg(path, _THUMBNAIL_SIDE)
    except PictureError:
        return None


@frozen
class Shape:
    """One rectangle of a drawn Android screen, with its text. `kind` is window, target or view."""

    box: Bounds
    kind: str
    text: str


@frozen
class Drawing:
    """A wireframe of an Android screen that has no screenshot. The page defines it once, as `anchor`."""

    anchor: str
    extent: PictureArea
    font_size: int
    shapes: tuple[Shape, ...]


def drawings_of(visits: Iterable[VisitObservation]) -> dict[str, Drawing]:
    """Draw each Android screen that has a hierarchy but no screenshot, by its visit's label."""
    return {
        label_of(each.visit): _wireframe(f"screen-{number}", page.views)
        for number, each in enumerate(visits)
        if isinstance(page := each.outcome, NativePage)
        and not page.picture
        and not isinstance(page.views, Gap)
    }


def _wireframe(anchor: str, views: Views) -> Drawing:
    scale, windows = views.density / BASE_DENSITY, views.hierarchy.windows
    width = max(window.bounds.right + max(window.bounds.left, 0) for window in windows)
    height = max(window.bounds.bottom + max(window.bounds.top, 0) for window in windows)
    shapes = tuple(shape for window in windows for shape in _view_shapes(window, scale))
    return Drawing(anchor, PictureArea(0, 0, width, height), round(_TEXT_DP * scale), shapes)


def _view_shapes(window: Node, scale: float) -> Iterator[Shape]:
    """Yield the shapes of a window and its visible views. Layouts are left out, as dozens of them overlap."""
    yield Shape(window.bounds, "window", "")
    for node in window.walk():
        if node.is_shown and (node.is_target or node.text.strip() or not node.children):
            room = int(node.bounds.width / (_GLYPH_WIDTH * _TEXT_DP * scale))
            text = " ".join((node.text or node.hint).split())
            fitted = text if len(text) <= room else text[: max(room - 1, 0)] + "…"
            yield Shape(node.bounds, "target" if node.is_target else "view", fitted)
