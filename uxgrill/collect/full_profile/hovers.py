"""Hovers where something is hidden, and then tries to show the same with the keyboard."""

from collections.abc import Sequence

from attrs import evolve, frozen

from uxgrill.collect.full_profile.user_input import Candidate, UserInput
from uxgrill_core.driver import Probe, RequestKind
from uxgrill_core.measures.full.hover_only import Hover, HoverContent, defect, is_available_elsewhere
from uxgrill_core.schema import Element, from_json
from uxgrill_core.schema.readings import PassiveReading

# Scripts wait a little before they show a tooltip, and longer before they take it away.
_SHOWS_MS, _HIDES_MS, _KEY_SHOWS_MS = 350, 900, 100


@frozen
class Hoverable(Candidate):
    is_scripted: bool  # its markup names a hover handler


@frozen
class _Revealed:
    facts: HoverContent
    stops: tuple[tuple[Element, tuple[str, ...]], ...]  # those that may show it too, each with keys to try


CANDIDATES = Probe("hoverables", list[Hoverable])


def read(user: UserInput, candidates: Sequence[Hoverable]) -> PassiveReading[Hover]:
    return user.try_each(candidates, _try_hover, defect)


def _try_hover(user: UserInput, candidate: Hoverable) -> Hover | None:
    """Hovers over an element. If that shows something, tries whether the keyboard shows it too."""
    if (spot := user.aim(candidate.element)) is None:
        return None
    user.watch(candidate.element)
    user.page.point(spot)
    effect = user.effect(_SHOWS_MS if candidate.is_scripted else 0, lasts=False)
    found = user.page.ask("hover-content")
    user.page.park_pointer()
    if found is None:
        return None
    revealed = from_json(found, _Revealed)
    hover = Hover(candidate.element, revealed.facts, was_fenced=effect.was_fenced)
    if user.page.ask("hover-content-shows", until=False, wait=_HIDES_MS):
        user.page.needs_reload = True
        return evolve(hover, stays=True)
    if is_available_elsewhere(revealed.facts) or not revealed.facts.has_words:
        return hover
    shown_by = _key_that_shows(user, revealed)
    user.blur()
    was_fenced = hover.was_fenced or RequestKind.DATA in user.newly_blocked()
    return evolve(hover, shown_by=shown_by, was_fenced=was_fenced)


def _key_that_shows(user: UserInput, revealed: _Revealed) -> str | None:
    """What shows the hover content from the keyboard: `focus`, the name of a key, or None."""
    if revealed.stops:  # browsers and scripts tell a keyboard's focus from a pointer's by the last input
        user.page.press("Tab")
    for stop, _ in revealed.stops:
        user.blur()
        took_focus = user.try_focus(stop, watch="before")
        if took_focus and user.page.ask("hover-content-shows", until=True, wait=_SHOWS_MS):
            return "focus"
    for stop, keys in revealed.stops:
        for key in keys:
            if not user.try_focus(stop, watch="after"):
                break
            user.page.press(key)
            user.page.needs_reload = True
            if user.page.ask("hover-content-shows", until=True, wait=_KEY_SHOWS_MS):
                user.page.press("Escape")
                return key
    return None
