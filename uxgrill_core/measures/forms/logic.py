"""Decides whether a form's condition can be true, and says why where it cannot.

A condition is split into tests that must all hold, such as `age > 5` or `selected(signs, 'fever')`. It
cannot be true if no value of a node passes all the tests on that node, or if no branch of an `or` can be
true beside those tests. The values to try are a question's choices, if nothing else can fill it. For any
other node a few stand for all: those in the tests, their neighbours, and one more.

Whatever is not understood, or is past a limit, makes no test. So "cannot be true" is always certain.
"""

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from uxgrill_core.android import xpath
from uxgrill_core.android.xpath import Call, Expression, Reference, Value
from uxgrill_core.measures.forms.questions import INTEGERS, Questionnaire, builder_name, some_of
from uxgrill_core.sequences import group_pairs

_MAX_DEPTH, _MAX_TESTS, _MAX_LISTED = 20, 30, 12
_ANY_OTHER = "\0"  # stands for any word that no test names
_COUNTS = {"string-length": "the length of ", "count-selected": "the number of ticks in "}


class _Test(NamedTuple):
    path: str
    operator: str
    literal: Value
    wanted: bool
    measure: str = ""  # one of `_COUNTS`, if the test is not of the value itself

    def holds_for(self, value: Value) -> bool:
        if self.operator == "selected":
            return (f" {str(self.literal).strip()} " in f" {xpath.to_text(value)} ") == self.wanted
        return xpath.compare(value, self.operator, self.literal) == self.wanted

    def __str__(self) -> str:
        ordering = f"{self.operator} " if self.operator[0] in "<>" else ""
        literal = f"'{self.literal[:60]}'" if isinstance(self.literal, str) else xpath.to_text(self.literal)
        return "not " * (self.wanted == (self.operator == "!=")) + ordering + literal


def why_never(form: Questionnaire, tree: Expression, given: Sequence[_Test] = (), depth: int = 0) -> str:
    """Why an expression cannot be true beside the `given` tests, or "" if it may."""
    parts = list(xpath.conjuncts(tree)) if depth < _MAX_DEPTH else []
    tests = [*filter(None, (_test_of(*part) for part in parts)), *given[:_MAX_TESTS]]
    for same_node in group_pairs(((test.path, test.measure), test) for test in tests).values():
        if same_node[0].path in form.form.nodes and (reason := _conflict(form, same_node[:_MAX_TESTS])):
            return reason
    for part, truth in parts:
        if isinstance(part, Call) and part.name in ("and", "or"):
            branches = (one if truth else Call("not", [one]) for one in part.arguments)
            reasons = list(takewhile(bool, (why_never(form, one, tests, depth + 1) for one in branches)))
            if len(reasons) == len(part.arguments):
                return some_of(reasons, separator="; or ")
        elif xpath.is_always(part, not truth):
            return "is always false"
    return ""


def _conflict(form: Questionnaire, tests: Sequence[_Test]) -> str:
    """Why no value passes all these tests of one node, or else ""."""
    path, measure = tests[0].path, tests[0].measure
    questions = form.by_path.get(path, [])
    choices = [choice.value for question in questions for choice in question.choices]
    values = _samples(tests, bool(measure) or any(one.data_type in INTEGERS for one in questions))
    facts = "no value is that"
    if not measure and form.form.nodes.get(path) is False and all(one.choices for one in questions):
        can_list_choices = any(one.control == "select" for one in questions)
        words = {*" ".join(choices).split(), _ANY_OTHER} if can_list_choices else set()
        values = [*choices, *(one for one in values if words.issuperset(str(one).split()))]
        listed = some_of((f"'{choice}'" for choice in choices), _MAX_LISTED)
        facts = f"the choices are {listed}" if choices else "nothing ever gives it a value"
    if any(all(test.holds_for(value) for test in tests) for value in values):
        return ""
    return f"waits for {measure}{builder_name(path)} to be {' and '.join(map(str, tests))}, but {facts}"


def _test_of(tree: Expression, wanted: bool) -> _Test | None:
    """The test that an expression makes, if it compares one node with one literal."""
    match tree:
        case Reference(path, []):
            return _Test(path, "=", True, wanted)
        case Call(name, [str() | float() as literal, Reference() as node]) if name in xpath.COMPARISONS:
            return _test_of(Call(name.translate(str.maketrans("<>", "><")), [node, literal]), wanted)
        case Call("=" | "!=" | "selected" as name, [Reference(path, []), str(text)]):
            return _Test(path, name, text, wanted)
        case Call(name, [Reference(path, []), str() | float() as literal]) if name in xpath.COMPARISONS:
            is_date = math.isnan(xpath.to_number(literal))  # or else a text, which no ordering holds for
            return None if is_date else _Test(path, name, literal, wanted)
        case Call(name, [Call(count, [Reference(path, [])]), float(number)]) if name in xpath.COMPARISONS:
            return _Test(path, name, number, wanted, _COUNTS[count]) if count in _COUNTS else None
    return None


def _samples(tests: Sequence[_Test], is_whole: bool) -> list[Value]:
    """Values that stand for all: if any value passes these tests, then one of these does."""
    numbers = [one for test in tests if math.isfinite(one := xpath.to_number(test.literal))]
    near = [math.nextafter(one, side) for one in numbers for side in (-math.inf, one, math.inf)]
    near = [float(whole(one)) for one in near for whole in (math.floor, math.ceil)] if is_whole else near
    ticked = " ".join(str(test.literal) for test in tests if test.operator == "selected" and test.wanted)
    texts = [test.literal for test in tests if isinstance(test.literal, str)]
    return ["", f"{ticked} {_ANY_OTHER}", *texts, *near, *map(str, near)]
