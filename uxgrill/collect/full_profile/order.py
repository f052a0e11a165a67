"""Takes the interactive readings one after another, each on the page as it first was."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import frozen

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.full_profile import (
    changing_texts,
    controls,
    dialogs,
    fields,
    hovers,
    keyboard,
    shortcuts,
    sizes,
)
from uxgrill.collect.full_profile.user_input import CannotReloadError, UserInput
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.contrast import read_rendered_text
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Probe, Session
from uxgrill_core.measures import full
from uxgrill_core.measures.check import FullProfileReading
from uxgrill_core.schema import AxeResults, Gap

_MID_JOURNEY = Gap("it would disturb the steps that follow; end a journey at this state to have it", True)


@frozen
class _Step:
    """One way of using a page. `run` takes the page, and gives one reading, or a tuple of several."""

    sources: tuple[FullProfileReading[Any], ...]
    run: Callable[..., object]
    needs_data: bool = False  # it presses nothing, and is run again if an earlier step's fence blocked data
    candidates: tuple[Probe[Any], ...] = ()  # with these, `run` takes a `UserInput` and their answers instead


def read_in_order(
    page: PageContext[Session],
    wanted: set[FullProfileReading[Any]],
    axe: AxeResults | Gap | None,
    *,
    may_disturb: bool,
) -> dict[str, Any]:
    """Takes the wanted readings and returns them by key. Without `may_disturb` most of them are gaps."""
    harmless = [
        _Step((full.rendered_contrast.RENDERED,), lambda page: read_rendered_text(page, axe, may_disturb)),
        _Step((full.clipped_text.SPACED,), sizes.read_spaced),
    ]
    # It needs no input, but its wait would hold a journey up.
    waiting = [_Step((full.changing_text.CHANGING_TEXTS,), changing_texts.read)]
    tabbing = [
        _Step((full.skip_link.SKIP_LINKS,), keyboard.read_skip_links),
        _Step(keyboard.TAB_STOP_SOURCES, partial(keyboard.read_tab_stops, wanted=wanted)),
    ]
    resizing = [
        _Step((full.orientation.ORIENTATION_CHANGES,), sizes.read_orientations, needs_data=True),
        _Step((full.clipped_text.ZOOMED,), sizes.read_zoomed, needs_data=True),
        _Step((full.reflow.NARROW,), sizes.read_narrow, needs_data=True),
    ]
    # Those that least often leave the page changed come first.
    operating = [
        _Step(
            (full.character_shortcuts.CHARACTER_KEYS,), shortcuts.read, candidates=(shortcuts.HAS_SCRIPTS,)
        ),
        _Step((full.change_on_input.FIELD_KEY_RESULTS,), fields.read, candidates=(fields.CANDIDATES,)),
        _Step((full.hover_only.HOVERS,), hovers.read, candidates=(hovers.CANDIDATES,)),
        _Step((full.ignored_keys.ROLE_CONTROLS,), controls.read_keys, candidates=(controls.KEYED_CONTROLS,)),
        _Step(
            (full.dialog_focus.DIALOG_OPENINGS, full.mouse_only.CLICKS),
            partial(dialogs.read, with_clicks=full.mouse_only.CLICKS in wanted),
            candidates=(dialogs.CANDIDATES, controls.CLICKABLES),
        ),
    ]
    # A route is resized after the Tab walk, because it often has to be reloaded afterwards.
    # A state that cannot be reloaded is resized first, because the walk's Escape often closes it.
    disturbing = waiting + (tabbing + resizing if page.reopen else resizing + tabbing) + operating
    steps = [step for step in harmless + disturbing if not wanted.isdisjoint(step.sources)]

    def list_candidates(step: _Step) -> list[object]:
        return [page.ask(probe, cache_key="candidates") for probe in step.candidates]

    # They are listed on the untouched page, so that a step with no candidates costs no reload.
    listed = [
        reading_or_gap(partial(list_candidates, step)) if may_disturb or step in harmless else _MID_JOURNEY
        for step in steps
    ]
    readings: dict[str, Any] = {}
    for step, found in zip(steps, listed, strict=True):
        answer = found if isinstance(found, Gap) else reading_or_gap(partial(_run, page, step, found))
        answers = answer if isinstance(answer, tuple) else [answer] * len(step.sources)
        pairs = zip(step.sources, answers, strict=True)
        readings |= {source.key: reading for source, reading in pairs if source in wanted}
    return readings


def _run(page: PageContext[Session], step: _Step, candidates: list[object]) -> object:
    """Runs a step on the page as it first was, which may take a reload."""
    if step.candidates:
        with page.using(Deadline(page.settings.timeout)):
            return page.hide(step.run(UserInput(page), *candidates))
    if not page.restore():
        raise CannotReloadError
    if not step.needs_data:
        return step.run(page)
    blocked_before = page.blocked_data()
    reading = step.run(page)
    if page.blocked_data() == blocked_before:
        return reading
    if not page.reopen:
        raise CannotReloadError
    page.reload()
    page.note_original()
    return step.run(page)
