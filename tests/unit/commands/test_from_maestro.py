"""The logs here are written from Maestro's source. None came from Maestro itself."""

import json
from pathlib import Path

import pytest
from PIL import Image
from ruamel.yaml import YAML

import uxgrill
from tests.support.android import write_android_manifest
from tests.support.audits import stored_text
from tests.support.grading_runs import AGE, AppFolder
from tests.support.screens import View, maestro_json, screenshot, window
from uxgrill.store.run_folder import CAPTURE_MANIFEST

MARCH_2 = 1_772_445_600_000
SCREEN = window(View("TextView", (0, 0, 300, 90), text="Age in months"))


def entry(kind, second, status="COMPLETED", metadata=None, **arguments):
    return {
        "command": {kind: arguments},
        "metadata": {"status": status, "timestamp": MARCH_2 + 1000 * second} | (metadata or {}),
    }


def shot(name, second):
    return entry("takeScreenshotCommand", second, path=name)


def flow(second, status, *inner):
    return [entry("runFlowCommand", second, status, commands=[one["command"] for one in inner]), *inner]


def log(name, *entries, pictures=("a", "b"), folder="maestro"):
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, f"commands-({name}).json").write_text(json.dumps(entries[::-1]))
    for picture in pictures:
        Path("maestro", f"{picture}.png").write_bytes(screenshot(SCREEN))


@pytest.fixture(autouse=True)
def run():
    return AppFolder().add("visit", AGE).save()


def imported(**options):
    result = uxgrill.capture("run", from_maestro="maestro", **options)
    return result, [row["step"] for row in YAML(typ="safe").load(Path("run", CAPTURE_MANIFEST))["captures"]]


def test_frames_are_ordered_and_dated_by_maestros_times_and_named_with_its_variables(run):
    inner = (entry("defineVariablesCommand", 2, env={"N": "b", "PIN": "secret-pin"}), shot("${N}", 2))
    log(
        "visit-recipe.yaml",
        shot("f1", 1),
        *flow(2, "COMPLETED", *inner),
        shot("${N}!", 3),
        pictures=("f1", "b", "undefined!"),
    )
    result, steps = imported()
    assert (result.exit_code, steps) == (0, ["f1", "b", "undefined!"])
    assert not run.frame("visit", "f1").exists()
    assert "secret-pin" not in stored_text(run.path)
    run.release("d-9", "2026-03-02T10:00:02Z")
    with pytest.raises(uxgrill.InputError, match="stale"):
        uxgrill.grade("run")


def test_the_latest_log_counts_and_may_go_by_the_name_in_the_header(run):
    run.write("3-commcare/recipes/visit-recipe.yaml", "appId: a.b\nname: A visit\n---\n- back\n")
    log("visit-recipe", shot("a", 1))
    log("A visit", shot("b", 9), folder="maestro/.maestro/tests/later")
    assert imported()[1] == ["b"]


LOST = {"error": {"message": "Element not found: Next", "hierarchyRoot": json.loads(maestro_json(SCREEN))}}
TYPING = {"error": {"message": "cannot type secret-pin"}}


@pytest.mark.parametrize(
    ("entries", "exit_code", "steps"),
    [
        (flow(2, "FAILED", entry("tapOnElement", 3, "FAILED", LOST)), 1, ["a", "at-failure"]),
        (flow(2, "WARNED", entry("tapOnElement", 3, "FAILED", LOST)), 0, ["a"]),
        ([entry("inputTextCommand", 2, "FAILED", TYPING, text="secret-pin")], 3, ["a"]),
        ([entry("tapOnElement", 2, "RUNNING")], 3, ["a"]),
        ([shot("gone", 2), shot("b", 3)], 3, ["a"]),
        ([shot("../outside", 2)], 3, ["a"]),
    ],
)
def test_a_walk_that_did_not_get_through_says_whose_fault_that_was(run, entries, exit_code, steps):
    log(
        "visit-recipe.yaml",
        shot("a", 1),
        *entries,
        pictures=("a", "b", "../outside", "screenshot-❌-1-(visit-recipe.yaml)"),
    )
    result, listed = imported()
    assert (result.exit_code, listed) == (exit_code, steps)
    assert run.frame("visit", "at-failure", ".png").exists() is (exit_code == 1)
    assert "secret-pin" not in stored_text(run.path)


def test_a_picture_that_a_later_flow_overwrote_and_a_journey_with_no_log_are_failures(run):
    run.add("second").add("third").save()
    Path("run", CAPTURE_MANIFEST).unlink()
    log("visit-recipe", shot("a", 1))
    log("second-recipe", shot("a", 5))
    result, _ = imported()
    assert {name: outcome.cause for name, outcome in result.outcomes.items()} == {
        "visit": "harness",
        "second": None,
        "third": "harness",
    }


