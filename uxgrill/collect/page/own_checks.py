"""Runs the user's own checks on a page."""

from collections.abc import Callable
from typing import Any

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import PageContext, S
from uxgrill.inputs.own_checks import OwnCheck
from uxgrill_core.schema import Element, Gap, from_json
from uxgrill_core.schema.choices import OwnResult, Problem
from uxgrill_core.schema.visit_inputs import OwnAnswer


def run_own_check(context: PageContext[S], check: OwnCheck) -> OwnResult:
    """Runs a user's probe and judges its answer at once, so that reading a stored run runs nobody's code."""
    answer = reading_or_gap(lambda: context.ask("own-check", source=check.probe))
    if isinstance(answer, Gap):
        return OwnResult(check.id, failure=context.tidy(f"its probe failed: {answer.gap}"))
    result = judge_answer(check, answer, context.tidy)
    context.own_answers.append(OwnAnswer(answer, result))
    return result


def judge_answer(check: OwnCheck, answer: Any, tidy: Callable[[str], str]) -> OwnResult:
    """Runs a user's judge on the answer of its probe. `tidy` redacts its messages."""
    try:
        problems = tuple(_checked(tidy, problem) for problem in check.judge(_with_elements(answer)))
    except Exception as error:  # noqa: BLE001 - it is anyone's code
        return OwnResult(check.id, failure=tidy(f"its judge failed: {type(error).__name__}: {error}"))
    return OwnResult(check.id, problems)


def _checked(tidy: Callable[[str], str], problem: object) -> Problem:
    if not isinstance(problem, Problem) or not isinstance(problem.element, Element | None):
        raise TypeError("it must give Problem(element, message), with an element from its probe or None")
    return Problem(problem.element, tidy(str(problem.message)), bool(problem.unsure))


def _with_elements(value: Any) -> Any:
    """A probe's answer, with an `Element` in place of each element that the page described."""
    if isinstance(value, list):
        return [_with_elements(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$element" in value:
        return from_json(value["$element"], Element)
    return {key: _with_elements(item) for key, item in value.items()}
