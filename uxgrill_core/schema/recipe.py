"""A parsed Maestro recipe with its included flows in place. Variables are not yet filled in."""

from collections.abc import Iterator
from typing import Any

from attrs import Factory, field, frozen

_USER_ACTIONS = frozenset(
    {
        "tapOn",
        "doubleTapOn",
        "longPressOn",
        "inputText",
        "pasteText",
        "eraseText",
        "pressKey",
        "back",
        "swipe",
        "scroll",
        "scrollUntilVisible",
    }
)

ON_COMPLETE = "onFlowComplete"
"""The name of the last command of a flow whose header has such a list. Its body runs after a failure too."""

UNSET_IN_A_NAME = "undefined"
"""What Maestro makes of an unset variable in a screenshot's name."""

Definitions = tuple[tuple[str, str], ...]
"""Variables in the order in which they are set. A value may refer to an earlier one."""


@frozen
class Command:
    """One Maestro command.

    Two commands are equal when they do the same, wherever and in whichever form they were written.
    `arguments` are in Maestro's long form (`tapOn: OK` is `{"text": "OK"}`), and every scalar is text.
    `commands` is the body of a `runFlow`, `repeat` or `retry`, and `env` what is defined inside it.
    `missing_file` is a flow file that was not found, so that the body is unknown and not empty. `app_id` is
    from an included file's header. `place` is `FILE:LINE`.
    """

    name: str
    arguments: dict[str, Any] = field(default=Factory(dict), hash=False)
    commands: "tuple[Command, ...]" = ()
    env: Definitions = ()
    missing_file: str | None = None
    place: str = field(default="", eq=False)
    app_id: str | None = None

    @property
    def is_step(self) -> bool:
        """Whether a user does it, as opposed to a wait, an assertion or a screenshot."""
        return self.name in _USER_ACTIONS or self.name.startswith("inputRandom")

    @property
    def is_optional(self) -> bool:
        """Whether the command, or the selector that it looks for, is marked `optional`."""
        selectors = (self.arguments.get(key) for key in ("visible", "notVisible", "element", "from"))
        holders = (holder for holder in (self.arguments, *selectors) if isinstance(holder, dict))
        return any(str(holder.get("optional")).lower() == "true" for holder in holders)

    @property
    def is_guarded(self) -> bool:
        """Whether it may do nothing, depending on the screen."""
        return self.is_optional or "when" in self.arguments or "while" in self.arguments

    def walk(self) -> Iterator["Command"]:
        yield self
        for command in self.commands:
            yield from command.walk()


@frozen
class Recipe:
    """A Maestro flow: the commands that drive an Android app."""

    app_id: str | None
    commands: tuple[Command, ...]
    env: Definitions = ()

    def walk(self) -> Iterator[Command]:
        """Every command in written order, each body once."""
        for command in self.commands:
            yield from command.walk()
