"""A condition is called impossible only if no answers meet it, which Python decides here by trying them."""

import itertools
import math
import random

from tests.core.measures.cases.forms import ask, form
from uxgrill_core.android import xpath
from uxgrill_core.measures.forms.logic import why_never
from uxgrill_core.measures.forms.questions import Questionnaire

CHOICES = {"a": "A", "b": "B"}
FORM = Questionnaire(
    form(
        ask(name="one", control="select1", choices=CHOICES),
        ask(name="many", control="select", choices=CHOICES),
        ask(name="number", data_type="decimal"),
    )
)
ANSWERS = list(itertools.product(["", "a", "b"], ["", "a", "b", "a b"], [math.nan, 0, 1, 1.5, 2, 3]))
# Each test in XPath, and as a function of the three answers.
TESTS = [
    *((f"/data/one = '{v}'", lambda one, _, __, v=v: one == v) for v in ("", "a", "b", "c")),
    *((f"/data/many != '{v}'", lambda _, many, __, v=v: many != v) for v in ("", "a", "b", "a b")),
    *((f"selected(/data/many, '{v}')", lambda _, many, __, v=v: v in many.split()) for v in "abc"),
    *((f"/data/number > {v}", lambda _, __, number, v=v: number > v) for v in (1, 2)),
    *((f"{v} > /data/number", lambda _, __, number, v=v: number < v) for v in (1, 2)),
    ("/data/number != 1", lambda _, __, number: number != 1),
]


def condition(generator, depth):
    """A random condition, and the answers that meet it."""
    kind = generator.choice(["and", "and", "or", "not"]) if depth else None
    if kind is None:
        text, holds = generator.choice(TESTS)
        return text, {index for index, answers in enumerate(ANSWERS) if holds(*answers)}
    left, met = condition(generator, depth - 1)
    if kind == "not":
        return f"not({left})", set(range(len(ANSWERS))) - met
    right, also = condition(generator, generator.randrange(depth))
    return f"({left}) {kind} ({right})", met & also if kind == "and" else met | also


def test_no_condition_that_some_answers_meet_is_called_impossible():
    generator, impossible, found = random.Random(1), 0, 0
    for _ in range(1500):
        text, met = condition(generator, generator.randint(1, 4))
        reason = why_never(FORM, xpath.parse(text))
        assert not (reason and met), text
        impossible, found = impossible + (not met), found + bool(reason)
    assert found > 0.9 * impossible > 100


def test_a_condition_past_the_limit_of_depth_may_be_true():
    dead = "/data/one = 'c'"
    assert why_never(FORM, xpath.parse(f"{dead} or ({dead} and ({dead}))"))
    assert not why_never(FORM, xpath.parse(f"{dead} or (/data/free and (" * 40 + dead + "))" * 40))
