import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import uxgrill
from tests.support.audits import run_cli, skips
from tests.support.stored_runs import command
from uxgrill.runs import input_digests
from uxgrill_core import compare_runs
from uxgrill_core.compare.shards import visits_for_shard
from uxgrill_core.schema import Shard, Visit, VisitKind


def files(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@given(st.lists(st.integers(1, 5), max_size=12), st.integers(1, 6), st.randoms())
def test_every_group_goes_whole_to_one_shard_whatever_the_order(sizes, count, random):
    groups = [
        [Visit(VisitKind.JOURNEY, f"{g}-{n}", "desktop") for n in range(size)] for g, size in enumerate(sizes)
    ]
    commands = [
        visits_for_shard(random.sample(groups, len(groups)), Shard(index, count))
        for index in range(1, count + 1)
    ]
    assert sum(map(len, commands)) == sum(sizes)
    assert all(sum(set(group) <= hand for hand in commands) == 1 for group in groups)
    assert max(map(len, commands)) - min(map(len, commands)) <= max(sizes, default=0)


def test_four_merged_shards_are_one_plain_run(audit, browsers):
    both = ["desktop", "mobile"]
    shards = [audit(5, viewports=both, shard=f"{index}/4", fail_on="never") for index in (3, 1, 4, 2)]
    assert set(browsers.opened.values()) == {2}
    assert all(shard.passed for shard in shards)
    merged, plain = uxgrill.merge([shard.folder for shard in shards], out="all"), audit(5, viewports=both)
    assert (merged.exit_code, merged.warnings, len(merged.run.findings)) == (0, (), 10)
    assert merged.run.record.coverage == plain.run.record.coverage
    labelled = {"run.json": b"", "report.html": b"", "conclusion.json": b""}
    # The record of a visit's inputs says when it was measured.
    labelled |= {name: b"" for name in files("all") if name.startswith(("inputs/", "checksums"))}
    assert files("all") | labelled == files(plain.folder) | labelled


def test_with_a_baseline_a_merge_gates_as_an_audit_does(audit_journeys):
    journeys = {"a": {"success": "Never"}}
    earlier = audit_journeys({"a": {}}, timeout=1).folder
    shard = audit_journeys(journeys, shard="1/1", fail_on="never", timeout=1).folder
    assert uxgrill.merge(shard, out="joined").exit_code == 0
    assert uxgrill.merge(shard, out="gated", baseline=earlier).exit_code == 1


def test_a_missing_shard_is_unmeasured_until_the_run_is_resumed(audit):
    plain = audit(4)
    audit(4, shard="1/2", out="first")
    done = run_cli("merge", "first", "--out", "all", "--baseline", plain.folder, "--format", "json")
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["status"], len(summary["skipped"])) == (3, "interrupted", 2)
    assert summary["compare"] == {"new": 0, "persisting": 2, "fixed": 0, "unmeasured": 2}
    assert "shard 2/2 is missing" in done.stderr
    assert audit(4, out="all", resume=True).run.findings == plain.run.findings


def test_one_shard_proves_nothing_about_the_others_and_is_nobodys_previous_run(audit):
    plain, shard = audit(4), audit(4, shard="2/2")
    counts = compare_runs(plain.run, shard.run).counts
    assert (counts.fixed, counts.unmeasured) == (0, 2)
    assert audit(4).comparison.counts.persisting == 4


def test_an_unfinished_shard_is_named(audit, browsers):
    def interrupt():
        raise KeyboardInterrupt

    audit(4, shard="1/2", out="first")
    browsers.on_open["/3"] = interrupt
    with pytest.raises(KeyboardInterrupt):
        audit(4, shard="2/2", out="second")
    merged = uxgrill.merge(["first", "second"], out="all")
    assert (merged.exit_code, skips(merged)) == (3, [("route:/3|desktop", "measure-failed")])
    assert "shard 2/2 in second was cut short" in merged.warnings[0]


