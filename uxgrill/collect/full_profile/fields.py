"""Passes through a page's fields as a keyboard does, to see whether that alone leaves the page."""

from collections.abc import Sequence

from attrs import frozen

from uxgrill.collect.full_profile.user_input import Candidate, UserInput
from uxgrill_core.driver import Probe
from uxgrill_core.measures.full.change_on_input import FieldKeyResult, defect
from uxgrill_core.schema.readings import PassiveReading, ReadingExtent

# Scripts often wait for a pause in the keys before they submit.
_DEBOUNCE_MS = 350


@frozen
class TabbableField(Candidate):
    arrow: str | None  # the key that changes its choice
    label_text: str


CANDIDATES = Probe("tabbable-fields", list[TabbableField])


def read(user: UserInput, candidates: Sequence[TabbableField]) -> PassiveReading[FieldKeyResult]:
    """Finds the fields that leave the page. They are tried one by one only if a quick pass finds any."""
    if user.page.reopen and candidates:
        if not _any_may_leave(user, candidates):
            return PassiveReading((), ReadingExtent(frames=user.page.frames_left_out))
        user.discard_page()
    choices_first = sorted(candidates, key=lambda field: not field.arrow)
    return user.try_each(choices_first, _try_field, defect)


def _any_may_leave(user: UserInput, fields: Sequence[TabbableField]) -> bool:
    """Focuses all fields and changes one choice of each kind. True if that navigates or sends a request."""
    user.begin()
    user.page.ask("focus-each", selectors=[field.element.selector for field in fields])
    choices = {field.kind: field for field in reversed(fields) if field.arrow}
    for field in choices.values():
        if field.arrow and user.try_focus(field.element):
            user.page.press(field.arrow)
    user.blur()
    effect = user.effect(_DEBOUNCE_MS if choices else 0)
    return effect.leaves or effect.was_fenced


def _try_field(user: UserInput, field: TabbableField) -> FieldKeyResult | None:
    """Focuses a field, and then presses its arrow key unless the focus alone left the page."""
    if not user.focus(field.element, watch="before"):
        return None
    effect = user.effect(_DEBOUNCE_MS)
    key = None if effect.leaves else field.arrow
    if key:
        user.watch(field.element)
        user.page.press(key)
        effect = user.effect(_DEBOUNCE_MS)
    return FieldKeyResult(field.element, key, effect, field.label_text)
