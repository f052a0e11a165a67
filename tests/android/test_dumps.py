"""`audit --dump`, from the files to the run folder."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import uxgrill
from tests.support.android import audit_screen, state_of, write_android_manifest
from tests.support.appium import clinic
from tests.support.audits import UXGRILL, found, run_cli, stored_text
from tests.support.screens import COMMCARE, DENSITY, View, button, maestro_json, uiautomator_dump, window
from uxgrill.android.hierarchy import MAX_DEPTH

SHARED = Path(__file__).parents[3] / "shared"
needs_recordings = pytest.mark.skipif(
    not (SHARED / "data/android").is_dir(), reason="others' recordings are not here"
)


def save(name, text=None):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(uiautomator_dump(clinic.age()) if text is None else text)
    return name


def is_covered(result, box):
    left, top, width, height = box
    picture = Image.open(next(result.folder.glob("screenshots/*.png")))
    return len(picture.crop((left, top, left + width, top + height)).getcolors()) == 1


def test_a_folder_is_audited_evaluated_and_compared_from_the_command_line():
    (
        save("dumps/age.XML"),
        save("dumps/later/age.json", maestro_json(clinic.age())),
        save("dumps/._age.xml", "junk"),
    )
    done = run_cli("audit", "--dump", "dumps", "--density", DENSITY, "--out", "run", "--format", "text")
    assert done.returncode == 0
    assert (
        done.stdout.index("The app's: 0")
        < done.stdout.index("The platform's")
        < done.stdout.index("android-missing-label")
    )
    assert uxgrill.load_run("run").record.routes == ("age", "later/age")

    assert run_cli("evaluate", "run", "--out", "again").returncode == 0
    assert Path("again/findings.jsonl").read_text() == Path("run/findings.jsonl").read_text()
    uxgrill.audit(dumps=save("age.xml", uiautomator_dump(clinic.home())), density=DENSITY, out="old")
    assert [run_cli("compare", "old", "run", *flag).returncode for flag in ((), ("--include-platform",))] == [
        0,
        1,
    ]


def test_bad_dumps_are_all_named_and_nothing_is_written():
    (
        save("dumps/good.xml"),
        save("dumps/cut.xml", "<hierarchy><node"),
        save("dumps/typed.xml", "<!DOCTYPE a><hierarchy/>"),
    )
    done = run_cli("audit", "--dump", "dumps", "--density", DENSITY, "--out", "run")
    assert done.returncode == 2
    assert [line.split(": ")[0].strip() for line in done.stderr.splitlines()[1:]] == [
        "dumps/cut.xml:1",
        "dumps/typed.xml:1",
    ]
    assert not Path("run").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"density": None}, "dumps needs density"),
        ({"density": 0}, "density must be dots per inch"),
        ({"density": float("nan")}, "density must be dots per inch"),
        ({"dumps": ["a/age.xml", "b/age.xml"]}, "would both be named age"),
        ({"dumps": "gone.xml"}, "gone.xml: cannot be read"),
        ({"dumps": "empty"}, "empty: holds no dumps"),
        ({"dumps": ()}, "density goes with dumps"),
        ({"urls": "http://localhost/"}, "goes with no URL"),
        ({"rate": 2, "off": "title-mismatch"}, "Android screens, and does not go with off or rate$"),
        ({"driver": "selenium"}, "need driver appium"),
        ({"only": "android-link-purpose"}, "unknown check"),
        ({"only": "journey-failed"}, "leaves nothing to measure"),
        ({"viewports": ["a", "b"]}, "dumps are of one device"),
    ],
)
def test_bad_usage(options, message):
    save("a/age.xml"), save("b/age.xml"), Path("empty").mkdir()
    with pytest.raises(uxgrill.InputError, match=message):
        uxgrill.audit(**{"dumps": "a/age.xml", "density": DENSITY, **options})


@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.write_bytes(b"\x89PNG"),
        Image.new("RGB", (720, 1280)).save,
        Image.radial_gradient("L").save,
    ],
)
def test_a_broken_blank_or_scaled_screenshot_is_not_measured_or_shown(make):
    make(Path("age.PNG"))
    result = uxgrill.audit(dumps=save("age.xml"), density=DENSITY)
    assert (result.exit_code, state_of(result, "android-text-contrast")) == (0, "unsupported")
    assert not (result.folder / "screenshots").exists()


def test_case_data_and_answers_are_measured_and_then_blanked_unless_kept():
    screen = clinic.cases()
    screen.children += [
        View("EditText", (0, 1150, 300, 100), clickable=True, text="Plot 12", ink="#bbbbbb"),
        button("Call", (400, 1150, 300, 100), content_desc=f"Call {clinic.PATIENT}"),
    ]
    result = audit_screen(screen, package=COMMCARE, picture=True)
    assert [private for private in (clinic.PATIENT, "Plot 12") if private in stored_text(result.folder)] == []
    assert '"Name"' in stored_text(result.folder)
    assert is_covered(result, (32, 246, 656, 96))

    manifest = write_android_manifest(keep_personal_data=True)
    kept = audit_screen(screen, package=COMMCARE, picture=True, manifest=manifest)
    assert clinic.PATIENT in stored_text(kept.folder)
    assert (
        found(kept.run.findings)
        == found(result.run.findings)
        == [("android-text-contrast", "FrameLayout>EditText")]
    )


def test_a_mask_changes_no_finding():
    names = ["Baraka", "Imani", "Baraka", ""]
    rows = [button(name, (0, 200 + 110 * at, 400, 100)) for at, name in enumerate(names)]
    photo = View("ImageView", (500, 200, 96, 96), content_desc="Tap for Neema")
    screen = window(
        View("ListView", (0, 200, 720, 600), *rows, photo, id="people"),
        View("TextView", (0, 0, 400, 90), text="People"),
    )
    masked = audit_screen(
        screen, picture=True, manifest=write_android_manifest(mask=["com.example.shop:id/people"])
    )
    assert len(masked.run.findings) == 3
    assert found(masked.run.findings) == found(audit_screen(screen, picture=True).run.findings)
    assert [name for name in ("Baraka", "Imani", "Neema") if name in stored_text(masked.folder)] == []
    assert is_covered(masked, (0, 200, 720, 600))


def test_a_manifest_lends_title_patterns():
    manifest = write_android_manifest(screens=[{"name": "screen", "title-pattern": "^Forms"}])
    assert ("title-mismatch", "title") in found(audit_screen(clinic.menu(), manifest=manifest).run.findings)
    assert state_of(audit_screen(window(), manifest=manifest), "title-mismatch") == "unsupported"


def test_the_deepest_hierarchy_that_is_read_is_also_stored():
    view = button("", (0, 0, 20, 20))
    for _ in range(MAX_DEPTH - 1):
        view = View("FrameLayout", (0, 0, 720, 1280), view)
    folder = audit_screen(view).folder
    assert len(uxgrill.load_observations(folder).visits) == 1


@needs_recordings
def test_the_recorded_cases_hold():
    cases = SHARED / "cases"
    done = subprocess.run(
        [sys.executable, cases / "run_android.py", cases / "android", "--", UXGRILL],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


@needs_recordings
def test_every_recorded_dump_is_read():
    dumps = [path for path in (SHARED / "data/android").rglob("*") if path.suffix in (".xml", ".json")]
    result = uxgrill.audit(dumps=SHARED / "data/android", density=420, fail_on="never")
    assert result.passed
    assert len(json.loads((result.folder / "run.json").read_text())["routes"]) == len(dumps)
