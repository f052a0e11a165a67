"""Finds the source line of a position in a built style sheet, by its source map (ECMA-426)."""

import bisect
import re
import string
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from uxgrill_core.css.colours import parse_colour
from uxgrill_core.fixes.cascade import SheetPosition

_BASE64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_DIGITS = {letter: value for value, letter in enumerate(_BASE64)}


@frozen
class OriginalLine:
    """A line of a source file, counted from 0. `text` is the whole file, if the map holds it."""

    source: str
    line: int
    text: str | None


class SourceMap:
    """A decoded source map. Raises `ValueError` if the JSON is not one."""

    def __init__(self, data: Any) -> None:
        try:
            self._mappings = sorted(_mappings(data), key=lambda mapping: mapping[0])
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError("not a source map") from error

    def original(self, at: SheetPosition) -> OriginalLine | None:
        """The source line for a position, by the nearest mapping at or before it on its own line."""
        index = bisect.bisect_right(self._mappings, (at.line, at.column), key=lambda mapping: mapping[0]) - 1
        return self._mappings[index][1] if index >= 0 and self._mappings[index][0][0] == at.line else None


def _mappings(
    data: Mapping[str, Any], first_line: int = 0, first_column: int = 0
) -> Iterator[tuple[tuple[int, int], OriginalLine | None]]:
    """Decode the mappings: each built line and column, with its source line if it has one."""
    if "sections" in data:
        for section in data["sections"]:
            yield from _mappings(section["map"], section["offset"]["line"], section["offset"]["column"])
        return
    root = data.get("sourceRoot") or ""
    names = [f"{root.rstrip('/')}/{name}" if root else str(name) for name in data["sources"]]
    texts = dict(enumerate(data.get("sourcesContent") or ()))
    source = source_line = 0
    for line, segments in enumerate(data["mappings"].split(";"), first_line):
        column = first_column if line == first_line else 0
        for segment in filter(None, segments.split(",")):
            step, *rest = _decode_vlq(segment)
            column += step
            original = None
            if rest:
                source, source_line = source + rest[0], source_line + rest[1]
                text = texts.get(source)
                original = OriginalLine(names[source], source_line, text if isinstance(text, str) else None)
            yield (line, column), original


def _decode_vlq(segment: str) -> Iterator[int]:
    """Decode Base64 VLQ: five bits to a digit, a sixth if more follow, and the sign in the lowest."""
    value = shift = 0
    for digit in map(_DIGITS.__getitem__, segment):
        value, shift = value | (digit & 31) << shift, shift + 5
        if not digit & 32:
            yield -(value >> 1) if value & 1 else value >> 1
            value = shift = 0


def has_value(line: str, value: str) -> bool:
    """Whether a line of source spells out a value. A map may lead many values to one mixin or loop."""
    written = (parse_colour(token) for token in re.findall(r"#\w+|\w+\([^()]*\)|\w+", line))
    return parse_colour(value) in written if parse_colour(value) else value.lower() in line.lower()
