"""Checks a whole recipe before a device is touched, so that none stops halfway through a form."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from pathlib import PurePath

from attrs import evolve

from uxgrill.android.replay.arguments import Arguments, RecipeScope, in_words
from uxgrill.android.replay.commands import Commands, Expectation
from uxgrill.android.replay.script import Instruction, Script
from uxgrill.errors import InputError
from uxgrill.support.variables import UNIQUE
from uxgrill_core.driver.native import Direction
from uxgrill_core.schema.android_app import AndroidApp
from uxgrill_core.schema.recipe import Command, Recipe

_Action = Callable[[Commands], object]

_KEYCODES = {
    "home": 3,
    "back": 4,
    "volume up": 24,
    "volume down": 25,
    "tab": 61,
    "enter": 66,
    "backspace": 67,
}
_ERASED_BY_DEFAULT, _MAX_ERASED = 50, 1000
_MAX_LISTED_DEFECTS = 100


def compile_recipe(recipe: Recipe, app: AndroidApp, variables: Mapping[str, str]) -> Script:
    """Raises `InputError`, with every defect and its place. The manifest's package outranks the recipe's."""
    compiler = _Compiler()
    scope = RecipeScope({UNIQUE: f"u{secrets.token_hex(4)}", **variables}, app.selectors)
    try:
        scope = scope.defining(recipe.env)
        compiler.package = app.package or scope.fill_in(recipe.app_id or "")
    except ValueError as error:
        file = recipe.commands[0].place.rpartition(":")[0] if recipe.commands else "the recipe"
        raise InputError(f"{file}:1: the header {error}") from None
    instructions = tuple(compiler.instructions(recipe.commands, scope))
    if compiler.defects:
        raise InputError("\n".join(list(dict.fromkeys(compiler.defects))[:_MAX_LISTED_DEFECTS]))
    return Script(instructions, compiler.package)


class _Compiler:
    def __init__(self) -> None:
        self.package = ""
        self.defects: list[str] = []

    def instructions(self, commands: tuple[Command, ...], scope: RecipeScope) -> Iterator[Instruction]:
        for command in commands:
            try:
                yield self._instruction(command, scope)
            except ValueError as error:
                self.defects.append(f"{command.place}: {command.name} {error}")

    def _instruction(self, command: Command, scope: RecipeScope) -> Instruction:
        if command.name not in (*_ACTIONS, "runFlow", "takeScreenshot", "launchApp", "stopApp"):
            raise ValueError("is not a command that uxgrill can replay")
        arguments = Arguments(command.arguments, scope)
        arguments.ignore("label")
        # Only the file's name: a stored run holds no path of the machine that made it.
        place = PurePath(command.place).name
        optional = arguments.flag("optional")
        step = Instruction(command.name, _text(command), place, command.is_step, optional)
        if command.name == "runFlow":
            step = self._flow(step, command, arguments, scope)
        elif command.name == "takeScreenshot":
            step = evolve(step, frame=arguments.required("path"))
        elif command.name in ("launchApp", "stopApp"):
            step = evolve(step, do=self._app_action(command.name, arguments))
        else:
            step = evolve(step, do=_ACTIONS[command.name](arguments, optional))
        arguments.finish()
        return step

    def _flow(
        self, step: Instruction, command: Command, arguments: Arguments, scope: RecipeScope
    ) -> Instruction:
        if command.missing_file:
            raise ValueError(
                f"needs {command.missing_file}, which is neither beside it nor in the flows folder"
            )
        arguments.ignore("file")
        if when := arguments.inner("when"):
            step = evolve(step, guard=when.expectation())
            platform = when.text("platform") or "android"
            when.finish()
            if platform.lower() != "android":
                return evolve(step, guard=None, body=())
        return evolve(step, body=tuple(self.instructions(command.commands, scope.defining(command.env))))

    def _app_action(self, name: str, arguments: Arguments) -> _Action:
        if not (package := arguments.text("appId") or self.package):
            raise ValueError("needs an appId, here or in the recipe's header")
        if name == "stopApp":
            return lambda commands: commands.stop(package)
        clear, stop = arguments.flag("clearState"), arguments.flag("stopApp", default=True)
        return lambda commands: commands.launch(package, clear=clear, stop=stop)


def _text(command: Command) -> str:
    """What is typed may be a password or an answer, so it shows only if it is a variable's name."""
    if command.name == "inputText":
        typed = str(command.arguments.get("text"))
        return f"inputText {typed}" if re.fullmatch(r"\$\{\w+\}", typed) else "inputText"
    return f"{command.name} {in_words(command.arguments)}" if command.arguments else command.name


