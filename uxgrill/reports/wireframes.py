"""Draws wireframes of the Android screens that have no screenshot, for the HTML report."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from uxgrill.reports.digest import label_of
from uxgrill.reports.pictures import PictureArea
from uxgrill_core.android.screen import BASE_DENSITY
from uxgrill_core.schema import Gap, NativePage, VisitObservation
from uxgrill_core.schema.hierarchy import Bounds, Node
from uxgrill_core.schema.native import Views

_TEXT_DP = 13
_GLYPH_WIDTH = 0.55


@frozen
class Shape:
    """One rectangle of a drawn Android screen, with its text. `kind` is window, target or view."""

    box: Bounds
    kind: str
    text: str


@frozen
class Drawing:
    """A wireframe of an Android screen that has no screenshot. The page defines it once, as `anchor`."""

    anchor: str
    extent: PictureArea
    font_size: int
    shapes: tuple[Shape, ...]


def drawings_of(visits: Iterable[VisitObservation]) -> dict[str, Drawing]:
    """Draw each Android screen that has a hierarchy but no screenshot, by its visit's label."""
    return {
        label_of(each.visit): _wireframe(f"screen-{number}", page.views)
        for number, each in enumerate(visits)
        if isinstance(page := each.outcome, NativePage)
        and not page.picture
        and not isinstance(page.views, Gap)
    }


def _wireframe(anchor: str, views: Views) -> Drawing:
    scale, windows = views.density / BASE_DENSITY, views.hierarchy.windows
    width = max(window.bounds.right + max(window.bounds.left, 0) for window in windows)
    height = max(window.bounds.bottom + max(window.bounds.top, 0) for window in windows)
    shapes = tuple(shape for window in windows for shape in _view_shapes(window, scale))
    return Drawing(anchor, PictureArea(0, 0, width, height), round(_TEXT_DP * scale), shapes)


def _view_shapes(window: Node, scale: float) -> Iterator[Shape]:
    """Yield the shapes of a window and its visible views. Layouts are left out, as dozens of them overlap."""
    yield Shape(window.bounds, "window", "")
    for node in window.walk():
        if node.is_shown and (node.is_target or node.text.strip() or not node.children):
            room = int(node.bounds.width / (_GLYPH_WIDTH * _TEXT_DP * scale))
            text = " ".join((node.text or node.hint).split())
            fitted = text if len(text) <= room else text[: max(room - 1, 0)] + "…"
            yield Shape(node.bounds, "target" if node.is_target else "view", fitted)
