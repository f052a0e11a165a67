"""form-constraint-no-message and form-number-unbounded: validation that is unexplained, or absent."""

from collections.abc import Iterator

from uxgrill_core.measures.check import Check, Defect, ReadingSource, make_judgement
from uxgrill_core.measures.forms.questions import NUMBERS, Questionnaire, has_constraint
from uxgrill_core.schema.form import Label
from uxgrill_core.schema.severity import Severity

_VAGUE = 'the Validation Condition has no message, so the worker is told only that the answer is "invalid"'
_ANY_NUMBER = "there is no Validation Condition, so any number is accepted"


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


NO_MESSAGE: Check[Questionnaire] = Check(
    id="form-constraint-no-message",
    source=ReadingSource.FORM,
    judge=lambda form: make_judgement(_without_message(form)),
    measures="Validation conditions that have no message",
    fix="Add a Validation Message that says which answers are allowed.",
    misses="A message that is there but does not help.",
    severity=Severity.MEDIUM,
)

UNBOUNDED: Check[Questionnaire] = Check(
    id="form-number-unbounded",
    source=ReadingSource.FORM,
    judge=lambda form: make_judgement(_unbounded(form)),
    measures="Integer and decimal questions that accept any number",
    fix="Add a Validation Condition with the lowest and highest likely values, such as . >= 0 and . <= 120.",
    misses="A condition that is too wide, or that limits only one end.",
    severity=Severity.MEDIUM,
)
