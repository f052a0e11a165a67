"""No name in a file, and no link, makes a command read or write outside its folders."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

import uxgrill
from tests.support.android import dead_server, write_android_manifest
from tests.support.grading_runs import AGE, AppFolder
from tests.support.stored_runs import audited, command, route, with_controls
from uxgrill.commands.capture.frames import FrameRecorder
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.project import Project
from uxgrill.store import run_folder
from uxgrill.store.bundles import find_screenshot
from uxgrill.store.capture_writer import CaptureManifestWriter
from uxgrill.store.run_reader import load_header
from uxgrill.store.run_writer import RunWriter
from uxgrill_core.schema import Build, Shard, plan_visits
from uxgrill_core.schema.manifest import Manifest

PICTURE = "screenshots/a.png"
READERS = {
    "report": ("report", "run", "--format", "html", "--out", "page.html"),
    "evaluate": ("evaluate", "run", "--out", "again"),
    "merge": ("merge", "run", "--out", "again"),
    "review": ("review", "run", "--out", "review.md"),
}


@pytest.fixture
def outside(tmp_path, monkeypatch):
    """A folder beside the project."""
    for name in ("project", "outside"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "outside"


def stored(name="/", viewport="desktop", picture=PICTURE):
    visit = route(name, viewport)
    outcomes = {visit: with_controls("#a", screenshot_fold=picture)}
    audited("run", outcomes, pictures=[PICTURE], shard=Shard(1, 1), whole_plan=plan_visits([visit]))


def move_out(path, outside):
    Path(path).symlink_to(shutil.move(path, outside))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("reader", READERS)
def test_names_of_routes_and_viewports_stay_in_the_run(outside, reader):
    stored("../../../outside/a", "..\\../../outside/b")
    assert command(*READERS[reader]).exit_code == 0
    assert files_in(outside) == {}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("name", ["run.json", "measures"])
def test_a_link_out_of_a_run_is_refused(outside, reader, name):
    stored()
    move_out(f"run/{name}", outside)
    done = command(*READERS[reader])
    assert (done.exit_code, "a link leads it outside run" in done.stderr) == (2, True)


@pytest.mark.parametrize("reader", READERS)
def test_a_stem_that_is_a_path_is_refused(outside, reader):
    stored()
    record = json.loads(Path("run/run.json").read_text())
    record["planned"][0]["stem"] = "../../../outside/a"
    Path("run/run.json").write_text(json.dumps(record))
    done = command(*READERS[reader])
    assert (done.exit_code, "not a plain file name" in done.stderr) == (2, True)


@pytest.mark.parametrize("how", ["named", "linked", "folder linked", "pipe"])
def test_a_picture_from_outside_is_neither_shown_nor_copied(outside, how):
    Image.new("RGB", (9, 9)).save(outside / "b.png")
    stored(picture=str(outside / "b.png") if how == "named" else PICTURE)
    if "linked" in how:
        move_out(f"run/{PICTURE}" if how == "linked" else "run/screenshots", outside)
    else:
        Path("run", PICTURE).unlink()
    if how == "pipe":
        os.mkfifo(f"run/{PICTURE}")
    assert command(*READERS["report"]).exit_code == 0
    assert "data:image/jpeg" not in Path("page.html").read_text(encoding="utf-8")
    assert "has no screenshots" in command(*READERS["review"]).stderr
    command(*READERS["evaluate"])
    assert list(Path("again").rglob("*.png")) == []


def test_a_resumed_run_writes_through_no_link(outside):
    stored()
    move_out("run/axe", outside)
    with pytest.raises(uxgrill.InputError, match="a link leads it outside run"):
        RunWriter(Path("run"), load_header(Path("run")), resume=True)


def test_a_lost_conclusion_does_not_become_the_default_gate(outside):
    stored()
    Path("run/conclusion.json").unlink()
    Path("run/conclusion.json").symlink_to("gone")
    assert "it is a link to nothing" in command(*READERS["report"]).stderr


@pytest.mark.parametrize("name", ["../outside/b.png", "{outside}/b.png", "link.png"])
def test_a_bundle_cannot_name_a_picture_outside_the_project(outside, name):
    (outside / "b.png").touch()
    Path("link.png").symlink_to(outside / "b.png")
    with pytest.raises(ValueError, match="outside the project"):
        find_screenshot(Path("bundle.json"), name.format(outside=outside))


@pytest.mark.parametrize("name", [run_folder.TEST_CASES, "3-commcare/recipes", "6-qa-and-training"])
def test_grade_and_capture_follow_no_link_out_of_the_run(outside, name):
    run = AppFolder.sound()
    move_out(run.path / name, outside)
    before = files_in(outside)
    with pytest.raises(uxgrill.InputError, match="outside"):
        uxgrill.grade(run.path)
    with dead_server() as url, pytest.raises(uxgrill.InputError, match="outside"):
        uxgrill.capture(run.path, remote=url)
    assert files_in(outside) == before


def test_a_recipe_includes_no_flow_from_outside(outside):
    (outside / "flow.yaml").write_text("- back\n")
    run = AppFolder().add("visit", AGE, commands=f"- runFlow: {outside}/flow.yaml\n").save()
    with pytest.raises(uxgrill.InputError, match="lies outside the run"):
        uxgrill.grade(run.path)
    with dead_server() as url, pytest.raises(uxgrill.InputError, match="lies outside the run"):
        uxgrill.capture(run.path, remote=url)
    with pytest.raises(uxgrill.InputError, match=r"flows \.\./outside lies outside the project"):
        read_manifest(write_android_manifest(flows="../outside"))


@pytest.mark.parametrize("link", ["opp/runs/1/.judge-cache", "opp/eval-calibration"])
def test_grade_writes_through_no_link(outside, link):
    run = AppFolder.sound("opp/runs/1")
    Path(link).symlink_to(outside)
    with dead_server() as url, pytest.raises(uxgrill.InputError, match="a link leads it outside"):
        uxgrill.grade(run.path, judge=uxgrill.Judge(url, "small"))
    assert files_in(outside) == {}


def test_a_release_summary_that_is_no_file_is_not_taken_for_absent(outside):
    run = AppFolder.sound()
    run.write(run_folder.DEPLOY_SUMMARY, "---\ndeliver_build_id: d-8\n---\n")
    (run.path / run_folder.RELEASE_SUMMARY).unlink()
    (run.path / run_folder.RELEASE_SUMMARY).symlink_to("gone")
    with pytest.raises(uxgrill.InputError, match="a link to nothing"):
        uxgrill.grade(run.path)


def test_names_of_journeys_and_frames_stay_in_the_run(outside):
    journey, project = "../../../../outside", Project(Path(), Manifest(None, Build.PROD), "")
    manifest = CaptureManifestWriter(Path("run"), {journey: "deliver"}, lambda _: None, is_partial=False)
    FrameRecorder(Path("run"), project, manifest).add_files(journey, str(outside / "a"), b"png", None, None)
    path = re.search("drive_path: (.*)", manifest.path.read_text())[1]
    assert (Path("run", path).read_bytes(), ".." in Path(path).parts, files_in(outside)) == (
        b"png",
        False,
        {},
    )


def test_a_folder_of_dumps_follows_no_link_out(outside):
    (outside / "a.xml").write_text(AGE)
    Path("dumps").mkdir()
    Path("dumps/a.xml").symlink_to(outside / "a.xml")
    with pytest.raises(uxgrill.InputError, match="a link leads it outside dumps"):
        uxgrill.audit(dumps="dumps", density=420)
