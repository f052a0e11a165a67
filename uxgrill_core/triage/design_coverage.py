"""Which routes have a frame in the design, for a desktop, a phone or both."""

import re
from collections.abc import Iterable, Sequence

from uxgrill_core.schema.manifest import DesignFrame, Route

MIN_DESKTOP_WIDTH = 600

_ANSWERS = ("none", "desktop", "mobile", "both")
_MARKER = re.compile(r"[ \-\u2013\u2014_/:|(\[]{1,4}(mobile|desktop) ?[)\]]?$")
_LITERAL = re.compile(r"(?:[^\\^$.*+?()\[\]{}|]|\\\W)+")


def design_coverage(routes: Iterable[Route], frames: Sequence[DesignFrame]) -> tuple[dict[str, str], ...]:
    """For each route, whether the design has a frame for it: none, desktop, mobile or both."""
    return tuple({"route": route.name, "frame": _coverage(route, frames)} for route in routes)


def _coverage(route: Route, frames: Sequence[DesignFrame]) -> str:
    if route.frame and _normalised(route.frame) in _ANSWERS:
        return _normalised(route.frame)
    names = {_title(name) for name in ([route.frame] if route.frame else _likely_names(route))} - {""}
    by_id = [frame for frame in frames if frame.id == route.frame]
    matching = by_id or [frame for frame in frames if _title(frame.name) in names]
    kinds = set(map(_kind, matching)) or {"none"}
    return "both" if len(kinds) > 1 else kinds.pop()


def _likely_names(route: Route) -> list[str]:
    """The frame names that a route suggests: its last path segment, and its title if that is literal."""
    names = [re.split("[?#]", route.location)[0].rstrip("/").rpartition("/")[2]]
    pattern = (route.title_pattern or "").removeprefix("^").removesuffix("$")
    return [*names, re.sub(r"\\(.)", r"\1", pattern)] if _LITERAL.fullmatch(pattern) else names


def _normalised(name: str) -> str:
    return " ".join(name.casefold().split())


def _title(name: str) -> str:
    """A frame's name in lower case, without a suffix such as "- mobile"."""
    return _MARKER.sub("", _normalised(name))


def _kind(frame: DesignFrame) -> str:
    """Whether a frame is for "mobile" or "desktop", by the suffix of its name or else by its width."""
    if marker := _MARKER.search(_normalised(frame.name)):
        return marker[1]
    return "mobile" if frame.width is not None and frame.width < MIN_DESKTOP_WIDTH else "desktop"
