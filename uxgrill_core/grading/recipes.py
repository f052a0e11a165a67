"""What a Maestro recipe has its user do: how many steps, which text, and which way to each frame."""

import itertools
import json
import re
from collections.abc import Iterator, Mapping, Sequence

from uxgrill_core.schema.captures import JourneyScript
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.recipe import Command, Definitions, Recipe

_VARIABLE = re.compile(r"\$\{\s*(\w+)\s*\}")
# Variables made of variables, and repeats within repeats, let a short recipe stand for a vast one.
_LONGEST_VALUE = 10_000
_MOST_FOLLOWED = 50_000
_MOST_COUNTED = 10**9

_Variables = Mapping[str, str]


def script_of(recipe: Recipe) -> JourneyScript:
    variables = _defined({}, recipe.env)
    uncounted: list[str] = []
    fewest, most = _count(recipe.commands, variables, uncounted)
    typed, routes, goes_back = [], {}, False
    route, is_repeatable = "", True
    for command, known in itertools.islice(_in_order(recipe.commands, variables), _MOST_FOLLOWED):
        if command.name == "takeScreenshot":
            step = frame_name(_argument(command, "path", known))
            # Of two frames with one name, nothing says which the manifest holds.
            routes[step] = route if is_repeatable and step not in routes else ""
        elif command.name.startswith("inputRandom"):
            is_repeatable = False
        elif command.is_step or command.is_guarded or command.missing_file:
            route = sha256(route + _action(command, known))
        if command.name == "inputText":
            typed.append(_argument(command, "text", known))
        goes_back = goes_back or _goes_back(command, known)
    return JourneyScript(fewest, most, tuple(dict.fromkeys(typed)), goes_back, routes, tuple(uncounted))


def _count(commands: Sequence[Command], outer: _Variables, uncounted: list[str]) -> tuple[int, int]:
    fewest = most = 0
    for command in commands:
        variables = _defined(outer, command.env)
        low, high = (1, 1) if command.is_step else _count(command.commands, variables, uncounted)
        times = _times(command, variables)
        if command.missing_file:
            uncounted.append(f"the flow {command.missing_file} was not found; name its folder with --flows")
        if times is None:
            uncounted.append("the times of a repeat is not a number")
            low, times = 0, 1
        fewest += 0 if command.is_guarded else low * times
        most += high * times
    return min(fewest, _MOST_COUNTED), min(most, _MOST_COUNTED)


def _in_order(commands: Sequence[Command], outer: _Variables) -> Iterator[tuple[Command, _Variables]]:
    for command in commands:
        variables = _defined(outer, command.env)
        yield command, variables
        times = _times(command, variables) if command.commands else 0
        for _ in range(1 if times is None else times):
            yield from _in_order(command.commands, variables)


def _times(command: Command, variables: _Variables) -> int | None:
    if command.name != "repeat" or "while" in command.arguments:
        return 1
    times = _argument(command, "times", variables).strip()
    return int(times) if re.fullmatch("[0-9]{1,18}", times) else None


def _action(command: Command, variables: _Variables) -> str:
    arguments = {key: value for key, value in command.arguments.items() if key != "label"}
    unknown_body = (command.missing_file, command.env) if command.missing_file else None
    return _filled(json.dumps([command.name, arguments, unknown_body], sort_keys=True), variables)


def _goes_back(command: Command, variables: _Variables) -> bool:
    if command.name == "pressKey":
        return _argument(command, "key", variables).strip().lower() == "back"
    return command.name == "back" or (
        command.is_step and "nav_btn_prev" in _argument(command, "id", variables)
    )


def frame_name(path: str) -> str:
    """A screenshot's name may have folders before it, which a manifest may or may not keep."""
    return path.rpartition("/")[2].removesuffix(".png")


def _argument(command: Command, name: str, variables: _Variables) -> str:
    return _filled(str(command.arguments.get(name, "")), variables)


def _defined(outer: _Variables, definitions: Definitions) -> _Variables:
    if not definitions:
        return outer
    variables = dict(outer)
    for name, value in definitions:
        variables[name] = _filled(value, variables)[:_LONGEST_VALUE]
    return variables


def _filled(text: str, variables: _Variables) -> str:
    return _VARIABLE.sub(lambda found: variables.get(found[1], found[0]), text)
