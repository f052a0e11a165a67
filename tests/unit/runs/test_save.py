import json
from pathlib import Path

import pytest

import uxgrill
from tests.support.axe_json import node, result, rule
from tests.support.stored_runs import command
from uxgrill_core import make_finding, run_from_axe, run_from_findings

MARKUP = "<script>alert(1)</script>"


def of_axe(*names):
    return run_from_axe(result(rule("label", *(node(name, MARKUP + name) for name in names), help=MARKUP)))


def of_findings(*names):
    return run_from_findings(
        make_finding("no-jargon", f"/|desktop|{name}", severity="high", message=MARKUP) for name in names
    )


pytestmark = pytest.mark.parametrize("make", [of_axe, of_findings])


@pytest.mark.parametrize("kind", ["html", "junit", "sarif", "markdown", "csv"])
def test_a_run_is_reported_without_a_folder(make, kind):
    text = uxgrill.report(make("#old", "#added"), kind, baseline=make("#old"))
    assert "#added" in text
    assert kind not in ("html", "junit") or MARKUP not in text
    assert list(Path().iterdir()) == []


def test_the_commands_open_a_saved_run(make):
    uxgrill.save_baseline(make("#old", "#gone"), "accepted.jsonl")
    saved = uxgrill.save_run(make("#old", "#added"), "run", baseline="accepted.jsonl")
    assert (saved.exit_code, [finding.locator for finding in saved.blocking]) == (1, ["/|desktop|#added"])
    assert uxgrill.load_run("run") == saved.run

    compared = command("compare", "accepted.jsonl", "run", "--format", "json")
    assert [len(json.loads(compared.stdout)[key]) for key in ("new", "persisting", "fixed")] == [1, 1, 1]
    assert 'failures="1"' in command("report", "run", "--format", "junit").stdout
    assert command("baseline", "run", "--file", "accepted.jsonl").exit_code == 0
    assert uxgrill.save_run(make("#old", "#added"), "again", baseline="accepted.jsonl").passed


def test_a_saved_run_has_no_observations_so_judging_it_again_measures_nothing(make):
    uxgrill.save_run(make("#old"), "run")
    command("evaluate", "run", "--out", "again")
    assert not uxgrill.load_run("again").record.measured_everything


@pytest.mark.parametrize("key", ["planned", "locator_scheme"])
def test_a_stored_header_may_not_leave_a_field_to_its_default(make, key):
    path = uxgrill.save_run(make("#old"), "run").folder / "run.json"
    path.write_text(
        json.dumps({name: value for name, value in json.loads(path.read_text()).items() if name != key})
    )
    with pytest.raises(uxgrill.InputError, match=key):
        uxgrill.load_run("run")
