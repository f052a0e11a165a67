"""`capture` through a real Appium server."""

import json
from datetime import datetime
from pathlib import Path

import pytest
from PIL import Image
from ruamel.yaml import YAML

import uxgrill
from tests.support.android import dead_server, write_android_manifest, write_recipe
from tests.support.appium import clinic
from tests.support.appium.phone import CommandError, Unplugged
from tests.support.audits import run_cli, stored_text
from tests.support.screens import DENSITY
from uxgrill.android.hierarchy import read_hierarchy

pytestmark = pytest.mark.xdist_group("appium")

MANIFEST = Path("run/6-qa-and-training/app-screenshot-capture_manifest.yaml")
SHORT = ("launchApp", "takeScreenshot: first", "tapOn: LOG IN", "takeScreenshot: second")


def write_cases(**journeys):
    cases = []
    for name, commands in journeys.items():
        path = f"3-commcare/recipes/{name}.yaml"
        write_recipe(f"run/{path}", *commands or ())
        cases.append(
            {"id": name, "app": "deliver"} | ({"recipe_path": path} if commands else {"recipe": "deferred"})
        )
    Path("run/3-commcare/app-test-cases.yaml").write_text(
        json.dumps({"opp": "clinic", "journeys": cases}, indent=1)
    )


def stored():
    return YAML(typ="safe").load(MANIFEST)


def steps():
    return [(row["journey_id"], row["step"]) for row in stored()["captures"]]


def test_the_command_writes_each_frame_and_the_manifest(appium, phone, recipes):
    write_cases(child=["runFlow: visit.yaml"])
    write_android_manifest(
        variables=["PASSWORD"], build_ids={"deliver": r"App build (\S+)"}, mask=["entity_view_text"]
    )
    done = run_cli("capture", "run", "--remote", appium.url, "--flows", ".", "--format", "text")

    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("child: 6 frames\n")
    manifest = stored()
    assert [step for _, step in steps()] == ["home", "cases", "age-typed", "age-refused", "fever", "sent"]
    assert (manifest["build_ids"], manifest["outcomes"]) == (
        {"deliver": "d-41"},
        {"child": {"status": "completed"}},
    )
    assert datetime.fromisoformat(manifest["captured_at"]).tzinfo
    frames = {row["step"]: Path("run", row["drive_path"]) for row in manifest["captures"]}
    assert all(Image.open(path).size == (720, 1280) for path in frames.values())
    assert "400" in [node.text for node in read_hierarchy(frames["age-typed"].with_suffix(".xml")).walk()]
    assert clinic.PATIENT not in stored_text(MANIFEST.parent)
    assert uxgrill.audit(dumps=frames["home"].parent, density=DENSITY).run.record.routes == tuple(
        sorted(frames)
    )


def test_a_password_is_in_no_frame(appium, phone):
    write_cases(j=["tapOn: Password", "inputText: written-in-the-recipe", "takeScreenshot: typed"])
    uxgrill.capture("run", remote=appium.url)
    assert "written-in-the-recipe" not in stored_text(MANIFEST.parent)
    picture = Image.open(Path("run", stored()["captures"][0]["drive_path"]))
    assert len(picture.crop((32, 340, 688, 440)).getcolors()) == 1


def test_broken_journeys_keep_their_frames_and_say_whose_fault_it_was(appium, phone):
    def unplug():
        raise Unplugged

    write_cases(stuck=[*SHORT[:2], "tapOn: Nowhere"], lost=[*SHORT[:2], "back"], later=None, whole=SHORT)
    phone.before["pressKey"] = unplug
    result = uxgrill.capture("run", remote=appium.url, timeout=1, build_ids={"deliver": "d-1"})

    outcomes = stored()["outcomes"]
    assert {name: (o["status"], o.get("cause"), o.get("failed_step")) for name, o in outcomes.items()} == {
        "stuck": ("failed", "app", "tapOn {text: Nowhere} (stuck.yaml:5)"),
        "lost": ("failed", "harness", "back (lost.yaml:5)"),
        "later": ("failed", "harness", "the start"),
        "whole": ("completed", None, None),
    }
    assert steps() == [
        ("stuck", "first"),
        ("stuck", "at-failure"),
        ("lost", "first"),
        ("whole", "first"),
        ("whole", "second"),
    ]
    assert (result.exit_code, result.build_ids) == (3, {"deliver": "d-1"})


def test_a_crash_is_the_apps_fault_though_the_recipe_got_through(appium, phone):
    phone.before["clickGesture"] = lambda: phone.log_lines.append(
        "E ActivityManager: ANR in org.commcare.dalvik"
    )
    write_cases(j=["tapOn: LOG IN"])
    assert uxgrill.capture("run", remote=appium.url).exit_code == 1
    assert steps() == [("j", "at-end")]


def test_capturing_one_journey_keeps_the_others_unless_they_are_of_another_build(appium, phone):
    write_cases(a=SHORT[:2], b=SHORT[:2])
    uxgrill.capture("run", remote=appium.url, build_ids={"deliver": "7"})
    first = stored()["captures"][0]
    uxgrill.capture("run", remote=appium.url, journeys="b", build_ids={"deliver": "7"})
    assert (stored()["captures"][0], stored()["build_ids"]) == (first, {"deliver": "7"})

    result = uxgrill.capture("run", remote=appium.url, journeys="b", build_ids={"deliver": "8"})
    assert (steps(), result.warnings) == (
        [("b", "first")],
        ("a was captured on build 7, so its frames are no longer listed",),
    )
    uxgrill.capture("run", remote=appium.url, journeys="a")
    assert stored()["build_ids"] == {}


