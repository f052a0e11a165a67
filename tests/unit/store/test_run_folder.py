import json
import shutil
import subprocess
from pathlib import Path

import pytest
from attrs import evolve

from tests.support.records import BUY, HOME, axe, observations, page, rule, target, targets, walk
from uxgrill import InputError, load_run
from uxgrill.commands.evaluate import reevaluate
from uxgrill.reports.html import render_page
from uxgrill.reports.report_data import ReportData
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_writer import RunWriter
from uxgrill.support.gitignore import make_ignored_folder
from uxgrill_core import evaluate
from uxgrill_core.schema import Build

# The cut at 256 units splits the emoji.
AWKWARD = "x" * 245 + "\U0001f600\u2028"
SEEN = observations(
    {HOME: page(targets=targets(target(9, 9, AWKWARD)), axe=axe(rule("label", "#é"))), BUY: walk(3)}
)


def store(folder, seen=SEEN):
    writer = RunWriter(Path(folder), seen.header)
    for visit in seen.visits:
        writer.write_observation(visit)
    run = evaluate(seen)
    writer.finish(run, render_page(ReportData(run), seen, writer.folder))
    return run


def test_a_stored_run_reads_back_whole():
    assert store("run") == load_run("run")
    assert b"\\ud83d" in Path("run/findings.jsonl").read_bytes()


def test_the_record_has_the_ledger_fields():
    store("run")
    record = json.loads(Path("run/run.json").read_text())
    assert {key: record[key] for key in ("schema_version", "build", "viewports", "routes", "status")} == {
        "schema_version": 1,
        "build": "prod",
        "viewports": ["desktop"],
        "routes": ["/"],
        "status": "complete",
    }
    assert record["counts_by_severity"] == {"high": 2, "medium": 1, "low": 0}
    assert record["compare"] == {"new": 3, "persisting": 0, "fixed": 0, "unmeasured": 0}
    assert record.keys() >= {
        "run_id",
        "timestamp",
        "manifest_hash",
        "rubric_hash",
        "provisional_count",
        "skipped",
    }
    assert record.keys() >= {"pencil_coverage", "producer", "settings", "planned", "coverage", "failedSteps"}


def test_evaluate_reproduces_the_findings_and_their_files():
    store("run")
    run = reevaluate(Path("run"), Path("again"))
    assert Path("again/findings.jsonl").read_bytes() == Path("run/findings.jsonl").read_bytes()
    assert all(Path("again", finding.evidence["measures"]).is_file() for finding in run.findings)


def test_a_box_that_is_not_a_number_is_refused():
    store("run")
    path = Path("run", SEEN.header.planned[0].measures_path)
    path.write_text(path.read_text().replace('"x":0', '"x":NaN,"was":0'))
    with pytest.raises(InputError, match=r"is not what uxgrill wrote: .*box"):
        reevaluate(Path("run"), Path("again"))


def test_a_killed_run_is_judged_from_the_visits_that_it_finished():
    RunWriter(Path("run"), SEEN.header).write_observation(SEEN.visits[0])
    run = load_run("run")
    assert (run.record.header.status, len(run.findings)) == ("running", 2)
    assert [skip.what for skip in run.record.skipped] == ["journey:buy"]


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("findings.jsonl", lambda text: text.partition("\n")[2], "holds 2 findings where run.json counts 3"),
        (
            "findings.jsonl",
            lambda text: text.replace('"visit":', '"visit":7,"was":'),
            "visit is not an object",
        ),
        ("findings.jsonl", lambda text: text[:-20], "findings.jsonl:3: is not valid JSON"),
        ("findings.jsonl", lambda text: text.replace('"high"', '"dire"'), "findings.jsonl:1: .*severity"),
        ("run.json", lambda text: "[]", "run.json:1: is not what uxgrill wrote"),
        (
            "run.json",
            lambda text: text.replace('"schema_version": 1', '"schema_version": 2'),
            "upgrade uxgrill",
        ),
    ],
)
def test_a_damaged_run_is_refused_by_file_and_place(file, damage, message):
    store("run")
    path = Path("run", file)
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=message):
        load_run("run")


def test_a_run_that_went_through_a_windows_checkout_reads_the_same():
    run = store("run")
    for path in map(Path, ("run/findings.jsonl", "run/run.json")):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert load_run("run") == run


def test_no_run_is_written_over():
    run = store("run")
    with pytest.raises(InputError, match="holds an earlier run"):
        store("run")
    assert load_run("run") == run


def test_a_folder_that_holds_another_run_by_now_is_not_judged_again(monkeypatch):
    ledger = Ledger(Path.cwd())
    for run_id in ("1-a", "2-b"):
        ledger.append(
            store(run_id, evolve(SEEN, header=evolve(SEEN.header, run_id=run_id))).record, Path("out")
        )
    store("out")
    monkeypatch.setattr("uxgrill.store.ledger.load_run", lambda folder: pytest.fail(f"{folder} was loaded"))
    assert ledger.previous_run(evaluate(SEEN).record) is None


def test_the_ledger_finds_the_latest_like_run_past_broken_lines():
    ledger = Ledger(Path.cwd())
    for run_id, build in (("1-a", Build.PROD), ("2-b", Build.PROD), ("3-c", Build.DEV)):
        seen = evolve(SEEN, header=evolve(SEEN.header, run_id=run_id, build=build))
        ledger.append(store(run_id, seen).record, Path(run_id))
        with Path(".uxgrill/ledger.jsonl").open("a") as file:
            file.write('{"cut off')
    assert ledger.previous_run(evaluate(SEEN).record).record.header.run_id == "2-b"
    assert "3 line(s) cannot be parsed" in ledger.warnings[0]
    Path("2-b/run.json").unlink()
    assert ledger.previous_run(evaluate(SEEN).record).record.header.run_id == "1-a"


def test_a_run_ignores_itself_in_git_and_its_emptied_folder_can_be_used_again():
    subprocess.run(["git", "init", "-q"], check=True)
    store("run")
    reevaluate(Path("run"), Path("again"))
    assert subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"]) == b""
    for path in Path("run").glob("[!.]*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    store("run")
    assert load_run("run").findings


def test_a_folder_of_the_users_is_never_ignored():
    Path("mine").mkdir()
    make_ignored_folder(Path("mine"))
    assert list(Path("mine").iterdir()) == []
    Path("mine/.gitignore").write_text("*.log")
    with pytest.raises(InputError, match="holds other files"):
        store("mine")
