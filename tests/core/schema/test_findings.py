import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.paths import DATA
from uxgrill_core import fingerprint, make_finding, to_json
from uxgrill_core.schema import Visit, VisitKind, plan_visits

VECTORS = json.loads((DATA / "fingerprint-vectors.json").read_text())


@pytest.mark.parametrize("vector", VECTORS, ids=[vector["fingerprint"] for vector in VECTORS])
def test_fingerprint_vectors(vector):
    finding = make_finding(vector["checkId"], vector["locator"])
    assert fingerprint(vector["checkId"], vector["locator"]) == vector["fingerprint"]
    assert (finding.fingerprint, finding.locator) == (vector["fingerprint"], vector["recordLocator"])


def test_a_finding_has_exactly_the_eight_fields():
    assert to_json(make_finding("axe-button-name", "/dashboard|desktop|#submit-btn")) == {
        "scope": "ux-grill",
        "checkId": "axe-button-name",
        "locator": "/dashboard|desktop|#submit-btn",
        "severity": "low",
        "provisional": False,
        "fingerprint": "9b347eef78b4aeae",
        "message": "",
        "evidence": {},
    }


@pytest.mark.parametrize(
    ("impact", "severity"),
    [
        ("critical", "high"),
        ("serious", "high"),
        ("moderate", "medium"),
        ("minor", "low"),
        (None, "low"),
        ("?", "low"),
    ],
)
def test_axe_severity_follows_impact(impact, severity):
    assert make_finding("axe-label", "/|d|x", evidence={"impact": impact}).severity == severity


@pytest.mark.parametrize(
    ("check", "build", "provisional"),
    [
        ("target-size-floor", "dev", True),
        ("target-size-target", "dev", True),
        ("target-size-floor", "prod", False),
        ("horizontal-overflow", "dev", False),
    ],
)
def test_only_sizes_on_a_dev_build_are_provisional(check, build, provisional):
    assert make_finding(check, "/|d|x", build=build).provisional is provisional


@pytest.mark.parametrize(
    ("check", "locator", "cause"),
    [
        ("axe-violations", "/|d|x", "names a group"),
        ("my-check", "/|d|x", "needs a severity"),
        ("axe-label", "/|d|a\nb", "without LF"),
        ("axe-label", "/|d|a\0b", "without LF"),
        ("axe-label", "", "must be text"),
    ],
)
def test_impossible_findings_are_refused(check, locator, cause):
    with pytest.raises(ValueError, match=cause):
        make_finding(check, locator)


@given(st.text(st.characters(exclude_categories=())))
def test_any_page_text_makes_a_locator(subject):
    locator = Visit(VisitKind.ROUTE, "/", "desktop").locator(subject * 40)
    finding = make_finding("axe-label", locator)
    assert len(finding.locator.encode("utf-16-le", "surrogatepass")) <= 512
    assert finding.fingerprint != fingerprint("axe-label", locator + "x")


def test_stems_are_safe_and_distinct():
    visits = [
        Visit(VisitKind.ROUTE, "/../a b", "desktop"),
        Visit(VisitKind.ROUTE, "buy", "desktop"),
        Visit(VisitKind.JOURNEY, "buy", "desktop"),
        Visit(VisitKind.ROUTE, "/" + "x" * 300, "desktop"),
    ]
    dotted, route, journey, long = (planned.stem for planned in plan_visits(visits))
    assert dotted[:-6] == "_.._a_b-desktop-"
    assert journey == route + "-2"
    assert len(long) == 96 + 7
