"""The rectangles that elements take up in a page's screenshots."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Box

# A screenshot must include this share of an element's area to count as showing it.
_MIN_VISIBLE_SHARE = 0.9


@frozen
class ElementBox:
    """Where a screenshot shows an element. Stored only if that is not the box that was measured.

    `box` lies in the close-up `picture`, or without one in the whole-page screenshot. It is None if no
    screenshot shows the element.
    """

    selector: str = field(metadata=OUTSIDE)
    box: Box | None = None
    picture: str | None = None


@frozen
class ElementRects:
    """An element's whole `box`, and the `part` of it that no ancestor clips."""

    box: Box
    part: Box


@frozen
class Positions:
    """Where some elements would lie in a screenshot taken now, and the size of that screenshot.

    `places` has one entry for each element that was asked for, and None for one that was not found.
    `is_scrolled`: the probe scrolled the page away from its first screen.
    """

    width: float
    height: float
    places: tuple[ElementRects | None, ...]
    is_scrolled: bool = False

    def visible_part(self, place: ElementRects, *, in_part: bool = False) -> Box | None:
        """The part of an element in the screenshot. None unless that is nearly all of it, or `in_part`."""
        part = place.part
        left, top = max(part.x, 0), max(part.y, 0)
        width = min(part.x + part.width, self.width) - left
        height = min(part.y + part.height, self.height) - top
        min_area = 0 if in_part else _MIN_VISIBLE_SHARE * place.box.width * place.box.height
        return Box(left, top, width, height) if width > 0 and width * height > min_area else None
