"""field-label-weak: a field that has a name, but not one that tells what to enter."""

from collections.abc import Iterator

from attrs import field, frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, sorted_by_doubt, survey
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Survey


@frozen
class Field:
    """`name` leaves out the placeholder. `question` is equal for the radios or checkboxes of one name.

    `group` numbers the nearest fieldset, row or form, or is 0. `section` counts the headings before.
    """

    element: Element
    name: str = field(metadata=OUTSIDE)
    placeholder: str = field(default="", metadata=OUTSIDE)
    labels: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    description: str = field(default="", metadata=OUTSIDE)
    group: int = 0
    section: int = 0
    question: str = field(default="", metadata=OUTSIDE)


def _defects(fields: tuple[Field, ...]) -> Iterator[Defect]:
    latest: dict[tuple[int, str, str], Field] = {}
    for one in fields:
        if one.placeholder and not one.name:
            yield defect_of(one.element, "only its placeholder names this field, and typing hides that")
        if len(set(one.labels)) > 1:
            message = f"{len(one.labels)} labels name this field, and screen readers differ in which they say"
            yield defect_of(one.element, message, labels=list(one.labels))
        key = one.group, one.question, one.name.casefold()
        if one.name and (twin := latest.get(key)):
            is_told_apart = (
                not one.group or twin.section != one.section or twin.description != one.description
            )
            yield defect_of(
                one.element,
                "an earlier field of its group has the same name",
                "a heading, a description or their places may tell them apart" if is_told_apart else "",
                twin=twin.element.selector,
            )
        latest[key] = one


CHECK = Check(
    id="field-label-weak",
    source=survey("field-labels", Survey[Field]),
    judge=lambda reading: sorted_by_doubt(_defects(reading.items), reading.reach),
    measures="A field named only by its placeholder, by two labels, or like another field of its group",
    fix="Give each field one <label> of its own, and put fields that repeat in named fieldsets.",
    misses="A label that is there but says too little. A field with no name at all is axe-label's.",
    wcag="3.3.2, 2.4.6",
    severity=Severity.MEDIUM,
    profile=Profile.FULL,
)
