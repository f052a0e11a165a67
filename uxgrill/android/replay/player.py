"""Plays a script one instruction at a time, so that its caller can look, record or stop in between."""

import contextlib
import math
from collections.abc import Iterator

from attrs import frozen

from uxgrill.android.replay.commands import Commands, StepFailedError
from uxgrill.android.replay.memory import recalled
from uxgrill.android.replay.script import MAX_ROUNDS, Instruction, Script
from uxgrill.android.watch import SettledScreen, Watch
from uxgrill_core.driver import DriverError
from uxgrill_core.schema.recipe import ON_COMPLETE, UNSET_IN_A_NAME

# A screen with a clock on it never holds still, and must not cost a full wait at every step.
_SETTLE_SECONDS = 3.0


@frozen
class Played:
    """`screen` is what showed afterwards. `error` is the app's failure; the device's are raised."""

    instruction: Instruction
    screen: SettledScreen
    error: str | None = None
    frame: str | None = None


class Player:
    """It stops before the step that would go past `max_steps`, and then `ran_out` is true."""

    def __init__(self, watch: Watch, max_steps: int | None = None) -> None:
        self._watch = watch
        self._commands = Commands(watch)
        self._max_steps = math.inf if max_steps is None else max_steps
        self._steps = 0
        self.current: Instruction | None = None
        self.ran_out = False

    def play(self, script: Script) -> Iterator[Played]:
        """What a guard skips, and what is optional and fails, is left out.

        After a failure only `onFlowComplete` is played, once the caller has had its look at the screen.
        """
        return self._play(script.instructions)

    @contextlib.contextmanager
    def naming_the_step(self) -> Iterator[None]:
        try:
            yield
        except DriverError as error:
            if self.current:
                error.args = (f"{error}, at {self.current.text} ({self.current.place})",)
            raise

    def _play(self, instructions: tuple[Instruction, ...]) -> Iterator[Played]:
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

    def _loop(self, flow: Instruction) -> Iterator[Played]:
        for _ in range(MAX_ROUNDS if flow.rounds is None else flow.rounds):
            self.current, has_failed = flow, False
            if self.ran_out or (flow.guard and not self._commands.holds(flow.guard)):
                return
            for played in self._play(flow.body or ()):
                has_failed |= bool(played.error)
                yield played
            if has_failed:
                return
        if flow.rounds is None:
            self.current = flow
            yield Played(flow, self._watch.settle(0), f"its condition still held after {MAX_ROUNDS:,} rounds")

    def _perform(self, instruction: Instruction) -> Iterator[Played]:
        error = None
        try:
            if instruction.do:
                instruction.do(self._commands)
        except StepFailedError as failure:
            error = str(failure)
        if not error and (instruction.counts or instruction.name == "launchApp"):
            self._commands.note_action()
        self._steps += instruction.counts and not error
        screen = self._watch.settle(min(_SETTLE_SECONDS, self._watch.patience))
        frame = instruction.frame and recalled(instruction.frame, self._commands.memory, UNSET_IN_A_NAME)
        yield Played(instruction, screen, error, frame)
