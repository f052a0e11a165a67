import pytest

from tests.support.records import page, run
from uxgrill_core.schema import (
    AxeNode,
    Box,
    Finding,
    RecordError,
    VisitCoverage,
    from_json,
    make_finding,
    to_json,
)
from uxgrill_core.schema.codec import findings_from_json

SUMMARY = (
    "Fix any of the following:\n  Element has insufficient color contrast of 2.84 (foreground color: #999999, "
    "background color: #ffffff, font size: 12.0pt (16px), font weight: normal). Expected contrast ratio of 4.5:1"
)


def test_evidence_keeps_keys_and_values_that_uxgrill_does_not_know():
    evidence = {"ours": {"deep": [1, None]}, "width": 24, "selector": None}
    stored = to_json(make_finding("our-check", "a", severity="low", evidence=evidence))
    for finding in (from_json(stored, Finding), *findings_from_json([stored], {})):
        assert repr(finding.evidence) == repr(evidence)


@pytest.mark.parametrize("damage", [{"provisional": "false"}, {"severity": "grave"}, {"evidence": None}])
def test_the_fast_reader_refuses_what_the_slow_one_does(damage):
    with pytest.raises(RecordError):
        list(findings_from_json([to_json(make_finding("axe-label", "a")) | damage], {}))


@pytest.mark.parametrize(
    ("stored", "contrast"),
    [
        ({"summary": SUMMARY}, (2.84, "#999999", "#ffffff", 4.5)),
        ({"summary": SUMMARY, "ratio": 2.8, "fg_color": "#111111"}, (2.8, "#111111", "#ffffff", 4.5)),
        ({"summary": SUMMARY, "required_ratio": 0}, (0, "", "", 0)),
        ({}, (0, "", "", 0)),
    ],
)
def test_contrast_comes_from_the_summary_only_where_an_older_release_stored_none(stored, contrast):
    node = from_json({"element": {"name": "p", "selector": "p"}, **stored}, AxeNode)
    assert (node.ratio, node.fg_color, node.bg_color, node.required_ratio) == contrast


def test_older_conditions_gain_their_failed_requests():
    obstacles = [
        "the request for /api failed",
        "the request for /feed was still open",
        "a modal dialog was open",
    ]
    stored = to_json(run(page()).record.coverage[0])
    stored["conditions"]["obstacles"] = obstacles
    assert from_json(stored, VisitCoverage).conditions.failed_requests == ()
    del stored["conditions"]["failed_requests"]
    assert from_json(stored, VisitCoverage).conditions.failed_requests == ("the request for /api failed",)


def test_a_box_must_be_finite():
    with pytest.raises(RecordError):
        from_json({"x": 0, "y": 0, "width": float("nan"), "height": 1}, Box)


def test_a_run_record_starts_with_its_version_and_ends_with_its_long_lists():
    keys = list(to_json(run(page()).record))
    assert (keys[:2], keys[-3:]) == (["schema_version", "run_id"], ["planned", "whole_plan", "coverage"])
