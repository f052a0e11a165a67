"""A run's screenshots as the report shows them: linked where they lie, or cut to size and put inside it."""

import base64
import functools
import io
import re
from pathlib import Path

from attrs import frozen
from PIL import Image

from uxgrill.errors import InputError
from uxgrill.support.images import PictureError, open_picture, small_jpeg
from uxgrill.support.paths import lies_within
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, check_file

_OWN_PICTURE = re.compile(r"screenshots/[\w.-]+\.png", re.ASCII)
_THUMBNAIL_SIDE, _CROP_SIDE = 640, 800
_BLANK_BYTES_PER_PIXEL = 0.012


@frozen
class PictureArea:
    x: float
    y: float
    width: float
    height: float

    def grown(self, by: float) -> "PictureArea":
        return PictureArea(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def __str__(self) -> str:
        """As an SVG viewBox."""
        return f"{self.x:.0f} {self.y:.0f} {self.width:.0f} {self.height:.0f}"


@frozen
class PictureLayer:
    """An image, and the part of the screenshot that it covers. With no `place` it is all of it."""

    source: str
    place: PictureArea | None


class Screenshots:
    """Without a folder it cannot look at the pictures, and trusts that they are there."""

    def __init__(self, folder: Path | None, *, embed: bool = False) -> None:
        self._folder = folder
        self.embeds = embed and folder is not None
        self.extent = functools.cache(self._extent)
        self.is_nearly_blank = functools.cache(self._is_nearly_blank)
        self._pixels = functools.lru_cache(maxsize=1)(open_picture)

    def has(self, path: str | None) -> bool:
        """A stored run is input too, and may name any file or address."""
        if not path or not _OWN_PICTURE.fullmatch(path):
            return False
        return self._folder is None or self.extent(path) is not None

    def _extent(self, path: str) -> PictureArea | None:
        if self._folder is None or not lies_within(self._folder, self._folder / path):
            return None
        try:
            check_file(self._folder / path, MAX_LARGE_FILE_BYTES)
            with Image.open(self._folder / path, formats=("PNG",)) as picture:
                return PictureArea(0, 0, *picture.size)
        except (InputError, OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            return None

    def _is_nearly_blank(self, path: str) -> bool:
        """Told by how well it packs, which needs no decoding."""
        if self._folder is None or not self.has(path) or not (extent := self.extent(path)):
            return False
        return (self._folder / path).stat().st_size < _BLANK_BYTES_PER_PIXEL * extent.width * extent.height

    def thumbnail(self, path: str | None) -> str | None:
        if not path or not self.has(path):
            return None
        if not (self.embeds and self._folder):
            return path
        try:
            return f"data:image/jpeg;base64,{small_jpeg(self._folder / path, _THUMBNAIL_SIDE)}"
        except PictureError:
            return None

    def layer(self, path: str, window: PictureArea) -> PictureLayer | None:
        """Calls for one picture are quickest one after another."""
        whole = self.extent(path)
        if not (self.embeds and self._folder and whole):
            return PictureLayer(path, whole)
        left, top = max(int(window.x), 0), max(int(window.y), 0)
        right = int(min(window.x + window.width + 1, whole.width))
        bottom = int(min(window.y + window.height + 1, whole.height))
        try:
            part, data = self._pixels(self._folder / path).crop((left, top, right, bottom)), io.BytesIO()
            part.thumbnail((_CROP_SIDE, _CROP_SIDE))
            part.save(data, "WEBP", quality=90, method=1)
        except ValueError:
            return None
        source = f"data:image/webp;base64,{base64.b64encode(data.getvalue()).decode()}"
        return PictureLayer(source, PictureArea(left, top, right - left, bottom - top))
