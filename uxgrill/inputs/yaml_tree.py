"""Reads typed values from a YAML file. Mistakes (defects) are noted by line, and raised together."""

import contextlib
import difflib
import json
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any, Protocol, TypeVar

from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from uxgrill.errors import InputError
from uxgrill.inputs.yaml_syntax import MAX_VALUES, compose, no_break_space_hints
from uxgrill.support import patterns
from uxgrill.support.text import read_text
from uxgrill_core.schema.fingerprint import make_locator

T = TypeVar("T")
Named = TypeVar("Named", bound="_HasName")

# Above MAX_VALUES, because each missing key becomes a value too. It stops a mapping that holds itself.
_MAX_VALUES_READ = 5 * MAX_VALUES
_MAX_LISTED_DEFECTS = 100
_MAX_PLAIN_DEPTH = 50

_MIN_SIMILARITY = 0.8

# What people write in place of the keys that an entry cannot do without.
_SYNONYMS = {
    "path": "url uri href link location address page route",
    "start": "url uri path page route from start-url",
    "routes": "urls pages paths screens",
    "journeys": "flows scenarios tasks tests",
    "persona": "user role as account login auth",
    "personas": "users roles accounts",
    "login": "auth sign-in signin",
    "steps": "actions",
    "viewports": "devices sizes",
    "mask": "hide redact",
    "ready": "wait wait-for",
}
# The keys that a value suggests if it is a path, a mapping with steps, or a list of routes or journeys.
_KEYS_BY_CLUE = {"/": ("path", "start"), "steps": ("login",), "- path": ("routes",), "- steps": ("journeys",)}


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


class YamlDocument:
    """A parsed YAML file, with the defects and warnings that reading it has found so far.

    With `several`, it may hold more than one YAML document: `roots` are all of them, `root` the first.
    """

    def __init__(self, path: Path, text: str, *, several: bool = False) -> None:
        self.path = path
        self.warnings: list[str] = []
        self._defects: list[tuple[int, str]] = []
        self._values_read = 0
        self._hints = no_break_space_hints(path, text)
        first, *rest = compose(path, text, several=several) or [None]
        self.root = YamlValue(self, first, "the file", 1)
        later = (YamlValue(self, node, "the file", node.start_mark.line + 1) for node in rest)
        self.roots = [self.root, *later]

    def count_value(self) -> None:
        self._values_read += 1
        if self._values_read > _MAX_VALUES_READ:
            raise InputError(f"{self.path}: holds more than the limit of {MAX_VALUES:,} values")

    def defect(self, line: int, message: str) -> None:
        self._defects.append((line, f"{self.path}:{line}: {message}"))

    def raise_defects(self) -> None:
        """Raises one `InputError` that lists all defects, if any, and the warnings that may explain them."""
        defects = [text for _, text in sorted(dict.fromkeys(self._defects), key=lambda defect: defect[0])]
        if defects:
            heading = [f"{self.path} has {len(defects)} defects:"] if len(defects) > 1 else []
            lines = [*heading, *defects[:_MAX_LISTED_DEFECTS], *self.warnings, *self._hints]
            raise InputError("\n".join(lines))


def read_document(path: Path, *, several: bool = False) -> YamlDocument:
    return YamlDocument(path, read_text(path), several=several)


