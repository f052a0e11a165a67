"""Parses YAML text into nodes, within size limits, with errors that name the line and the likely mistake."""

import re
from pathlib import Path
from typing import Any

from attrs import Factory, define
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
    size = _SizeCounter(path)

    class CountingParser(Parser):
        def get_event(self) -> Any:
            size.add(event := super().get_event())
            return event

    yaml = YAML(typ="safe", pure=True)  # libyaml refuses valid YAML such as `{path: /a?b}`
    yaml.Parser = CountingParser
    try:
        yaml.composer.warn_double_anchors = False  # YAML allows them, and the warning would print the lines
        return list(yaml.compose_all(text)) if several else [yaml.compose(text)]
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hints = no_break_space_hints(path, text)
        raise InputError(
            "\n".join([f"{path}:{line}: is not valid YAML: {_explain_error(error)}", *hints])
        ) from None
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


@define
class _SizeCounter:
    """Counts the values, characters and depth in parser events, and raises `InputError` past a limit.

    An alias counts as all that it stands for, since aliases let a small file stand for a vast one.
    """

    path: Path
    values: int = 0
    characters: int = 0
    unfinished: list[tuple[str | None, int, int]] = Factory(list)
    anchored: dict[str | None, tuple[int, int]] = Factory(dict)

    def add(self, event: Any) -> None:
        values = characters = 0
        if isinstance(event, ScalarEvent):
            values, characters = self.anchored[event.anchor] = 1, len(event.value)
        elif isinstance(event, AliasEvent):
            values, characters = self.anchored.get(event.anchor, (1, 0))
        elif isinstance(event, CollectionStartEvent):
            self.unfinished.append((event.anchor, self.values, self.characters))
            values = 1
        elif isinstance(event, CollectionEndEvent):
            anchor, values_before, characters_before = self.unfinished.pop()
            self.anchored[anchor] = self.values - values_before, self.characters - characters_before
        self.values += values
        self.characters += characters
        if len(self.unfinished) > MAX_DEPTH:
            problem = f"is nested too deeply; the limit is {MAX_DEPTH} levels"
        elif self.values > MAX_VALUES or self.characters > MAX_CHARACTERS:
            problem = (
                f"holds more than the limit of {MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters, "
                "counting what its aliases stand for"
            )
        else:
            return
        raise InputError(f"{self.path}:{event.start_mark.line + 1}: {problem}")
