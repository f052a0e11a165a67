"""Passes through a page's fields as a keyboard does, to see whether that alone leaves the page."""

from collections.abc import Sequence

from attrs import frozen

from uxgrill.collect.full_profile.hands import Candidate, Hands
from uxgrill_core.driver import Probe
from uxgrill_core.measures.full.change_on_input import FieldMove, defect
from uxgrill_core.measures.full.effects import Effect
from uxgrill_core.schema.trials import Reach, Survey

# Scripts often wait for a pause in the keys before they submit.
_DEBOUNCE_MS = 350


@frozen
class Chooser(Candidate):
    arrow: str | None
    told: str


CANDIDATES = Probe("choosers", list[Chooser])


def read(hands: Hands, candidates: Sequence[Chooser]) -> Survey[FieldMove]:
    """Most pages do nothing, which one quick pass shows. Only the others are taken field by field."""
    if hands.page.original.reopen and candidates:
        if not _sets_off(_quick_pass(hands, candidates)):
            return Survey((), Reach(frames=hands.page.frames()))
        hands.discard_page()
    choices_first = sorted(candidates, key=lambda field: not field.arrow)
    return hands.survey(choices_first, lambda field: _attempt(hands, field), defect)


def _sets_off(effect: Effect) -> bool:
    return effect.leaves or effect.was_fenced


def _quick_pass(hands: Hands, fields: Sequence[Chooser]) -> Effect:
    hands.begin()
    hands.ask("focus-each", selectors=[field.element.selector for field in fields])
    choices = {field.likeness: field for field in reversed(fields) if field.arrow}
    for field in choices.values():
        if field.arrow and hands.ask("use-focus", selector=field.element.selector):
            hands.press(field.arrow)
    hands.ask("use-blur")
    return hands.effect(_DEBOUNCE_MS if choices else 0)


def _attempt(hands: Hands, field: Chooser) -> FieldMove | None:
    if not hands.focus(field.element, watch="before"):
        return None
    effect = hands.effect(_DEBOUNCE_MS)
    key = None if effect.leaves else field.arrow
    if key:
        hands.ask("use-watch", selector=field.element.selector, settle=False)
        hands.press(key)
        effect = hands.effect(_DEBOUNCE_MS)
    return FieldMove(field.element, key, effect, field.told)
