import json
import shutil
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import run_cli
from tests.support.grading_runs import AGE, SENT, AppFolder, form
from uxgrill.store import run_folder as names


@pytest.fixture
def run():
    made = AppFolder.sound()
    Path("flows").mkdir()
    Path("flows/shared.yaml").write_text("- tapOn: Next\n" * 12)
    made.add("third", AGE, SENT, commands="- runFlow: shared.yaml").save()
    uxgrill.grade(made.path, flows="flows")
    return made


def test_an_approval_passes_wherever_the_run_has_been_moved(run):
    Path("moved").mkdir()
    for folder in ("run", "flows"):
        shutil.move(folder, "moved")
    decision = uxgrill.gate("moved/run")
    assert (decision.passed, decision.objections, decision.not_observed) == (True, (), ())


def _append(path, text):
    Path(path).write_text(Path(path).read_text() + text)


CHANGES = {
    "deliver_build_id was d-9 when graded, and is d-10 now": lambda run: run.release("d-10", "2026-03-05"),
    "learn_build_id was none": lambda run: run.write(names.DEPLOY_SUMMARY, "---\nlearn_build_id: l-1\n---"),
    "app-test-cases.yaml changed": lambda run: _append(run.path / names.TEST_CASES, "run_id: 2\n"),
    "capture_manifest.yaml changed": lambda run: _append(run.path / names.CAPTURE_MANIFEST, "videos: []\n"),
    "not-reached.yaml changed": lambda run: run.write(names.NOT_REACHED, "[]"),
    "the frames of visit changed": lambda run: run.frame("visit", "f1").write_text(form("q3_v2")),
    "the frames of third changed": lambda run: run.frame("third", "f1", ".png").write_bytes(b"new"),
    "the recipe of third changed": lambda run: _append("flows/shared.yaml", "- back\n"),
    "f1.png is missing": lambda run: run.frame("visit", "f1").unlink(),
}


@pytest.mark.parametrize("objection", CHANGES)
def test_any_change_since_grading_shuts_the_gate_and_is_named(run, objection):
    CHANGES[objection](run)
    decision = uxgrill.gate(run.path)
    assert (decision.passed, len(decision.objections)) == (False, 1)
    assert objection in decision.objections[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("gate: {disposition: approve}", "has no schema_version"),
        ("schema_version: 1\ngate: {disposition: approve}", "is not what uxgrill wrote"),
        ("schema_version: 99", "upgrade uxgrill"),
        ("a: 1\nb: [", r"deep.yaml:2: is not valid YAML"),
    ],
)
def test_a_verdict_that_uxgrill_did_not_write_is_no_verdict(run, content, message):
    run.verdict.write_text(content)
    with pytest.raises(uxgrill.InputError, match=message):
        uxgrill.gate(run.path)


def test_the_commands_exit_codes_and_output():
    run = AppFolder.sound()
    later = {"name": "third_visit", "reachability": "multi-day", "reason": "needs \x1b[31m3 dates"}
    run.add("later", AGE, SENT, structural_pass_criteria=[later]).save()
    assert run_cli("gate", run.path).returncode == 2

    graded = run_cli("grade", run.path, "--format", "json")
    assert (graded.returncode, json.loads(graded.stdout)["skill"]) == (0, "app-ux-eval")
    passed = run_cli("gate", run.path, "--format", "text")
    assert (passed.returncode, "\x1b" in passed.stdout) == (0, False)
    assert "NOT REACHED: third_visit of later" in passed.stdout

    run.release("d-10", "2026-03-05T00:00:00Z")
    blocked, shut = run_cli("grade", run.path), run_cli("gate", run.path, "--format", "text")
    assert (blocked.returncode, blocked.stdout, blocked.stderr[:10]) == (2, "", "[BLOCKER] ")
    assert (shut.returncode, "stale" in shut.stdout, "third_visit" in shut.stdout) == (1, True, True)

    run.release("d-9", "2026-03-01T00:00:00Z")
    run.frame("visit", "f1").write_text(form("q3_v2"))
    rejected = run_cli("grade", run.path, "--format", "text")
    assert (rejected.returncode, rejected.stdout[:6], '"q3_v2"' in rejected.stdout) == (1, "Reject", True)
    assert not uxgrill.gate(run.path).passed
