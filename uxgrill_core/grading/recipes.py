"""Summarises a Maestro recipe for grading: its step count, typed text, and the actions before each frame."""

import itertools
import json
import re
from collections.abc import Iterator, Mapping, Sequence

from uxgrill_core.schema.captures import JourneyScript, Move, MoveKind
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.recipe import UNSET_IN_A_NAME, Command, Definitions, Recipe

_VARIABLE = re.compile(r"\$\{\s*(\w+)\s*\}")
# Nested variables and nested repeats let a short recipe expand without bound.
_MAX_VALUE_LENGTH = 10_000
_MAX_COMMANDS = 50_000

_TAPS = ("tapOn", "doubleTapOn", "longPressOn")
# These match a view's id or text, or a selector's name, since grading does not read the selector map.
_NAVIGATION_BUTTONS = {
    MoveKind.FINISH: re.compile(r"nav_btn_finish|SELECTOR:.*(finish|submit)|^\W*finish\W*$", re.IGNORECASE),
    MoveKind.NEXT: re.compile(r"nav_btn_next|SELECTOR:.*next|^\W*next\W*$", re.IGNORECASE),
    MoveKind.BACK: re.compile(r"nav_btn_prev|SELECTOR:.*prev", re.IGNORECASE),
}
_MOVES = {
    **dict.fromkeys(("scroll", "scrollUntilVisible", "hideKeyboard"), MoveKind.SCROLL),
    **dict.fromkeys(("launchApp", "stopApp", "killApp"), MoveKind.RESTART),
}

_Variables = Mapping[str, str]


def script_of(recipe: Recipe) -> JourneyScript:
    """What the recipe makes its user do, worked out from its commands without running them."""
    unrolled = list(
        itertools.islice(_unroll(recipe.commands, _with_definitions({}, recipe.env)), _MAX_COMMANDS)
    )
    uncounted = ["the recipe is too long to count"] if len(unrolled) == _MAX_COMMANDS else []
    typed, routes, route, is_repeatable = [], {}, "", True
    moves: list[Move] = []
    for command, known, is_sure in unrolled:
        if command.missing_file:
            uncounted.append(f"the flow {command.missing_file} was not found; name its folder with --flows")
        if _times(command, known) is None:
            uncounted.append("the times of a repeat is not a number")
        if move := _move(command, known, moves[-1].kind if moves else None):
            moves.append(Move(*move, is_sure))
        if command.name == "takeScreenshot":
            step = moves[-1].words
            # Of two frames with one name, nothing says which the manifest holds.
            routes[step] = route if is_repeatable and step not in routes else ""
        elif command.name.startswith("inputRandom"):
            is_repeatable = False
        elif command.is_step or command.is_guarded or command.missing_file:
            route = sha256(route + _action_key(command, known))
        if command.name == "inputText":
            typed.append(_argument(command, "text", known))
    steps = [is_sure for command, _, is_sure in unrolled if command.is_step]
    goes_back = any(move.kind is MoveKind.BACK for move in moves)
    texts, causes = tuple(dict.fromkeys(typed)), tuple(dict.fromkeys(uncounted))
    return JourneyScript(sum(steps), len(steps), texts, goes_back, routes, causes, tuple(moves))


def _unroll(
    commands: Sequence[Command], outer: _Variables, is_sure: bool = True
) -> Iterator[tuple[Command, _Variables, bool]]:
    """Each command in running order, repeats unrolled, with its variables and whether it is sure to run."""
    for command in commands:
        variables = _with_definitions(outer, command.env)
        yield command, variables, is_sure and not command.is_guarded
        times = _times(command, variables) if command.commands else 0
        for _ in range(1 if times is None else times):
            yield from _unroll(
                command.commands, variables, is_sure and bool(times) and not command.is_guarded
            )


def _times(command: Command, variables: _Variables) -> int | None:
    """How often to count a command's body: once, or a repeat's `times`. None if that is not a number."""
    if command.name != "repeat" or "while" in command.arguments:
        return 1
    times = _argument(command, "times", variables).strip()
    return int(times) if re.fullmatch("[0-9]{1,18}", times) else None


def _action_key(command: Command, variables: _Variables) -> str:
    """The command as text that is equal for equal actions, whatever their labels."""
    arguments = {key: value for key, value in command.arguments.items() if key != "label"}
    unknown_body = (command.missing_file, command.env) if command.missing_file else None
    return _substitute(json.dumps([command.name, arguments, unknown_body], sort_keys=True), variables)


def _move(command: Command, variables: _Variables, before: MoveKind | None) -> tuple[MoveKind, str] | None:
    """How the command navigates, if it does, with the name of the frame taken or the view tapped."""
    if command.name == "takeScreenshot":
        path = _argument(command, "path", variables)
        return MoveKind.FRAME, frame_name(_VARIABLE.sub(UNSET_IN_A_NAME, path))
    if command.missing_file:
        return MoveKind.UNKNOWN, ""
    if command.name == "back" or _argument(command, "key", variables).strip().lower() == "back":
        return MoveKind.BACK, ""
    if command.name == "swipe":  # sideways, it turns a form's page
        return MoveKind.SCROLL if _is_vertical_swipe(command, variables) else MoveKind.UNKNOWN, ""
    if command.name not in _TAPS:
        return (_MOVES[command.name], "") if command.name in _MOVES else None
    words = _argument(command, "text", variables) or _argument(command, "id", variables)
    # The first choice of "Exit Form?" stays in the form, and the others leave it.
    is_later_choice = "choice_dialog_panel" in words and _argument(command, "index", variables) in ("1", "2")
    if before is MoveKind.BACK and is_later_choice:
        return MoveKind.QUIT, words
    otherwise = MoveKind.TAP if words or "point" not in command.arguments else MoveKind.UNKNOWN
    buttons = (kind for kind, names in _NAVIGATION_BUTTONS.items() if names.search(words))
    return next(buttons, otherwise), words


def _is_vertical_swipe(swipe: Command, variables: _Variables) -> bool:
    points = " ".join(_argument(swipe, key, variables) for key in ("start", "end"))
    ends = re.findall(r"[0-9]{1,9}(?:\.[0-9]+)?", points)
    if len(ends) != 4:
        return _argument(swipe, "direction", variables).strip().lower() in ("up", "down")
    x, y, to_x, to_y = map(float, ends)
    return abs(to_y - y) > abs(to_x - x)


def frame_name(path: str) -> str:
    """A screenshot's name without its folders and `.png`, which a manifest may or may not keep."""
    return path.rpartition("/")[2].removesuffix(".png")


def _argument(command: Command, name: str, variables: _Variables) -> str:
    return _substitute(str(command.arguments.get(name, "")), variables)


def _with_definitions(outer: _Variables, definitions: Definitions) -> _Variables:
    """The `outer` variables with a command's `env` added. A definition may use earlier variables."""
    if not definitions:
        return outer
    variables = dict(outer)
    for name, value in definitions:
        variables[name] = _substitute(value, variables)[:_MAX_VALUE_LENGTH]
    return variables


def _substitute(text: str, variables: _Variables) -> str:
    return _VARIABLE.sub(lambda found: variables.get(found[1], found[0]), text)