@pytest.mark.parametrize(
    ("name", "content", "mask", "message"),
    [
        ("notes.json", "[]", [], "must hold from 1"),
        ("commands-(visit-recipe).json", '[{"command": 1}]', [], r"\.json: is not a list of commands"),
        ("commands-(other).json", json.dumps([shot("a", 1)]), [], r"none of its flows \(other\)"),
        ("commands-(visit-recipe).json", json.dumps([shot("a", 1)]), ["photo"], "mask cannot be applied"),
    ],
)
def test_bad_input_changes_nothing(run, name, content, mask, message):
    Path("maestro").mkdir()
    Path("maestro", name).write_text(content)
    write_android_manifest(mask=mask)
    before = stored_text(run.path)
    with pytest.raises(uxgrill.InputError, match=message):
        imported()
    assert stored_text(run.path) == before


def bundle(name, *entries, files=()):
    """A flow's folder, as Maestro writes it from 2.7 on. `files` maps a path to its bytes."""
    numbered = [one | {"metadata": one["metadata"] | {"sequenceNumber": n}} for n, one in enumerate(entries)]
    for file, content in {"commands.json": json.dumps(numbered).encode(), **dict(files)}.items():
        path = Path("maestro", name, file)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def artifacts(**paths):
    return {"artifacts": [{"type": kind, "path": path} for kind, path in paths.items()]}


def pictures(*names):
    return {f"takeScreenshot/{name}.png": screenshot(SCREEN) for name in names}


def test_each_flows_folder_keeps_its_own_pictures(run):
    run.add("second").save()
    bundle("visit-recipe", shot("b", 1), shot("a", 1), files=pictures("a", "b"))
    bundle("second-recipe-shard-2", shot("a", 5), files=pictures("a"))
    result, steps = imported()
    assert (result.exit_code, steps) == (0, ["b", "a", "a"])


@pytest.mark.parametrize(
    ("file_name", "steps"), [(None, ["b"]), ("visit-recipe", ["b"]), ("visit-recipe-2", ["a"])]
)
def test_a_numbered_folder_is_a_later_run_unless_its_log_names_another_file(file_name, steps):
    variables = entry("defineVariablesCommand", 5, env={"MAESTRO_FILENAME": file_name} if file_name else {})
    bundle("visit-recipe", shot("a", 1), files=pictures("a"))
    bundle("visit-recipe-2", variables, shot("b", 6), files=pictures("b"))
    assert imported()[1] == steps


def test_a_folders_frames_are_blanked_where_they_have_a_hierarchy(run):
    box = (0, 0, 300, 90)
    login = window(
        View("EditText", box, text="secret-pin", id="edit_password"),
        View("TextView", (0, 100, 300, 90), text="Okello", id="photo"),
    )
    kept = artifacts(SCREENSHOT="screenshots/s.png", SCREEN_HIERARCHY="screen-hierarchy/s.json")
    taken = artifacts(TAKE_SCREENSHOT="screenshots/s.png", SCREEN_HIERARCHY="screen-hierarchy/s.json")
    bundle(
        "visit-recipe",
        entry("takeScreenshotCommand", 1, metadata=taken, path="a"),
        entry("tapOnElement", 2, "FAILED", kept | {"error": {"message": "Element not found: Next"}}),
        files={
            "screenshots/s.png": screenshot(login),
            "screen-hierarchy/s.json": maestro_json(login).encode(),
        },
    )
    write_android_manifest(mask=["photo"])
    result, steps = imported()
    assert "Okello" not in stored_text(run.path)
    assert (result.exit_code, steps, "secret-pin" in stored_text(run.path)) == (1, ["a", "at-failure"], False)
    for step in steps:
        assert "edit_password" in run.frame("visit", step).read_text()
        assert (
            Image.open(run.frame("visit", step, ".png")).tobytes()
            != Image.open("maestro/visit-recipe/screenshots/s.png").tobytes()
        )


@pytest.mark.parametrize("path", ["takeScreenshot/gone.png", "../outside.png"])
def test_a_picture_that_is_not_in_its_flows_folder_is_the_harnesss_fault(path):
    taken = entry("takeScreenshotCommand", 1, metadata=artifacts(TAKE_SCREENSHOT=path), path="a")
    bundle("visit-recipe", taken, files={"../outside.png": screenshot(SCREEN)})
    assert imported()[0].outcomes["visit"].cause == "harness"
