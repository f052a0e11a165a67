"""Screenshots: counting their colours, and covering what must not be stored."""

import heapq
import io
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
_COVER = "#4b5568"
# Beside a window that starts at the display's corner there is room for a navigation bar, and no more.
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
        is_larger = window.left == window.top == 0 and self.width > _MAX_WIDTH_BEYOND_WINDOW * window.right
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
        counts = self._image.crop((box.left, box.top, box.right, box.bottom)).getcolors(area)
        commonest = heapq.nlargest(_COLOURS_KEPT, cast(list[tuple[int, tuple[int, ...]]], counts))
        return Swatch(view.position, area, tuple((f"#{bytes(rgb).hex()}", count) for count, rgb in commonest))
