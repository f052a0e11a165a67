"""Runs the tables in cases/ through `evaluate`, and fails for a check that they leave out."""

import pytest

from tests.core.measures.cases import android, finding, forms, full, passing, rubric
from tests.support.records import page, run
from uxgrill_core.measures import CATALOGUES, catalogue_id
from uxgrill_core.schema import Platform, Settings, to_json

CASES = {
    Platform.WEB: rubric.CASES | full.CASES,
    Platform.ANDROID: android.CASES,
    Platform.FORMS: forms.CASES,
}
# Only a comparison with a baseline gives this finding. compare/test_lost_semantics.py has its cases.
NEEDS_A_BASELINE = "semantics-lost"


def missing_cases(catalogues, cases):
    return [
        f"{platform} {check_id}: {kind}"
        for platform, checks in catalogues.items()
        for check_id in checks
        for kind in ("finding", "pass", "undecided")
        if check_id != NEEDS_A_BASELINE
        and kind not in {case.kind for case in cases.get(platform, {}).get(check_id, ())}
    ]


def test_every_registered_check_has_a_finding_a_pass_and_an_undecided_case():
    assert missing_cases(CATALOGUES, CASES) == [], "add them to a table in tests/core/measures/cases"


def test_a_check_or_a_platform_without_its_cases_is_noticed():
    cases = {"web": {"new": [finding("fails", None, "it is wrong"), passing("passes", None)]}}
    assert missing_cases({"web": ["new"], "ios": ["new"]}, cases) == [
        "web new: undecided",
        "ios new: finding",
        "ios new: pass",
        "ios new: undecided",
    ]


@pytest.mark.parametrize(
    ("platform", "check_id", "case"),
    [
        pytest.param(platform, check_id, case, id=f"{platform} {check_id}: {case.behaviour}")
        for platform, table in CASES.items()
        for check_id, cases in table.items()
        for case in cases
    ],
)
def test_check(platform, check_id, case):
    outcome = case.reading
    if check_id in full.CASES:  # as JSON, which is how a stored run holds these readings
        outcome = page(trials={CATALOGUES[platform][check_id].source.key: to_json(case.reading)})
    result = run(outcome, settings=Settings(only=(check_id,), platform=platform))

    findings = [one for one in result.findings if catalogue_id(one.check_id) == check_id]
    for_review = [one for one in result.review if catalogue_id(one.check_id) == check_id]
    coverage = result.record.coverage[0].checks[check_id]
    assert {one.locator.split("|", 2)[2]: one.message for one in findings} == case.findings
    assert {one.locator.split("|", 2)[2]: one.reason for one in for_review} == case.review
    assert {key: findings[0].evidence[key] for key in case.evidence} == case.evidence
    assert (None if coverage.state == "measured" else (coverage.state, coverage.detail)) == case.gap
