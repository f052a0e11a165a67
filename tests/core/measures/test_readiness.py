import pytest
from attrs import evolve

from tests.support.markup import page_of
from tests.support.records import run
from uxgrill_core.measures.page.readiness import (
    LoadProgress,
    Readiness,
    is_all_canvas,
    lacks_its_content,
    lacks_parts,
    notice_of,
    readiness,
    should_keep_waiting,
)
from uxgrill_core.schema.coverage import Notice
from uxgrill_core.schema.structure import MainContent, Placeholder

SPINNER, DOT = Placeholder(48, 0.01), Placeholder(12, 0.001)
TABLE = MainContent("Orders", "Quayside", 90, controls=4, items=3)
TOOLBAR = MainContent("Orders", "New order", 9, controls=2)


def saying(words, heading="", **more):
    return MainContent(heading, words, len(words), **more)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (MainContent(), Readiness.ABSENT),
        (MainContent(is_marked=True, has_frame=True), Readiness.ABSENT),
        (MainContent(has_frame=True, has_vacancy=True), Readiness.ABSENT),
        (MainContent(has_frame=True), Readiness.LOADED),
        (MainContent("Orders", placeholders=(DOT,)), Readiness.ABSENT),
        (MainContent("Orders", has_vacancy=True), Readiness.PARTIAL),
        (MainContent("Orders"), Readiness.LOADED),
        (saying("E uta ana…"), Readiness.ABSENT),
        (saying("Unsubscribed."), Readiness.LOADED),
        (MainContent(pictures=1), Readiness.LOADED),
        (evolve(TABLE, is_covered=True), Readiness.ABSENT),
        (evolve(TOOLBAR, placeholders=(SPINNER,)), Readiness.PLACEHOLDER),
        (evolve(TOOLBAR, placeholders=(evolve(DOT, has_words=True),)), Readiness.PLACEHOLDER),
        (evolve(TOOLBAR, placeholders=(DOT,)), Readiness.LOADED),
        (evolve(TABLE, placeholders=(SPINNER,)), Readiness.PARTIAL),
        (evolve(TABLE, is_working=True), Readiness.PARTIAL),
        (saying("Hours spent.", "Report", placeholders=(evolve(DOT, spins=True),)), Readiness.PLACEHOLDER),
        (evolve(TOOLBAR, placeholders=(evolve(DOT, spins=True),)), Readiness.LOADED),
        (evolve(TABLE, placeholders=(evolve(SPINNER, room=0.6),)), Readiness.PLACEHOLDER),
        (evolve(TABLE, placeholders=(evolve(SPINNER, in_line=True),)), Readiness.LOADED),
        (evolve(TABLE, placeholders=(evolve(DOT, has_words=True),)), Readiness.LOADED),
    ],
)
def test_readiness_goes_by_what_the_main_area_shows(content, expected):
    assert readiness(content) is expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (MainContent("Welcome", fields=1, passwords=1, form_words="/session Log in"), Notice.SIGN_IN),
        (MainContent("Sign in to continue", fields=1), Notice.SIGN_IN),
        (MainContent("Change your email", fields=1, passwords=1, form_words="Save"), None),
        (MainContent("Sign-in settings", fields=1, passwords=2), None),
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
    ("page", "wait_for_content", "expected"),
    [
        (LoadProgress(MainContent(), can_change=True, still_for=9), False, True),
        (LoadProgress(MainContent(), can_change=False, still_for=1), True, True),
        (LoadProgress(MainContent(), can_change=False, still_for=4), True, False),
        (LoadProgress(MainContent(), can_change=True, still_for=4, lost_a_script=True), True, False),
        (
            LoadProgress(
                MainContent(), can_change=True, still_for=4, lost_a_script=True, awaits_anything=True
            ),
            True,
            True,
        ),
        (LoadProgress(evolve(TABLE, placeholders=(SPINNER,)), can_change=True), True, True),
        (LoadProgress(evolve(TABLE, placeholders=(SPINNER,)), can_change=True), False, False),
        (
            LoadProgress(evolve(TABLE, placeholders=(SPINNER,)), can_change=True, waits_for_parts=False),
            True,
            False,
        ),
        (
            LoadProgress(
                evolve(TABLE, placeholders=(SPINNER,)), True, waits_for_parts=False, awaits_data=True
            ),
            False,
            True,
        ),
        (LoadProgress(evolve(TABLE, is_working=True), can_change=True, waits_for_parts=False), True, True),
        (LoadProgress(TABLE, can_change=True, awaits_answer=True), True, False),
        (LoadProgress(saying("Hello."), can_change=True, awaits_answer=True), True, True),
    ],
)
def test_a_page_is_waited_for_while_something_says_that_more_is_coming(page, wait_for_content, expected):
    assert should_keep_waiting(page, wait_for_content=wait_for_content) is expected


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
    assert is_all_canvas(MainContent(pictures=1, canvas_share=1))
    assert not is_all_canvas(MainContent("Sales", pictures=1, canvas_share=1))
    assert not is_all_canvas(MainContent(pictures=1, canvas_share=0.1))
