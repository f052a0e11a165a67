"""Hovers where something is hidden, and then tries to show the same with the keyboard."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve, frozen

from uxgrill.collect.full_profile.user_input import Candidate, UserInput
from uxgrill_core.driver import Probe, RequestKind
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.full.hover_only import Hover, HoverContent, defect, is_available_elsewhere
from uxgrill_core.schema import Element, from_json
from uxgrill_core.schema.readings import PassiveReading

# Scripts wait a little before they show a tooltip, and longer before they take it away.
_SHOWS_MS, _HIDES_MS, _ANSWERS_MS = 350, 900, 100


@frozen
class Hoverable(Candidate):
    is_scripted: bool


@frozen
class _Stop:
    element: Element
    keys: tuple[str, ...]


@frozen
class _Shown:
    facts: HoverContent
    stops: tuple[_Stop, ...]


CANDIDATES = Probe("hoverables", list[Hoverable])
_HOVER_CONTENT = untyped_probe("hover-content")
_HOVER_CONTENT_SHOWS = untyped_probe("hover-content-shows")


def read(user: UserInput, candidates: Sequence[Hoverable]) -> PassiveReading[Hover]:
    return user.survey(candidates, partial(_attempt, user), defect)


def _attempt(user: UserInput, candidate: Hoverable) -> Hover | None:
    if not user.hover(candidate.element):
        return None
    effect = user.effect(_SHOWS_MS if candidate.is_scripted else 0, lasts=False)
    found = user.page.ask(_HOVER_CONTENT)
    user.page.park_pointer()
    if found is None:
        return None
    shown = from_json(found, _Shown)
    hover = Hover(candidate.element, shown.facts, was_fenced=effect.was_fenced)
    if user.page.ask(_HOVER_CONTENT_SHOWS, hoped=False, wait=_HIDES_MS):
        user.page.needs_reload = True
        return evolve(hover, stays=True)
    if is_available_elsewhere(shown.facts) or not shown.facts.has_words:
        return hover
    shown_by = _key_that_shows(user, shown.stops)
    user.blur()
    return evolve(
        hover, shown_by=shown_by, was_fenced=hover.was_fenced or RequestKind.DATA in user.newly_stopped()
    )


def _key_that_shows(user: UserInput, stops: Sequence[_Stop]) -> str | None:
    if stops:
        user.page.press(
            "Tab"
        )  # browsers and scripts tell a keyboard's focus from a pointer's by the last input
    for stop in stops:
        user.blur()
        if not user.try_focus(stop.element, watch="before"):
            continue
        if user.page.ask(_HOVER_CONTENT_SHOWS, hoped=True, wait=_SHOWS_MS):
            return "focus"
    for stop in stops:
        for key in stop.keys:
            if not user.try_focus(stop.element, watch="after"):
                break
            user.page.press(key)
            user.page.needs_reload = True
            if user.page.ask(_HOVER_CONTENT_SHOWS, hoped=True, wait=_ANSWERS_MS):
                user.page.press("Escape")
                return key
    return None
