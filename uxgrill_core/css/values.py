"""Reads computed CSS values."""

import re
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def pixels(value: str) -> float:
    """The number that a CSS value begins with. `normal`, `none` and the like are 0."""
    found = re.match(r"-?\d*\.?\d+(e[-+]?\d+)?", value)
    return float(found[0]) if found else 0.0


def sides(shorthand: str) -> tuple[float, float, float, float]:
    """The lengths at the top, right, bottom and left."""
    return four_sides([pixels(part) for part in shorthand.split()] or [0.0])


def four_sides(given: Sequence[T]) -> tuple[T, T, T, T]:
    """Expand a shorthand's one to four values to top, right, bottom and left."""
    top, right = given[0], given[min(1, len(given) - 1)]
    return top, right, given[2] if len(given) > 2 else top, given[3] if len(given) > 3 else right


def leading_family(font_family: str) -> str:
    return font_family.partition(",")[0].strip(" \"'")


def short_number(value: float, digits: int = 2) -> float:
    """Round a number, and make a whole one an int so that JSON shows no `.0`."""
    rounded = round(value, digits)
    return int(rounded) if rounded == int(rounded) else rounded
