"""Reads each plain command of a recipe into what it does."""

import re
from collections.abc import Callable

from uxgrill.android.replay.arguments import Arguments
from uxgrill.android.replay.commands import Commands, Expectation
from uxgrill.android.replay.selector import Point
from uxgrill_core.driver.native import Direction

Action = Callable[[Commands], object]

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
_SWIPE_SECONDS = 0.4
# Where Maestro puts the finger down, in hundredths of the display.
_SWIPE_STARTS = {
    Direction.UP: (50, 50),
    Direction.DOWN: (50, 20),
    Direction.LEFT: (90, 50),
    Direction.RIGHT: (10, 50),
}
_CONSTANT = re.compile(
    r"""\s*\$\{\s*(output\.\w+)\s*=\s*(?:"([^"\\]*)"|'([^'\\]*)'|(-?[0-9]+(?:\.[0-9]+)?|true|false|null))[\s;]*\}\s*"""
)


def _tap(arguments: Arguments, optional: bool) -> Action:
    point, retry = arguments.point(), arguments.flag("retryTapIfNoChange")
    arguments.ignore("waitToSettleTimeoutMs")
    sought = arguments.own_selector()
    arguments.finish()
    if sought is None and point is None:
        raise ValueError("needs an id, a text or a point")
    return lambda commands: commands.tap(sought, point, optional=optional, retry=retry)


def _assertion(*, visible: bool) -> Callable[[Arguments, bool], Action]:
    def build(arguments: Arguments, optional: bool) -> Action:
        sought = arguments.own_selector()
        arguments.finish()
        if sought is None:
            raise ValueError("needs an id or a text")
        expectation = Expectation(visible=sought) if visible else Expectation(not_visible=sought)
        return lambda commands: commands.expect(expectation, None, optional=optional)

    return build


def _wait_until(arguments: Arguments, optional: bool) -> Action:
    expectation, seconds = arguments.expectation(), arguments.seconds()
    if expectation == Expectation():
        raise ValueError("needs visible or notVisible")
    return lambda commands: commands.expect(expectation, seconds, optional=optional)


def _wait_for_stillness(arguments: Arguments, _optional: bool) -> Action:
    seconds = arguments.seconds()
    return lambda commands: commands.hold_still(seconds)


def _input_text(arguments: Arguments, _optional: bool) -> Action:
    text = arguments.typed("text")
    return lambda commands: commands.type_text(text)


def _erase_text(arguments: Arguments, _optional: bool) -> Action:
    characters = arguments.number("charactersToErase", _MAX_ERASED)
    return lambda commands: commands.erase(_ERASED_BY_DEFAULT if characters is None else characters)


def _press_key(arguments: Arguments, _optional: bool) -> Action:
    if (key := arguments.required("key").strip().lower()) not in _KEYCODES:
        raise ValueError(f"{key} is not supported; the keys are {', '.join(_KEYCODES)}")
    return lambda commands: commands.press(_KEYCODES[key])


def _scroll_until_visible(arguments: Arguments, _optional: bool) -> Action:
    if (sought := arguments.selector_under("element")) is None:
        raise ValueError("needs an element")
    way = _direction(arguments) or Direction.DOWN
    seconds, centred = arguments.seconds(), arguments.flag("centerElement")
    whole = arguments.number("visibilityPercentage", 100) in (None, 100)
    arguments.number("speed", 100)  # Appium's drag does not fling, so its speed changes nothing that shows
    arguments.ignore("waitToSettleTimeoutMs")
    return lambda commands: commands.scroll_to(sought, way, seconds, whole=whole, centred=centred)


def _direction(arguments: Arguments) -> Direction | None:
    if (way := arguments.text("direction")) is None:
        return None
    if way.strip().lower() not in tuple(Direction):
        raise ValueError("needs a direction of UP, DOWN, LEFT or RIGHT")
    return Direction(way.strip().lower())


def _swipe(arguments: Arguments, optional: bool) -> Action:
    way, origin = _direction(arguments), arguments.selector_under("from")
    start, end = arguments.point("start"), arguments.point("end")
    seconds = arguments.seconds("duration") or _SWIPE_SECONDS
    arguments.ignore("waitToSettleTimeoutMs")
    if way and not (start or end):
        begin = origin or Point(*_SWIPE_STARTS[way], relative=True)
        return lambda commands: commands.swipe(begin, way, seconds, optional=optional)
    if start and end and not (way or origin):
        return lambda commands: commands.swipe(start, end, seconds, optional=optional)
    raise ValueError("needs either a direction, or a start and an end")


def _copy_text(arguments: Arguments, optional: bool) -> Action:
    if (sought := arguments.own_selector()) is None:
        raise ValueError("needs an id or a text")
    return lambda commands: commands.copy_text(sought, optional=optional)


def _assign_constant(arguments: Arguments, _optional: bool) -> Action:
    if (found := _CONSTANT.fullmatch(arguments.verbatim("script"))) is None:
        raise ValueError(
            'may only assign a constant, as in ${output.seen = "yes"}; other JavaScript is not run'
        )
    value = found[2] or found[3] or found[4] or ""
    return lambda commands: commands.memory.update({found[1]: value})


ACTIONS: dict[str, Callable[[Arguments, bool], Action]] = {
    "tapOn": _tap,
    "assertVisible": _assertion(visible=True),
    "assertNotVisible": _assertion(visible=False),
    "extendedWaitUntil": _wait_until,
    "waitForAnimationToEnd": _wait_for_stillness,
    "inputText": _input_text,
    "eraseText": _erase_text,
    "pressKey": _press_key,
    "scrollUntilVisible": _scroll_until_visible,
    "swipe": _swipe,
    "copyTextFrom": _copy_text,
    "pasteText": lambda *_: Commands.paste_text,
    "evalScript": _assign_constant,
    "scroll": lambda *_: lambda commands: commands.scroll(Direction.DOWN),
    "back": lambda *_: lambda commands: commands.press(_KEYCODES["back"]),
    "hideKeyboard": lambda *_: Commands.hide_keyboard,
}
