"""Parses YAML text into nodes, within size limits, with errors that name the line and the likely mistake."""

import functools
import re
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import AliasEvent, CollectionEndEvent, CollectionStartEvent, ScalarEvent
from ruamel.yaml.parser import Parser

from uxgrill.errors import InputError

MAX_VALUES = 200_000
MAX_CHARACTERS = 16_000_000
# Nodes are composed by recursion.
MAX_DEPTH = 150

# Text copied from a web page often has no-break spaces, which YAML reads as letters.
_NO_BREAK_SPACE = re.compile(r"^ *+(?:- ++)?(?:-|[\w-]++:)?\u00a0", re.MULTILINE)


def compose(path: Path, text: str, *, several: bool) -> list[Any]:
    """Parses YAML into one root node, or with `several` into one for each document. Raises `InputError`."""
    yaml = YAML(typ="safe", pure=True)  # libyaml refuses valid YAML such as `{path: /a?b}`
    yaml.Parser = functools.partial(_LimitedParser, path)
    try:
        yaml.composer.warn_double_anchors = False  # YAML allows them, and the warning would print the lines
        return list(yaml.compose_all(text)) if several else [yaml.compose(text)]
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        message = f"{path}:{line}: is not valid YAML: {_explain_error(error)}"
        raise InputError("\n".join([message, *no_break_space_hints(path, text)])) from None
    except YAMLError as error:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        raise InputError(f"{path}:{line}: holds a control character; save it as UTF-8 text") from None
    except (AssertionError, ValueError, OverflowError):  # the parser raises these for the two causes below
        raise InputError(f"{path}: is not valid YAML: a %YAML version or a \\U escape is unknown") from None


def no_break_space_hints(path: Path, text: str) -> list[str]:
    """A message about the first no-break space that stands where YAML needs a plain one, if there is any."""
    if "\u00a0" not in text or not (found := _NO_BREAK_SPACE.search(text)):
        return []
    line = text.count("\n", 0, found.start()) + 1
    return [f"{path}:{line}: has a no-break space (U+00A0) where YAML needs a plain one"]


def _explain_error(error: MarkedYAMLError) -> str:
    problem = ", ".join(filter(None, (error.context, error.problem)))
    if "'\\t'" in problem:
        return "indent with spaces, not tabs"
    if "character '`'" in problem:
        return "remove the ``` lines of a code fence, and quote a value that starts with `"
    return problem


class _LimitedParser(Parser):
    """A parser that counts values, characters and depth, and raises `InputError` past a limit.

    An alias counts as all that it stands for, since aliases let a small file stand for a vast one.
    """

    def __init__(self, path: Path, loader: YAML) -> None:
        super().__init__(loader)
        self._path = path
        self._values = self._characters = 0
        self._unfinished: list[tuple[str | None, int, int]] = []
        self._sizes_by_anchor: dict[str | None, tuple[int, int]] = {}

    def get_event(self) -> Any:
        event = super().get_event()
        values = characters = 0
        if isinstance(event, ScalarEvent):
            values, characters = self._sizes_by_anchor[event.anchor] = 1, len(event.value)
        elif isinstance(event, AliasEvent):
            values, characters = self._sizes_by_anchor.get(event.anchor, (1, 0))
        elif isinstance(event, CollectionStartEvent):
            self._unfinished.append((event.anchor, self._values, self._characters))
            values = 1
        elif isinstance(event, CollectionEndEvent):
            anchor, values_before, characters_before = self._unfinished.pop()
            self._sizes_by_anchor[anchor] = self._values - values_before, self._characters - characters_before
        self._values += values
        self._characters += characters
        if len(self._unfinished) > MAX_DEPTH:
            problem = f"is nested too deeply; the limit is {MAX_DEPTH} levels"
        elif self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            limits = f"{MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters"
            problem = f"holds more than the limit of {limits}, counting what its aliases stand for"
        else:
            return event
        raise InputError(f"{self._path}:{event.start_mark.line + 1}: {problem}")
