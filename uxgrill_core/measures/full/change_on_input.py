"""change-on-input: a field that navigates away when it only gets the focus or an arrow key."""

import re

from attrs import field, frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, defect_of, judge_each
from uxgrill_core.measures.full.effects import REQUEST_BLOCKED, InputEffect
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import PassiveReading

_WARNING = re.compile(r"reload|refresh|takes? you|navigat|redirect|submit|automatic|new page", re.IGNORECASE)


@frozen
class FieldKeyResult:
    """What one key did in a form field, or what focusing it did if `key` is None."""

    element: Element
    key: str | None
    effect: InputEffect
    told: str = field(default="", metadata=OUTSIDE)  # the field's accessible name and description


FIELD_KEY_RESULTS = FullProfileReading("field_moves", PassiveReading[FieldKeyResult], "keyboard:fields")


def defect(result: FieldKeyResult) -> Defect | None:
    """Reports a field whose focus or arrow key left the page."""
    if not (result.effect.leaves or result.effect.was_fenced):
        return None
    reason = "" if result.effect.leaves else REQUEST_BLOCKED
    if result.key and _WARNING.search(result.told):
        reason = reason or "its label or description may warn of this, which WCAG allows"
    when = f"{result.key} moves its choice" if result.key else "it gets the focus"
    return defect_of(result.element, f"this field leaves the page as soon as {when}", reason, key=result.key)


CHECK = Check(
    id="change-on-input",
    source=FIELD_KEY_RESULTS,
    judge=judge_each(defect),
    measures="A field that navigates or submits when it is focused, or when an arrow key moves its choice",
    fix="Wait for a button next to the field.",
    misses="What typing or ticking sets off, and a select whose arrow keys only open it, as on macOS.",
    wcag="3.2.1, 3.2.2",
    severity=Severity.HIGH,
)
