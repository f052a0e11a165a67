"""Reads typed values out of a YAML file, noting every defect with its line and going on."""

import contextlib
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from uxgrill.errors import InputError
from uxgrill.inputs.misspelt_keys import meant_key
from uxgrill.inputs.yaml_syntax import MAX_VALUES, compose, no_break_spaces
from uxgrill.support.text import read_text

T = TypeVar("T")

# Reading a mapping also makes a value for each key that it lacks, and a mapping may hold itself.
_MAX_VALUES_READ = 5 * MAX_VALUES
_MAX_LISTED_DEFECTS = 100
_MAX_PLAIN_DEPTH = 50


class Document:
    """One YAML file, and what is wrong with it so far.

    With `several`, it may hold more than one YAML document: `roots` are all of them, `root` the first.
    """

    def __init__(self, path: Path, text: str, *, several: bool = False) -> None:
        self.path = path
        self.warnings: list[str] = []
        self._defects: list[tuple[int, str]] = []
        self._values_read = 0
        self._hints = no_break_spaces(path, text)
        first, *rest = compose(path, text, several=several) or [None]
        self.root = Value(self, first, "the file", 1)
        self.roots = [self.root, *(Value(self, node, "the file", node.start_mark.line + 1) for node in rest)]

    def count_value(self) -> None:
        self._values_read += 1
        if self._values_read > _MAX_VALUES_READ:
            raise InputError(f"{self.path}: holds more than the limit of {MAX_VALUES:,} values")

    def defect(self, line: int, message: str) -> None:
        self._defects.append((line, f"{self.path}:{line}: {message}"))

    def raise_defects(self) -> None:
        """A misspelt key is often the cause of a defect, so the warnings come along."""
        if defects := [
            text for _, text in sorted(dict.fromkeys(self._defects), key=lambda defect: defect[0])
        ]:
            heading = [f"{self.path} has {len(defects)} defects:"] if len(defects) > 1 else []
            raise InputError(
                "\n".join([*heading, *defects[:_MAX_LISTED_DEFECTS], *self.warnings, *self._hints])
            )


def read_document(path: Path, *, several: bool = False) -> Document:
    return Document(path, read_text(path), several=several)


