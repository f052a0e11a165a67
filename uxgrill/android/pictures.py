"""Screenshots: counting their colours, and covering what must not be stored."""

import heapq
import io
import itertools
from collections.abc import Iterable, Sequence
from typing import cast

from uxgrill.support.images import decode_picture
from uxgrill_core.android.colour import shows_icon, shows_text
from uxgrill_core.android.layout import View
from uxgrill_core.android.screen import main_window
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy
from uxgrill_core.schema.native import ScreenColours, Swatch

_MAX_COLOURS = 12
_SHARP_CHANGE = 40  # of 255 greys
_COVER_COLOUR = "#4b5568"
# In landscape, a window that starts at the display's corner leaves room for a navigation bar beside it.
_MAX_WIDTH_BEYOND_WINDOW = 1.2


class Screenshot:
    """A decoded PNG of an Android display. Its ValueErrors are worded to follow "the screenshot"."""

    def __init__(self, png: bytes) -> None:
        self._png = png
        self._image = decode_picture(png, "PNG")
        self.width, self.height = self._image.size
        self._display = Bounds(0, 0, self.width, self.height)

    def check_matches(self, hierarchy: Hierarchy) -> None:
        """Raises ValueError if it is blank, or not at the hierarchy's scale, so that bounds would miss."""
        window = main_window(hierarchy).bounds
        is_smaller = window.right > self.width or window.bottom > self.height
        room = _MAX_WIDTH_BEYOND_WINDOW if self.width > self.height else 1
        is_larger = window.left == window.top == 0 and self.width > room * window.right
        if is_smaller or is_larger:
            size = f"{self.width}x{self.height} px"
            raise ValueError(f"is {size}, but the window ends at {window.right}x{window.bottom}")
        if self._image.getcolors(1):
            raise ValueError("is all one colour, as it is of a secure window")

    def colours(self, views: Iterable[View]) -> ScreenColours:
        """The commonest colours (a `Swatch`) of each view that shows text or an icon."""
        swatches = (self._swatch(view) for view in views if shows_text(view) or shows_icon(view))
        return ScreenColours(tuple(swatch for swatch in swatches if swatch))

    def covered(self, areas: Sequence[Bounds]) -> bytes:
        """The PNG with these areas painted over."""
        if not areas:
            return self._png
        image, file = self._image.copy(), io.BytesIO()
        for area in map(self._display.intersection, areas):
            if area.has_area:
                image.paste(_COVER_COLOUR, (area.left, area.top, area.right, area.bottom))
        image.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _swatch(self, view: View) -> Swatch | None:
        """Counts a view's commonest colours, and the sharp changes along its top and bottom edges."""
        box = self._display.intersection(view.node.bounds)
        if not box.has_area:
            return None
        area = box.width * box.height
        part = self._image.crop((box.left, box.top, box.right, box.bottom))
        counts = part.getcolors(area)
        commonest = heapq.nlargest(_MAX_COLOURS, cast(list[tuple[int, tuple[int, ...]]], counts))
        colours = tuple((f"#{bytes(rgb).hex()}", count) for count, rgb in commonest)
        rims = (part.crop((0, y, box.width, y + 1)).convert("L").tobytes() for y in (0, box.height - 1))
        changes = sum(abs(a - b) > _SHARP_CHANGE for rim in rims for a, b in itertools.pairwise(rim))
        return Swatch(view.position, area, colours, changes)