def test_frame_names_stay_inside_the_run_and_apart(appium, phone):
    write_cases(
        j=[f"takeScreenshot: {name}" for name in ("../../../../out", "form/age", "form/age", "FORM/AGE.png")]
    )
    uxgrill.capture("run", remote=appium.url)
    assert [step for _, step in steps()] == ["../../../../out", "form/age", "form/age-2", "FORM/AGE-3"]
    assert {path.parent for path in Path().rglob("*.png")} == {MANIFEST.parent / "screenshots/j"}
    assert len(list(Path().rglob("*.png"))) == 4


def test_an_old_picture_never_stands_beside_a_new_hierarchy(appium, phone):
    def refuse():
        raise CommandError("Does the current view have 'secure' flag set?")

    write_cases(j=SHORT[:2])
    uxgrill.capture("run", remote=appium.url)
    phone.before["getScreenshot"] = refuse
    assert "j: first has a hierarchy but no screenshot" in uxgrill.capture("run", remote=appium.url).warnings
    assert [path.name for path in MANIFEST.parent.glob("screenshots/j/[!.]*")] == ["first.xml"]


def test_without_a_server_or_a_device_the_earlier_capture_stays(appium, phone):
    write_cases(j=SHORT[:2])
    uxgrill.capture("run", remote=appium.url)
    before = MANIFEST.read_bytes()
    with dead_server() as url, pytest.raises(uxgrill.CannotMeasureError, match="no Appium server answers"):
        uxgrill.capture("run", remote=url)
    appium.phones.clear()
    with pytest.raises(uxgrill.CannotMeasureError, match="connected devices"):
        uxgrill.capture("run", remote=appium.url)
    assert MANIFEST.read_bytes() == before


@pytest.mark.parametrize(
    ("commands", "options", "message"),
    [
        (["back", "evalScript: ${1}"], {}, r"j.yaml:4: evalScript may only assign a constant"),
        (["runFlow: gone.yaml"], {}, "needs gone.yaml"),
        (["back"], {"journeys": "other"}, "has no journey other; it has good, j"),
        (["back"], {"build_ids": {"d-7": ""}}, "build_ids must pair APP=ID"),
        (["back"], {"device": "tablet"}, "no device named tablet"),
    ],
)
def test_bad_input_is_refused_before_the_device_is_touched(appium, phone, commands, options, message):
    write_cases(good=SHORT, j=commands)
    with pytest.raises(uxgrill.InputError, match=message):
        uxgrill.capture("run", remote=appium.url, **options)
    assert (phone.commands, MANIFEST.exists()) == ([], False)


def test_the_build_on_the_device_outranks_the_one_given_for_every_journey(appium, phone):
    write_cases(shows_it=SHORT[:2], does_not=["tapOn: LOG IN"])
    phone.screens["login refused"] = clinic.menu
    write_android_manifest(build_ids={"deliver": r"App build (\S+)"})
    result = uxgrill.capture("run", remote=appium.url, build_ids={"Deliver": "d-40"})
    assert (stored()["build_ids"], len(steps())) == ({"deliver": "d-41"}, 2)
    assert result.warnings == ("the device shows build d-41 of deliver, not d-40",)


def test_a_walk_that_the_harness_breaks_off_replaces_no_whole_one_and_the_apps_failure_does(appium, phone):
    def unplug():
        raise Unplugged

    def files():
        return {path: path.read_bytes() for path in MANIFEST.parent.rglob("*") if path.is_file()}

    write_cases(j=SHORT)
    uxgrill.capture("run", remote=appium.url, build_ids={"deliver": "7"})
    before = files()
    assert before[MANIFEST.parent / "screenshots/j/.gitignore"].endswith(b"\n*\n")
    phone.first, phone.before["clickGesture"] = "home", unplug
    write_cases(j=[*SHORT[:2], "tapOn: Start"])
    result = uxgrill.capture("run", remote=appium.url, build_ids={"deliver": "8"})
    assert (result.exit_code, files() == before) == (3, True)
    assert result.warnings == ("j could not be captured, so it keeps the frames of its earlier capture",)

    write_cases(j=SHORT)
    assert uxgrill.capture("run", remote=appium.url, build_ids={"deliver": "8"}, timeout=1).exit_code == 1
    assert (steps(), stored()["build_ids"]) == ([("j", "first"), ("j", "at-failure")], {"deliver": "8"})


def test_a_secret_in_a_plain_field_is_covered_in_the_picture(appium, phone, monkeypatch):
    monkeypatch.setenv("PIN", "48151623")
    write_android_manifest(variables=["PIN"])
    write_cases(
        **{
            name: ["launchApp", "tapOn: Username", f"inputText: {typed}", "takeScreenshot: typed"]
            for name, typed in (("secret", "${PIN}"), ("answer", "nurse"))
        }
    )
    uxgrill.capture("run", remote=appium.url)
    left, top, width, height = next(
        view for view in phone.window.walk() if view.kind.endswith("EditText")
    ).box
    pictures = (
        Image.open(MANIFEST.parent / f"screenshots/{name}/typed.png") for name in ("secret", "answer")
    )
    fields = (picture.crop((left, top, left + width, top + height)) for picture in pictures)
    assert [len(field.getcolors(2**24)) == 1 for field in fields] == [True, False]
