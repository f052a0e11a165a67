"""Works out where each view of a screen lies, how large it is in dp, and whether it is cut off."""

from collections.abc import Iterator
from operator import attrgetter

from attrs import frozen

from uxgrill_core.android.screen import dp
from uxgrill_core.android.selectors import selectors
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node
from uxgrill_core.schema.native import Views

# A list does not always report that it scrolls.
_LISTS = ("RecyclerView", "ListView", "GridView", "ScrollView")


@frozen(eq=False)
class View:
    """A node of the hierarchy with its selector, its size in dp, and what may cut it off."""

    node: Node
    position: int  # in document order
    selector: str
    window: Node
    width: int
    height: int
    whole_sides: list[int]  # those of its width and height that surely show in full
    clipped_sides: list[int]  # those that reach the edge of a scroller, or of a row that is cut off
    scrolls_in: str | None  # the selector of the nearest ancestor that scrolls
    in_web_view: bool

    @property
    def is_control(self) -> bool:
        """Whether it shows and takes taps, or would if it were enabled."""
        node = self.node
        return (node.clickable or node.long_clickable or node.checkable) and node.is_shown


def lay_out(views: Views) -> tuple[View, ...]:
    """Flattens a hierarchy into its views in document order, with their selectors, sizes and clipping."""
    names = enumerate(selectors(views.hierarchy))
    cut_below = _cut_off(views.hierarchy, "bottom", "height")
    cut_beside = _cut_off(views.hierarchy, "right", "width")

    def place(node: Node, window: Node, scrollers: list[tuple[str, Bounds]], in_web: bool) -> Iterator[View]:
        (position, selector), box = next(names), node.bounds
        width, height = dp(box.width, views.density), dp(box.height, views.density)
        at_side = any(box.left <= edge.left or box.right >= edge.right for _, edge in scrollers)
        at_end = any(box.top <= edge.top or box.bottom >= edge.bottom for _, edge in scrollers)
        sides = (width, at_side or id(node) in cut_beside), (height, at_end or id(node) in cut_below)
        yield View(
            node=node,
            position=position,
            selector=selector,
            window=window,
            width=width,
            height=height,
            whole_sides=[side for side, is_clipped in sides if not is_clipped],
            clipped_sides=[side for side, is_clipped in sides if is_clipped],
            scrolls_in=scrollers[-1][0] if scrollers else None,
            in_web_view=in_web,
        )
        inner = [*scrollers, (selector, box)] if node.scrollable else scrollers
        for child in node.children:
            yield from place(child, window, inner, in_web or node.is_web_view)

    return tuple(view for window in views.hierarchy.windows for view in place(window, window, [], False))


def _cut_off(hierarchy: Hierarchy, edge: str, length: str) -> set[int]:
    """The `id()` of each node that the end of a list, or of the display, may cut off along one axis.

    A dump gives only the visible part of a view. So a row that reaches that end counts as cut off if it is
    shorter than the row before it, or if its list runs to the display's bottom. So do its parts there.
    """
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
    """Whether two siblings are rows of one list, and not just a view and a button in a corner."""
    one, other = first.bounds, second.bounds
    in_column = (one.left, one.right) == (other.left, other.right)
    in_line = in_column or (one.top, one.bottom) == (other.top, other.bottom)
    return in_a_list or (in_line and (first.class_name, first.id) == (second.class_name, second.id))


def web_views(views: tuple[View, ...]) -> list[View]:
    """The outermost WebViews that show. A WebView reports its document as a second one inside itself."""
    return [view for view in views if view.node.is_web_view and view.node.is_shown and not view.in_web_view]
