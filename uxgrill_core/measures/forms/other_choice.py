"""form-other-not-specified: a worker can answer "Other", and is never asked what it was."""

import re
from collections import defaultdict
from collections.abc import Iterator

from uxgrill_core.android import xpath
from uxgrill_core.measures.check import Check, Defect, ReadingSource, make_judgement
from uxgrill_core.measures.forms.questions import Questionnaire
from uxgrill_core.schema.form import Choice, Question
from uxgrill_core.schema.severity import Severity

# The word alone, or with a request to specify. "Other relative" is an answer in its own right.
_OTHER = re.compile(
    r"(others?|autres?|otr[oa]s?|outr[oa]s?|nyingine(zo)?|अन्य)(\s*[(,:.…-].*|[ _]+(please |to )?specif\w+)?",
    re.IGNORECASE,
)
# Beside these, "Other" is a whole answer, and no one should be made to explain it.
_GENDER = re.compile(
    r"female|woman|femme|féminin|mujer|femenino|mulher|feminino|mwanamke|महिला", re.IGNORECASE
)


def _asks_gender(question: Question) -> bool:
    return any(
        _GENDER.fullmatch(words)
        for choice in question.choices
        for words in (choice.value, *choice.label.texts.values())
    )


def _is_other(choice: Choice) -> bool:
    names = choice.label.texts.values() or [choice.value]
    return choice.value.lower() == "other" or any(map(_OTHER.fullmatch, names))


def _defects(form: Questionnaire) -> Iterator[Defect]:
    """Reports each question with an "Other" choice that no later display condition tests for."""
    others = {
        one.path: values
        for one in form.questions
        if (values := [c.value for c in one.choices if _is_other(c)]) and not _asks_gender(one)
    }
    # From the end, so that each question knows which of its values the conditions of later ones test.
    followed_up: defaultdict[str, set[str]] = defaultdict(set)
    for question in reversed(form.questions) if others else ():
        unasked = [one for one in others.get(question.path, ()) if one not in followed_up[question.path]]
        if unasked:
            yield form.defect(question, f'no later question is shown for the choice "{unasked[0]}"')
        for condition, context in form.with_calculations(form.conditions_of(question)):
            for path in xpath.paths_in(condition, context) & others.keys():
                followed_up[path] |= xpath.literals_in(condition)


CHECK: Check[Questionnaire] = Check(
    id="form-other-not-specified",
    source=ReadingSource.FORM,
    judge=lambda form: make_judgement(_defects(form)),
    measures='"Other" choices that no later question follows up',
    fix="Add a Text question after it, with a Display Condition such as selected(#form/breed, 'other').",
    misses='"Other" in languages besides English, French, Spanish, Portuguese, Swahili and Hindi.',
    severity=Severity.LOW,
)
