"""Marks the fields whose text comes from a page or a browser, and may therefore hold a secret."""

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
        if isinstance(value, tuple):
            return tuple(visit(item, marked) for item in value)
        kind = type(value)
        if attrs.has(kind):
            fields = attrs.fields(kind)
            return kind(**{f.alias: visit(getattr(value, f.name), f.metadata == OUTSIDE) for f in fields})
        return value

    return cast(T, visit(record, marked=False))
