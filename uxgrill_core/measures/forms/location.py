"""form-location-no-accuracy: a GPS question accepts a position however inaccurate it is."""

from uxgrill_core.android import xpath
from uxgrill_core.measures.check import Check, Judgement, ReadingSource, make_judgement
from uxgrill_core.measures.forms.questions import Questionnaire, has_constraint
from uxgrill_core.schema.severity import Severity

_DEFAULT_METRES = 1600


def _judge(form: Questionnaire) -> Judgement:
    """Reports the GPS questions whose accuracy neither the app nor any validation condition limits."""
    fixes = [one for one in form.questions if one.data_type == "geopoint" and one.control == "input"]
    app_limit = form.page.gps_accuracy
    if not fixes or (app_limit is not None and app_limit < _DEFAULT_METRES):
        return Judgement()
    # The limit may be on another question, such as a label that shows for a poor fix and cannot be passed.
    limits = form.with_calculations(
        expression
        for question in filter(has_constraint, form.questions)
        for expression in ((question.constraint, question.path), *form.conditions_of(question))
    )
    limited = {path for limit in limits for path in xpath.accuracies_in(*limit)}
    message = f"nothing limits the accuracy, so a fix that is {_DEFAULT_METRES} m out is accepted"
    unlimited = (fix for fix in fixes if fix.path not in limited and not fix.is_read_only)
    return make_judgement(form.defect(fix, message) for fix in unlimited)


CHECK: Check[Questionnaire] = Check(
    id="form-location-no-accuracy",
    source=ReadingSource.FORM,
    judge=_judge,
    measures="GPS questions that never limit the accuracy of the fix",
    fix="Add a Validation Condition such as selected-at(., 3) <= 30, or set the app's acceptable accuracy.",
    misses="A limit that is too loose for the purpose.",
    thresholds={"default_metres": _DEFAULT_METRES},
    severity=Severity.LOW,
)
