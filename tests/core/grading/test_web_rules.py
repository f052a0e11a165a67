"""Web journeys from their recorded texts. The browser's part is tested with the other browser tests."""

import pytest

from tests.support.grading_runs import MUST_FINISH, graded
from uxgrill.inputs.steps import parse_step
from uxgrill_core.grading.web import WebStep, web_journey
from uxgrill_core.schema import Gap
from uxgrill_core.schema.captures import JourneySpec, NegativePath
from uxgrill_core.schema.readings import PageText, PageTextRole, PageTexts

AGE = [("label", "Age"), ("filled", "")]
NOTICE = [("alert", "We close at noon."), *AGE]
SAVED = [("alert", "Saved."), ("data", "hh_0042")]


def grades(*pages, reached=True, criteria=MUST_FINISH):
    steps = [
        WebStep(
            parse_step("click #next"),
            PageTexts(tuple(PageText(PageTextRole(p), text) for p, text in page)),
            None,
        )
        for page in pages
    ]
    spec = JourneySpec("web", "web", "desktop", negative_path=NegativePath(), criteria=criteria)
    item = graded(web_journey(spec, "/", steps, reached=reached)).per_item[0]
    return {name: grade.level for name, grade in item.dimensions.items()}


@pytest.mark.parametrize(
    ("pages", "level"),
    [
        ((AGE, [*AGE, ("invalid", "")], SAVED), 3),
        ((AGE, [("alert", "Too old."), *AGE], SAVED), 3),
        ((AGE, SAVED), 1),
        ((NOTICE, NOTICE, SAVED), 1),
        ((AGE, [("alert", "Saved. Add another?"), *AGE]), 1),
    ],
)
def test_only_an_invalid_field_or_a_new_alert_on_the_same_form_is_a_refusal(pages, level):
    levels = grades(*pages)
    assert (levels["capture_robustness"], levels["journey_completion"], levels["clarity"]) == (level, 3, 3)


def test_an_alert_that_stays_is_still_an_error():
    refused = [("alert", "Too old."), *AGE]
    levels = grades(AGE, refused, refused, reached=False)
    assert (levels["error_recovery"], levels["journey_completion"]) == (1, 1)


def test_the_success_of_a_refusal_only_journey_is_its_refusal():
    levels = grades(AGE, [("alert", "Too old."), *AGE], criteria=())
    assert (levels["capture_robustness"], levels["journey_completion"]) == (3, 3)


@pytest.mark.parametrize("page", [Gap("the audit kept no text"), PageTexts(())])
def test_a_step_without_text_is_unreadable_even_if_the_journey_succeeded(page):
    steps = [WebStep(parse_step("click #next"), page, None)]
    verdict = graded(web_journey(JourneySpec("web", "web", "desktop"), "/", steps, reached=True))
    assert (verdict.per_item[0].unreadable_frames, verdict.gate.disposition) == (("step-1",), "iterate")
