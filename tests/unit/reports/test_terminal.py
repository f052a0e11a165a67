"""What the terminal says of an audit."""

from pathlib import Path

import pytest
from attrs import evolve

from tests.support.records import observations
from tests.support.stored_runs import audited, command, control, route, with_controls
from uxgrill.cli.audit import show_result
from uxgrill.cli.options import Format, Threshold
from uxgrill_core import evaluate
from uxgrill_core.schema import Gap
from uxgrill_core.triage.trend import is_earlier_run_of

OLD = [f"#old-{number}" for number in range(40)]


def printed(result, capsys, baseline=None):
    show_result(result, Format.TEXT, Threshold.HIGH, baseline, include_platform=False)
    return capsys.readouterr().out.splitlines()


def gated(*names):
    audited("old", {route("/"): with_controls(*OLD)})
    command("baseline", "old", "--file", "known.jsonl")
    return audited("new", {route("/"): with_controls(*OLD, *names)}, baseline="known.jsonl")


def test_a_red_gate_leads_with_what_is_new_why_where_and_what_to_do(capsys):
    lines = printed(gated("#fresh"), capsys, Path("known.jsonl"))
    assert lines[:2] == ["Against the baseline: 1 new, 40 persisting, 0 fixed, 0 unmeasured", "New"]
    assert lines[2].startswith("  high target-size-floor (1): ")
    assert lines[3] == "    at /|desktop|#fresh"
    assert [line.split(":")[0].strip() for line in lines[4:6]] == ["why new", "to fix"]
    assert "To accept them: uxgrill baseline new --file known.jsonl" in lines
    assert "#old" not in "".join(lines)


def test_many_new_findings_fit_one_screen_and_all_are_counted(capsys):
    lines = printed(gated(*(f"#new-{number}" for number in range(60))), capsys, Path("known.jsonl"))
    assert len(lines) <= 24
    assert "  Others: 57 target-size-floor" in lines


@pytest.mark.parametrize("is_terminal", ["0", "1"])
def test_a_locator_is_never_broken_inside_a_word_and_stays_text(is_terminal, capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", is_terminal)
    monkeypatch.setenv("COLUMNS", "40")
    word = "#a-very-long-name-" * 5
    lines = printed(gated(control(f"main {word} [red]\x1b[2J")), capsys, Path("known.jsonl"))
    assert any(word in line for line in lines)
    assert any("[red]\ufffd[2J" in line for line in lines)


def test_text_is_the_default_in_a_pipe():
    audited("run", {route("/"): with_controls("#a")})
    assert command("compare", "run", "run").stdout.startswith("Compared: 0 new, 1 persisting")


def test_a_visit_on_which_one_check_failed_is_measured_in_part(capsys):
    result = audited("run", {route("/"): with_controls("#a", widths=Gap("it froze"))})
    assert printed(result, capsys)[0].endswith("; 1 visit: 0 measured whole, 1 only in part")
    assert result.exit_code == 3


def record(run_id, name="/", origin="http://localhost:8000", manifest_path=None, **settings):
    seen = observations({route(name): with_controls()}, run_id=run_id)
    header = evolve(seen.header, origins=(origin,), manifest_path=manifest_path)
    return evaluate(evolve(seen, header=evolve(header, settings=evolve(header.settings, **settings)))).record


@pytest.mark.parametrize(
    "other",
    [
        {"origin": "http://localhost:3000"},
        {"name": "/other"},
        {"only": ("reflow-320",)},
        {"browser": "webkit"},
    ],
)
def test_the_last_run_is_one_of_the_same_audit(other):
    assert is_earlier_run_of(record("1"), record("2"))
    assert not is_earlier_run_of(record("1", **other), record("2"))


def test_a_manifests_app_may_change_its_port_but_not_its_host():
    origins = ("http://localhost:1", "http://localhost:2", "https://shop.example")
    first, second, live = (record(one, origin=one, manifest_path="uxgrill.yaml") for one in origins)
    assert (is_earlier_run_of(first, second), is_earlier_run_of(first, live)) == (True, False)
