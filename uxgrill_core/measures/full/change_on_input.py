"""change-on-input: a field that leaves the page while a person is only passing through it."""

import re

from attrs import field, frozen

from uxgrill_core.measures.check import FENCED, Check, Defect, Trial, defect_of, each
from uxgrill_core.measures.full.effects import Effect
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Survey

_WARNS = re.compile(r"reload|refresh|takes? you|navigat|redirect|submit|automatic|new page", re.IGNORECASE)


@frozen
class FieldMove:
    """What `key` did in a field, or with no key the focus alone. `told` is its name and its description."""

    element: Element
    key: str | None
    effect: Effect
    told: str = field(default="", metadata=OUTSIDE)


FIELD_MOVES = Trial("field_moves", Survey[FieldMove], "keyboard:fields")


def defect(move: FieldMove) -> Defect | None:
    if not (move.effect.leaves or move.effect.was_fenced):
        return None
    doubt = "" if move.effect.leaves else FENCED
    if move.key and _WARNS.search(move.told):
        doubt = doubt or "its label or description may warn of this, which WCAG allows"
    when = f"{move.key} moves its choice" if move.key else "it gets the focus"
    return defect_of(move.element, f"this field leaves the page as soon as {when}", doubt, key=move.key)


CHECK = Check(
    id="change-on-input",
    source=FIELD_MOVES,
    judge=each(defect),
    measures="A field that navigates or submits when it is focused, or when an arrow key moves its choice",
    fix="Wait for a button next to the field.",
    misses="What typing or ticking sets off, and a select whose arrow keys only open it, as on macOS.",
    wcag="3.2.1, 3.2.2",
    severity=Severity.HIGH,
    profile=Profile.FULL,
)
