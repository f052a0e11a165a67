"""A screen's views, each with what its ancestors say about it."""

from collections.abc import Iterator

from attrs import frozen

from uxgrill_core.android.selectors import selectors
from uxgrill_core.android.units import dp
from uxgrill_core.schema.hierarchy import Bounds, Node
from uxgrill_core.schema.native import Views


@frozen(eq=False)
class View:
    """`position` is in document order, and `width` and `height` are in dp.

    A clipped axis reaches the edge of something that scrolls, so the view may be larger than it shows.
    `scrolls_in` is the selector of the nearest such ancestor.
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

    def place(node: Node, window: Node, scrollers: list[tuple[str, Bounds]], in_web: bool) -> Iterator[View]:
        (position, selector), box = next(names), node.bounds
        yield View(
            node=node,
            position=position,
            selector=selector,
            window=window,
            width=dp(box.width, views.density),
            height=dp(box.height, views.density),
            width_clipped=any(box.left <= edge.left or box.right >= edge.right for _, edge in scrollers),
            height_clipped=any(box.top <= edge.top or box.bottom >= edge.bottom for _, edge in scrollers),
            scrolls_in=scrollers[-1][0] if scrollers else None,
            in_web_view=in_web,
        )
        inner = [*scrollers, (selector, box)] if node.scrollable else scrollers
        for child in node.children:
            yield from place(child, window, inner, in_web or node.is_web_view)

    return tuple(view for window in views.hierarchy.windows for view in place(window, window, [], False))


def web_views(views: tuple[View, ...]) -> list[View]:
    """The outermost ones: a WebView reports its document as a second WebView inside itself."""
    return [view for view in views if view.node.is_web_view and view.node.is_shown and not view.in_web_view]
