"""Runs the trials one after another, each on the page as it first was."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import frozen

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.full_profile import (
    clicks,
    controls,
    dialogs,
    fields,
    hovers,
    keyboard,
    rendered_text,
    shortcuts,
    sizes,
)
from uxgrill.collect.full_profile.user_input import CANNOT_RELOAD, UserInput
from uxgrill.collect.page.context import PageContext
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Probe, Session
from uxgrill_core.measures.check import FullProfileReading
from uxgrill_core.measures.full.change_on_input import FIELD_KEY_RESULTS
from uxgrill_core.measures.full.clipped_text import SPACED, ZOOMED
from uxgrill_core.measures.full.dialog_focus import DIALOG_OPENINGS
from uxgrill_core.measures.full.hover_only import HOVERS
from uxgrill_core.measures.full.ignored_keys import ROLE_CONTROLS
from uxgrill_core.measures.full.mouse_only import CLICKS
from uxgrill_core.measures.full.orientation import ORIENTATION_CHANGES
from uxgrill_core.measures.full.reflow import NARROW
from uxgrill_core.measures.full.rendered_contrast import RENDERED
from uxgrill_core.measures.full.skip_link import SKIP_LINKS
from uxgrill_core.schema import AxeResults, Gap

_MID_JOURNEY = Gap("it would disturb the steps that follow; end a journey at this state to have it", True)
_CANNOT_RELOAD = Gap(CANNOT_RELOAD, unsupported=True)


@frozen
class _Step:
    """`run` gives a reading for each of `sources`.

    `needs_data`: it presses nothing, and is run again if an earlier trial's fence kept data from the page.
    `candidates` list what it will use. `run` then gets `UserInput` and their answers in place of the page.
    """

    sources: tuple[FullProfileReading[Any], ...]
    run: Callable[..., Sequence[object]]
    needs_data: bool = False
    candidates: tuple[Probe[Any], ...] = ()


def run_trials(
    page: PageContext[Session],
    wanted: set[FullProfileReading[Any]],
    axe: AxeResults | Gap | None,
    *,
    may_disturb: bool,
) -> dict[str, Any]:
    gentle = [
        _Step((RENDERED,), lambda page: [rendered_text.read(page, axe, may_scroll=may_disturb)]),
        _Step((SPACED,), lambda page: [sizes.read_spaced(page)]),
    ]
    with_keys = [
        _Step((SKIP_LINKS,), lambda page: [shortcuts.read(page)]),
        _Step(keyboard.SOURCES, lambda page: keyboard.read(page, wanted)),
    ]
    resized = [
        _Step((ORIENTATION_CHANGES,), lambda page: [sizes.read_turns(page)], needs_data=True),
        _Step((ZOOMED,), lambda page: [sizes.read_zoomed(page)], needs_data=True),
        _Step((NARROW,), lambda page: [sizes.read_narrow(page)], needs_data=True),
    ]
    # From the one that least often leaves the page changed.
    with_hands = [
        _Step((FIELD_KEY_RESULTS,), lambda *given: [fields.read(*given)], candidates=(fields.CANDIDATES,)),
        _Step((HOVERS,), lambda *given: [hovers.read(*given)], candidates=(hovers.CANDIDATES,)),
        _Step((ROLE_CONTROLS,), lambda *given: [controls.read(*given)], candidates=(controls.CANDIDATES,)),
        _Step(
            (DIALOG_OPENINGS, CLICKS),
            partial(dialogs.read, with_clicks=CLICKS in wanted),
            candidates=(dialogs.CANDIDATES, clicks.CANDIDATES),
        ),
    ]
    # Resizing most often costs a route a reload. What most often ends a state is Escape.
    disturbing = (with_keys + resized if page.reopen else resized + with_keys) + with_hands
    steps = [step for step in gentle + disturbing if not wanted.isdisjoint(step.sources)]
    allowed = steps if may_disturb else [step for step in steps if step in gentle]
    # On the untouched page, so that a step with nothing to use costs no reload.
    listed = {step.sources: reading_or_gap(partial(_list_candidates, page, step)) for step in allowed}
    readings: dict[str, Any] = {}
    for step in steps:
        candidates = listed.get(step.sources, _MID_JOURNEY)
        is_ready = not isinstance(candidates, Gap)
        answer = reading_or_gap(partial(_attempt, page, step, candidates)) if is_ready else candidates
        answers = [answer] * len(step.sources) if isinstance(answer, Gap) else answer
        pairs = zip(step.sources, answers, strict=True)
        readings |= {source.key: reading for source, reading in pairs if source in wanted}
    return readings


def _list_candidates(page: PageContext[Session], step: _Step) -> Sequence[object]:
    return [page.ask(probe, look="candidates") for probe in step.candidates]


def _attempt(page: PageContext[Session], step: _Step, candidates: Any) -> Sequence[object] | Gap:
    if step.candidates:
        with page.using(Deadline(page.settings.timeout)):
            return [page.hide(reading) for reading in step.run(UserInput(page), *candidates)]
    if not page.restore():
        return _CANNOT_RELOAD
    if not step.needs_data:
        return step.run(page)
    earlier_stops = page.blocked_data()
    readings = step.run(page)
    if page.blocked_data() == earlier_stops:
        return readings
    if not page.reopen:
        return _CANNOT_RELOAD
    page.reload()
    page.note_original()
    return step.run(page)
