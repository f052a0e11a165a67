"""The elements behind each fault, and where they lie in a picture."""

from attrs import field, frozen

from uxgrill_core.evidence.records.base import Record
from uxgrill_core.evidence.records.passes import Rect
from uxgrill_core.schema.outside_text import OUTSIDE


@frozen(kw_only=True)
class Mark(Record):
    """`rect` is the part of the element that `screenshot` shows. One that no picture shows has neither."""

    label: str
    note: str = ""
    selector: str | None = field(default=None, metadata=OUTSIDE)
    screenshot: str | None = None
    rect: Rect | None = None


@frozen(kw_only=True)
class Marks(Record):
    """The first of `count` elements. `width` and `height` are those of their pictures, in CSS pixels."""

    viewport: str
    count: int
    elements: tuple[Mark, ...]
    width: float = 0
    height: float = 0
