"""`capture` through a real Appium server, then `grade`, then `gate`."""

import json
from pathlib import Path

import pytest

from tests.support.android import write_android_manifest
from tests.support.appium import clinic
from tests.support.audits import run_cli, stored_text
from tests.support.grading_runs import AppFolder
from tests.support.screens import View

pytestmark = pytest.mark.xdist_group("appium")

IMPOSSIBLE_AGE = """\
- runFlow: log-in.yaml
- tapOn: Start
- tapOn: Child visit
- takeScreenshot: cases
- tapOn: {id: entity_view_text, below: {id: entity_select_header}}
- tapOn: {point: "50%,30%"}
- inputText: "400"
- takeScreenshot: age-typed
- tapOn: {id: nav_btn_next}
- takeScreenshot: after-next
- runFlow:
    when: {visible: {id: warning_root}}
    commands: [tapOn: "400", eraseText: 3, inputText: "18", tapOn: {id: nav_btn_next}]
- tapOn: {id: nav_btn_finish}
- takeScreenshot: sent
"""


@pytest.fixture
def run(recipes):
    made = AppFolder().add("age", commands=IMPOSSIBLE_AGE, negative_path={"at_step": "age-typed"})
    made.save().release("d-41", "2020-01-01T00:00:00Z")
    write_android_manifest(variables=["PASSWORD"], build_ids={"deliver": r"App build (\S+)"})
    return made


def capture_and_grade(run, appium):
    captured = run_cli("capture", run.path, "--remote", appium.url, "--flows", ".")
    assert captured.returncode == 0, captured.stderr
    graded = run_cli("grade", run.path, "--flows", ".", "--html", "run/verdict.html", "--format", "json")
    return graded.returncode, json.loads(graded.stdout)


def test_a_good_app_is_approved_until_a_newer_build_is_released(run, appium, phone):
    def refusal_that_keeps_the_answer():
        window = clinic.age_refused()
        next(view for view in window.walk() if view.kind.endswith("EditText")).attributes["text"] = "400"
        return window

    phone.screens["age refused"] = refusal_that_keeps_the_answer
    code, verdict = capture_and_grade(run, appium)
    assert (code, verdict["overall_score"], verdict["auto_surfaced"]) == (0, 10, [])
    assert run_cli("gate", run.path).returncode == 0
    assert Path("run/verdict.html").read_text().count("<img") == 4
    assert clinic.PASSWORD not in stored_text(run.path)

    run.release("d-42", "2020-01-02T00:00:00Z")
    gated, regraded = run_cli("gate", run.path), run_cli("grade", run.path, "--flows", ".")
    assert (gated.returncode, "is d-42 now" in gated.stdout) == (1, True)
    assert (regraded.returncode, "stale" in regraded.stderr) == (2, True)


def test_an_app_that_accepts_an_impossible_age_is_not_approved(run, appium, phone):
    def lax_age():
        onward = View("ImageButton", (640, 120, 80, 96), id="nav_btn_next", clickable=True, goes="fever")
        return clinic.form("Age in months", [View("EditText", (32, 330, 656, 100), clickable=True)], onward)

    phone.screens["age"] = lax_age
    code, verdict = capture_and_grade(run, appium)
    robustness = verdict["per_item"][0]["dimensions"]["capture_robustness"]
    assert (code, verdict["gate"]["disposition"]) == (1, "reject")
    assert (robustness["level"], robustness["frames"]) == (1, ["age-typed", "after-next"])
    assert run_cli("gate", run.path).returncode == 1
