"""form-translation-missing: a worker who has chosen one language gets a label in another, or none."""

from collections.abc import Iterator

from attrs import evolve

from uxgrill_core.measures.check import Check, Defect, Judgement, Source, sorted_by_doubt
from uxgrill_core.measures.forms.questions import Questionnaire, labels_of, shown_questions, some_of
from uxgrill_core.schema.form import Form, Label
from uxgrill_core.schema.severity import Severity

# Names, units and "OK" are rightly the same in many languages.
_WORDS_OF_A_COPY = 3


def translated_languages(form: Form) -> set[str]:
    """Those in which some label differs from the default's."""
    default = form.languages[0]
    texts = (label.texts for question in shown_questions(form) for label in labels_of(question))
    return {name for one in texts if default in one for name, text in one.items() if text != one[default]}


def _lacks(label: Label, language: str) -> bool:
    """A picture that the other languages show beside their text does not stand in for it."""
    if label.is_blank or language in label.texts:
        return False
    shared = {address for other in label.texts for address in label.media.get(other, ())}
    return shared.issuperset(label.media.get(language, ()))


def _is_a_copy(label: Label, language: str, default: str) -> bool:
    text = label.texts.get(default, "")
    is_same = language != default and label.texts.get(language) == text
    return is_same and sum(any(map(str.isalpha, word)) for word in text.split()) >= _WORDS_OF_A_COPY


def _defects(form: Questionnaire, translated: set[str]) -> Iterator[Defect]:
    languages = form.form.languages
    for question in form.questions:
        label, choices = question.label, question.choices
        faults = {
            "there is no display text in": [name for name in languages if _lacks(label, name)],
            "a choice has no display text in": [
                name for name in languages if any(_lacks(one.label, name) for one in choices)
            ],
            f"the {languages[0]} display text is left untranslated in": [
                name for name in languages if name in translated and _is_a_copy(label, name, languages[0])
            ],
        }
        if concerned := [name for names in faults.values() for name in names]:
            message = "; ".join(f"{fault} {some_of(names)}" for fault, names in faults.items() if names)
            yield form.defect(question, message, concerned)


def _judge(form: Questionnaire) -> Judgement:
    default, *others = languages = form.form.languages
    translated = translated_languages(form.form)
    copied = [
        name
        for name in others
        if name not in translated and any(name in question.label.texts for question in form.questions)
    ]
    absent = [name for name in form.page.app_languages if name not in languages and form.questions]
    untouched = [name for name in copied if name in form.page.app_languages] + absent
    doubt = f'all of "{form.form.name}" is in {default}, though other forms are also in {some_of(untouched)}'
    judgement = sorted_by_doubt(
        [*_defects(form, translated), *([Defect("document", doubt=doubt)] if untouched else [])]
    )
    # Taking a translation away ends its findings, and mends none of them.
    return evolve(judgement, parameters={"the list of languages": sorted(set(languages) - set(copied))})


CHECK: Check[Questionnaire] = Check(
    id="form-translation-missing",
    source=Source.FORM,
    judge=_judge,
    measures="Labels that are empty or untranslated in one of the form's languages",
    fix="Fill in the Display Text for that language, in the form builder or through Bulk Translations.",
    misses="Wrong translations, copies of one or two words, hints and validation messages.",
    thresholds={"words_of_a_copy": _WORDS_OF_A_COPY},
    severity=Severity.MEDIUM,
)
