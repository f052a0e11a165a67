"""Where elements lie in a page's pictures."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Box

# Less than this of an element is not a picture of it, unless scrolling to it shows no more.
_MOSTLY = 0.9


@frozen
class ElementBox:
    """Stored for an element that the page's own picture does not show where it was measured.

    `box` lies in `picture`, or without one in the whole-page picture. With no `box`, none shows it.
    """

    selector: str = field(metadata=OUTSIDE)
    box: Box | None = None
    picture: str | None = None


@frozen
class ElementPlace:
    """An element's box, and the `part` of it that no ancestor clips."""

    box: Box
    part: Box


@frozen
class Positions:
    """The size of a screenshot that is taken now, and where the elements that were asked for lie in it.

    A place is None for an element that was not found. `is_scrolled`: the probe has left the first screen.
    """

    width: float
    height: float
    places: tuple[ElementPlace | None, ...]
    is_scrolled: bool = False

    def shown(self, place: ElementPlace, *, in_part: bool = False) -> Box | None:
        """The part of an element that the screenshot shows. None unless that is most of it, or `in_part`."""
        part = place.part
        left, top = max(part.x, 0), max(part.y, 0)
        width = min(part.x + part.width, self.width) - left
        height = min(part.y + part.height, self.height) - top
        least = 0 if in_part else _MOSTLY * place.box.width * place.box.height
        return Box(left, top, width, height) if width > 0 and width * height > least else None