class Value:
    """A node, or the place of a missing one. Each reader returns None, or nothing, after a defect."""

    def __init__(self, document: Document, node: Any, label: str, line: int) -> None:
        document.count_value()
        self._document = document
        is_null = isinstance(node, ScalarNode) and node.tag == "tag:yaml.org,2002:null"
        self._node: Any = None if is_null else node
        self.label = label
        self.line = line

    def __bool__(self) -> bool:
        return self._node is not None

    @property
    def is_text(self) -> bool:
        return isinstance(self._node, ScalarNode)

    @property
    def is_list(self) -> bool:
        return isinstance(self._node, SequenceNode)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self._node, MappingNode)

    def plain(self, *, typed: bool = False, depth: int = 0) -> Any:
        """The value as dictionaries, lists and text. With `typed`, unquoted numbers and flags are such."""
        if depth > _MAX_PLAIN_DEPTH:
            raise InputError(f"{self._document.path}:{self.line}: is nested too deeply, or holds itself")
        if self.is_mapping:
            pairs = (self.pairs() or {}).items()
            return {key: value.plain(typed=typed, depth=depth + 1) for key, value in pairs}
        if self.is_list:
            return [item.plain(typed=typed, depth=depth + 1) for item in self.items(self.label)]
        if not self:
            return None
        if typed and self._node.tag.endswith((":int", ":float", ":bool")):
            with contextlib.suppress(ValueError):
                return json.loads(self._node.value.lower())
        return str(self._node.value)

    def defect(self, message: str) -> None:
        self._document.defect(self.line, message)

    def warn(self, message: str) -> None:
        self._document.warnings.append(f"{self._document.path}:{self.line}: {message}")

    def required(self) -> "Value":
        if not self:
            self.defect(f"{self.label} is required")
        return self

    def text(self) -> str | None:
        if isinstance(self._node, ScalarNode):
            if self._node.value.strip():
                return str(self._node.value)
            self.defect(f"{self.label} must not be empty")
        elif self:
            self.defect(
                f'{self.label} must be text; put it in quotes if it holds ": " or starts with [ or {{'
            )
        return None

    def parsed(self, parse: Callable[[str], T], *, labelled: bool = True) -> T | None:
        """The text through `parse`, whose ValueError is a defect."""
        text = self.text()
        try:
            return None if text is None else parse(text)
        except ValueError as error:
            self.defect(f"{self.label} {error}" if labelled else str(error))
            return None

    def integer(self, lowest: int, highest: int) -> int | None:
        def parse(text: str) -> int:
            if not re.fullmatch("[0-9]{1,9}", text.strip()) or not lowest <= int(text) <= highest:
                raise ValueError(f"must be a whole number from {lowest} to {highest}")
            return int(text)

        return self.parsed(parse)

    def choice(self, *choices: str) -> str | None:
        def parse(text: str) -> str:
            if text.strip().lower() not in choices:
                raise ValueError(f"must be {' or '.join(choices)}")
            return text.strip().lower()

        return self.parsed(parse)

    def flag(self) -> bool:
        return self.choice("true", "false") == "true"

    def items(self, label: str) -> list["Value"]:
        """The entries of a list, without the blank ones."""
        if not isinstance(self._node, SequenceNode):
            if self:
                self.defect(f"{self.label} must be a list, with a dash before each entry")
            return []
        nodes = [node for node in self._node.value if not isinstance(node, ScalarNode) or node.value.strip()]
        values = (Value(self._document, node, label, node.start_mark.line + 1) for node in nodes)
        return [value for value in values if value]

    def pairs(self, normalise: Callable[[str], str] = str) -> dict[str, "Value"] | None:
        if not isinstance(self._node, MappingNode):
            if self:
                self.defect(f"{self.label} must be a mapping of keys to values")
            return None
        own: dict[str, Value] = {}
        merged: dict[str, Value] = {}
        for key_node, node in self._node.value:
            key = normalise(str(key_node.value)) if isinstance(key_node, ScalarNode) else "?"
            value = Value(self._document, node, key, key_node.start_mark.line + 1)
            if key == "<<":
                merged = value._merged_pairs(normalise) | merged
                continue
            if key in own:
                value.defect(f"{key} is given twice; the first is on line {own[key].line}")
            own[key] = value
        return merged | own

    def _merged_pairs(self, normalise: Callable[[str], str]) -> dict[str, "Value"]:
        sources = self.items("<<") if isinstance(self._node, SequenceNode) else [self]
        try:
            return {k: v for source in reversed(sources) for k, v in (source.pairs(normalise) or {}).items()}
        except RecursionError:
            raise InputError(f"{self._document.path}:{self.line}: << merges a mapping into itself") from None

    def fields(self, *known: str) -> dict[str, "Value"] | None:
        """A value for each known key, whatever its letter case and with _ for -.

        Another key is a defect if it seems meant for a known one, and otherwise only warns.
        """
        given = self.pairs(normal_key)
        if given is None:
            return None
        for key, value in given.items():
            if key in known:
                continue
            if meant := meant_key(key, value._content(), known, given):
                value.defect(f"unknown key {key}; did you mean {meant}?")
            else:
                value.warn(f"unknown key {key} is ignored")
        return {key: given.get(key, Value(self._document, None, key, self.line)) for key in known}

    def _content(self) -> set[str]:
        """`/` for a path, a mapping's keys, or those of a list's first entry after a dash."""
        node, lead = self._node, ""
        if self.is_text:
            return {"/"} if node.value.startswith("/") else set()
        if self.is_list and node.value:
            node, lead = node.value[0], "- "
        keys = (key for key, _ in node.value) if isinstance(node, MappingNode) else ()
        return {lead + normal_key(key.value) for key in keys if isinstance(key, ScalarNode)}


def normal_key(key: str) -> str:
    return key.strip().lower().replace("_", "-")
