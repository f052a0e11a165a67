"""form-broken-reference, form-never-shown and form-dead-end: a form's expressions cannot work as written."""

from collections.abc import Callable, Iterator

from attrs import evolve

from uxgrill_core.android import xpath
from uxgrill_core.android.xpath import Call
from uxgrill_core.measures.check import Defect, Judgement, make_judgement
from uxgrill_core.measures.forms.logic import why_never
from uxgrill_core.measures.forms.questions import Questionnaire, builder_name, form_check, some_of
from uxgrill_core.schema import Gap, Severity
from uxgrill_core.schema.form import NOT_RECORDED, Label, Question


def _judge(defects: Callable[[Questionnaire], Iterator[Defect]], form: Questionnaire) -> Judgement:
    """Judges a form's expressions. If one cannot be read, the findings stand and the check has a gap."""
    if not form.form.nodes:
        return Judgement(gap=NOT_RECORDED)
    causes = some_of(
        f"the {one.role} of {builder_name(one.path)} {tree.arguments[0]}"
        for one, tree in form.expressions
        if isinstance(tree, Call) and tree.name == xpath.UNREADABLE
    )
    gap = Gap(f'an expression in "{form.form.name}" cannot be read: {causes}') if causes else None
    return evolve(make_judgement(defects(form)), gap=gap)


def _broken_references(form: Questionnaire) -> Iterator[Defect]:
    nodes, parts = form.form.nodes, {one.path: one for one in (*form.form.groups, *form.form.questions)}
    for formula, tree in form.expressions:
        owner = parts.setdefault(formula.path, Question(formula.path, "hidden", Label()))
        absent = some_of(builder_name(path) for path in xpath.paths_in(tree) if path not in nodes)
        first, truth = next(xpath.conjuncts(tree), (tree, True))
        if absent and not xpath.is_always(first, not truth):  # CommCare skips what follows `false() and`
            message = f"the {formula.role} refers to {absent}, which the form does not have"
            yield form.defect(owner, message, expression=formula.text)
    for path in sorted(parts.keys() - nodes.keys()):
        yield form.defect(parts[path], f"the form's data has no {path}, so CommCare cannot open the form")


def _never_shown(form: Questionnaire) -> Iterator[Defect]:
    """Reports each question or group that cannot show, but not those inside such a group."""
    reported = set[str]()
    for question in (*form.groups, *form.questions):
        conditions, own = form.conditions_of(question.path), form.form.conditions.get(question.path, "")
        if not conditions or not reported.isdisjoint(xpath.ancestry(question.path)):
            continue
        ors = xpath.calls(conditions[0], "or") if own else []
        dead = (why_never(form, b) for one in ors for b in one.arguments if not xpath.is_always(b, False))
        if reason := why_never(form, Call("and", conditions)):
            reported.add(question.path)
            yield form.defect(question, f"it is never shown: it {reason}", expression=own)
        elif reason := some_of(filter(None, dead), separator="; or "):
            message = f"one branch of its Display Condition is never true: it {reason}"
            yield evolve(form.defect(question, message, expression=own), severity=Severity.MEDIUM)


def _dead_ends(form: Questionnaire) -> Iterator[Defect]:
    """Reports each question that has no choice, and each required one that refuses every answer."""
    for question in form.questions:
        if question.control in ("select", "select1") and not (question.choices or question.has_lookup_table):
            yield form.defect(question, "the question has no choices, so CommCare cannot open the form")
        constraint = xpath.parse(question.constraint, question.path)
        # Builders stop a worker on purpose with a label, or with a tick or a `false()` that shows at need.
        is_notice = len(question.choices) == 1 or xpath.is_always(constraint, False)
        is_stop = question.control == "trigger" or (is_notice and form.conditions_of(question.path))
        if is_stop or question.is_read_only or not question.is_required:
            continue
        answered = Call("and", [constraint, xpath.parse(". != ''", question.path)])
        if reason := why_never(form, constraint) or why_never(form, answered):
            message = f"an answer is required and none is accepted: the Validation Condition {reason}"
            yield form.defect(question, message, constraint=question.constraint)


BROKEN_REFERENCE = form_check(
    id="form-broken-reference",
    judge=lambda form: _judge(_broken_references, form),
    measures="Expressions and outputs that name a question which the form does not have",
    fix="Point the reference at the question's present ID, or remove it. CommCare stops there with an error.",
    misses="References to case properties and lookup tables, and paths with a wildcard.",
    severity=Severity.HIGH,
    stops_people=True,
)

NEVER_SHOWN = form_check(
    id="form-never-shown",
    judge=lambda form: _judge(_never_shown, form),
    measures="Display conditions that cannot be true (medium if only one branch cannot)",
    fix="Correct the Display Condition, with each Choice Value exact. To hide it on purpose, write false().",
    misses="Conditions that rest on case data, a lookup table, dates, arithmetic or most functions.",
    severity=Severity.HIGH,
)

DEAD_END = form_check(
    id="form-dead-end",
    judge=lambda form: _judge(_dead_ends, form),
    measures="Required questions that accept no answer, and questions with no choices",
    fix="Correct the Validation Condition so that some answer meets it, or add the choices.",
    misses="Patterns that nothing matches, limits that rest on dates or other answers, and empty tables.",
    severity=Severity.HIGH,
    stops_people=True,
)
