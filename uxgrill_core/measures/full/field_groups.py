"""field-group-unnamed: choices whose question a screen reader does not say."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, judge_each, passive_reading
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import PassiveReading


@frozen
class FieldGroup:
    """A group of choices in a form: a fieldset, a radiogroup, or the radios or checkboxes of one name."""

    element: Element  # the container, or else the first choice
    kind: str  # `fieldset`, `radiogroup`, `radio` or `checkbox`
    named: bool
    in_named_group: bool = False
    disabled: bool = False
    choices: int = 0
    in_fieldset: bool = False
    labelled: bool = True
    rows: int = 0  # how many rows of a table the choices lie in
    described: bool = False  # each choice refers to some other text


def _defect(group: FieldGroup) -> Defect | None:
    """Reports a fieldset with no name, or the choices of one question that are in no named group."""
    if group.named:
        return None
    if group.kind in ("fieldset", "radiogroup"):
        is_wrapper = group.in_named_group or group.disabled
        reason = "it may only wrap or disable fields that have their context" if is_wrapper else ""
        return defect_of(group.element, f"this {group.kind} has no name", reason)
    # The fieldset has its own finding, and choices down a table or without labels select rows of data.
    if group.choices < 2 or group.in_fieldset or group.rows > 1 or not group.labelled:
        return None
    has_context = group.rows or group.described
    return defect_of(
        group.element,
        f"{group.choices} {group.kind} choices answer one question, and are in no named group",
        "a table's headers or a description may give the question" if has_context else "",
        choices=group.choices,
    )


CHECK = Check(
    id="field-group-unnamed",
    source=passive_reading("field-groups", PassiveReading[FieldGroup]),
    judge=judge_each(_defect),
    measures="Radios or checkboxes of one question with no named group, and a fieldset with no name",
    fix="Put the choices in a <fieldset>, and the question in its <legend>.",
    misses="Checkboxes of one question that have different names, and a legend that says too little.",
    wcag="1.3.1",
    severity=Severity.MEDIUM,
)
