"""form-translation-missing and form-translation-broken: a text is absent, a copy or damaged in a language."""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from uxgrill_core.android import xpath
from uxgrill_core.android.developer_names import SPREADSHEET_ERROR
from uxgrill_core.measures.check import Defect, Judgement, make_judgement
from uxgrill_core.measures.forms.questions import Questionnaire, builder_name, form_check, labels_of, some_of
from uxgrill_core.schema.form import NOT_RECORDED, Label
from uxgrill_core.schema.severity import Severity

# Names, units and "OK" are rightly the same in many languages.
_MIN_COPIED_WORDS = 3
# The marker of a list's item, and a separator of thousands.
_MARKS = re.compile(r"(?<!\S)\d\d?[.)](?=\s*[^\W\d])|(?<=\d)[,.' \u066c](?=(\d\d,){0,3}\d{3}(?!\d))")
_NUMBER = re.compile(r"(\d+|(?<!\S)(?=\.\d))(?:[.,\u066b](\d+))?")
_AFTERNOON = re.compile(r"(?<!\d)(\d\d?)(?:[:.]\d\d)? ?p\.?m\b", re.IGNORECASE)


def translated_languages(form: Questionnaire) -> set[str]:
    """The languages in which some label of a form differs from the default language's."""
    default = form.form.languages[0]
    texts = (label.texts for question in form.questions for label in labels_of(question))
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
    translated = translated_languages(form)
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


def _changed_number(text: str, original: str) -> str:
    """Says which number stands in the place of which. One that is only added or left out may be in words."""
    found = (_NUMBER.findall(_MARKS.sub("", one)) for one in (text, original))
    ours, theirs = (Counter(float(f"{whole}.{fraction}") for whole, fraction in one) for one in found)
    hours = Counter(float(hour) + 12 for hour in _AFTERNOON.findall(f"{text} {original}"))
    added, lost = (some_of(map(xpath.to_text, one - hours)) for one in (ours - theirs, theirs - ours))
    digits = {tuple(map(float, re.findall(r"\d+", one))) for one in (text, original)}  # as in 8.30 and 8:30
    return f"says {added} in place of {lost}" if added and lost and len(digits) > 1 else ""


def _damage(label: Label, language: str, default: str) -> str:
    """Describes how one translation of a label is broken. Returns an empty text for a sound one."""
    text, original = label.texts[language], label.texts.get(default, "")
    if error := SPREADSHEET_ERROR.search(text):
        return f"shows the spreadsheet error {error[0]}"
    if text == "0" and " " in original:  # what a spreadsheet's formula gives for an empty cell
        return 'is just "0"'
    # Another output in its place may be right, such as a name in this language.
    ours, theirs = label.outputs.get(language, ()), label.outputs.get(default, ())
    if len(set(ours)) < len(set(theirs)):
        lost = (builder_name(one) if one[:1] == "/" else one[:80] for one in theirs if one not in ours)
        return f"has lost the output {some_of(lost)}"
    return "" if text == original else _changed_number(text, original)


def _damaged(form: Questionnaire) -> Iterator[Defect]:
    for question in (*form.groups, *form.questions):
        faults = {
            f"the {name} in {language} {fault}": language
            for name, label in question.labels()
            for language in label.texts
            if (fault := _damage(label, language, form.form.languages[0]))
        }
        if faults:
            yield form.defect(question, some_of(faults, separator="; "), faults.values())


MISSING = form_check(
    id="form-translation-missing",
    judge=_judge,
    measures="Labels that are empty or untranslated in one of the form's languages",
    fix="Fill in the Display Text for that language, in the form builder or through Bulk Translations.",
    misses="Wrong translations, copies of one or two words, hints and validation messages.",
    thresholds={"words_of_a_copy": _MIN_COPIED_WORDS},
    severity=Severity.MEDIUM,
)

BROKEN = form_check(
    id="form-translation-broken",
    judge=lambda form: make_judgement(_damaged(form)) if form.form.nodes else Judgement(gap=NOT_RECORDED),
    measures="Texts that are a spreadsheet's error, have lost an output, or state another number",
    fix="Translate the text again, with the same outputs and numbers as in the default language.",
    misses="Numbers that are written in words, and translations that are wrong in other ways.",
    severity=Severity.HIGH,
)