def test_the_journeys_of_a_persona_stay_together_and_in_order(audit_journeys, browsers):
    journeys = {
        "c": {"persona": "ann"},
        "b": {"persona": "bob"},
        "a": {"persona": "ann"},
        "d": {"persona": "ann", "parallel": True},
    }
    walked = []
    for index in (1, 2, 3):
        browsers.opened.clear()
        audit_journeys(journeys, shard=f"{index}/3")
        walked.append(list(browsers.opened))
    assert walked == [["/c", "/a"], ["/b"], ["/d"]]


def test_a_shard_with_no_visits_starts_no_browser_and_merges(audit, browsers):
    empty = audit(1, shard="2/2")
    assert (browsers.launched, empty.exit_code) == ([], 0)
    assert "has no visits" in empty.warnings[0]
    merged = uxgrill.merge([empty.folder, audit(1, shard="1/2").folder], out="all", fail_on="low")
    assert (merged.exit_code, len(merged.run.findings)) == (1, 1)


def test_each_job_may_serve_the_app_on_its_own_port(audit):
    folders = [audit(2, f"http://127.0.0.1:800{index}", shard=f"{index}/2").folder for index in (1, 2)]
    assert uxgrill.merge(folders, out="all").passed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"viewports": "mobile"}, "differ in: viewports"),
        ({"pages": 3}, "differ in: manifest or URLs"),
        ({"base": "https://staging.example"}, "differ in: address"),
        ({"build": "dev", "screenshots": False}, "differ in: build, screenshots"),
        ({"shard": "2/3"}, "differ in: number of shards"),
        ({"shard": "1/2"}, "is shard 1/2, and so is first"),
        ({"shard": None}, "is not a shard"),
    ],
)
def test_shards_that_do_not_belong_together_are_refused(audit, options, message):
    audit(2, shard="1/2", out="first")
    audit(**{"pages": 2, "shard": "2/2", "out": "second"} | options)
    with pytest.raises(uxgrill.InputError, match=f"^second: .*{message}"):
        uxgrill.merge(["first", "second"], out="all")
    assert not Path("all").exists()


@pytest.mark.parametrize("shard", ["0/4", "5/4", "1", "a/b", "1/0", "-1/2", ""])
def test_a_bad_shard(audit, shard):
    with pytest.raises(uxgrill.InputError, match=r"^shard must be I/N"):
        audit(2, shard=shard)


@pytest.mark.parametrize(
    ("changed", "is_refused"),
    [
        ({"SHOP": "south"}, True),
        ({"PASSWORD": "rotated", "USERNAME": "second-nurse", "UNUSED": "other"}, False),
        ({"API": "http://localhost:4002/v1"}, False),
    ],
    ids=["data", "credentials", "port"],
)
def test_shards_must_share_their_variables_but_not_their_credentials(audit, monkeypatch, changed, is_refused):
    values = {"SHOP": "north", "PASSWORD": "hunter2", "USERNAME": "nurse", "API": "http://localhost:4001/v1"}
    query = "&".join(f"{name.lower()}=${{{name}}}" for name in values)
    routes = [{"name": name, "path": f"/{name}?{query}"} for name in "ab"]
    manifest = {"base-url": "http://localhost:8000", "build": "prod", "routes": routes}
    Path("uxgrill.yaml").write_text(json.dumps(manifest | {"variables": [*values, "UNUSED"]}))
    shards = []
    for shard, variables in (("1/2", values | {"UNUSED": "this"}), ("2/2", changed)):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        shards.append(audit(shard=shard).folder)
    done = command("merge", *shards, "--out", "all")
    assert (done.exit_code, "differ in: variables" in done.stderr) == (2 * is_refused, is_refused)


def test_a_digest_fits_many_values_of_a_short_secret(monkeypatch):
    monkeypatch.setattr(input_digests, "_ROUNDS", 1)
    fitting = Counter(input_digests.input_digest("", f"{pin:04}") for pin in range(10_000))
    assert min(fitting.values()) > 10
