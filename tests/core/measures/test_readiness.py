import pytest
from attrs import evolve

from uxgrill_core.measures.page.readiness import Readiness, lacks_its_content, notice_of, readiness
from uxgrill_core.schema.outline import Notice
from uxgrill_core.schema.structure import Content, Placeholder

SPINNER, DOT = Placeholder(48, 0.01), Placeholder(12, 0.001)
TABLE = Content("Orders", "Quayside", 90, controls=4, items=3)
TOOLBAR = Content("Orders", "New order", 9, controls=2)


def saying(words, heading="", **more):
    return Content(heading, words, len(words), **more)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (Content(), Readiness.ABSENT),
        (Content(is_marked=True, has_frame=True), Readiness.ABSENT),
        (Content(has_frame=True, has_vacancy=True), Readiness.ABSENT),
        (Content(has_frame=True), Readiness.THERE),
        (Content("Orders", placeholders=(DOT,)), Readiness.ABSENT),
        (Content("Orders", has_vacancy=True), Readiness.PARTIAL),
        (Content("Orders"), Readiness.THERE),
        (saying("E uta ana…"), Readiness.ABSENT),
        (saying("Unsubscribed."), Readiness.THERE),
        (Content(pictures=1), Readiness.THERE),
        (evolve(TABLE, is_covered=True), Readiness.ABSENT),
        (evolve(TOOLBAR, placeholders=(SPINNER,)), Readiness.STAND_IN),
        (evolve(TOOLBAR, placeholders=(evolve(DOT, has_words=True),)), Readiness.STAND_IN),
        (evolve(TOOLBAR, placeholders=(DOT,)), Readiness.THERE),
        (evolve(TABLE, placeholders=(SPINNER,)), Readiness.PARTIAL),
        (evolve(TABLE, placeholders=(evolve(SPINNER, room=0.6),)), Readiness.STAND_IN),
        (evolve(TABLE, placeholders=(evolve(SPINNER, in_line=True),)), Readiness.THERE),
        (evolve(TABLE, placeholders=(evolve(DOT, has_words=True),)), Readiness.THERE),
    ],
)
def test_readiness_goes_by_what_the_main_area_shows(content, expected):
    assert readiness(content) is expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (Content("Welcome", fields=1, passwords=1, form_words="/session Log in"), Notice.SIGN_IN),
        (Content("Sign in to continue", fields=1), Notice.SIGN_IN),
        (Content("Change your email", fields=1, passwords=1, form_words="Save"), None),
        (Content("Sign-in settings", fields=1, passwords=2), None),
        (saying("No orders yet.", "Orders"), Notice.EMPTY),
        (saying("Es ist ein Fehler aufgetreten."), Notice.ALARM),
        (TABLE, None),
    ],
)
def test_notices(content, expected):
    assert notice_of(content) is expected


@pytest.mark.parametrize(
    ("content", "data_failed", "expected"),
    [
        (saying("Aue, he raruraru."), True, True),
        (saying("Unsubscribed."), False, False),
        (saying("Could not load this page."), False, True),
        (saying("No orders yet.", "Orders"), True, False),
        (TABLE, True, False),
    ],
)
def test_a_failed_request_costs_the_visit_only_if_the_content_is_missing(content, data_failed, expected):
    assert lacks_its_content(content, data_failed=data_failed) is expected
