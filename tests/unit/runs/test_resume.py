from pathlib import Path

import pytest

import uxgrill
from uxgrill.store.ledger import named_or_latest_run
from uxgrill_core.driver import NavigationError, NoAnswerError


def raising(error):
    def fail():
        raise error

    return fail


def contents():
    return {path: path.read_bytes() for path in Path("run").rglob("*") if path.is_file()}


@pytest.fixture
def cut_short(audit, browsers):
    """Leaves a run of five pages that stopped at /4."""

    def run(**options):
        browsers.on_open["/4"] = raising(KeyboardInterrupt)
        with pytest.raises(KeyboardInterrupt):
            audit(5, out="run", **options)
        browsers.on_open.clear()
        browsers.opened.clear()
        return uxgrill.load_run("run")

    return run


def test_only_the_rest_is_measured(audit, browsers, cut_short):
    before = cut_short()
    Path("run/measures/.1234.partial").touch()
    result = audit(5, out="run", resume=True, workers=3)
    assert browsers.opened == {"/4": 1}
    assert result.run.record.header.run_id == before.record.header.run_id
    assert [path.name for path in Path("run").rglob(".*")] == [".gitignore"]
    assert Path("run/findings.jsonl").read_bytes() == (audit(5).folder / "findings.jsonl").read_bytes()


def test_what_was_cut_off_or_damaged_is_made_again_but_a_404_is_an_answer(audit, browsers, cut_short):
    browsers.on_open |= {
        "/1": raising(NoAnswerError("ERR_EMPTY_RESPONSE")),
        "/2": raising(NavigationError("HTTP 404")),
    }
    cut_short()
    next(Path("run/measures").glob("_3-*")).write_bytes(b"")
    result = audit(5, out="run", resume=True)
    assert list(browsers.opened) == ["/1", "/3", "/4"]
    assert [skip.detail for skip in result.run.record.skipped] == ["HTTP 404"]
    assert "is not valid JSON" in result.warnings[0]


def test_a_journey_that_ended_is_not_walked_again(audit_journeys, browsers):
    journeys = {"a": {}, "b": {}, "c": {}}
    browsers.on_open |= {"/b": raising(NoAnswerError("ERR_EMPTY_RESPONSE")), "/c": raising(KeyboardInterrupt)}
    with pytest.raises(KeyboardInterrupt):
        audit_journeys(journeys, out="run")
    browsers.on_open.clear()
    assert audit_journeys(journeys, out="run", resume=True).exit_code == 3
    assert browsers.opened == {"/a": 1, "/b": 1, "/c": 2}


def test_a_journey_that_has_acted_is_walked_again_only_when_asked(audit_journeys, browsers):
    browsers.on_act = raising(KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        audit_journeys({"a": {}, "b": {}}, out="run")
    browsers.on_act = lambda: None
    [skip] = audit_journeys({"a": {}, "b": {}}, out="run", resume=True).run.record.skipped
    assert (skip.what, "--walk-again" in skip.detail, browsers.opened["/a"]) == ("journey:a", True, 1)
    walks_of_b = browsers.opened["/b"]
    assert audit_journeys({"a": {}, "b": {}}, out="run", resume=True, walk_again=True).exit_code == 0
    assert browsers.opened == {"/a": 2, "/b": walks_of_b}


def test_no_older_run_stands_in_for_an_unfinished_one(audit, cut_short):
    audit(5)
    cut_short()
    with pytest.raises(uxgrill.InputError, match="the latest audit did not finish"):
        named_or_latest_run(None)
    audit(5, out="run", resume=True)
    assert named_or_latest_run(None) == Path("run")


@pytest.mark.parametrize(
    ("options", "changed"),
    [
        ({"pages": 6}, "manifest or URLs"),
        ({"base": "https://other.example"}, "address"),
        ({"viewports": "mobile", "timeout": 5}, "viewports, timeout"),
        ({"shard": "1/2"}, "shard"),
    ],
)
def test_changed_settings_are_refused_and_nothing_is_touched(audit, cut_short, options, changed):
    cut_short()
    before = contents()
    with pytest.raises(uxgrill.InputError, match=f"these have changed: {changed}\\."):
        audit(**{"pages": 5, "out": "run", "resume": True} | options)
    assert contents() == before


def test_a_resume_that_finds_no_browser_or_no_app_loses_nothing(audit, browsers, cut_short):
    before = cut_short()
    browsers.can_launch = False
    with pytest.raises(uxgrill.CannotMeasureError, match="no browser"):
        audit(5, out="run", resume=True)
    browsers.can_launch = True
    browsers.on_open["/4"] = raising(NoAnswerError("ERR_CONNECTION_REFUSED"))
    with pytest.raises(uxgrill.CannotMeasureError, match="is the app running"):
        audit(5, out="run", resume=True)
    assert uxgrill.load_run("run") == before


def test_there_must_be_something_to_resume(audit):
    audit(1, out="done")
    for out, message in [
        (None, "resume=True needs out"),
        ("absent", "holds no run"),
        ("done", "is complete"),
    ]:
        with pytest.raises(uxgrill.InputError, match=message):
            audit(1, out=out, resume=True)
