import pytest

from uxgrill_core import (
    GatePolicy,
    compare_with,
    evaluate,
    make_finding,
    run_from_findings,
    schema,
    take_baseline,
)


def finding(locator, check="no-jargon"):
    return make_finding(check, locator, severity="high")


BASELINE = take_baseline(run_from_findings([finding("/|desktop|h1")])).baseline


def test_only_a_new_finding_blocks():
    run = run_from_findings([finding("/|desktop|h1"), finding("/|desktop|a|b")])
    assert [one.locator for one in GatePolicy(BASELINE).gate(run).blockers(run)] == ["/|desktop|a|b"]


@pytest.mark.parametrize(
    ("findings", "measured", "is_fixed"),
    [
        ([], {"checks": ["no-jargon"], "pages": ["/|desktop"]}, True),
        ([finding("/|desktop|h2")], {}, True),
        ([finding("/|desktop|h1", "other")], {"checks": ["no-jargon"]}, True),
        ([finding("/|desktop|h1", "other")], {}, False),
        ([finding("/about|desktop|h1")], {"checks": ["no-jargon"]}, False),
        ([], {"checks": ["other"], "pages": ["/|desktop"]}, False),
        ([], {"checks": ["no-jargon"], "pages": ["/|mobile"]}, False),
    ],
)
def test_a_finding_is_fixed_only_where_its_check_is_known_to_have_run(findings, measured, is_fixed):
    counts = compare_with(BASELINE, run_from_findings(findings, **measured)).counts
    assert (counts.fixed, counts.unmeasured) == (is_fixed, not is_fixed)


def test_each_axe_rule_is_a_check_of_its_own():
    old = run_from_findings(
        [finding("/|desktop|img", "axe-image-alt"), finding("/|desktop|a", "axe-link-name")]
    )
    comparison = compare_with(old, run_from_findings([], checks=["axe-link-name"], pages=["/|desktop"]))
    assert ([one.check_id for one in comparison.fixed], comparison.counts.unmeasured) == (
        ["axe-link-name"],
        1,
    )


@pytest.mark.parametrize(
    ("findings", "measured", "message"),
    [
        ([], {"checks": ["no-jargon"]}, "name both checks and pages"),
        ([], {"pages": ["/|desktop"]}, "name both checks and pages"),
        ([], {"checks": "no-jargon", "pages": ["/|desktop"]}, "must be lists"),
        ([], {"checks": ["no-jargon"], "pages": ["/"]}, "'/' does not have the form ROUTE"),
        ([finding("#buy")], {}, "'#buy' does not have the form ROUTE"),
        ([finding("/|desktop|h1")] * 2, {}, "two findings of no-jargon"),
    ],
)
def test_bad_input_is_refused(findings, measured, message):
    with pytest.raises(ValueError, match=message):
        run_from_findings(findings, **measured)


def test_a_header_that_plans_nothing_has_its_observed_visits_judged():
    visit = schema.Visit(schema.VisitKind.ROUTE, "/", "desktop")
    seen = schema.VisitObservation(visit, schema.Missed(schema.SkipReason.ROUTE_UNREACHABLE, "down"))
    assert not evaluate(schema.Observations(schema.RunHeader(), (seen,))).record.measured_everything
