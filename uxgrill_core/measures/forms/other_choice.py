"""form-other-not-specified: a worker can answer "Other", and is never asked what it was."""

import re
from collections.abc import Iterator

from uxgrill_core.android import xpath
from uxgrill_core.measures.check import Defect, make_judgement
from uxgrill_core.measures.forms.questions import Questionnaire, form_check
from uxgrill_core.schema.form import Question
from uxgrill_core.schema.severity import Severity

# The word alone, or with a request to specify. "Other relative" is an answer in its own right.
_OTHER = re.compile(
    r"(others?|autres?|otr[oa]s?|outr[oa]s?|nyingine(zo)?|अन्य)(\s*[(,:.…-].*|[ _]+(please |to )?specif\w+)?",
    re.IGNORECASE,
)
# Beside these, "Other" is a whole answer, and no one should be made to explain it.
_GENDER = re.compile(r"female|woman|femme|féminin|mujer|femenino|mulher|feminino|mwanamke|महिला", re.I)


def _other_values(question: Question) -> list[str]:
    """The values of a question's "Other" choices, unless it asks for a gender."""
    names = {one.value: [*one.label.texts.values()] or [one.value] for one in question.choices}
    if any(_GENDER.fullmatch(words) for value, texts in names.items() for words in (value, *texts)):
        return []
    return [one for one in names if one.lower() == "other" or any(map(_OTHER.fullmatch, names[one]))]


def _defects(form: Questionnaire) -> Iterator[Defect]:
    """Reports each question with an "Other" choice that no later display condition tests for."""
    others = {one.path: values for one in form.questions if (values := _other_values(one))}
    # From the end, so that each question knows which of its values the conditions of later ones test.
    followed_up = {path: set[str]() for path in others}
    for question in reversed(form.questions) if others else ():
        unasked = [one for one in others.get(question.path, ()) if one not in followed_up[question.path]]
        if unasked:
            yield form.defect(question, f'no later question is shown for the choice "{unasked[0]}"')
        for condition in form.with_calculations(form.conditions_of(question.path)):
            for path in others.keys() & xpath.paths_in(condition):
                literals = (one for one in xpath.walk(condition) if isinstance(one, str | float))
                followed_up[path].update(map(xpath.to_text, literals))


CHECK = form_check(
    id="form-other-not-specified",
    judge=lambda form: make_judgement(_defects(form)),
    measures='"Other" choices that no later question follows up',
    fix="Add a Text question after it, with a Display Condition such as selected(#form/breed, 'other').",
    misses='"Other" in languages besides English, French, Spanish, Portuguese, Swahili and Hindi.',
    severity=Severity.LOW,
)
