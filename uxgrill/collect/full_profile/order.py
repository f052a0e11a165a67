"""Runs the trials one after another, each on the page as it first was."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import frozen

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.full_profile import keyboard, rendered_text, shortcuts, sizes
from uxgrill.collect.full_profile.page import TrialPage
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.check import Trial
from uxgrill_core.measures.full.clipped_text import SPACED, ZOOMED
from uxgrill_core.measures.full.orientation import TURNS
from uxgrill_core.measures.full.reflow import NARROW
from uxgrill_core.measures.full.rendered_contrast import RENDERED
from uxgrill_core.measures.full.skip_link import SHORTCUTS
from uxgrill_core.schema import AxeResults, Gap

_MID_JOURNEY = Gap("it would disturb the steps that follow; end a journey at this state to have it", True)
_SPOILT = Gap("an earlier check changed this state, and it cannot be opened again", True)


@frozen
class _Step:
    """`run` gives a reading for each of `sources`.

    `needs_data`: it presses nothing, and is run again if an earlier trial's fence kept data from the page.
    """

    sources: tuple[Trial[Any], ...]
    run: Callable[[TrialPage], Sequence[object]]
    needs_data: bool = False


class TrialRunner:
    """Make it before anything has touched the page. `reopen` loads the page afresh, if that can be done."""

    def __init__(
        self, page: TrialPage, wanted: set[Trial[Any]], reopen: Callable[[Deadline], None] | None
    ) -> None:
        self._page = page
        self._wanted = wanted
        self._reopen = reopen
        self._shape = page.ask(untyped_probe("note-shape"))

    def run(self, axe: AxeResults | Gap | None, *, may_disturb: bool) -> dict[str, Any]:
        gentle = [
            _Step((RENDERED,), lambda page: [rendered_text.read(page, axe)]),
            _Step((SPACED,), lambda page: [sizes.read_spaced(page)]),
        ]
        with_keys = [
            _Step((SHORTCUTS,), lambda page: [shortcuts.read(page)]),
            _Step(keyboard.SOURCES, lambda page: keyboard.read(page, self._wanted)),
        ]
        resized = [
            _Step((TURNS,), lambda page: [sizes.read_turns(page)], needs_data=True),
            _Step((ZOOMED,), lambda page: [sizes.read_zoomed(page)], needs_data=True),
            _Step((NARROW,), lambda page: [sizes.read_narrow(page)], needs_data=True),
        ]
        # Resizing most often costs a route a reload. What most often ends a state is Escape.
        disturbing = with_keys + resized if self._reopen else resized + with_keys
        readings: dict[str, Any] = {}
        for trial in gentle + disturbing:
            if self._wanted.isdisjoint(trial.sources):
                continue
            answer = (
                reading_or_gap(partial(self._attempt, trial))
                if may_disturb or trial in gentle
                else _MID_JOURNEY
            )
            answers = [answer] * len(trial.sources) if isinstance(answer, Gap) else answer
            pairs = zip(trial.sources, answers, strict=True)
            readings |= {source.key: reading for source, reading in pairs if source in self._wanted}
        return readings

    def _attempt(self, trial: _Step) -> Sequence[object] | Gap:
        page = self._page
        if page.ask(untyped_probe("shape-now")) != self._shape and not self._open_afresh():
            return _SPOILT
        if not trial.needs_data:
            return trial.run(page)
        earlier_stops = page.unanswered()
        readings = trial.run(page)
        if page.unanswered() == earlier_stops:
            return readings
        return trial.run(page) if self._open_afresh() else _SPOILT

    def _open_afresh(self) -> bool:
        if self._reopen:
            self._reopen(self._page.deadline)
            self._shape = self._page.ask(untyped_probe("note-shape"))
        return self._reopen is not None
