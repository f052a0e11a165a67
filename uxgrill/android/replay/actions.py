"""Turns the arguments of each recipe command into an action, a function that performs it on a device."""

import re
from collections.abc import Callable
from functools import partial

from uxgrill.android.replay.arguments import Arguments, RecipeScope
from uxgrill.android.replay.commands import Action, DeviceCommands, Expectation
from uxgrill.android.replay.late_variables import unset_in
from uxgrill.android.replay.selector import Point
from uxgrill_core.driver.native import Direction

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
_PERMISSION_GROUPS = {
    "bluetooth": ("BLUETOOTH_CONNECT", "BLUETOOTH_SCAN"),
    "calendar": ("READ_CALENDAR", "WRITE_CALENDAR"),
    "camera": ("CAMERA",),
    "contacts": ("READ_CONTACTS", "WRITE_CONTACTS"),
    "location": ("ACCESS_FINE_LOCATION", "ACCESS_COARSE_LOCATION"),
    "medialibrary": ("READ_MEDIA_AUDIO", "READ_MEDIA_IMAGES", "READ_MEDIA_VIDEO", "READ_EXTERNAL_STORAGE"),
    "microphone": ("RECORD_AUDIO",),
    "notifications": ("POST_NOTIFICATIONS",),
    "phone": ("CALL_PHONE", "ANSWER_PHONE_CALLS"),
    "sms": ("READ_SMS", "RECEIVE_SMS", "SEND_SMS"),
    "storage": ("READ_EXTERNAL_STORAGE", "WRITE_EXTERNAL_STORAGE"),
}
# Package and permission names go to the device's shell.
_DOTTED_NAME = re.compile(r"\w+(\.\w+)*", re.ASCII)
# The flavours and build types of commcare-android. Its standalone flavour has another app built in.
_COMMCARE_BUILD = re.compile(r"org\.commcare\.(dalvik|lts)(\.debug)?")


def _compile_tap(arguments: Arguments) -> Action:
    point, retry = arguments.point(), arguments.flag("retryTapIfNoChange")
    arguments.ignore("waitToSettleTimeoutMs")
    target = arguments.own_selector()
    arguments.finish()
    if target is None and point is None:
        raise ValueError("needs an id, a text or a point")
    return lambda commands: commands.tap(target, point, retry=retry)


def _compile_assertion(arguments: Arguments, *, visible: bool) -> Action:
    target = arguments.own_selector()
    arguments.finish()
    if target is None:
        raise ValueError("needs an id or a text")
    expectation = Expectation(visible=target) if visible else Expectation(not_visible=target)
    return lambda commands: commands.expect(expectation, None)


def _compile_wait_until(arguments: Arguments) -> Action:
    expectation, seconds = arguments.expectation(), arguments.seconds()
    if expectation == Expectation():
        raise ValueError("needs visible or notVisible")
    return lambda commands: commands.expect(expectation, seconds)


def _compile_wait_for_animation(arguments: Arguments) -> Action:
    seconds = arguments.seconds()
    return lambda commands: commands.watch.settle(seconds)


def _compile_erase_text(arguments: Arguments) -> Action:
    characters = arguments.number("charactersToErase", _MAX_ERASED)
    times = _ERASED_BY_DEFAULT if characters is None else characters
    return lambda commands: commands.press(_KEYCODES["backspace"], times)


def _compile_press_key(arguments: Arguments) -> Action:
    if (key := arguments.required("key").strip().lower()) not in _KEYCODES:
        raise ValueError(f"{key} is not supported; the keys are {', '.join(_KEYCODES)}")
    return lambda commands: commands.press(_KEYCODES[key])


def _compile_scroll_until_visible(arguments: Arguments) -> Action:
    if (target := arguments.selector_under("element")) is None:
        raise ValueError("needs an element")
    direction = _read_direction(arguments) or Direction.DOWN
    seconds, centred = arguments.seconds(), arguments.flag("centerElement")
    whole = arguments.number("visibilityPercentage", 100) in (None, 100)
    arguments.number("speed", 100)  # Appium's drag does not fling, so its speed changes nothing that shows
    arguments.ignore("waitToSettleTimeoutMs")
    return lambda commands: commands.scroll_to(target, direction, seconds, whole=whole, centred=centred)


def _read_direction(arguments: Arguments) -> Direction | None:
    if (direction := arguments.text("direction")) is None:
        return None
    if direction.strip().lower() not in tuple(Direction):
        raise ValueError("needs a direction of UP, DOWN, LEFT or RIGHT")
    return Direction(direction.strip().lower())


