"""Marks the fields whose text comes from a page or a browser, and may therefore hold a secret."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import attrs

T = TypeVar("T")

OUTSIDE = {"outside_text": True}


def map_outside_text(record: T, change: Callable[[str], str]) -> T:
    """A copy of the record, at any depth, with `change` applied to the text of every marked field."""

    def visit(value: Any, marked: bool) -> Any:
        if isinstance(value, str):
            return change(value) if marked else value
        # A page has thousands of numbers in tuples, which are too slow to visit one by one.
        if isinstance(value, tuple) and value and type(value[0]) is type(value[-1]) is int:
            return value
        if isinstance(value, tuple):
            return tuple(visit(item, marked) for item in value)
        if isinstance(value, dict):
            return {key: visit(item, marked) for key, item in value.items()}
        kind: Any = type(value)
        if (fields := _fields_of(kind)) is None:
            return value
        return kind(**{alias: visit(getattr(value, name), is_marked) for alias, name, is_marked in fields})

    return cast(T, visit(record, marked=False))


@functools.cache
def _fields_of(kind: Any) -> tuple[tuple[str, str, bool], ...] | None:
    """The alias and name of each field of an attrs class, and whether it is marked. Else None."""
    if not attrs.has(kind):
        return None
    return tuple((field.alias, field.name, field.metadata == OUTSIDE) for field in attrs.fields(kind))
