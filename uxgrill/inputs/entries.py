"""What the web's manifests and Android's read in the same way."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from uxgrill.inputs.yaml_tree import Value
from uxgrill.support import patterns
from uxgrill_core.schema.fingerprint import make_locator


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_HasName)


def each_named(
    entries: Value, noun: str, read: Callable[[Value], Named | None], advice: str = ""
) -> tuple[Named, ...]:
    found: list[Named] = []
    lines: dict[str, int] = {}
    for entry in entries.items(f"a {noun}"):
        if (item := read(entry)) is None:
            continue
        key = make_locator(item.name)
        if key in lines:
            entry.defect(f"the {noun} {item.name} is already on line {lines[key]}{advice}")
        lines.setdefault(key, entry.line)
        found.append(item)
    return tuple(found)


def pattern_in(value: Value) -> str | None:
    return value.parsed(lambda source: patterns.compile_pattern(source) and source)
