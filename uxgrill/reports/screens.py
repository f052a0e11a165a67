"""Pictures of Android screens for the report: the screenshot, or else a drawing of the hierarchy's boxes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from attrs import frozen

from uxgrill.reports.digest import label_of, place_of
from uxgrill_core import Finding
from uxgrill_core.android.units import BASE_DENSITY
from uxgrill_core.schema import Gap, NativePage, VisitObservation
from uxgrill_core.schema.hierarchy import Bounds, Node
from uxgrill_core.schema.native import Picture, Views

_CROP_WIDTH, _CROP_HEIGHT = 260, 120
_CROP_MARGIN = 1.15
_TEXT_DP = 13
_GLYPH_WIDTH = 0.55


@frozen
class Shape:
    box: Bounds
    kind: str
    text: str


@frozen
class Canvas:
    """One screen, drawn once under the id `anchor` and then shown whole or in part. Lengths are in px."""

    anchor: str
    width: int
    height: int
    scale: float
    picture: Picture | None
    shapes: tuple[Shape, ...]
    findings: tuple[Finding, ...]

    @property
    def font_size(self) -> int:
        return round(_TEXT_DP * self.scale)

    @property
    def outlines(self) -> list[tuple[Bounds, bool]]:
        """Each with whether it is the platform's. The app's come last, and so lie on top."""
        found = {(box, finding.is_platforms) for finding in self.findings if (box := outline_of(finding))}
        return sorted(found, key=lambda entry: (not entry[1], entry[0].top, entry[0].left, entry[0].width))

    def window_on(self, box: Bounds) -> str:
        """A viewBox that shows all of `box`, and is no larger than life."""
        zoom = max(
            self.scale, _CROP_MARGIN * box.width / _CROP_WIDTH, _CROP_MARGIN * box.height / _CROP_HEIGHT
        )
        width, height, (x, y) = _CROP_WIDTH * zoom, _CROP_HEIGHT * zoom, box.centre
        left = x - width / 2 if width > self.width else min(max(x - width / 2, 0), self.width - width)
        return f"{left:.0f} {y - height / 2:.0f} {width:.0f} {height:.0f}"


def outline_of(finding: Finding) -> Bounds | None:
    return Bounds(*finding.evidence["bounds"]) if "bounds" in finding.evidence else None


def canvases(visits: Iterable[VisitObservation], findings: Iterable[Finding]) -> dict[str, Canvas]:
    """By the visit's label."""
    by_place: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_place[place_of(finding)].append(finding)
    return {
        label_of(seen.visit): _canvas(
            f"screen-{number}", page.views, page.picture, by_place[label_of(seen.visit)]
        )
        for number, seen in enumerate(visits)
        if isinstance(page := seen.outcome, NativePage) and not isinstance(page.views, Gap)
    }


def _canvas(anchor: str, views: Views, picture: Picture | None, findings: list[Finding]) -> Canvas:
    scale, windows = views.density / BASE_DENSITY, views.hierarchy.windows
    if picture:
        return Canvas(anchor, picture.width, picture.height, scale, picture, (), tuple(findings))
    width = max(window.bounds.right + max(window.bounds.left, 0) for window in windows)
    height = max(window.bounds.bottom + max(window.bounds.top, 0) for window in windows)
    shapes = tuple(shape for window in windows for shape in _shapes(window, scale))
    return Canvas(anchor, width, height, scale, None, shapes, tuple(findings))


def _shapes(window: Node, scale: float) -> Iterator[Shape]:
    """Layouts are left out: there are dozens, and they lie on top of each other."""
    yield Shape(window.bounds, "window", "")
    for node in window.walk():
        if node.is_shown and (node.is_target or node.text.strip() or not node.children):
            room = int(node.bounds.width / (_GLYPH_WIDTH * _TEXT_DP * scale))
            text = " ".join((node.text or node.hint).split())
            fitted = text if len(text) <= room else text[: max(room - 1, 0)] + "…"
            yield Shape(node.bounds, "target" if node.is_target else "view", fitted)
