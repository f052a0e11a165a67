import pytest
from attrs import evolve

from tests.support.markup import page_of
from tests.support.records import run
from uxgrill_core.measures.page.readiness import (
    Progress,
    Readiness,
    is_all_canvas,
    is_on_its_way,
    lacks_its_content,
    lacks_parts,
    notice_of,
    readiness,
)
from uxgrill_core.schema.coverage import Notice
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
        (evolve(TABLE, is_working=True), Readiness.PARTIAL),
        (saying("Hours spent.", "Report", placeholders=(evolve(DOT, spins=True),)), Readiness.STAND_IN),
        (evolve(TOOLBAR, placeholders=(evolve(DOT, spins=True),)), Readiness.THERE),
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
        (saying("Hours spent.", "Report", items=2), True, False),
    ],
)
def test_a_failed_request_costs_the_visit_only_if_the_content_is_missing(content, data_failed, expected):
    assert lacks_its_content(content, data_failed=data_failed) is expected


@pytest.mark.parametrize(
    ("page", "patient", "expected"),
    [
        (Progress(Content(), can_change=True, still_for=9), False, True),
        (Progress(Content(), can_change=False, still_for=1), True, True),
        (Progress(Content(), can_change=False, still_for=4), True, False),
        (Progress(Content(), can_change=True, still_for=4, lost_a_script=True), True, False),
        (
            Progress(Content(), can_change=True, still_for=4, lost_a_script=True, awaits_anything=True),
            True,
            True,
        ),
        (Progress(evolve(TABLE, placeholders=(SPINNER,)), can_change=True), True, True),
        (Progress(evolve(TABLE, placeholders=(SPINNER,)), can_change=True), False, False),
        (Progress(evolve(TABLE, placeholders=(SPINNER,)), can_change=True, has_patience=False), True, False),
        (
            Progress(evolve(TABLE, placeholders=(SPINNER,)), True, has_patience=False, awaits_data=True),
            False,
            True,
        ),
        (Progress(evolve(TABLE, is_working=True), can_change=True, has_patience=False), True, True),
        (Progress(TABLE, can_change=True, awaits_answer=True), True, False),
        (Progress(saying("Hello."), can_change=True, awaits_answer=True), True, True),
    ],
)
def test_a_page_is_waited_for_while_something_says_that_more_is_coming(page, patient, expected):
    assert is_on_its_way(page, patient=patient) is expected


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("<p>Paid</p><p>Due</p>", True),
        ("<ul><li>Kale</li></ul><button>Pay</button>", False),
        ("<p>Paid</p><p>Due</p><ul></ul><button>Pay</button>", True),
        ("<p>Paid</p><ul><li>Kale</li></ul><button>Pay</button>", False),
        ("<ul></ul><button></button>", True),
    ],
)
def test_the_baseline_tells_which_parts_are_still_to_come(shown, expected):
    whole = "<p>Paid</p><p>Due</p><ul><li>Plums</li><li>Leeks</li></ul><button>Pay</button>"
    trees = (run(page_of(markup)).record.coverage[0].tree.parse() for markup in (whole, shown))
    assert lacks_parts(*trees) is expected


def test_a_canvas_is_all_the_content_only_with_nothing_beside_it():
    assert is_all_canvas(Content(pictures=1, canvas_share=1))
    assert not is_all_canvas(Content("Sales", pictures=1, canvas_share=1))
    assert not is_all_canvas(Content(pictures=1, canvas_share=0.1))
