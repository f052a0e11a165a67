"""form-translation-missing: a worker who has chosen one language gets a label in another, or none."""

from collections.abc import Iterator

from attrs import evolve

from uxgrill_core.measures.check import Check, Defect, Judgement, ReadingSource, make_judgement
from uxgrill_core.measures.forms.questions import Questionnaire, labels_of, shown_questions, some_of
from uxgrill_core.schema.form import Label, XForm
from uxgrill_core.schema.severity import Severity

# Names, units and "OK" are rightly the same in many languages.
_MIN_COPIED_WORDS = 3


def translated_languages(form: XForm) -> set[str]:
    """The languages in which some label of a form differs from the default language's."""
    default = form.languages[0]
    texts = (label.texts for question in shown_questions(form) for label in labels_of(question))
    return {name for one in texts if default in one for name, text in one.items() if text != one[default]}


def _lacks(label: Label, language: str) -> bool:
    """Whether a label has nothing of its own in a language. A picture that others show too does not count."""
    if label.is_blank or language in label.texts:
        return False
    shared = {address for other in label.texts for address in label.media.get(other, ())}
    return shared.issuperset(label.media.get(language, ()))


def _is_a_copy(label: Label, language: str, default: str) -> bool:
    """Whether a label of several words is the same in this language as in the default one."""
    text = label.texts.get(default, "")
    is_same = language != default and label.texts.get(language) == text
    return is_same and sum(any(map(str.isalpha, word)) for word in text.split()) >= _MIN_COPIED_WORDS


def _defects(form: Questionnaire, translated: set[str]) -> Iterator[Defect]:
    """Reports each question whose labels are missing in a language, or copied into a `translated` one."""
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
    """Reports untranslated questions. A form that lacks one of its app's languages is left for review."""
    default, *others = languages = form.form.languages
    translated = translated_languages(form.form)
    copied = [
        name
        for name in others
        if name not in translated and any(name in question.label.texts for question in form.questions)
    ]
    absent = [name for name in form.page.app_languages if name not in languages and form.questions]
    untranslated = [name for name in copied if name in form.page.app_languages] + absent
    defects = list(_defects(form, translated))
    if untranslated:
        reason = f'all of "{form.form.name}" is in {default}, though other forms are also in '
        defects.append(Defect("document", undecided_reason=reason + some_of(untranslated)))
    # Taking a translation away ends its findings, and fixes none of them.
    parameters = {"the list of languages": sorted(set(languages) - set(copied))}
    return evolve(make_judgement(defects), parameters=parameters)


CHECK: Check[Questionnaire] = Check(
    id="form-translation-missing",
    source=ReadingSource.FORM,
    judge=_judge,
    measures="Labels that are empty or untranslated in one of the form's languages",
    fix="Fill in the Display Text for that language, in the form builder or through Bulk Translations.",
    misses="Wrong translations, copies of one or two words, hints and validation messages.",
    thresholds={"words_of_a_copy": _MIN_COPIED_WORDS},
    severity=Severity.MEDIUM,
)
