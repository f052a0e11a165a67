"""Which routes have a frame in the design, for a desktop, a phone or both."""

import re
from collections.abc import Iterable, Sequence

from uxgrill_core.schema.design import DesignFrame
from uxgrill_core.schema.manifest import Route

NARROWEST_DESKTOP = 600

_ANSWERS = {
    frozenset(): "none",
    frozenset({"desktop"}): "desktop",
    frozenset({"mobile"}): "mobile",
    frozenset({"desktop", "mobile"}): "both",
}
_MARKER = re.compile(r"[ \-\u2013\u2014_/:|(\[]{1,4}(mobile|desktop) ?[)\]]?$")
_LITERAL = re.compile(r"(?:[^\\^$.*+?()\[\]{}|]|\\\W)+")


def design_coverage(routes: Iterable[Route], frames: Sequence[DesignFrame]) -> tuple[dict[str, str], ...]:
    return tuple({"route": route.name, "frame": _coverage(route, frames)} for route in routes)


def _coverage(route: Route, frames: Sequence[DesignFrame]) -> str:
    if route.frame and _plain(route.frame) in _ANSWERS.values():
        return _plain(route.frame)
    names = {_title(name) for name in ([route.frame] if route.frame else _likely_names(route))} - {""}
    by_id = [frame for frame in frames if frame.id == route.frame]
    return _ANSWERS[
        frozenset(map(_kind, by_id or (frame for frame in frames if _title(frame.name) in names)))
    ]


def _likely_names(route: Route) -> list[str]:
    names = [re.split("[?#]", route.location)[0].rstrip("/").rpartition("/")[2]]
    pattern = (route.title_pattern or "").removeprefix("^").removesuffix("$")
    return [*names, re.sub(r"\\(.)", r"\1", pattern)] if _LITERAL.fullmatch(pattern) else names


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


def _title(name: str) -> str:
    return _MARKER.sub("", _plain(name))


def _kind(frame: DesignFrame) -> str:
    if marker := _MARKER.search(_plain(frame.name)):
        return marker[1]
    return "mobile" if frame.width is not None and frame.width < NARROWEST_DESKTOP else "desktop"
