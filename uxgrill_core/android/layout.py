"""A screen's views, each with what its ancestors say about it."""

from collections.abc import Iterator
from operator import attrgetter

from attrs import frozen

from uxgrill_core.android.selectors import selectors
from uxgrill_core.android.units import dp
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node
from uxgrill_core.schema.native import Views

# A list does not always report that it scrolls.
_LISTS = ("RecyclerView", "ListView", "GridView", "ScrollView")


@frozen(eq=False)
class View:
    """`position` is in document order, and `width` and `height` are in dp.

    A clipped axis reaches the edge of something that scrolls, or of a row that the display cuts off, so the
    view may be larger than it shows. `scrolls_in` is the selector of the nearest ancestor that scrolls.
    """

    node: Node
    position: int
    selector: str
    window: Node
    width: int
    height: int
    width_clipped: bool
    height_clipped: bool
    scrolls_in: str | None
    in_web_view: bool

    @property
    def judged_sides(self) -> list[int]:
        return [side for side, clipped in self._sides if not clipped]

    @property
    def clipped_sides(self) -> list[int]:
        return [side for side, clipped in self._sides if clipped]

    @property
    def _sides(self) -> tuple[tuple[int, bool], ...]:
        return (self.width, self.width_clipped), (self.height, self.height_clipped)

    @property
    def is_control(self) -> bool:
        """A target, or what would be one if it were enabled."""
        node = self.node
        return (node.clickable or node.long_clickable or node.checkable) and node.is_shown


def lay_out(views: Views) -> tuple[View, ...]:
    names = enumerate(selectors(views.hierarchy))

    cut_below, cut_beside = (
        _cut_off(views.hierarchy, *axis) for axis in (("bottom", "height"), ("right", "width"))
    )

    def place(node: Node, window: Node, scrollers: list[tuple[str, Bounds]], in_web: bool) -> Iterator[View]:
        (position, selector), box = next(names), node.bounds
        yield View(
            node=node,
            position=position,
            selector=selector,
            window=window,
            width=dp(box.width, views.density),
            height=dp(box.height, views.density),
            width_clipped=id(node) in cut_beside
            or any(box.left <= edge.left or box.right >= edge.right for _, edge in scrollers),
            height_clipped=id(node) in cut_below
            or any(box.top <= edge.top or box.bottom >= edge.bottom for _, edge in scrollers),
            scrolls_in=scrollers[-1][0] if scrollers else None,
            in_web_view=in_web,
        )
        inner = [*scrollers, (selector, box)] if node.scrollable else scrollers
        for child in node.children:
            yield from place(child, window, inner, in_web or node.is_web_view)

    return tuple(view for window in views.hierarchy.windows for view in place(window, window, [], False))


def _cut_off(hierarchy: Hierarchy, edge: str, length: str) -> set[int]:
    """The last rows of lists, with their parts, where they meet the display's edge or fall short."""
    far, size, cut = attrgetter(f"bounds.{edge}"), attrgetter(f"bounds.{length}"), set[int]()
    for window in hierarchy.windows:
        for parent in window.walk():
            is_list = parent.class_name.endswith(_LISTS)
            end = far(parent if is_list else window)
            whole = [row for row in parent.children if far(row) < end]
            for row in parent.children[len(whole) :] if whole or is_list else ():
                is_short = bool(whole) and size(row) < size(whole[-1]) and _are_rows(whole[-1], row, is_list)
                runs_out = is_list and edge == "bottom" and end >= far(window)
                if far(row) >= end and (is_short or runs_out):
                    cut.update(id(part) for part in row.walk() if far(part) >= end)
    return cut


def _are_rows(first: Node, second: Node, in_a_list: bool) -> bool:
    """A button in a corner is not the last row of anything."""
    one, other = first.bounds, second.bounds
    in_line = (one.left, one.right) == (other.left, other.right) or (one.top, one.bottom) == (
        other.top,
        other.bottom,
    )
    return in_a_list or (in_line and (first.class_name, first.id) == (second.class_name, second.id))


def web_views(views: tuple[View, ...]) -> list[View]:
    """The outermost ones: a WebView reports its document as a second WebView inside itself."""
    return [view for view in views if view.node.is_web_view and view.node.is_shown and not view.in_web_view]
