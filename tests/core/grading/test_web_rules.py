"""Web journeys from their recorded texts. The browser's part is tested with the other browser tests."""

import pytest

from tests.support.grading_runs import HEADING, MUST_FINISH, graded
from uxgrill.inputs.steps import parse_step
from uxgrill_core.grading import Present, decide_gate
from uxgrill_core.grading.web import WebStep, web_journey
from uxgrill_core.schema import Gap
from uxgrill_core.schema.captures import Criterion, JourneySpec, NegativePath
from uxgrill_core.schema.readings import PagePicture, PageText, PageTextRole, PageTexts

AGE = [("label", "Age"), ("filled", "")]
NOTICE = [("alert", "We close at noon."), *AGE]
ANY_BAD_INPUT = NegativePath()
SAVED = [("alert", "Saved."), ("data", "hh_0042")]


def grades(*pages, reached=True, criteria=MUST_FINISH, path=ANY_BAD_INPUT):
    steps = [
        WebStep(
            parse_step("click #next"),
            PageTexts(tuple(PageText(PageTextRole(p), text) for p, text in page), ()),
            None,
        )
        for page in pages
    ]
    spec = JourneySpec("web", "web", "desktop", negative_path=path, criteria=criteria)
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


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ((AGE, [*SAVED, ("text", "Error: your data was lost")]), (1, 1)),
        ((AGE, [("text", "Error: your data was lost"), *AGE]), (1, 1)),
        ((AGE, [("text", "Vos données ont été perdues.")], SAVED), (1, 1)),
        ((AGE, [*SAVED, ("text", "Error: no receipt was sent")]), (2, 3)),
        ((AGE, [("text", "Something went wrong."), *AGE], SAVED), (2, 3)),
        ((AGE, [("alert", "The form could not be saved: the age is over 59."), *AGE], SAVED), (3, 3)),
        ((AGE, [*SAVED, ("text", "Report an error"), ("text", "Unsaved changes will be lost.")]), (None, 3)),
        ((AGE, [*SAVED, ("data", "Error: your data was lost")]), (None, 3)),
    ],
)
def test_an_error_is_read_though_nothing_marks_it(pages, expected):
    levels = grades(*pages, path=None)
    assert (levels["error_recovery"], levels["journey_completion"]) == expected


NAME = [("label", "Name"), ("filled", "")]
INVALID, SAVE = ("invalid", ""), ("text", "Save")


@pytest.mark.parametrize(
    ("refused", "level"),
    [
        ([*NAME, *AGE, INVALID, SAVE], 3),
        ([("alert", "The age is over 59."), *NAME, *AGE, SAVE], 3),
        ([*NAME, INVALID, *AGE, SAVE], 2),
        ([*NAME, *AGE, SAVE, ("alert", "The name is taken.")], 2),
        ([*NAME, *AGE, SAVE, ("alert", "Not all fields are right.")], 2),
    ],
)
def test_only_an_error_of_the_field_that_was_filled_at_the_step_is_a_refusal(refused, level):
    pages = ([*NAME, ("label", "Age"), ("empty", ""), SAVE], [*NAME, *AGE, SAVE], refused, SAVED)
    assert grades(*pages, path=NegativePath(at_step="step-2"))["capture_robustness"] == level


@pytest.mark.parametrize(("left_out", "named"), [(("iframe#pay",), "iframe#pay"), (None, "any iframe")])
def test_a_frame_that_was_not_read_is_not_observed(left_out, named):
    steps = [
        WebStep(parse_step("click #next"), PageTexts((PageText(PageTextRole.TEXT, "Saved"),), left_out), None)
    ]
    verdict = graded(web_journey(JourneySpec("web", "web", "desktop"), "/", steps, reached=True))
    first = decide_gate(verdict, Present(HEADING.artifact_refs, {})).not_observed[0]
    assert ("clarity, error_recovery of web" in first, f"{named} was not read" in first) == (True, True)


def graded_with(pictures, criteria=()):
    page = PageTexts((PageText(PageTextRole.TEXT, "Saved"),), (), pictures)
    spec = JourneySpec("web", "web", "desktop", criteria=criteria)
    verdict = graded(web_journey(spec, "/", [WebStep(parse_step("click #next"), page, None)], reached=True))
    not_observed = decide_gate(verdict, Present(HEADING.artifact_refs, {})).not_observed
    return verdict.per_item[0].dimensions, [line for line in not_observed if "not read" in line]


def test_a_wide_picture_that_no_text_stands_for_leaves_the_words_unmeasured():
    dimensions, unread = graded_with((PagePicture("#chart", 200, is_content=True),))
    assert (dimensions["clarity"].level, dimensions["clarity"].measured) == (2, False)
    assert "the text of #chart was not read" in unread[0]


@pytest.mark.parametrize(
    ("pictures", "named"),
    [
        ((PagePicture("#logo", 199, is_content=True),), "#logo"),
        ((PagePicture("#banner", 900, is_content=False),), "#banner"),
        ((PagePicture("#photo", 900, is_content=True, description="team_photo"),), "#photo"),
        (None, "any picture"),
    ],
)
def test_an_ordinary_picture_is_named_and_lowers_nothing(pictures, named):
    dimensions, unread = graded_with(pictures)
    without, nothing = graded_with(())
    assert (dimensions, nothing) == (without, [])
    assert unread == [f"words in pictures not read in web: {named}"]


def test_an_alt_text_can_report_an_error():
    dimensions, _ = graded_with((PagePicture("#note", 300, True, "Error: your data was lost"),))
    assert dimensions["journey_completion"].level == 1


def test_a_text_that_never_shows_names_the_picture_that_may_hold_it():
    dimensions, _ = graded_with((PagePicture("#chart", 300, True),), (Criterion("total", "Total"),))
    completion = dimensions["journey_completion"]
    assert (completion.level, "unless in #chart" in completion.reason) == (1, True)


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
