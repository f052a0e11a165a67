"""form-label-missing and form-label-is-code: a question's label is absent, or is a developer's name."""

import re
from collections.abc import Iterator

from attrs import evolve

from uxgrill_core.android.developer_names import code_like_ids, developer_name, tokens
from uxgrill_core.measures.check import Defect, make_judgement
from uxgrill_core.measures.forms.questions import Questionnaire, form_check, labels_of, some_of
from uxgrill_core.schema.form import OUTPUT_PLACEHOLDER, Question, XForm
from uxgrill_core.schema.severity import Severity

# What the form builder calls a new question or choice, until somebody renames it.
_PLACEHOLDER = re.compile(r"(question|item|choice)[0-9]+")
_ONLY_ACTIONS = "the form is only a list of actions with no display text, and its name may be heading enough"


def _missing_labels(form: Questionnaire) -> Iterator[Defect]:
    """Reports each question whose own label, or that of a choice, has no text, picture or sound."""
    for question in form.questions:
        # In a table of choices, one row shows only the choices' labels and the others only their own.
        appearances, faults = question.appearance.split(), []
        labels = labels_of(question)
        is_lone_checkbox = question.control == "select" and len(question.choices) == 1
        if all(one.is_blank for one in labels[: 2 if is_lone_checkbox else 1]) and "label" not in appearances:
            faults.append("the question has no display text, picture or sound")
        blank = [choice.value for choice in question.choices if choice.label.is_blank]
        if blank and "list-nolabel" not in appearances:
            faults.append(f"no display text for the choice{'s' * (len(blank) > 1)} {some_of(blank)}")
        if faults:
            is_menu = len(form.questions) == 1 and question.control == "select1" and len(question.choices) > 1
            are_phrases = all(any(" " in text for text in one.texts.values()) for one in labels[1:])
            defect = form.defect(question, "; ".join(faults))
            yield evolve(defect, undecided_reason=_ONLY_ACTIONS) if is_menu and are_phrases else defect
    if not form.form.nodes:
        yield Defect("document", undecided_reason="the release that made this run did not record repeats")
    for group in form.groups:
        if group.control == "repeat" and group.label.is_blank and not group.is_read_only:
            yield form.defect(group, 'the repeat has no display text, so CommCare asks "Add a new null?"')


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


def _code_in_labels(form: Questionnaire) -> Iterator[Defect]:
    ids = code_like_ids_of(form.form)
    for question in form.questions:
        if found := list(developer_names_in(question, ids)):
            languages, names = zip(*found, strict=True)
            yield form.defect(question, f"the worker sees the developer's name {some_of(names)}", languages)


MISSING = form_check(
    id="form-label-missing",
    judge=lambda form: make_judgement(_missing_labels(form)),
    measures="Questions, choices or repeats with no text, picture or sound",
    fix="Fill in the Display Text. If the worker need not see the question, make it a Hidden Value.",
    misses="Choices that come from a lookup table.",
    severity=Severity.HIGH,
    stops_people=True,
)

IS_CODE = form_check(
    id="form-label-is-code",
    judge=lambda form: make_judgement(_code_in_labels(form)),
    measures="Labels that are a developer's name, such as hh_size",
    fix="Write the Display Text in the worker's words. The Question ID can stay as it is.",
    misses="Jargon and abbreviations that look like ordinary words.",
    severity=Severity.HIGH,
)
