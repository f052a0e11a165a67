"""The reading that the form checks take: the questions that a worker can meet, and their conditions."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from attrs import frozen

from uxgrill_core.android import xpath
from uxgrill_core.measures.check import Check, Defect, Judgement, ReadingSource
from uxgrill_core.schema.form import OUTPUT_PLACEHOLDER, FormPage, Formula, Label, Question, XForm
from uxgrill_core.sequences import group_pairs

INTEGERS = ("int", "integer", "long")
_DECIMALS = ("decimal", "double", "float")
NUMBERS = (*INTEGERS, *_DECIMALS)

# By control, or else by data type.
_TYPE_NAMES = {
    "select1": "Multiple Choice",
    "select": "Checkbox",
    "trigger": "Label",
    "secret": "Password",
    "upload": "Multimedia Capture",
    "group": "Group",
    "repeat": "Repeat Group",
    "hidden": "Hidden Value",
    **dict.fromkeys(INTEGERS, "Integer"),
    **dict.fromkeys(_DECIMALS, "Decimal"),
    "date": "Date",
    "time": "Time",
    "datetime": "Date and Time",
    "geopoint": "GPS",
    "barcode": "Barcode Scan",
    "intent": "Android App Callout",
}
_HIDDEN = Judgement(applicable=False, detail="no menu shows the form to a worker, and nothing links to it")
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

    @cached_property
    def by_path(self) -> dict[str, list[Question]]:
        return group_pairs((question.path, question) for question in self.form.questions)

    @cached_property
    def groups(self) -> tuple[Question, ...]:
        """The groups and repeats that hold one of the `questions`. A repeat replaces the group around it."""
        holding = {path for question in self.questions for path in xpath.ancestry(question.path)}
        return tuple({group.path: group for group in self.form.groups if group.path in holding}.values())

    @cached_property
    def expressions(self) -> list[tuple[Formula, xpath.Expression]]:
        """Each expression that CommCare can come to evaluate, with its tree."""
        formulas = list(self.form.formulas)
        for one in (*self.groups, *self.questions):
            formulas += [Formula(one.path, "Validation Condition", one.constraint)] if one.constraint else []
            for name, label in one.labels():
                for language, texts in label.outputs.items():
                    formulas += (Formula(one.path, f"{name} in {language}", text) for text in texts)
        return [(formula, xpath.parse(formula.text, formula.path)) for formula in formulas]

    def conditions_of(self, path: str) -> list[xpath.Expression]:
        """The display conditions of a node and of its groups."""
        known = self.form.conditions
        return [xpath.parse(known[one], one) for one in xpath.ancestry(path) if one in known]

    def with_calculations(self, trees: Iterable[xpath.Expression]) -> Iterator[xpath.Expression]:
        """Yields the expressions, and those of the hidden values that they read, directly or not."""
        pending, calculations, seen = list(trees), self.form.calculations, set[str]()
        while pending:
            yield (tree := pending.pop())
            read = (calculations.keys() & xpath.paths_in(tree)) - seen if calculations else set()
            seen |= read
            pending += [xpath.parse(calculations[path], path) for path in read]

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
            "questionType": _TYPE_NAMES.get(question.control) or _TYPE_NAMES.get(question.data_type, "Text"),
            "languages": [language for language in form.languages if language in concerned],
            "labels": {language: _quoted_label(question.label, language) for language in form.languages},
        }
        doubt = f"{message}, but the form is for debugging" if "debug" in form.name.lower() else ""
        return Defect(question.path, message, evidence | facts, undecided_reason=doubt)


def form_check(judge: Callable[[Questionnaire], Judgement], revision: int = 2, **entry: Any) -> Check[Any]:
    """A check that leaves hidden forms alone. The default `revision` rises with the shared reading."""
    entry |= {"judge": lambda form: _HIDDEN if form.form.is_hidden else judge(form)}
    return Check(source=ReadingSource.FORM, revision=revision, **entry)


def shown_questions(form: XForm) -> Iterator[Question]:
    """The questions of a form, without those that a constant hides, such as `false()` or a debugging flag."""
    conditions = {path: xpath.parse(text, path) for path, text in form.conditions.items()}
    changing, flags = conditions.keys() | {one.path for one in form.questions}, dict[str, xpath.Value]()
    for path, text in form.calculations.items():
        value = xpath.constant_value(xpath.parse(text, path), flags)
        if value is not None and changing.isdisjoint(xpath.ancestry(path)):
            flags[path] = value
    never = {path for path, tree in conditions.items() if xpath.is_always(tree, False, flags)}
    return (one for one in form.questions if not never or never.isdisjoint(xpath.ancestry(one.path)))


def labels_of(question: Question) -> list[Label]:
    return [question.label, *(choice.label for choice in question.choices)]


def has_constraint(question: Question) -> bool:
    return bool(question.constraint) and not xpath.is_always(xpath.parse(question.constraint), True)


def builder_name(path: str) -> str:
    """A node's path as the form builder writes it: `#form/child/age` for `/data/child/age`."""
    return "/".join(["#form", *path.split("/")[2:]])


def some_of(names: Iterable[str], limit: int = 3, separator: str = ", ") -> str:
    """Lists distinct names up to a limit, and counts the rest."""
    distinct = list(dict.fromkeys(names))
    rest = f" and {len(distinct) - limit} more" if distinct[limit:] else ""
    return separator.join(distinct[:limit]) + rest


def _quoted_label(label: Label, language: str) -> str:
    """A label in one language as evidence shows it: its text cut short, or else its files' names."""
    files = (f"[{address.rpartition('/')[2]}]" for address in label.media.get(language, ()))
    text = label.texts.get(language, "").replace(OUTPUT_PLACEHOLDER, "[answer]") or " ".join(files)
    return text if len(text) <= _MAX_QUOTE_LENGTH else f"{text[:_MAX_QUOTE_LENGTH]}…"
