import itertools
import json
from pathlib import Path

import pytest
from attrs import evolve

from tests.support.comparing import rows
from tests.support.markup import page_of
from tests.support.records import CONDITIONS, axe, rule
from tests.support.stored_runs import DOWN, audited, command, route, with_controls
from uxgrill import InputError
from uxgrill.snapshots.options import read_options
from uxgrill.store.baseline_file import read_baseline

FILE = Path("uxgrill-baseline.jsonl")
A, B = route("/a"), route("/b")


@pytest.fixture(autouse=True)
def first():
    audited("first", {B: with_controls("#b"), A: with_controls("#z", "#a", axe=axe(rule("label", "#q")))})
    assert command("baseline").exit_code == 0


def entries():
    return [finding.locator.replace("|desktop|", "") for finding in read_baseline(FILE).findings]


def test_the_report_does_not_put_new_findings_of_two_routes_on_one():
    both = {route(name): with_controls(axe=axe(rule("image-alt", "#logo"))) for name in ("/c", "/d")}
    assert "2 new on /c and 1 more" in audited("later", both, baseline=FILE).report.read_text()


def test_the_file_is_sorted_and_says_nothing_of_one_run():
    assert entries() == ["/a#a", "/a#q", "/a#z", "/b#b"]
    before = FILE.read_bytes()
    same = {A: with_controls("#a", "#z", axe=axe(rule("label", "#q"))), B: with_controls("#b")}
    audited("later", same, timestamp="2027-01-01T00:00:00.000Z", manifest_hash="1" * 64)
    command("baseline")
    assert (FILE.read_bytes(), before.count(b"\n")) == (before, 7)


def test_a_file_compares_as_its_run_does():
    result = audited("next", {A: with_controls("#a", "#new"), B: DOWN}, baseline=FILE)
    assert ([finding.locator for finding in result.blocking], result.exit_code) == (["/a|desktop|#new"], 3)

    def sorted_by(old):
        lists = json.loads(command("compare", old, "next", "--format", "json").stdout)
        return [
            [f["fingerprint"] for f in lists[key]] for key in ("new", "persisting", "fixed", "unmeasured")
        ]

    assert sorted_by(FILE) == sorted_by("first")
    assert [*map(len, sorted_by(FILE))] == [1, 1, 2, 1]


def test_snapshots_take_the_file_too():
    assert len(read_options(baseline=FILE).policy.baseline.findings) == 4


@pytest.mark.parametrize(
    "b",
    [
        DOWN,
        None,
        with_controls(conditions=evolve(CONDITIONS, unsettled="it kept changing")),
        with_controls(conditions=evolve(CONDITIONS, obstacles=("GET /api failed",))),
    ],
    ids=["down", "never visited", "unsettled", "api down"],
)
def test_an_outage_drops_no_entry_and_a_later_proof_does(b):
    audited("outage", {A: with_controls("#a"), B: b})
    assert json.loads(command("baseline", "--format", "json").stdout)["kept_unmeasured"] == 1
    assert entries() == ["/a#a", "/b#b"]
    audited("healthy", {A: with_controls("#a"), B: with_controls()})
    command("baseline")
    assert entries() == ["/a#a"]


def test_a_page_that_once_failed_to_settle_can_still_be_proved_fixed():
    before = FILE.read_bytes()
    audited("shaky", {B: with_controls("#b", conditions=evolve(CONDITIONS, unsettled="it kept changing"))})
    command("baseline")
    assert FILE.read_bytes() == before


def test_each_entry_is_proved_under_the_conditions_that_it_was_found_in():
    audited("as-staff", {B: with_controls("#staff", conditions=evolve(CONDITIONS, persona="staff"))})
    command("baseline")
    comparison = audited("as-nobody", {B: with_controls("#new")}, baseline=FILE).comparison
    assert [f.locator for f in comparison.fixed] == ["/b|desktop|#b"]
    assert [f.locator for f in comparison.new] == ["/b|desktop|#new"]
    assert "the persona changed" in comparison.reasons.values()


def test_fixed_only_accepts_nothing_new():
    audited("next", {A: with_controls("#a", "#new"), B: with_controls()})
    command("baseline", "--fixed-only")
    assert entries() == ["/a#a"]


def test_a_reset_is_refused_during_an_outage():
    audited("outage", {A: with_controls(), B: DOWN})
    assert (command("baseline", "--reset").exit_code, len(entries())) == (3, 4)


def test_an_upgrade_says_what_changed_and_what_to_do():
    result = audited("next", {A: with_controls("#a")}, baseline=FILE, axe_version="9.0.0")
    refused = command("baseline")
    assert (result.exit_code, refused.exit_code, len(entries())) == (1, 2, 4)
    for text in (result.warnings[-1], refused.stderr):
        assert "to 9.0.0. " in text
        assert "uxgrill baseline --reset" in text
    command("baseline", "--reset")
    assert audited("again", {A: with_controls("#a")}, baseline=FILE, axe_version="9.0.0").passed


def test_a_windows_checkout_reads_the_same():
    clean = read_baseline(FILE)
    FILE.write_bytes(b"\xef\xbb\xbf" + FILE.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert read_baseline(FILE) == clean


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text + "<<<<<<< HEAD\n", ":8: has a merge conflict"),
        (lambda text: text[:-9], ":7: is not valid JSON"),
        (lambda text: text + "[1]\n", ":8: is not a line of a baseline"),
        (lambda text: text.replace('"schema_version":2', '"schema_version":3'), ": has format version 3"),
        (lambda text: "my notes", ": is neither a run folder nor"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(damage, message):
    FILE.write_text(damaged := damage(FILE.read_text()))
    done = command("baseline", "--reset")
    assert (done.exit_code, FILE.read_text()) == (2, damaged)
    assert f"{FILE}{message}" in done.stderr


@pytest.mark.parametrize("kind", ["format 1", "without trees", "with trees"])
def test_any_doubled_lines_are_read_as_one_or_refused(kind):
    if kind == "format 1":
        FILE.write_bytes((Path(__file__).parents[2] / "data/format-1/rows" / FILE).read_bytes())
    elif kind == "with trees":
        twins = '<button class="x" fault="button-name"></button>' * 2
        audited("trees", {A: page_of(twins + rows()), B: page_of(twins)})
        command("baseline", "--reset")
    clean, lines, refused = read_baseline(FILE), FILE.read_text().splitlines(keepends=True), set()
    for start, end in itertools.combinations(range(len(lines) + 1), 2):
        FILE.write_text("".join(lines[:end] + lines[start:]))
        try:
            assert read_baseline(FILE) == clean
        except InputError:
            refused.add((start, end))
    findings = {(at, at + 1) for at, line in enumerate(lines) if line.startswith("[")}
    assert (bool(findings), refused & findings) == (True, set())
