"""form-label-missing and form-label-is-code: a question's label is absent, or is a developer's name."""

import re
from collections.abc import Iterator

from uxgrill_core.android.developer_names import code_like_ids, developer_name, tokens
from uxgrill_core.measures.check import Check, Defect, Judgement, ReadingSource, make_judgement
from uxgrill_core.measures.forms.questions import Questionnaire, labels_of, some_of
from uxgrill_core.schema.form import OUTPUT_PLACEHOLDER, Question, XForm
from uxgrill_core.schema.severity import Severity

# What the form builder calls a new question or choice, until somebody renames it.
_PLACEHOLDER = re.compile(r"(question|item|choice)[0-9]+")


def _missing_labels(form: Questionnaire) -> Iterator[Defect]:
    """Reports each question whose own label, or that of a choice, has no text, picture or sound."""
    for question in form.questions:
        # In a table of choices, one row shows only the choices' labels and the others only their own.
        appearances, faults = question.appearance.split(), []
        if question.label.is_blank and "label" not in appearances:
            faults.append("the question has no display text, picture or sound")
        blank = [choice.value for choice in question.choices if choice.label.is_blank]
        if blank and "list-nolabel" not in appearances:
            faults.append(f"no display text for the choice{'s' * (len(blank) > 1)} {some_of(blank)}")
        if faults:
            yield form.defect(question, "; ".join(faults))


def code_like_ids_of(form: XForm) -> set[str]:
    """The ids of a form's questions that look like code, and would be wrong as a label."""
    return code_like_ids(question.path.rpartition("/")[2] for question in form.questions)


def developer_names_in(question: Question, ids: set[str]) -> Iterator[tuple[str, str]]:
    """Yields the language and the name for each developer's name in a question's labels."""
    for label in labels_of(question):
        for language, text in label.texts.items():
            if (text in ids and label is question.label) or _PLACEHOLDER.fullmatch(text):
                yield language, text
            elif any(mark in text for mark in "_/$"):
                names = map(developer_name, tokens(text.replace(OUTPUT_PLACEHOLDER, " ")))
                yield from ((language, name) for name in names if name)


def _judge_code_in_labels(form: Questionnaire) -> Judgement:
    ids, defects = code_like_ids_of(form.form), []
    for question in form.questions:
        if found := list(developer_names_in(question, ids)):
            languages, names = zip(*found, strict=True)
            message = f"the worker sees the developer's name {some_of(names)}"
            defects.append(form.defect(question, message, languages))
    return make_judgement(defects)


MISSING: Check[Questionnaire] = Check(
    id="form-label-missing",
    source=ReadingSource.FORM,
    judge=lambda form: make_judgement(_missing_labels(form)),
    measures="Questions or choices with no text, picture or sound",
    fix="Fill in the Display Text. If the worker need not see the question, make it a Hidden Value.",
    misses="Choices that come from a lookup table.",
    severity=Severity.HIGH,
    stops_people=True,
)

IS_CODE: Check[Questionnaire] = Check(
    id="form-label-is-code",
    source=ReadingSource.FORM,
    judge=_judge_code_in_labels,
    measures="Labels that are a developer's name, such as hh_size",
    fix="Write the Display Text in the worker's words. The Question ID can stay as it is.",
    misses="Jargon and abbreviations that look like ordinary words.",
    severity=Severity.HIGH,
)
