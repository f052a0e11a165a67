"""form-constraint-no-message, form-number-unbounded and form-location-no-accuracy: weak or no validation."""

from collections.abc import Iterator

from uxgrill_core.android import xpath
from uxgrill_core.measures.check import Defect, make_judgement
from uxgrill_core.measures.forms.questions import NUMBERS, Questionnaire, form_check, has_constraint
from uxgrill_core.schema.form import Label
from uxgrill_core.schema.severity import Severity

_VAGUE = 'the Validation Condition has no message, so the worker is told only that the answer is "invalid"'
_ANY_NUMBER = "there is no Validation Condition, so any number is accepted"
_ANY_FIX = "nothing limits the accuracy, so a fix is accepted however far out it is"


def _without_message(form: Questionnaire) -> Iterator[Defect]:
    """Reports each validation condition that has no message in the form's default language."""
    languages = form.form.languages
    for question in filter(has_constraint, form.questions):
        message = question.message or Label()
        lacking = [name for name in languages if name not in message.texts and name not in message.media]
        if languages[0] in lacking:  # the other languages fall back on the default
            yield form.defect(question, _VAGUE, lacking, constraint=question.constraint)


def _unbounded(form: Questionnaire) -> Iterator[Defect]:
    """Reports each number that a worker types in and that no validation condition limits."""
    for question in form.questions:
        is_typed = question.control in ("input", "secret") and not question.is_read_only
        if is_typed and question.data_type in NUMBERS and not has_constraint(question):
            yield form.defect(question, _ANY_NUMBER)


def _inaccurate(form: Questionnaire) -> Iterator[Defect]:
    """Reports each GPS fix whose accuracy, the last of its four numbers, no validation condition limits."""
    fixes = [one for one in form.questions if one.data_type == "geopoint" and one.control == "input"]
    # The limit may be on another question, such as a label that shows for a poor fix and cannot be passed.
    limiting = [one for one in form.questions if fixes and has_constraint(one)]
    limits = [xpath.parse(one.constraint, one.path) for one in limiting]
    limits += (condition for one in limiting for condition in form.conditions_of(one.path))
    calls = (call for tree in form.with_calculations(limits) for call in xpath.calls(tree, "selected-at"))
    limited = {path for one in calls if one.arguments[1:] in ([3], ["3"]) for path in xpath.paths_in(one)}
    yield from (form.defect(fix, _ANY_FIX) for fix in fixes if not (fix.path in limited or fix.is_read_only))


NO_MESSAGE = form_check(
    id="form-constraint-no-message",
    judge=lambda form: make_judgement(_without_message(form)),
    measures="Validation conditions that have no message",
    fix="Add a Validation Message that says which answers are allowed.",
    misses="A message that is there but does not help.",
    severity=Severity.MEDIUM,
)

UNBOUNDED = form_check(
    id="form-number-unbounded",
    judge=lambda form: make_judgement(_unbounded(form)),
    measures="Integer and decimal questions that accept any number",
    fix="Add a Validation Condition with the lowest and highest likely values, such as . >= 0 and . <= 120.",
    misses="A condition that is too wide, or that limits only one end.",
    severity=Severity.MEDIUM,
)

INACCURATE = form_check(
    id="form-location-no-accuracy",
    judge=lambda form: make_judgement(_inaccurate(form)),
    measures="GPS questions that never limit the accuracy of the fix",
    fix="Add a Validation Condition such as selected-at(., 3) <= 30.",
    misses="A limit that is too loose for the purpose.",
    severity=Severity.LOW,
)
