"""field-label-weak: a field that has a name, but not one that tells what to enter."""

from collections.abc import Iterator

from attrs import field, frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, make_judgement, passive_reading
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import PassiveReading


@frozen
class LabelledField:
    """A form field with the texts that name it."""

    element: Element
    name: str = field(metadata=OUTSIDE)  # without the placeholder
    placeholder: str = field(default="", metadata=OUTSIDE)
    labels: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    description: str = field(default="", metadata=OUTSIDE)
    group: int = 0  # the number of the nearest fieldset, row or form, or 0
    section: int = 0  # how many headings come before it
    question: str = field(default="", metadata=OUTSIDE)  # equal for the radios or checkboxes of one name


def _defects(fields: tuple[LabelledField, ...]) -> Iterator[Defect]:
    """Reports fields that only a placeholder names, that have several labels, or that repeat a name."""
    latest: dict[tuple[int, str, str], LabelledField] = {}
    for one in fields:
        if one.placeholder and not one.name:
            yield defect_of(one.element, "only its placeholder names this field, and typing hides that")
        if len(set(one.labels)) > 1:
            message = f"{len(one.labels)} labels name this field, and screen readers differ in which they say"
            yield defect_of(one.element, message, labels=list(one.labels))
        key = one.group, one.question, one.name.casefold()
        if one.name and (earlier := latest.get(key)):
            is_sure = one.group and (earlier.section, earlier.description) == (one.section, one.description)
            reason = "" if is_sure else "a heading, a description or their places may tell them apart"
            message = "an earlier field of its group has the same name"
            yield defect_of(one.element, message, reason, twin=earlier.element.selector)
        latest[key] = one


CHECK = Check(
    id="field-label-weak",
    source=passive_reading("field-labels", PassiveReading[LabelledField]),
    judge=lambda reading: make_judgement(_defects(reading.items), reading.reach),
    measures="A field named only by its placeholder, by two labels, or like another field of its group",
    fix="Give each field one <label> of its own, and put fields that repeat in named fieldsets.",
    misses="A label that is there but says too little. A field with no name at all is axe-label's.",
    wcag="3.3.2, 2.4.6",
    severity=Severity.MEDIUM,
)