def _tap(arguments: Arguments, optional: bool) -> _Action:
    point, retry = arguments.point(), arguments.flag("retryTapIfNoChange")
    arguments.ignore("waitToSettleTimeoutMs")
    sought = arguments.own_selector()
    arguments.finish()
    if sought is None and point is None:
        raise ValueError("needs an id, a text or a point")
    return lambda commands: commands.tap(sought, point, optional=optional, retry=retry)


def _assertion(*, visible: bool) -> Callable[[Arguments, bool], _Action]:
    def build(arguments: Arguments, optional: bool) -> _Action:
        sought = arguments.own_selector()
        arguments.finish()
        if sought is None:
            raise ValueError("needs an id or a text")
        expectation = Expectation(visible=sought) if visible else Expectation(not_visible=sought)
        return lambda commands: commands.expect(expectation, None, optional=optional)

    return build


def _wait_until(arguments: Arguments, optional: bool) -> _Action:
    expectation, seconds = arguments.expectation(), arguments.seconds()
    if expectation == Expectation():
        raise ValueError("needs visible or notVisible")
    return lambda commands: commands.expect(expectation, seconds, optional=optional)


def _wait_for_stillness(arguments: Arguments, _optional: bool) -> _Action:
    seconds = arguments.seconds()
    return lambda commands: commands.hold_still(seconds)


def _input_text(arguments: Arguments, _optional: bool) -> _Action:
    text = arguments.required("text")
    return lambda commands: commands.type_text(text)


def _erase_text(arguments: Arguments, _optional: bool) -> _Action:
    characters = arguments.number("charactersToErase", _MAX_ERASED)
    return lambda commands: commands.erase(_ERASED_BY_DEFAULT if characters is None else characters)


def _press_key(arguments: Arguments, _optional: bool) -> _Action:
    if (key := arguments.required("key").strip().lower()) not in _KEYCODES:
        raise ValueError(f"{key} is not supported; the keys are {', '.join(_KEYCODES)}")
    return lambda commands: commands.press(_KEYCODES[key])


def _scroll_until_visible(arguments: Arguments, _optional: bool) -> _Action:
    if (sought := arguments.selector_under("element")) is None:
        raise ValueError("needs an element")
    if (way := (arguments.text("direction") or "down").strip().lower()) not in tuple(Direction):
        raise ValueError("needs a direction of UP, DOWN, LEFT or RIGHT")
    seconds, centred = arguments.seconds(), arguments.flag("centerElement")
    whole = arguments.number("visibilityPercentage", 100) in (None, 100)
    arguments.number("speed", 100)  # Appium's drag does not fling, so its speed changes nothing that shows
    arguments.ignore("waitToSettleTimeoutMs")
    return lambda commands: commands.scroll_to(sought, Direction(way), seconds, whole=whole, centred=centred)


_ACTIONS: dict[str, Callable[[Arguments, bool], _Action]] = {
    "tapOn": _tap,
    "assertVisible": _assertion(visible=True),
    "assertNotVisible": _assertion(visible=False),
    "extendedWaitUntil": _wait_until,
    "waitForAnimationToEnd": _wait_for_stillness,
    "inputText": _input_text,
    "eraseText": _erase_text,
    "pressKey": _press_key,
    "scrollUntilVisible": _scroll_until_visible,
    "scroll": lambda *_: lambda commands: commands.scroll(Direction.DOWN),
    "back": lambda *_: lambda commands: commands.press(_KEYCODES["back"]),
    "hideKeyboard": lambda *_: Commands.hide_keyboard,
}
