import json
import ntpath
import os
from pathlib import Path

import pytest
from attrs import evolve

from tests.support.audits import stored_text
from tests.support.records import BUY, HOME, walk
from tests.support.stored_runs import DOWN, audited, command, route, with_controls
from uxgrill.testing.site import Reply

DOSSIER = Path("docs/audits/2026-01-01-ux-grill.md")
NOTES = DOSSIER.with_suffix(".notes.yaml")
FOLD, ONE, TWO = (f"screenshots/{name}.png" for name in ("home", "step-1", "step-2"))
NOTE = {"item": "decide", "screenshot": ONE, "sees": "Two buttons say Next.", "cost": "She has to guess."}


@pytest.fixture(autouse=True)
def run():
    personas = [
        {"name": name, "goal": f"The goal of {name}", "login-env-email": "UNSET"}
        for name in ("ada", "bo", "cy")
    ]
    Path("uxgrill.yaml").write_text(json.dumps({"personas": personas}))
    buying = walk(2)
    steps = tuple(evolve(step, screenshot=path) for step, path in zip(buying.steps, (ONE, TWO), strict=True))
    outcomes = {
        HOME: with_controls("#tiny", screenshot_fold=FOLD),
        BUY: evolve(buying, steps=steps),
        route("/x"): DOWN,
    }
    return audited("run", outcomes, pictures=(FOLD, ONE, TWO), run_id="7-abcdef")


def write_notes(*notes, **more):
    NOTES.parent.mkdir(parents=True, exist_ok=True)
    NOTES.write_text(json.dumps({"run": "7-abcdef", "notes": notes} | more))


def test_the_dossier_asks_each_question_for_each_step_and_persona():
    assert [command("review").exit_code for _ in range(2)] == [0, 0]
    text = DOSSIER.read_text()
    assert [text.count(f"**{item}**: ") - 1 for item in ("understand", "decide", "act", "recover")] == [4] * 4
    for expected in ("The goal of bo", "`#tiny`", "route:/x|desktop", f"](../../run/{TWO})"):
        assert expected in text
    assert "The goal of cy" not in text


def test_notes_reach_the_dossier_and_change_nothing_in_the_run():
    before = stored_text("run")
    clash = NOTE | {"item": "Contradiction", "other-screenshot": TWO, "sees": "Free, then five euros."}
    write_notes(NOTE | {"persona": "ada"}, clash, questions=["Is shipping free?"])
    assert command("review").exit_code == 0
    text = DOSSIER.read_text()
    assert (
        text.index("five euros")
        < text.index("As **ada**")
        < text.index("Two buttons")
        < text.index("As **bo**")
    )
    assert (text.count("Two buttons"), "Is shipping free?" in text, stored_text("run")) == (1, True, before)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"item": None}, "item is required"),
        ({"item": "vibes"}, "vibes is not in the catalogue"),
        ({"screenshot": "screenshots/none.png"}, "has no screenshot"),
        ({"screenshot": "../uxgrill.yaml"}, "has no screenshot"),
        ({"score": 3}, "a note has no score"),
        ({"fingerprint": "0" * 16}, "changes no finding"),
        ({"cost": "Severity: high"}, "gives no score or severity"),
        ({"persona": "cy"}, "not a persona of this review"),
        ({"item": "contradiction"}, "needs the second screen"),
    ],
)
def test_a_note_is_refused_by_file_and_line(change, message):
    write_notes(NOTE | change)
    done = command("review")
    assert (done.exit_code, DOSSIER.exists()) == (2, False)
    assert f"{NOTES}:1: the note is refused" in done.stderr
    assert message in done.stderr


def test_a_screenshot_must_still_exist():
    write_notes(NOTE)
    Path("run", ONE).unlink()
    assert "has no screenshot" in command("review").stderr


@pytest.mark.parametrize(
    ("more", "message"), [({"run": "6-other"}, "on run 6-other"), ({"schema_version": 2}, "upgrade")]
)
def test_notes_of_another_run_or_a_newer_format_are_refused(more, message):
    write_notes(NOTE, **more)
    assert message in command("review").stderr


def test_a_file_with_no_notes_yet_follows_the_latest_run():
    command("review")
    audited("later", with_controls(screenshot_fold=FOLD), pictures=[FOLD], run_id="8-abcdef")
    command("review")
    assert 'run: "8-abcdef"' in NOTES.read_text()


def test_an_edited_dossier_is_not_written_over():
    command("review")
    DOSSIER.write_text(edited := DOSSIER.read_text().replace("_No note._", "My thought", 1))
    assert (command("review").exit_code, DOSSIER.read_text()) == (2, edited)


def test_a_models_notes_meet_the_same_rules_and_are_kept(site, monkeypatch):
    monkeypatch.setenv("UXGRILL_JUDGE_KEY", "key-of-the-test")
    answer = "Here: " + json.dumps(
        {"notes": [NOTE | {"cost": "key-of-the-test"}, NOTE | {"severity": "low"}]}
    )
    site["/chat/completions"] = Reply(json.dumps({"choices": [{"message": {"content": answer}}]}))
    model = ("--judge-url", site.url, "--judge-model", "m1")
    assert (command("review", *model).exit_code, site.requests) == (2, [])

    done = command("review", *model, "--judge-share-screens", "--format", "json")
    # Asked about the route too, the model cites a screenshot that it was not shown.
    assert (done.exit_code, len(json.loads(done.stdout)["notes"]), done.stderr.count("is refused")) == (
        0,
        1,
        3,
    )
    assert (site.requests[1].body.count("data:image/jpeg"), "The goal of ada" in site.requests[1].body) == (
        2,
        True,
    )
    command("review")
    assert "written by the model `m1`" in DOSSIER.read_text()
    assert "key-of-the-test" not in stored_text("docs")


def test_a_model_that_fails_is_not_taken_for_one_with_nothing_to_say(site):
    done = command("review", "--judge-url", site.url, "--judge-model", "m1", "--judge-share-screens")
    assert (done.exit_code, done.stderr.count("did not review"), len(site.requests)) == (3, 2, 1)
    assert DOSSIER.exists()


def test_a_run_on_another_drive_is_linked_by_its_whole_address(monkeypatch):
    monkeypatch.setattr(os.path, "relpath", lambda *_: ntpath.relpath("D:\\run", "C:\\docs"))
    assert command("review").exit_code == 0
    assert f"]({Path('run', TWO).resolve().as_uri()})" in DOSSIER.read_text()


def test_a_long_journey_is_shown_to_the_model_fifty_pictures_at_a_time(site):
    walked, pictures = walk(51), [f"screenshots/{n}.png" for n in range(51)]
    steps = tuple(evolve(step, screenshot=path) for step, path in zip(walked.steps, pictures, strict=True))
    audited("long", {BUY: evolve(walked, steps=steps)}, pictures=pictures)
    site["/chat/completions"] = Reply(json.dumps({"choices": [{"message": {"content": '{"notes": []}'}}]}))
    assert (
        command("review", "--judge-url", site.url, "--judge-model", "m1", "--judge-share-screens").exit_code
        == 0
    )
    assert [request.body.count("data:image/jpeg") for request in site.requests] == [50, 1]
