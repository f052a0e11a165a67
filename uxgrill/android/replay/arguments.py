"""Reads one command's arguments, with its variables filled in. Bad ones raise ValueError."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from attrs import evolve, frozen

from uxgrill.android.replay.commands import Expectation
from uxgrill.android.replay.late_variables import is_set_while_playing, placeholder, unset_in
from uxgrill.android.replay.selector import Point, ViewSelector
from uxgrill_core.schema.manifest import SELECTOR_KINDS, NamedSelector
from uxgrill_core.schema.recipe import Definitions

_REFERENCE = re.compile(r"\\\$\{|\$\{([^{}]*)\}")
_SELECTOR_REFERENCE = re.compile(r"(?<!\\)\$\{\s*SELECTOR:([^{}]+?)\s*\}")
_NAMED_SELECTOR = re.compile(r"\s*\$\{SELECTOR:([^{}]+)\}\s*")
_POINT = re.compile(r"\s*(\d{1,5}(?:\.\d+)?)(%?)\s*,\s*(\d{1,5}(?:\.\d+)?)(%?)\s*")
_STATES = ("enabled", "checked", "focused", "selected")
_MAX_MILLISECONDS = 3_600_000
# Definitions that each repeat the one before double its length every time.
_MAX_TEXT_LENGTH = 10_000


@frozen
class RecipeScope:
    """The variables, selectors and app with which the commands of a recipe file are read."""

    variables: Mapping[str, str]
    selectors: Mapping[str, NamedSelector]
    package: str = ""  # the `appId` of the file
    is_guarded: bool = False  # a condition may skip its commands
    packages: Mapping[str, str] = {}  # maps the recipe's own `appId` to the build that is under test

    def with_definitions(self, definitions: Definitions) -> "RecipeScope":
        """A copy with the variables of an `env` added. A definition may use earlier ones."""
        if not definitions:
            return self
        scope = evolve(self, variables=(variables := dict(self.variables)))
        for name, value in definitions:
            variables[name] = scope.fill_in(value)
        return scope

    def fill_in(self, text: str) -> str:
        """Replaces each `${...}` in a text: selectors first, since one of those may hold a variable."""
        text = _replace_within_limit(_SELECTOR_REFERENCE, text, lambda name: self.named_selector(name).value)
        return _replace_within_limit(_REFERENCE, text, self._variable_value)

    def named_selector(self, name: str) -> NamedSelector:
        reference = f"${{SELECTOR:{name}}}"
        if name not in self.selectors:
            raise ValueError(f"uses {reference}, which is not among the manifest's android selectors")
        if (kind := self.selectors[name].kind) not in (None, *SELECTOR_KINDS):
            raise ValueError(f"uses {reference}, whose type is {kind} and not id, text or point")
        return self.selectors[name]

    def _variable_value(self, reference: str) -> str:
        name = reference.strip()
        if not name.isidentifier() and not is_set_while_playing(name):
            raise ValueError("has JavaScript in ${...}, which uxgrill does not run")
        return self.variables.get(name, placeholder(name))


def _replace_within_limit(pattern: re.Pattern[str], text: str, value: Callable[[str], str]) -> str:
    # Lengths are added up first, as a text with many references would fill the memory.
    added = sum(len(value(found[1])) - len(found[0]) for found in pattern.finditer(text) if found[1])
    if len(text) + added > _MAX_TEXT_LENGTH:
        raise ValueError(f"has a value longer than the limit of {_MAX_TEXT_LENGTH:,} characters")
    return pattern.sub(lambda found: "${" if found[1] is None else value(found[1]), text)


class Arguments:
    """The arguments of one recipe command, each of which is consumed as it is read."""

    def __init__(self, given: Any, scope: RecipeScope) -> None:
        if not isinstance(given, dict):
            raise ValueError("needs a mapping where it has a list or a single value")
        self._unread = {key: value for key, value in given.items() if value is not None}
        self.scope = scope
        # Standing alone, `${SELECTOR:name}` is the whole selector and not only its text.
        found = _NAMED_SELECTOR.fullmatch(str(self._unread.get("text")))
        if found and (kind := scope.named_selector(found[1]).kind):
            self._unread[kind] = self._unread.pop("text").strip()

    def finish(self) -> None:
        """Refuses any argument that was not read, since ignoring one could tap the wrong view."""
        if self._unread:
            keys = ", ".join("a value" if key == "value" else key for key in self._unread)
            raise ValueError(f"with {keys} is not supported")

    def ignore(self, *keys: str) -> None:
        for key in keys:
            self._unread.pop(key, None)

    def text(self, key: str) -> str | None:
        value = self._unread.pop(key, None)
        if isinstance(value, dict | list):
            raise ValueError(f"needs text for its {key}")
        return None if value is None else self.scope.fill_in(value)

    def required(self, key: str) -> str:
        if (value := self.text(key)) is None:
            raise ValueError(f"needs its {key}")
        return value

    def text_to_type(self, key: str) -> str:
        """A required text, which is refused if it uses a variable that nothing will set."""
        text = self.required(key)
        # Maestro would type "undefined" into the form. A branch that is not taken may lack its values.
        unset = [name for name in unset_in(text) if not is_set_while_playing(name)]
        if unset and not self.scope.is_guarded:
            reference = f"${{{unset[0]}}}"
            raise ValueError(f"uses {reference}, which neither an env nor the manifest's variables define")
        return text

    def verbatim(self, key: str) -> str:
        """An argument as it is written, with no variable filled in."""
        return str(self._unread.pop(key, ""))

    def texts(self) -> dict[str, str]:
        return {key: self.required(key) for key in list(self._unread)}

    def flag(self, key: str, *, default: bool = False) -> bool:
        value = (self.text(key) or str(default)).strip().lower()
        if value not in ("true", "false"):
            raise ValueError(f"needs true or false for its {key}")
        return value == "true"

    def number(self, key: str, highest: int) -> int | None:
        if (value := self.text(key)) is None:
            return None
        if not re.fullmatch("[0-9]{1,9}", digits := value.strip().replace("_", "")) or int(digits) > highest:
            raise ValueError(f"needs a whole number from 0 to {highest} for its {key}")
        return int(digits)

    def seconds(self, key: str = "timeout") -> float | None:
        milliseconds = self.number(key, _MAX_MILLISECONDS)
        return None if milliseconds is None else milliseconds / 1000

    def point(self, key: str = "point") -> Point | None:
        if (text := self.text(key)) is None:
            return None
        found = _POINT.fullmatch(text)
        if not found or found[2] != found[4] or (found[2] and max(float(found[1]), float(found[3])) > 100):
            raise ValueError("needs a point such as 50%,90% or 540,2100")
        return Point(float(found[1]), float(found[3]), relative=bool(found[2]))

    def inner(self, key: str) -> "Arguments | None":
        """The mapping under `key` as arguments of its own, if there is one."""
        return Arguments(self._unread.pop(key), self.scope) if key in self._unread else None

    def own_selector(self) -> ViewSelector | None:
        """The selector whose keys stand among the command's other arguments."""
        before = dict(self._unread)
        selector = ViewSelector(
            below=self.selector_under("below"),
            child_of=self.selector_under("childOf"),
            contains_child=self.selector_under("containsChild"),
            id=self.text("id"),
            text=self.text("text"),
            states=tuple((state, self.flag(state)) for state in _STATES if state in self._unread),
            index=self.number("index", 10_000),
        )
        taken = {key: value for key, value in before.items() if key not in self._unread}
        return evolve(selector, label=describe_arguments(taken)) if taken else None

    def selector_under(self, key: str) -> ViewSelector | None:
        """The selector that is nested under `key`, if there is one."""
        if (arguments := self.inner(key)) is None:
            return None
        target = arguments.own_selector()
        arguments.ignore("label", "optional")
        arguments.finish()
        if target is None:
            raise ValueError(f"needs an id or a text under {key}")
        return target

    def expectation(self) -> Expectation:
        return Expectation(self.selector_under("visible"), self.selector_under("notVisible"))


def describe_arguments(arguments: Any) -> str:
    if not isinstance(arguments, dict):
        return str(arguments)
    return "{" + ", ".join(f"{key}: {describe_arguments(value)}" for key, value in arguments.items()) + "}"
