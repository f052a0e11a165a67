"""Looks up a place of a built style sheet in its source map (ECMA-426)."""

import bisect
import string
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from uxgrill_core.mending.cascade import Position

_DIGITS = {
    letter: value
    for value, letter in enumerate(string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/")
}


@frozen
class Original:
    """`line` counts from 0. `text` is that of the whole source, if the map holds it."""

    source: str
    line: int
    text: str | None


class SourceMap:
    """Raises `ValueError` for what is no source map."""

    def __init__(self, data: Any) -> None:
        try:
            self._marks = sorted(_marks(data, Position(0, 0)), key=lambda mark: mark[0])
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError("not a source map") from error

    def original(self, at: Position) -> Original | None:
        """By the nearest mark at or before the place, on its own line."""
        index = bisect.bisect_right(self._marks, (at.line, at.column), key=lambda mark: mark[0]) - 1
        return self._marks[index][1] if index >= 0 and self._marks[index][0][0] == at.line else None


def _marks(data: Mapping[str, Any], start: Position) -> Iterator[tuple[tuple[int, int], Original | None]]:
    if "sections" in data:
        for section in data["sections"]:
            yield from _marks(
                section["map"], Position(section["offset"]["line"], section["offset"]["column"])
            )
        return
    root = data.get("sourceRoot") or ""
    names = [f"{root.rstrip('/')}/{name}" if root else str(name) for name in data["sources"]]
    texts = dict(enumerate(data.get("sourcesContent") or ()))
    source = source_line = 0
    for line, segments in enumerate(data["mappings"].split(";"), start.line):
        column = start.column if line == start.line else 0
        for segment in filter(None, segments.split(",")):
            step, *rest = _numbers(segment)
            column += step
            if rest:
                source, source_line = source + rest[0], source_line + rest[1]
            text = texts.get(source)
            yield (
                (line, column),
                Original(names[source], source_line, text if isinstance(text, str) else None)
                if rest
                else None,
            )


def _numbers(segment: str) -> Iterator[int]:
    """Base64 VLQ: five bits to a digit, a sixth that says whether more follow, and the sign in the lowest."""
    value = shift = 0
    for digit in map(_DIGITS.__getitem__, segment):
        value, shift = value | (digit & 31) << shift, shift + 5
        if not digit & 32:
            yield -(value >> 1) if value & 1 else value >> 1
            value = shift = 0
