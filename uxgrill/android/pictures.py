"""Screenshots: counting their colours, and covering what must not be stored."""

import heapq
import io
import itertools
from collections.abc import Iterable, Sequence
from typing import cast

from PIL import ImageDraw

from uxgrill.support.images import decode_picture
from uxgrill_core.android.colour import shows_icon, shows_text
from uxgrill_core.android.layout import View
from uxgrill_core.android.screen import main_window
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy
from uxgrill_core.schema.native import Colours, Swatch

_COLOURS_KEPT = 12
_SHARP_CHANGE = 40  # of 255 greys
_COVER = "#4b5568"
# In landscape, a window that starts at the display's corner leaves room for a navigation bar beside it.
_MAX_WIDTH_BEYOND_WINDOW = 1.2


class Screenshot:
    def __init__(self, png: bytes) -> None:
        """Raises ValueError with a phrase that follows "the screenshot"."""
        self._png = png
        self._image = decode_picture(png, "PNG")
        self.width, self.height = self._image.size

    def check_shows(self, hierarchy: Hierarchy) -> None:
        """At another scale, bounds would pick the wrong pixels, to measure and to cover alike."""
        window = main_window(hierarchy).bounds
        is_smaller = window.right > self.width or window.bottom > self.height
        room = _MAX_WIDTH_BEYOND_WINDOW if self.width > self.height else 1
        is_larger = window.left == window.top == 0 and self.width > room * window.right
        if is_smaller or is_larger:
            raise ValueError(
                f"is {self.width}x{self.height} px, but the window ends at {window.right}x{window.bottom}"
            )
        if self._image.getcolors(1):
            raise ValueError("is all one colour, as it is of a secure window")

    def colours(self, views: Iterable[View]) -> Colours:
        swatches = (self._swatch(view) for view in views if shows_text(view) or shows_icon(view))
        return Colours(tuple(swatch for swatch in swatches if swatch))

    def covered(self, areas: Sequence[Bounds]) -> bytes:
        if not areas:
            return self._png
        image, file = self._image.copy(), io.BytesIO()
        pen = ImageDraw.Draw(image)
        for area in map(self._within, areas):
            if area.has_area:
                pen.rectangle((area.left, area.top, area.right - 1, area.bottom - 1), fill=_COVER)
        image.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _within(self, box: Bounds) -> Bounds:
        return box.intersection(Bounds(0, 0, self.width, self.height))

    def _swatch(self, view: View) -> Swatch | None:
        box = self._within(view.node.bounds)
        if not box.has_area:
            return None
        area = box.width * box.height
        part = self._image.crop((box.left, box.top, box.right, box.bottom))
        counts = part.getcolors(area)
        commonest = heapq.nlargest(_COLOURS_KEPT, cast(list[tuple[int, tuple[int, ...]]], counts))
        colours = tuple((f"#{bytes(rgb).hex()}", count) for count, rgb in commonest)
        rims = (part.crop((0, y, box.width, y + 1)).convert("L").tobytes() for y in (0, box.height - 1))
        changes = sum(abs(a - b) > _SHARP_CHANGE for rim in rims for a, b in itertools.pairwise(rim))
        return Swatch(view.position, area, colours, changes)
