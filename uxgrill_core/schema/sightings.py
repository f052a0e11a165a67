"""Where elements lie in a page's pictures."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Box

# Less than this of an element is not a picture of it, unless scrolling to it shows no more.
_MOSTLY = 0.9


@frozen
class Sighting:
    """Stored for an element that the page's own picture does not show where it was measured.

    `box` lies in `picture`, or without one in the whole-page picture. With no `box`, none shows it.
    """

    selector: str = field(metadata=OUTSIDE)
    box: Box | None = None
    picture: str | None = None


@frozen
class Place:
    """An element's box, and the `part` of it that no ancestor clips."""

    box: Box
    part: Box


@frozen
class Whereabouts:
    """The size of a picture that is taken now, and the places in it. None is an element that is not found."""

    width: float
    height: float
    places: tuple[Place | None, ...]

    def shown(self, place: Place, *, in_part: bool = False) -> Box | None:
        part = place.part
        left, top = max(part.x, 0), max(part.y, 0)
        width = min(part.x + part.width, self.width) - left
        height = min(part.y + part.height, self.height) - top
        least = 0 if in_part else _MOSTLY * place.box.width * place.box.height
        return Box(left, top, width, height) if width > 0 and width * height > least else None
