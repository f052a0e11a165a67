"""The reading that the form checks take: the questions that a worker can meet, and their conditions."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from attrs import frozen

from uxgrill_core.android import xpath
from uxgrill_core.measures.check import Defect
from uxgrill_core.schema.form import OUTPUT_PLACEHOLDER, FormPage, Label, Question, XForm

NUMBERS = ("int", "integer", "long", "decimal", "double", "float")

_BY_CONTROL = {
    "select1": "Multiple Choice",
    "select": "Checkbox",
    "trigger": "Label",
    "secret": "Password",
    "upload": "Multimedia Capture",
}
_BY_TYPE = {
    **dict.fromkeys(NUMBERS[:3], "Integer"),
    **dict.fromkeys(NUMBERS[3:], "Decimal"),
    "date": "Date",
    "time": "Time",
    "datetime": "Date and Time",
    "geopoint": "GPS",
    "barcode": "Barcode Scan",
    "intent": "Android App Callout",
}
_MAX_QUOTE_LENGTH = 300


@frozen
class Questionnaire:
    """A form's questions, without those that never show, and the method that reports defects on them."""

    page: FormPage

    @property
    def form(self) -> XForm:
        return self.page.form

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(shown_questions(self.form))

    def conditions_of(self, question: Question) -> list[tuple[str, str]]:
        """The display conditions of a question and of its groups, each with the path that it belongs to."""
        known = self.form.conditions
        return [(known[path], path) for path in xpath.ancestry(question.path) if path in known]

    def with_calculations(self, expressions: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        """Yields the expressions, and those of the hidden values that they read, directly or not."""
        pending, calculations, seen = list(expressions), self.form.calculations, set[str]()
        while pending:
            yield (entry := pending.pop())
            read = (xpath.paths_in(*entry) & calculations.keys()) - seen if calculations else set()
            seen |= read
            pending += [(calculations[path], path) for path in read]

    def defect(
        self, question: Question, message: str, languages: Iterable[str] | None = None, **facts: Any
    ) -> Defect:
        """A defect on a question, in the form builder's terms. It concerns `languages`, or else all."""
        form = self.form
        concerned = set(form.languages if languages is None else languages)
        evidence = {
            "form": form.name,
            "menu": form.menu,
            "file": form.file,
            "selector": question.path,
            "questionType": _BY_CONTROL.get(question.control) or _BY_TYPE.get(question.data_type, "Text"),
            "languages": [language for language in form.languages if language in concerned],
            "labels": {language: _quoted_label(question.label, language) for language in form.languages},
        }
        return Defect(question.path, message, evidence | facts)


def shown_questions(form: XForm) -> Iterator[Question]:
    """The questions of a form, without those that a constant display condition always hides."""
    never = {path for path, condition in form.conditions.items() if xpath.constant_value(condition) is False}
    return (one for one in form.questions if not never or never.isdisjoint(xpath.ancestry(one.path)))


def labels_of(question: Question) -> list[Label]:
    return [question.label, *(choice.label for choice in question.choices)]


def has_constraint(question: Question) -> bool:
    return bool(question.constraint) and xpath.constant_value(question.constraint) is not True


def some_of(names: Iterable[str]) -> str:
    """Lists up to three distinct names, and counts the rest."""
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:3]) + (f" and {len(distinct) - 3} more" if distinct[3:] else "")


def _quoted_label(label: Label, language: str) -> str:
    """A label in one language as evidence shows it: its text cut short, or else its files' names."""
    files = (f"[{address.rpartition('/')[2]}]" for address in label.media.get(language, ()))
    text = label.texts.get(language, "").replace(OUTPUT_PLACEHOLDER, "[answer]") or " ".join(files)
    return text if len(text) <= _MAX_QUOTE_LENGTH else f"{text[:_MAX_QUOTE_LENGTH]}…"