class YamlValue:
    """A YAML node with its line, and methods that read it as a type. It is falsy if missing or null.

    A method that finds the wrong type notes a defect on the document, and returns None or an empty result.
    """

    def __init__(self, document: YamlDocument, node: Any, label: str, line: int) -> None:
        document.count_value()
        self.document = document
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
        """The value as dictionaries, lists and text. With `typed`, also as numbers and booleans."""
        if depth > _MAX_PLAIN_DEPTH:
            raise InputError(f"{self.document.path}:{self.line}: is nested too deeply, or holds itself")
        if self.is_mapping:
            return {key: value.plain(typed=typed, depth=depth + 1) for key, value in self.pairs().items()}
        if self.is_list:
            return [item.plain(typed=typed, depth=depth + 1) for item in self.items(self.label)]
        if not self:
            return None
        if typed and self._node.tag.endswith((":int", ":float", ":bool")):
            with contextlib.suppress(ValueError):
                return json.loads(self._node.value.lower())
        return str(self._node.value)

    def defect(self, message: str) -> None:
        self.document.defect(self.line, message)

    @contextlib.contextmanager
    def errors_as_defects(self, subject: str = "") -> Iterator[None]:
        """Turns a ValueError or `InputError` from the block into a defect that starts with `subject`."""
        try:
            yield
        except (ValueError, InputError) as error:
            self.defect(f"{subject} {error}" if subject else str(error))

    def warn(self, message: str) -> None:
        self.document.warnings.append(f"{self.document.path}:{self.line}: {message}")

    def required(self) -> "YamlValue":
        """Notes a defect if the value is missing, and returns it either way."""
        if not self:
            self.defect(f"{self.label} is required")
        return self

    def text(self) -> str | None:
        """The value as text, or None if it is missing. A blank text, a list or a mapping is a defect."""
        if self.is_text:
            if self._node.value.strip():
                return str(self._node.value)
            self.defect(f"{self.label} must not be empty")
        elif self:
            self.defect(
                f'{self.label} must be text; put it in quotes if it holds ": " or starts with [ or {{'
            )
        return None

    def parsed(self, parse: Callable[[str], T], *, labelled: bool = True) -> T | None:
        """Returns `parse(text)`. An error becomes a defect, which starts with the label if `labelled`."""
        if (text := self.text()) is not None:
            with self.errors_as_defects(self.label if labelled else ""):
                return parse(text)
        return None

    def integer(self, lowest: int, highest: int) -> int | None:
        def parse(text: str) -> int:
            if not re.fullmatch("[0-9]{1,9}", text.strip()) or not lowest <= int(text) <= highest:
                raise ValueError(f"must be a whole number from {lowest} to {highest}")
            return int(text)

        return self.parsed(parse)

    def choice(self, *choices: str) -> str | None:
        """The text in lower case, which must be one of `choices`."""
        word = (self.text() or "").strip().lower()
        if word and word not in choices:
            self.defect(f"{self.label} must be {' or '.join(choices)}")
        return word if word in choices else None

    def flag(self) -> bool:
        return self.choice("true", "false") == "true"

    def pattern(self) -> str | None:
        """The text, which must be a valid regular expression."""
        return self.parsed(lambda source: patterns.compile_pattern(source) and source)

    def items(self, label: str) -> list["YamlValue"]:
        """The entries of a list, without the blank ones."""
        if not self.is_list:
            if self:
                self.defect(f"{self.label} must be a list, with a dash before each entry")
            return []
        nodes = [node for node in self._node.value if not isinstance(node, ScalarNode) or node.value.strip()]
        values = (YamlValue(self.document, node, label, node.start_mark.line + 1) for node in nodes)
        return [value for value in values if value]

    def texts(self, label: str) -> tuple[str, ...]:
        return self.parsed_items(label, str)

    def parsed_items(
        self, label: str, parse: Callable[[str], T | None], *, labelled: bool = True
    ) -> tuple[T, ...]:
        """The entries of a list, each read by `parsed`. Those with a defect are left out."""
        return tuple(filter(None, (item.parsed(parse, labelled=labelled) for item in self.items(label))))

    def named_items(
        self, noun: str, read: Callable[["YamlValue"], Named | None], advice: str = ""
    ) -> tuple[Named, ...]:
        """The entries of a list, each read by `read`. A name that is used twice is a defect."""
        found: list[Named] = []
        lines: dict[str, int] = {}
        for entry in self.items(f"a {noun}"):
            if (item := read(entry)) is None:
                continue
            if (key := make_locator(item.name)) in lines:
                entry.defect(f"the {noun} {item.name} is already on line {lines[key]}{advice}")
            lines.setdefault(key, entry.line)
            found.append(item)
        return tuple(found)

    def pairs(self, normalise: Callable[[str], str] = str) -> dict[str, "YamlValue"]:
        """A mapping's values by normalised key, with `<<` merges applied. A repeated key is a defect."""
        if not self.is_mapping:
            if self:
                self.defect(f"{self.label} must be a mapping of keys to values")
            return {}
        own: dict[str, YamlValue] = {}
        merged: dict[str, YamlValue] = {}
        for key_node, node in self._node.value:
            key = normalise(str(key_node.value)) if isinstance(key_node, ScalarNode) else "?"
            value = YamlValue(self.document, node, key, key_node.start_mark.line + 1)
            if key == "<<":
                merged = value._merged_pairs(normalise) | merged
                continue
            if key in own:
                value.defect(f"{key} is given twice; the first is on line {own[key].line}")
            own[key] = value
        return merged | own

    def _merged_pairs(self, normalise: Callable[[str], str]) -> dict[str, "YamlValue"]:
        sources = self.items("<<") if self.is_list else [self]
        try:
            return {k: v for source in reversed(sources) for k, v in source.pairs(normalise).items()}
        except RecursionError:
            raise InputError(f"{self.document.path}:{self.line}: << merges a mapping into itself") from None

    def fields(self, *known: str) -> dict[str, "YamlValue"] | None:
        """A mapping's value for each `known` key, matched in any letter case and with _ for -.

        Another key is a defect if it seems meant for a known one, and otherwise only warns.
        """
        given = self.pairs(normal_key)
        if not self.is_mapping:
            return None
        for key, value in given.items():
            if key in known:
                continue
            if intended := _intended_key(key, value._clues(), known, given):
                value.defect(f"unknown key {key}; did you mean {intended}?")
            else:
                value.warn(f"unknown key {key} is ignored")
        return {key: given.get(key, YamlValue(self.document, None, key, self.line)) for key in known}

    def _clues(self) -> set[str]:
        """Hints at its purpose: `/` for a path, a mapping's keys, or `- KEY` for a list's first entry."""
        node, prefix = self._node, ""
        if self.is_text:
            return {"/"} if node.value.startswith("/") else set()
        if self.is_list and node.value:
            node, prefix = node.value[0], "- "
        keys = (key for key, _ in node.value) if isinstance(node, MappingNode) else ()
        return {prefix + normal_key(key.value) for key in keys if isinstance(key, ScalarNode)}


def lower_key(key: str) -> str:
    return key.strip().lower()


def normal_key(key: str) -> str:
    return lower_key(key).replace("_", "-")


def _intended_key(
    key: str, clues: Collection[str], known: Collection[str], given: Collection[str]
) -> str | None:
    """The known key that an unknown one was probably meant to be, by spelling, synonym or `clues`."""
    if key.startswith(("x-", "-", ".")):  # the usual homes of YAML anchors
        return None
    candidates = [
        *(name for name, words in _SYNONYMS.items() if key in words.split()),
        *(name for clue, names in _KEYS_BY_CLUE.items() if clue in clues for name in names),
    ]
    anagrams = [name for name in known if sorted(name) == sorted(key)]
    missing = [name for name in candidates if name in known and name not in given]
    similar = difflib.get_close_matches(key, known, n=1, cutoff=_MIN_SIMILARITY)
    return next(iter(similar + anagrams + missing), None)
