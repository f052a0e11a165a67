"""An Android screen as a tree of views, whichever tool recorded it."""

from collections.abc import Iterator

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE


@frozen
class Bounds:
    """An Android view's rectangle in device pixels, without any part that is scrolled out of view."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def has_area(self) -> bool:
        return self.width > 0 and self.height > 0

    @property
    def centre(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def intersection(self, other: "Bounds") -> "Bounds":
        """The overlap of the two rectangles, which has no area if there is none."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Bounds(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def overlaps(self, other: "Bounds") -> bool:
        return self.intersection(other).has_area


@frozen
class Node:
    """One Android view with its children. `description` is its `content-desc`.

    A password field's `text` is a fixed stand-in, which only says that the field showed something.
    """

    class_name: str
    bounds: Bounds
    resource_id: str = ""
    package: str = ""
    text: str = field(default="", metadata=OUTSIDE)
    description: str = field(default="", metadata=OUTSIDE)
    hint: str = field(default="", metadata=OUTSIDE)
    clickable: bool = False
    long_clickable: bool = False
    checkable: bool = False
    checked: bool = False
    focused: bool = False
    selected: bool = False
    scrollable: bool = False
    password: bool = False
    enabled: bool = True
    displayed: bool = True
    text_size: float | None = None
    text_unit: str | None = None
    children: "tuple[Node, ...]" = ()

    @property
    def id(self) -> str:
        """The resource id without its package, which differs between builds of one app."""
        return self.resource_id.rpartition(":id/")[2]

    @property
    def short_class(self) -> str:
        return self.class_name.rpartition(".")[2]

    @property
    def own_label(self) -> str:
        """What a screen reader would say for this view, without its children."""
        return self.description.strip() or self.text.strip() or self.hint.strip()

    @property
    def is_text_field(self) -> bool:
        return self.class_name.endswith(("EditText", "AutoCompleteTextView"))

    @property
    def is_web_view(self) -> bool:
        return self.class_name == "android.webkit.WebView"

    @property
    def is_shown(self) -> bool:
        return self.displayed and self.bounds.has_area

    @property
    def is_target(self) -> bool:
        """Whether a user can tap it."""
        return (self.clickable or self.long_clickable or self.checkable) and self.enabled and self.is_shown

    def walk(self) -> Iterator["Node"]:
        """This view and all below it, in document order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(reversed(node.children))


@frozen
class Hierarchy:
    """The view trees of all the windows on an Android screen."""

    windows: tuple[Node, ...]

    def walk(self) -> Iterator[Node]:
        for window in self.windows:
            yield from window.walk()

    def find(self, *ids: str) -> list[Node]:
        """The views that have one of these ids, given without a package."""
        return [node for node in self.walk() if node.id in ids]
