"""Plays a script one instruction at a time, so that its caller can look, record or stop in between."""

import contextlib
import math
from collections.abc import Iterator

from attrs import field, frozen

from uxgrill.android.replay.commands import Action, DeviceCommands, Expectation
from uxgrill.android.replay.late_variables import with_values
from uxgrill.android.watch import ScreenWatcher, SettledScreen
from uxgrill_core.driver import DriverError
from uxgrill_core.schema.recipe import ON_COMPLETE, UNSET_IN_A_NAME

# A screen with a clock on it never holds still, and must not cost a full wait at every step.
_SETTLE_SECONDS = 3.0
MAX_ROUNDS = 1000


@frozen
class Instruction:
    """One compiled command: an action to `do`, a `frame` to capture, or a `body` of further instructions."""

    name: str
    text: str  # safe to store: it names variables, and holds no typed text
    place: str  # the file and line
    counts: bool = False  # as one of the user's steps
    optional: bool = False
    do: Action | None = field(default=None, repr=False)
    frame: str | None = None
    guard: Expectation | None = field(default=None, repr=False)  # the body runs only while it holds
    body: "tuple[Instruction, ...] | None" = None
    rounds: int | None = 1  # how often the body runs at most; with None, until the guard fails


@frozen
class Script:
    """A recipe that has been checked and filled in, and can be played as it is on the app `package`."""

    instructions: tuple[Instruction, ...]
    package: str

    @property
    def last_assertion(self) -> str:
        """The text of the final assertion, which stands for success: dropping it fixes no journey."""
        asserting = ("assertVisible", "assertNotVisible", "extendedWaitUntil")
        return next((step.text for step in reversed(self.instructions) if step.name in asserting), "")


@frozen
class PlayedStep:
    """An instruction that was played, with the `screen` after it. `error` is the app's failure, if any."""

    instruction: Instruction
    screen: SettledScreen
    error: str | None = None
    frame: str | None = None


class Player:
    """Plays scripts on a device. It stops before the step past `max_steps`, and then `ran_out` is true."""

    def __init__(self, watch: ScreenWatcher, max_steps: int | None = None) -> None:
        self._watch = watch
        self._commands = DeviceCommands(watch)
        self._max_steps = math.inf if max_steps is None else max_steps
        self._steps = 0
        self.current: Instruction | None = None
        self.ran_out = False

    def play(self, script: Script) -> Iterator[PlayedStep]:
        """Plays a script and yields each step, except those that a guard skips or that are optional and fail.

        After a failure only `onFlowComplete` is played, once the caller has seen the screen. A failure of the
        device, and not of the app, is raised.
        """
        return self._play_in_order(script.instructions)

    @contextlib.contextmanager
    def naming_step_in_errors(self) -> Iterator[None]:
        """Adds the current instruction and its place to a driver error that is raised inside."""
        try:
            yield
        except DriverError as error:
            if self.current:
                error.args = (f"{error}, at {self.current.text} ({self.current.place})",)
            raise

    def _play_in_order(self, instructions: tuple[Instruction, ...]) -> Iterator[PlayedStep]:
        has_failed = False
        for instruction in instructions:
            if has_failed and instruction.name != ON_COMPLETE:
                continue
            self.ran_out |= instruction.counts and not instruction.optional and self._steps >= self._max_steps
            if self.ran_out:
                return
            self.current = instruction
            for played in self._perform(instruction) if instruction.body is None else self._loop(instruction):
                if not (played.error and instruction.optional):
                    has_failed |= bool(played.error)
                    yield played

    def _loop(self, flow: Instruction) -> Iterator[PlayedStep]:
        """Plays a flow's body for its rounds, until its guard or one of its steps fails."""
        for _ in range(MAX_ROUNDS if flow.rounds is None else flow.rounds):
            self.current, has_failed = flow, False
            if self.ran_out or (flow.guard and not self._commands.guard_holds(flow.guard)):
                return
            for played in self._play_in_order(flow.body or ()):
                has_failed |= bool(played.error)
                yield played
            if has_failed:
                return
        if flow.rounds is None:
            self.current = flow
            error = f"its condition still held after {MAX_ROUNDS:,} rounds"
            yield PlayedStep(flow, self._watch.settle(0), error)

    def _perform(self, instruction: Instruction) -> Iterator[PlayedStep]:
        """Plays one instruction that has no body, and waits for the screen to settle."""
        error = None
        if action := instruction.do:
            is_input = instruction.counts or instruction.name == "launchApp"
            error = self._commands.perform(action, optional=instruction.optional, is_input=is_input)
        self._steps += instruction.counts and not error
        screen = self._watch.settle(min(_SETTLE_SECONDS, self._watch.timeout))
        if frame := instruction.frame:
            frame = with_values(frame, self._commands.variables, UNSET_IN_A_NAME)
        yield PlayedStep(instruction, screen, error, frame)
