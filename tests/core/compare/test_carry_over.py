import pytest
from attrs import evolve

from uxgrill_core.compare.carry_over import MAX_AGE_SECONDS, what_matters, why_incomplete, why_outdated
from uxgrill_core.measures.page.readiness import STILL_LOADING
from uxgrill_core.schema import (
    CheckCoverage,
    Conditions,
    CoverageState,
    Screen,
    Visit,
    VisitCoverage,
    VisitKind,
)
from uxgrill_core.schema.page_tree import PageTree, Trait
from uxgrill_core.schema.visit_inputs import VisitInputs

ORIGIN = "http://127.0.0.1:8000"
MEASURED = CheckCoverage(CoverageState.MEASURED)
INPUTS = VisitInputs("2026-01-01T00:00:00Z")


def visit(check=MEASURED, roles=("heading",), **conditions):
    nodes = "\n".join(["0,page", *(f"1,{role},{Trait.MAIN}" for role in roles)])
    seen = Conditions("chromium", Screen(1440, 900), **conditions)
    return VisitCoverage(Visit(VisitKind.ROUTE, "/", "desktop"), seen, {"a": check}, tree=PageTree(nodes))


def response(kind="document", status=200, body=b"a", origin=ORIGIN, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return what_matters(origin, kind, status, named, body)


@pytest.mark.parametrize(
    "change",
    [
        {"body": b"b"},
        {"status": 404},
        {"content_type": "text/plain"},
        {"content_security_policy": "script-src 'none'"},
        {"refresh": "5"},
        {"link": "</a.css>; rel=stylesheet"},
        {"set_cookie": "theme=dark"},
    ],
)
def test_what_a_page_can_tell_is_a_change(change):
    assert response(**change) != response()


def test_a_date_a_port_and_a_session_id_are_no_change():
    one = response(date="Mon", etag="1", x_total="1", location=f"{ORIGIN}/a", set_cookie="sid=1; HttpOnly")
    other = response(
        origin="http://127.0.0.1:9", location="http://127.0.0.1:9/a", set_cookie="sid=2; httponly"
    )
    assert one == other


def test_a_script_can_read_any_header_of_its_data():
    assert response("fetch", x_total="1") != response("fetch", x_total="2")
    assert response("fetch", date="Mon", x_request_id="1") == response("fetch")


def test_the_body_of_an_error_counts_only_where_a_browser_uses_it():
    assert response("script", 404, b"a") == response("script", 404, b"b") != response("script", 200, b"a")
    assert all(
        response(kind, 404, b"a") != response(kind, 404, b"b") for kind in ("fetch", "image", "document")
    )


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [
        (visit(obstacles=("the request for /a.js failed",)), None),
        (evolve(visit(), conditions=None), "it was a skip"),
        (visit(CheckCoverage(CoverageState.FAILED)), "it was a skip"),
        (visit(unsettled="it kept changing"), "it had not settled"),
        (visit(obstacles=(STILL_LOADING,)), "it had not settled"),
        (visit(unreached=("the rest of a list",)), "it was only partly seen"),
        (visit(evolve(MEASURED, left_out="later stops")), "it was only partly seen"),
        (visit(evolve(MEASURED, frames_left_out=("iframe",))), "it was only partly seen"),
    ],
)
def test_only_a_visit_that_was_measured_whole_is_carried_over(earlier, cause):
    assert why_incomplete(earlier) == cause


def test_a_record_lasts_seven_days_and_is_never_from_the_future():
    ages = (-1, 0, MAX_AGE_SECONDS, MAX_AGE_SECONDS + 1)
    assert [why_outdated(INPUTS, age, visit(), None) is None for age in ages] == [False, True, True, False]


def test_a_baseline_rules_a_visit_out_only_if_a_new_visit_would_wait_or_be_skipped():
    larger = visit(roles=("heading", "table"))
    assert why_outdated(INPUTS, 0, larger, visit()) is None
    assert why_outdated(INPUTS, 0, visit(), larger) == "it lacked a part that the baseline has"
    excused = evolve(INPUTS, known_obstacles=("a failed",))
    assert why_outdated(excused, 0, visit(), visit(obstacles=("a failed",))) is None
    assert why_outdated(excused, 0, visit(), None) == "the baseline no longer accepts a request that failed"