def _compile_swipe(arguments: Arguments) -> Action:
    direction, origin = _read_direction(arguments), arguments.selector_under("from")
    start, end = arguments.point("start"), arguments.point("end")
    seconds = arguments.seconds("duration") or _SWIPE_SECONDS
    arguments.ignore("waitToSettleTimeoutMs")
    if direction and not (start or end):
        begin = origin or Point(*_SWIPE_STARTS[direction], relative=True)
        return lambda commands: commands.swipe(begin, direction, seconds)
    if start and end and not (direction or origin):
        return lambda commands: commands.swipe(start, end, seconds)
    raise ValueError("needs either a direction, or a start and an end")


def _compile_copy_text(arguments: Arguments) -> Action:
    if (target := arguments.own_selector()) is None:
        raise ValueError("needs an id or a text")
    return lambda commands: commands.copy_text(target)


def _compile_eval_script(arguments: Arguments) -> Action:
    """Reads an `evalScript`, which may only assign a constant to an `output` variable."""
    if (found := _CONSTANT.fullmatch(arguments.verbatim("script"))) is None:
        raise ValueError(
            'may only assign a constant, as in ${output.seen = "yes"}; other JavaScript is not run'
        )
    value = found[2] or found[3] or found[4] or ""
    return lambda commands: commands.variables.update({found[1]: value})


def package_to_play(header: str, declared: str) -> str:
    """Chooses the app to play on: the `appId` of the recipe's `header`, or the manifest's `declared` one.

    The header wins, unless it names no app or both are builds of CommCare.
    """
    is_commcare = all(map(_COMMCARE_BUILD.fullmatch, (header, declared)))
    if declared == f"{header}.debug" and not is_commcare:  # the build under test would never be played
        raise ValueError(f"names {header}, but the manifest's package is {declared}; name the same in both")
    return declared if declared and (is_commcare or not header or unset_in(header)) else header


def _package(written: str | None, scope: RecipeScope) -> str:
    """The app that a `launchApp` or `stopApp` means: its own `appId`, or else that of its file."""
    package = (written or scope.packages.get(scope.package, scope.package)).strip()
    if unset := unset_in(package):
        raise ValueError(f"needs an appId, and ${{{unset[0]}}} is not set")
    if not _DOTTED_NAME.fullmatch(package):
        raise ValueError("needs an appId such as org.commcare.dalvik, here or in its file's header")
    return package


def _compile_launch_app(arguments: Arguments) -> Action:
    header, written = arguments.scope.package, arguments.text("appId")
    package = _package(written, arguments.scope)
    clear, stop = arguments.flag("clearState"), arguments.flag("stopApp", default=True)
    # Playing on without the clean state could pass a journey that needs it, so the recipe is refused.
    if clear and header and not written and package != header.strip():
        raise ValueError(
            f"would delete the data of {package}, which the header does not name; "
            f"write `appId: {package}` there if that is meant"
        )
    arguments.ignore("clearKeychain")  # iOS only
    given = arguments.inner("permissions")
    permissions = _permissions(given.texts()) if given else {"all": True}
    return lambda commands: commands.launch(package, clear=clear, stop=stop, permissions=permissions)


def _permissions(given: dict[str, str]) -> dict[str, bool]:
    """Expands Maestro's permission groups to Android's names, with `all` first so that others override it."""
    permissions: dict[str, bool] = {}
    for name, value in sorted(given.items(), key=lambda pair: pair[0].lower() != "all"):
        if value.lower() not in ("allow", "deny", "unset") or not _DOTTED_NAME.fullmatch(name):
            raise ValueError("needs permissions such as {all: deny, camera: allow}")
        group = [f"android.permission.{member}" for member in _PERMISSION_GROUPS.get(name.lower(), ())]
        names = group or ["all" if name.lower() == "all" else name]
        permissions |= dict.fromkeys(names, value.lower() == "allow")
    return permissions


ACTIONS: dict[str, Callable[[Arguments], Action]] = {
    "launchApp": _compile_launch_app,
    "stopApp": lambda given: partial(DeviceCommands.stop, package=_package(given.text("appId"), given.scope)),
    "tapOn": _compile_tap,
    "assertVisible": partial(_compile_assertion, visible=True),
    "assertNotVisible": partial(_compile_assertion, visible=False),
    "extendedWaitUntil": _compile_wait_until,
    "waitForAnimationToEnd": _compile_wait_for_animation,
    "inputText": lambda given: partial(DeviceCommands.type_text, text=given.text_to_type("text")),
    "eraseText": _compile_erase_text,
    "pressKey": _compile_press_key,
    "scrollUntilVisible": _compile_scroll_until_visible,
    "swipe": _compile_swipe,
    "copyTextFrom": _compile_copy_text,
    "pasteText": lambda _: DeviceCommands.paste_text,
    "evalScript": _compile_eval_script,
    "scroll": lambda _: partial(DeviceCommands.scroll, direction=Direction.DOWN),
    "back": lambda _: partial(DeviceCommands.press, keycode=_KEYCODES["back"]),
    "hideKeyboard": lambda _: DeviceCommands.hide_keyboard,
}
