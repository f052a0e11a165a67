"""tests/data/format-1 is a project as version 1 of every format wrote it. It is never edited or made anew."""

import json
import re
import shutil
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import uxgrill
from tests.support.stored_runs import command
from uxgrill.commands.reconcile.filed_issues import open_filed_issues
from uxgrill.store.decisions_file import read_decisions
from uxgrill.store.verdicts import read_verdict
from uxgrill_core import compare_runs, evaluate, to_json
from uxgrill_core.evidence import bundle_to_json
from uxgrill_core.schema.run import CompareCounts

SAMPLE = Path(__file__).parents[1] / "data" / "format-1"


@pytest.fixture(autouse=True)
def project(own_folder):
    shutil.copytree(SAMPLE, ".", dirs_exist_ok=True)
    Path("dot-uxgrill").rename(".uxgrill")


def lost(stored, read, path=""):
    """The paths of what a file holds and its record does not. A record may have gained fields."""
    if isinstance(stored, dict) and isinstance(read, dict):
        return [
            gap for key, value in stored.items() for gap in lost(value, read.get(key, ...), f"{path}.{key}")
        ]
    if isinstance(stored, list) and isinstance(read, list) and len(stored) == len(read):
        return [
            gap
            for index, pair in enumerate(zip(stored, read, strict=True))
            for gap in lost(*pair, f"{path}[{index}]")
        ]
    return [] if stored == read else [path]


def stored_json(path):
    return json.loads(Path(path).read_text())


@pytest.mark.parametrize(
    "folder", ["web-run", "android-run", "forms-run", "passive-run", "rows/rows-run", "decided/decided-run"]
)
def test_a_run_opens_whole_and_can_be_judged_again(folder):
    run, observations = uxgrill.load_run(folder), uxgrill.load_observations(folder)
    findings = [json.loads(line) for line in Path(folder, "findings.jsonl").read_text().splitlines()]
    assert findings
    assert lost(findings, to_json(run.findings)) == []
    # An outline and a census were worked out from the observations, for a matcher that page trees replaced.
    gaps = lost(stored_json(f"{folder}/run.json"), to_json(run.record))
    assert [gap for gap in gaps if not gap.endswith((".outline", ".census"))] == []
    visits = [stored_json(f"{folder}/{planned.measures_path}") for planned in observations.header.planned]
    assert lost(visits, to_json(observations.visits)) == []
    assert [one.fingerprint for one in evaluate(observations).findings] == [
        one["fingerprint"] for one in findings
    ]


def test_a_baseline_still_knows_its_findings():
    compared = json.loads(command("compare", "uxgrill-baseline.jsonl", "web-run", "--format", "json").stdout)
    assert (compared["new"], len(compared["persisting"])) == ([], len(uxgrill.load_run("web-run").findings))


def test_a_run_that_the_gate_skipped_a_page_of_keeps_its_verdict():
    headline = uxgrill.report("rows/gated-run", "markdown").splitlines()[0]
    assert headline == "## uxgrill incomplete: 1 of 2 visits could not be measured whole"
    assert len(read_decisions(Path("rows"))) == 1


def test_between_two_old_runs_a_row_that_left_is_not_fixed():
    compared = compare_runs(uxgrill.load_run("rows/rows-run"), uxgrill.load_run("rows/gated-run"))
    assert compared.counts == CompareCounts(new=0, persisting=6, fixed=0, unmeasured=3)


def test_the_ledger_leads_to_the_latest_run_and_its_stored_verdict():
    done = command("report", "--format", "markdown")
    assert (done.exit_code, done.stderr) == (0, "")
    assert done.stdout.startswith(
        "## uxgrill passed"
    )  # despite high findings, as it was run with --fail-on never


def test_a_bundle_opens_whole():
    assert lost(stored_json("bundle.json"), bundle_to_json(uxgrill.load_bundle("bundle.json"))) == []
    assert json.loads(command("score", "bundle.json", "--format", "json").stdout)["pillars"]


def test_a_verdict_opens_whole():
    stored = YAML(typ="safe").load(Path("verdict.yaml"))
    assert lost(stored, to_json(read_verdict(Path("verdict.yaml")))) == []


def test_notes_reach_the_dossier():
    assert command("review", "web-run", "--notes", "notes.yaml", "--out", "dossier.md").exit_code == 0
    assert "Two buttons say Continue" in Path("dossier.md").read_text()


def test_what_was_filed_is_remembered():
    with open_filed_issues("https://api.github.com/repos/acme/shop") as events:
        assert events.filed == {"9b347eef78b4aeae"}


def open_the_journal():
    with open_filed_issues("any"):
        pass


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("web-run/run.json", lambda: uxgrill.load_run("web-run")),
        ("web-run/measures/*", lambda: uxgrill.load_observations("web-run")),
        ("web-run/conclusion.json", lambda: uxgrill.report("web-run", "markdown")),
        ("uxgrill-baseline.jsonl", lambda: uxgrill.save_baseline("web-run", "uxgrill-baseline.jsonl")),
        (".uxgrill/ledger.jsonl", lambda: uxgrill.report(None, "markdown")),
        (".uxgrill/filed.json", open_the_journal),
        ("bundle.json", lambda: uxgrill.load_bundle("bundle.json")),
        ("verdict.yaml", lambda: read_verdict(Path("verdict.yaml"))),
    ],
)
def test_a_newer_format_is_refused_and_left_alone(name, read):
    path = next(Path().glob(name))
    newer, changes = re.subn(r'(schema_?[vV]ersion"?: ?)1', r"\g<1>3", path.read_text())
    assert changes
    path.write_text(newer)
    with pytest.raises(uxgrill.InputError, match=r"version 3.*upgrade uxgrill"):
        read()
    assert path.read_text() == newer


def test_an_old_run_of_forms_does_not_pass_the_checks_that_it_has_no_facts_for():
    checks = evaluate(uxgrill.load_observations("forms-run")).record.coverage[0].checks
    unmeasured = {name for name, one in checks.items() if not one.is_measured}
    assert unmeasured >= {
        "form-broken-reference",
        "form-dead-end",
        "form-never-shown",
        "form-translation-broken",
    }
