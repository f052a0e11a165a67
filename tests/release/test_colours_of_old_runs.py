"""Format 1 named the colours of a contrast finding only in axe's summary. They are fields once it is read."""

import json
from pathlib import Path

import uxgrill
from uxgrill.reports.guidance import measured_value
from uxgrill_core import evaluate
from uxgrill_core.triage.grouping import component_of

RUN = Path(__file__).parents[1] / "data/format-1/rows/rows-run"


def test_stored_findings_and_stored_observations_both_gain_the_colours():
    stored = [json.loads(line) for line in (RUN / "findings.jsonl").read_text().splitlines()]
    assert not any("fgColor" in one["evidence"] for one in stored)
    for run in (uxgrill.load_run(RUN), evaluate(uxgrill.load_observations(RUN))):
        assert [one.fingerprint for one in run.findings] == [one["fingerprint"] for one in stored]
        pale = [one for one in run.findings if "fgColor" in one.evidence]
        assert pale == [one for one in run.findings if one.check_id == "axe-color-contrast"]
        assert {component_of(one) for one in pale} == {"#999999 on #ffffff"}
        assert {measured_value(one) for one in pale} == {"contrast 2.84:1, needs 4.5:1 (#999999 on #ffffff)"}
