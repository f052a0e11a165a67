import json
import subprocess
import sys

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from tests.support.records import BUY, HOME, axe, observations, page, rule, run, target, targets, walk
from uxgrill_core import Observations, Run, compare_runs, evaluate, from_json, to_json
from uxgrill_core.compare.gate import Gate, compare_exit_code
from uxgrill_core.schema import Build, FailOn, Gap, Missed, RecordError, SkipReason, Title, Widths

DOWN = Missed(SkipReason.ROUTE_UNREACHABLE, "HTTP 503")
TINY = page(targets=targets(target(9, 9)))


def skips(result):
    return [(skip.what, skip.reason) for skip in result.record.skipped]


@pytest.mark.parametrize(
    ("reading", "call"),
    [
        ("axe", "a11y"),
        ("targets", "eval:target-size"),
        ("widths", "eval:overflow"),
        ("title", "get:title"),
        ("errors", "errors"),
    ],
)
def test_a_failed_reading_is_one_skip_and_fails_only_its_own_checks(reading, call):
    result = run(page(**{reading: Gap("it broke")}))
    assert skips(result) == [(f"/|desktop|{call}", "measure-failed")]
    states = [check.state for check in result.record.coverage[0].checks.values()]
    assert states.count("failed") == (2 if reading == "targets" else 1)


def test_a_reading_that_was_asked_for_and_is_absent_counts_as_failed():
    assert skips(run(page(widths=None))) == [("/|desktop|eval:overflow", "measure-failed")]


def test_skips_name_what_was_missed():
    wrong_width = Missed(SkipReason.DEVICE_MISMATCH, "", of_viewport=True)
    no_width = Missed(SkipReason.MEASURE_FAILED, "", of_viewport=True)
    outcomes = {
        HOME: DOWN,
        BUY: DOWN,
        evolve(HOME, viewport="phone"): wrong_width,
        evolve(BUY, viewport="phone"): wrong_width,
        evolve(HOME, viewport="tv"): no_width,
        evolve(HOME, name="/never"): None,
    }
    assert skips(run(outcomes)) == [
        ("route:/|desktop", "route-unreachable"),
        ("journey:buy", "route-unreachable"),
        ("viewport:phone", "device-mismatch"),
        ("viewport:tv|eval:viewport-width", "measure-failed"),
        ("route:/never|desktop", "measure-failed"),
    ]


def test_unsupported_is_a_skip_only_when_the_check_was_named():
    outcome = page(errors=Gap("no console here", unsupported=True))
    assert skips(run(outcome)) == []
    assert run(outcome).record.coverage[0].checks["console-errors"].state == "unsupported"
    assert skips(run(outcome, only=("console-errors",))) == [("/|desktop|errors", "measure-failed")]


def test_a_visit_with_no_requested_check_is_no_skip():
    result = run({HOME: None, BUY: walk(1)}, only=("journey-failed",))
    assert skips(result) == []
    assert {check.state for check in result.record.coverage[0].checks.values()} == {"not-requested"}


@pytest.mark.parametrize(
    ("result", "fail_on", "code"),
    [
        (run(page()), "low", 0),
        (run(TINY), "high", 1),
        (run(TINY), "never", 0),
        (run(TINY, build=Build.DEV), "low", 0),
        (run(page(widths=Widths(900, 393, 900))), "high", 0),
        (run(page(widths=Widths(900, 393, 900))), "medium", 1),
        (run({HOME: TINY, BUY: DOWN}), "high", 3),
        (run(DOWN), "never", 3),
        (run(page(), pencil_file="app.pen"), "high", 0),
    ],
)
def test_audit_exit_codes(result, fail_on, code):
    assert Gate(FailOn(fail_on)).exit_code(result) == code


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (run(TINY), run(TINY), 0),
        (run(page()), run(TINY), 1),
        (run(TINY), run(DOWN), 3),
        (run(page(), axe_version="3.0.0"), run(page()), 3),
    ],
)
def test_compare_exit_codes(old, new, code):
    assert compare_exit_code(compare_runs(old, new), new, FailOn.HIGH) == code
    assert compare_exit_code(compare_runs(old, new), new, FailOn.NEVER) == 0


sizes = st.floats(1, 100)
outcomes = st.one_of(
    st.just(DOWN),
    st.none(),
    st.builds(
        page,
        targets=st.lists(st.builds(target, sizes, sizes, st.text(min_size=1)), max_size=3).map(
            lambda t: targets(*t)
        ),
        axe=st.builds(Gap, st.text(), st.booleans())
        | st.builds(axe, st.builds(rule, st.just("label"), st.text())),
        title=st.builds(Title, st.text(), st.none() | st.text(), st.booleans()),
    ),
)


@given(st.dictionaries(st.text(min_size=1), outcomes, max_size=3), st.integers(1, 8))
def test_storing_and_reordering_observations_changes_nothing(routes, steps):
    seen = observations(
        {evolve(HOME, name=name): outcome for name, outcome in routes.items()} | {BUY: walk(steps)}
    )
    stored = from_json(json.loads(json.dumps(to_json(seen))), Observations)
    assert stored == seen
    assert to_json(evaluate(evolve(stored, visits=stored.visits[::-1]))) == to_json(evaluate(seen))
    assert from_json(json.loads(json.dumps(to_json(evaluate(seen)))), Run) == evaluate(seen)


def test_a_wrong_value_is_named_by_its_path():
    data = to_json(run(TINY))
    data["findings"][0]["provisional"] = "false"
    with pytest.raises(RecordError, match=r"\$\.findings\[0\]\.provisional"):
        from_json(data, Run)


def test_the_core_imports_no_driver_and_no_effects():
    code = "import sys, uxgrill_core; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "uxgrill_core" in loaded
    assert not loaded & {"playwright", "selenium", "appium", "uxgrill", "uxgrill_playwright", "structlog"}
