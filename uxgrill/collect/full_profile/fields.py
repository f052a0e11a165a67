"""Passes through a page's fields as a keyboard does, to see whether that alone leaves the page."""

from collections.abc import Sequence

from attrs import frozen

from uxgrill.collect.full_profile.user_input import Candidate, UserInput
from uxgrill_core.driver import Probe
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.full.change_on_input import FieldKeyResult, defect
from uxgrill_core.measures.full.effects import InputEffect
from uxgrill_core.schema.readings import PassiveReading, ReadingExtent

# Scripts often wait for a pause in the keys before they submit.
_DEBOUNCE_MS = 350


@frozen
class Chooser(Candidate):
    arrow: str | None
    told: str


CANDIDATES = Probe("choosers", list[Chooser])
_FOCUS_EACH = untyped_probe("focus-each")


def read(user: UserInput, candidates: Sequence[Chooser]) -> PassiveReading[FieldKeyResult]:
    """Most pages do nothing, which one quick pass shows. Only the others are taken field by field."""
    if user.page.reopen and candidates:
        if not _sets_off(_quick_pass(user, candidates)):
            return PassiveReading((), ReadingExtent(frames=user.page.frames_left_out))
        user.discard_page()
    choices_first = sorted(candidates, key=lambda field: not field.arrow)
    return user.survey(choices_first, lambda field: _attempt(user, field), defect)


def _sets_off(effect: InputEffect) -> bool:
    return effect.leaves or effect.was_fenced


def _quick_pass(user: UserInput, fields: Sequence[Chooser]) -> InputEffect:
    user.begin()
    user.page.ask(_FOCUS_EACH, selectors=[field.element.selector for field in fields])
    choices = {field.likeness: field for field in reversed(fields) if field.arrow}
    for field in choices.values():
        if field.arrow and user.try_focus(field.element):
            user.page.press(field.arrow)
    user.blur()
    return user.effect(_DEBOUNCE_MS if choices else 0)


def _attempt(user: UserInput, field: Chooser) -> FieldKeyResult | None:
    if not user.focus(field.element, watch="before"):
        return None
    effect = user.effect(_DEBOUNCE_MS)
    key = None if effect.leaves else field.arrow
    if key:
        user.watch(field.element)
        user.page.press(key)
        effect = user.effect(_DEBOUNCE_MS)
    return FieldKeyResult(field.element, key, effect, field.told)
