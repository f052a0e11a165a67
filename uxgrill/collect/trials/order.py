"""Runs the trials one after another, each on the page as it first was."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from uxgrill.collect.trials import keyboard, rendered_text, shortcuts, sizes
from uxgrill.collect.trials.bench import Bench
from uxgrill.deadline import Deadline
from uxgrill_core.driver import DriverError, SessionLostError, UnsupportedError
from uxgrill_core.driver.probes import errand
from uxgrill_core.measures.check import TRIAL_FIELDS, Source
from uxgrill_core.schema import AxeResults, Gap
from uxgrill_core.schema.trials import (
    Trials,
)

_MID_JOURNEY = Gap("it would disturb the steps that follow; end a journey at this state to have it", True)
_SPOILT = Gap("an earlier check changed this state, and it cannot be opened again", True)


@frozen
class _Trial:
    """`run` gives a reading for each of `sources`."""

    sources: tuple[Source, ...]
    run: Callable[[Bench], Sequence[object]]


class TrialRunner:
    """Make it before anything has touched the page. `reopen` loads the page afresh, if that can be done."""

    def __init__(self, bench: Bench, wanted: set[Source], reopen: Callable[[Deadline], None] | None) -> None:
        self._bench = bench
        self._wanted = wanted
        self._reopen = reopen
        self._shape = bench.ask(errand("note-shape"))

    def run(self, axe: AxeResults | Gap | None, *, may_disturb: bool) -> Trials:
        gentle = [
            _Trial((Source.RENDERED,), lambda bench: [rendered_text.read(bench, axe)]),
            _Trial((Source.SPACED,), lambda bench: [sizes.read_spaced(bench)]),
        ]
        with_keys = [
            _Trial((Source.SHORTCUTS,), lambda bench: [shortcuts.read(bench)]),
            _Trial(keyboard.SOURCES, lambda bench: keyboard.read(bench, self._wanted)),
        ]
        resized = [
            _Trial((Source.TURNS,), lambda bench: [sizes.read_turns(bench)]),
            _Trial((Source.ZOOMED,), lambda bench: [sizes.read_zoomed(bench)]),
            _Trial((Source.NARROW,), lambda bench: [sizes.read_narrow(bench)]),
        ]
        # Resizing most often costs a route a reload. What most often ends a state is Escape.
        disturbing = with_keys + resized if self._reopen else resized + with_keys
        readings: dict[str, Any] = {}
        for trial in gentle + disturbing:
            if self._wanted.isdisjoint(trial.sources):
                continue
            answer = self._attempt(trial) if may_disturb or trial in gentle else _MID_JOURNEY
            answers = [answer] * len(trial.sources) if isinstance(answer, Gap) else answer
            pairs = zip(trial.sources, answers, strict=True)
            readings |= {TRIAL_FIELDS[source]: reading for source, reading in pairs if source in self._wanted}
        return Trials(**readings)

    def _attempt(self, trial: _Trial) -> Sequence[object] | Gap:
        try:
            if self._bench.ask(errand("shape-now")) != self._shape:
                if self._reopen is None:
                    return _SPOILT
                self._reopen(self._bench.deadline)
                self._shape = self._bench.ask(errand("note-shape"))
            return trial.run(self._bench)
        except SessionLostError:
            raise
        except DriverError as error:
            return Gap(str(error), unsupported=isinstance(error, UnsupportedError))
