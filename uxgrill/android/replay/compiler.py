"""Checks a whole recipe before a device is touched, so that none stops halfway through a form."""

import re
import secrets
from collections.abc import Iterator, Mapping
from pathlib import PurePath

from attrs import evolve

from uxgrill.android.replay.actions import ACTIONS, package_to_play
from uxgrill.android.replay.arguments import Arguments, RecipeScope, describe_arguments
from uxgrill.android.replay.commands import Expectation
from uxgrill.android.replay.late_variables import unset_in
from uxgrill.android.replay.player import MAX_ROUNDS, Instruction, Script
from uxgrill.errors import InputError
from uxgrill.support.variables import UNIQUE
from uxgrill_core.schema.manifest import AndroidApp
from uxgrill_core.schema.recipe import ON_COMPLETE, Command, Recipe

_FLOWS = ("runFlow", "repeat", ON_COMPLETE)
_MAX_LISTED_ERRORS = 100


def compile_recipe(recipe: Recipe, app: AndroidApp, variables: Mapping[str, str]) -> Script:
    """Checks a recipe and fills in its variables. Raises `InputError`, with every error and its place."""
    scope = RecipeScope({UNIQUE: f"u{secrets.token_hex(4)}", **variables}, app.selectors)
    try:
        scope = scope.with_definitions(recipe.env)
        header = scope.fill_in(recipe.app_id or "")
        package = package_to_play(header, app.package)
    except ValueError as error:
        file = recipe.commands[0].place.rpartition(":")[0] if recipe.commands else "the recipe"
        raise InputError(f"{file}:1: the header {error}") from None
    errors: list[str] = []
    scope = evolve(scope, package=header, packages={header: package})
    instructions = tuple(_compile(recipe.commands, scope, errors))
    if errors:
        raise InputError("\n".join(list(dict.fromkeys(errors))[:_MAX_LISTED_ERRORS]))
    return Script(instructions, "" if unset_in(package) else package)


def _compile(commands: tuple[Command, ...], scope: RecipeScope, errors: list[str]) -> Iterator[Instruction]:
    """Yields an instruction for each command, and adds to `errors` for each that cannot be played."""
    for command in commands:
        try:
            yield _compile_command(command, scope, errors)
        except ValueError as error:
            errors.append(f"{command.place}: {command.name} {error}")


def _compile_command(command: Command, scope: RecipeScope, errors: list[str]) -> Instruction:
    if command.name not in (*ACTIONS, *_FLOWS, "takeScreenshot"):
        raise ValueError("is not a command that uxgrill can replay")
    arguments = Arguments(command.arguments, scope)
    arguments.ignore("label")
    # Only the file's name: a stored run holds no path of the machine that made it.
    place = PurePath(command.place).name
    optional = arguments.flag("optional") or command.is_optional
    step = Instruction(command.name, _storable_text(command), place, command.is_step, optional)
    if command.name in _FLOWS:
        step = _with_body(step, command, arguments, errors)
    elif command.name == "takeScreenshot":
        step = evolve(step, frame=arguments.required("path"))
    else:
        step = evolve(step, do=ACTIONS[command.name](arguments))
    arguments.finish()
    return step


def _with_body(step: Instruction, command: Command, arguments: Arguments, errors: list[str]) -> Instruction:
    """Adds the condition, the rounds and the body of a `runFlow`, `repeat` or `onFlowComplete`."""
    if command.missing_file:
        raise ValueError(f"needs {command.missing_file}, which is neither beside it nor in the flows folder")
    arguments.ignore("file")
    is_loop = command.name == "repeat"
    if is_loop:
        step = evolve(step, rounds=arguments.number("times", MAX_ROUNDS))
    if condition := arguments.inner("while" if is_loop else "when"):
        step = evolve(step, guard=condition.expectation())
        platform = condition.text("platform") or "android"
        condition.finish()
        if platform.lower() != "android":
            return evolve(step, guard=None, rounds=0, body=())
    if step.rounds is None and step.guard in (None, Expectation()):
        raise ValueError("needs times, or a while that can end it")
    is_guarded = arguments.scope.is_guarded or step.guard is not None
    scope = evolve(arguments.scope.with_definitions(command.env), is_guarded=is_guarded)
    if command.app_id:
        scope = evolve(scope, package=scope.fill_in(command.app_id))
    return evolve(step, body=tuple(_compile(command.commands, scope, errors)))


def _storable_text(command: Command) -> str:
    """A command as reports show it. Typed text may be private, so only a variable's name shows of that."""
    if command.name == "inputText":
        typed = str(command.arguments.get("text"))
        return f"inputText {typed}" if re.fullmatch(r"\$\{\w+\}", typed) else "inputText"
    shows_arguments = command.arguments and command.name != "evalScript"
    return f"{command.name} {describe_arguments(command.arguments)}" if shows_arguments else command.name
