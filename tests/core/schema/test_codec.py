import pytest

from tests.support.records import page, run
from uxgrill_core.schema import AxeNode, Box, Finding, RecordError, from_json, make_finding, to_json
from uxgrill_core.schema.codec import findings_from_json

SUMMARY = "Fix this:\n  Too pale (foreground color: #999999, background color: #ffffff, font size: 12pt)"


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
    ("stored", "colours"),
    [
        ({"summary": SUMMARY}, ("#999999", "#ffffff")),
        ({"summary": SUMMARY, "fg_color": "#111111", "bg_color": "#222222"}, ("#111111", "#222222")),
        ({}, ("", "")),
    ],
)
def test_colours_come_from_the_summary_only_where_an_older_release_stored_none(stored, colours):
    node = from_json({"element": {"name": "p", "selector": "p"}, **stored}, AxeNode)
    assert (node.fg_color, node.bg_color) == colours


def test_a_box_must_be_finite():
    with pytest.raises(RecordError):
        from_json({"x": 0, "y": 0, "width": float("nan"), "height": 1}, Box)


def test_a_run_record_starts_with_its_version_and_ends_with_its_long_lists():
    keys = list(to_json(run(page()).record))
    assert (keys[:2], keys[-3:]) == (["schema_version", "run_id"], ["planned", "whole_plan", "coverage"])
