"""Clicks what has no tab stop, and tries the controls near it for the same effect."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve, frozen

from uxgrill.collect.full_profile.user_input import Candidate, UserInput
from uxgrill_core.driver import Probe
from uxgrill_core.measures.full.mouse_only import Click, ClickContext, defect
from uxgrill_core.schema.readings import PassiveReading

# Long enough for a clock to tick.
_IDLE_MS = 1100


@frozen
class Rival(Candidate):
    key: str


@frozen
class Clickable(Candidate):
    rivals: tuple[Rival, ...]
    facts: ClickContext


CANDIDATES = Probe("clickables", list[Clickable])


def read(user: UserInput, candidates: Sequence[Clickable]) -> PassiveReading[Click]:
    return user.survey(candidates, partial(_attempt, user), defect)


def _attempt(user: UserInput, candidate: Clickable) -> Click | None:
    if (effect := user.click(candidate.element)) is None:
        return None
    click = Click(candidate.element, effect, candidate.facts)
    if defect(click) and click.changed_or_restyled and not (effect.is_near or effect.leaves):
        user.watch(candidate.element)
        idle = user.effect(_IDLE_MS)
        click = evolve(click, restless=idle.changed + idle.restyled)
    for rival in candidate.rivals:
        if (found := defect(click)) is None or found.undecided_reason:
            break
        user.afresh()
        if user.focus(rival.element):
            user.page.press(rival.key)
            click = evolve(click, rivals=(*click.rivals, user.effect()))
    return click
