"""Audits through a real Appium server."""

import json
import logging
import signal
import subprocess
import threading
import time
from pathlib import Path

import pytest
from PIL import Image

import uxgrill
from tests.support.android import dead_server, selectors_of, state_of, write_android_manifest, write_recipe
from tests.support.appium import clinic
from tests.support.appium.phone import CAMERA, LOCATION, CommandError, Unplugged
from tests.support.appium.server import AppiumServer
from tests.support.audits import UXGRILL, run_cli, skips, stored_text
from tests.support.screens import COMMCARE, DENSITY, View, button, uiautomator_dump, window
from uxgrill_core import compare_runs, evaluate

pytestmark = pytest.mark.xdist_group("appium")

LOGIN = {"name": "login"}
MENU = {"name": "menu", "deep-link": "clinic://menu"}


def audit(appium, timeout=1, **manifest):
    options = {key: manifest.pop(key) for key in ("viewports", "screenshots") if key in manifest}
    write_android_manifest(**manifest)
    return uxgrill.audit(remote=appium.url, timeout=timeout, **options)


def raising(error, *, on_call=1):
    calls = []

    def hook():
        calls.append(None)
        if len(calls) == on_call:
            raise error

    return hook


def test_the_command_audits_a_login_a_menu_and_a_form(appium, phone, recipes):
    write_recipe("to-form.yaml", "tapOn: {id: entity_view_text, index: 1}")
    write_android_manifest(
        variables=["PASSWORD"],
        screens=[
            LOGIN | {"title-pattern": "^Riverside"},
            MENU | {"title-pattern": "^Forms$"},
            {"name": "cases", "activity": ".CaseList", "ready": "screen_entity_select_list"},
            {"name": "age", "activity": ".CaseList", "recipe": "to-form.yaml"},
        ],
        journeys=[{"name": "visit", "recipe": "visit.yaml", "max-steps": 12}],
    )
    command = str(Path(UXGRILL).with_name("uxgrill-appium"))
    done = run_cli("audit", "--remote", appium.url, "--out", "run", "-v", "--format", "json", command=command)

    assert done.returncode == 0, done.stderr
    findings = json.loads(done.stdout)["findings"]
    by_owner = {
        owner: sorted((f["checkId"], f["locator"]) for f in findings if f["evidence"]["owner"] == owner)
        for owner in ("app", "platform")
    }
    assert by_owner["app"] == [
        ("android-duplicate-label", "menu|android|#screen_suite_menu_list>LinearLayout:2"),
        ("journey-step-count", "journey|android|visit"),
        ("title-mismatch", "menu|android|title"),
    ]
    assert ("android-missing-label", "age|android|#nav_btn_next") in by_owner["platform"]
    assert ("android-text-contrast", "login|android|#content>TextView") in by_owner["platform"]
    assert next(f for f in findings if f["checkId"] == "journey-step-count")["evidence"]["stepsRun"] == 15
    assert phone.showing == "sent"
    assert evaluate(uxgrill.load_observations("run")).findings == uxgrill.load_run("run").findings
    for private in (clinic.PASSWORD, clinic.PATIENT, "nurse.one", str(Path.cwd())):
        assert private not in stored_text("run") + done.stdout + done.stderr
    # After the fourth step the password is on the phone's screen, and not in the picture of it.
    typed = Image.open(next(Path("run/screenshots").glob("visit-*-step-4.png")))
    assert len(typed.crop((32, 340, 688, 440)).getcolors()) == 1


def test_one_session_serves_the_run_and_wipes_nothing(appium, phone):
    assert audit(
        appium, screens=[LOGIN, MENU], capabilities={"language": "sw", "adbExecTimeout": 9000}
    ).passed
    (capabilities,) = phone.sessions
    assert capabilities["noReset"] is True
    assert (capabilities["language"], capabilities["adbExecTimeout"]) == ("sw", 9000)
    assert phone.asked("clearApp") == []
    assert len(phone.asked("deleteSession")) == 1


def test_a_live_screen_and_its_dump_give_the_same_findings(appium, phone):
    live = audit(appium, screens=[MENU], screenshots=False)
    Path("menu.xml").write_text(uiautomator_dump(clinic.menu()))
    saved = uxgrill.audit(dumps="menu.xml", density=DENSITY)
    assert (
        len(compare_runs(live.run, saved.run).persisting)
        == len(live.run.findings)
        == len(saved.run.findings)
        > 0
    )


def test_several_devices_work_at_once_and_one_of_the_wrong_width_is_skipped(appium):
    phones = [appium.plug_in(clinic.clinic_phone(), udid) for udid in ("a", "b", "c")]
    both_are_busy = threading.Barrier(2, timeout=30)
    for phone in phones[:2]:
        phone.before["deepLink"] = both_are_busy.wait
    devices = [
        {"name": "small", "udid": "a", "expected-width": 360},
        {"name": "wide", "udid": "b", "expected-width": 640, "orientation": "landscape"},
        {"name": "tablet", "udid": "c", "expected-width": 800},
        {"name": "absent", "udid": "d"},
    ]
    result = audit(appium, screens=[MENU], devices=devices)
    assert result.run.record.viewports == ("small", "wide")
    assert skips(result) == [("viewport:tablet", "device-mismatch"), ("route:menu|absent", "measure-failed")]
    assert len({phone.sessions[0]["systemPort"] for phone in phones}) == 3
    assert audit(appium, screens=[LOGIN], devices=devices, viewports="Small").passed


def test_a_dead_server_is_one_message_and_no_folder():
    write_android_manifest(screens=[LOGIN])
    with dead_server() as url:
        done = run_cli("audit", "--remote", url.replace("//", "//me:hunter22@"), "--out", "run")
    assert done.returncode == 3
    assert done.stderr.startswith(f"uxgrill: error: no Appium server answers at {url}. To fix it: ")
    assert not Path("run").exists()


def test_a_session_lost_mid_journey_blames_nothing_on_the_app_and_loses_nothing(appium, phone, recipes):
    phone.before["clickGesture"] = raising(Unplugged(), on_call=2)
    journeys = [{"name": name, "recipe": "log-in.yaml"} for name in ("first", "second")]
    result = audit(appium, screens=[MENU], journeys=journeys, variables=["PASSWORD"])
    (skip,) = result.run.record.skipped
    assert (result.exit_code, skip.what) == (3, "journey:first")
    assert "session was lost" in skip.detail
    assert "tapOn {id: edit_password} (log-in.yaml:6)" in skip.detail
    assert [finding.check_id for finding in result.run.findings] == ["android-duplicate-label"]
    assert state_of(result, "journey-failed", visit=2) == "measured"


def test_an_interrupt_keeps_the_screens_so_far_and_ends_the_session(appium, phone):
    write_android_manifest(screens=[LOGIN, MENU])
    reached, released = threading.Event(), threading.Event()
    phone.before["deepLink"] = lambda: (reached.set(), released.wait(30))
    with subprocess.Popen(
        [UXGRILL, "audit", "--remote", appium.url, "--out", "run"], stderr=subprocess.PIPE
    ) as process:
        assert reached.wait(60)
        while process.poll() is None and not list(Path("run").glob("measures/*.json")):
            time.sleep(0.05)
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        threading.Timer(0.5, released.set).start()
        assert process.wait(60) == 130
    assert uxgrill.load_run("run").record.routes == ("login",)
    assert phone.asked("deleteSession")


def test_a_failed_assertion_fails_the_journey_and_is_no_step(appium, phone):
    recipe = write_recipe("r.yaml", "tapOn: LOG IN", "assertVisible: Start", "tapOn: Start")
    (finding,) = audit(appium, journeys=[{"name": "in", "recipe": recipe}]).blocking
    assert (finding.check_id, finding.evidence["stepsRun"]) == ("journey-failed", 1)
    assert finding.evidence["failedSteps"] == [
        {"index": 2, "verb": "assertVisible", "error": "nothing on screen matches {text: Start} after 1 s"}
    ]


def test_success_ends_a_journey_and_its_absence_fails_one(appium, phone):
    recipe = write_recipe("r.yaml", "launchApp", "tapOn: LOG IN", "tapOn: Nowhere")
    short = write_recipe("short.yaml", "tapOn: LOG IN")
    journeys = [
        {"name": "refused", "recipe": recipe, "success": "Wrong pass", "max-steps": 1},
        {"name": "in", "recipe": short, "success": "Start"},
    ]
    assert [finding.locator for finding in audit(appium, journeys=journeys).run.findings] == [
        "journey|android|in"
    ]


def test_screens_that_cannot_be_reached_are_skips(appium, phone):
    screens = [
        {"name": "link", "deep-link": "clinic://nowhere"},
        {"name": "recipe", "recipe": write_recipe("r.yaml", "tapOn: Nowhere")},
        MENU | {"ready": "Referral"},
    ]
    assert skips(audit(appium, screens=screens)) == [
        ("route:link|android", "route-unreachable"),
        ("route:recipe|android", "route-unreachable"),
        ("route:menu|android", "measure-failed"),
    ]


def test_a_crash_is_a_finding_and_the_launcher_does_not_pass_for_the_screen(appium, phone):
    crash = ["E AndroidRuntime: FATAL EXCEPTION: main", f"E AndroidRuntime: Process: {COMMCARE}, PID: 7"]
    phone.log_lines = list(crash)  # from before the run
    phone.links["clinic://menu"] = None
    phone.before["deepLink"] = lambda: phone.log_lines.extend(crash)
    result = audit(appium, screens=[LOGIN, MENU])
    assert [f.locator for f in result.run.findings if f.check_id == "console-errors"] == [
        "menu|android|console"
    ]
    assert (result.exit_code, state_of(result, "target-size-floor", visit=1)) == (3, "failed")


def test_no_hierarchy_is_retried_and_then_a_failure(appium, phone):
    phone.screens["menu"] = lambda: "ERROR: null root node returned by UiTestAutomationBridge."
    result = audit(appium, screens=[MENU])
    assert skips(result) == [("route:menu|android", "measure-failed")]
    assert len(phone.asked("getPageSource")) > 1


def test_a_screen_that_never_holds_still_is_measured_with_a_reservation(appium, phone):
    def tick():
        phone.window = window(View("TextView", (0, 0, 300, 100), text=str(len(phone.commands))))

    phone.before["getPageSource"] = tick
    assert "still changing" in audit(appium, screens=[MENU]).run.record.coverage[0].conditions.unsettled


def test_a_secure_window_leaves_contrast_unmeasured_and_failed_logcat_fails_its_check(appium, phone):
    phone.before["getScreenshot"] = raising(CommandError("Does the current view have 'secure' flag set?"))
    phone.before["logcat"] = raising(CommandError("logcat is not running"), on_call=2)
    result = audit(appium, screens=[MENU])
    assert state_of(result, "android-text-contrast") == "unsupported"
    assert skips(result) == [("menu|android|errors", "measure-failed")]
    assert selectors_of(result, "android-duplicate-label")


def test_what_is_typed_reaches_no_log_even_at_debug(appium, phone, caplog):
    recipe = write_recipe("r.yaml", "tapOn: Password", "inputText: written-in-the-recipe")
    with caplog.at_level(logging.DEBUG):
        result = audit(appium, journeys=[{"recipe": recipe}])
    assert phone.typed["login"][1] == "written-in-the-recipe"
    assert "written-in-the-recipe" not in caplog.text + stored_text(result.folder)


def test_doctor_finds_the_server_or_says_how_to_start_one(appium):
    assert "Appium 3." in run_cli("doctor", "--driver", "appium", "--remote", appium.url).stdout
    with dead_server() as url:
        assert run_cli("doctor", "--driver", "appium", "--remote", url).returncode == 3


def test_a_slow_start_is_waited_for(appium, phone):
    phone.links["clinic://menu"] = None
    phone.before["getPageSource"] = lambda: len(phone.asked("getPageSource")) == 4 and phone.show("menu")
    assert selectors_of(audit(appium, timeout=20, screens=[MENU]), "android-duplicate-label")


def test_a_server_that_dies_mid_run_loses_nothing(tmp_path_factory):
    with AppiumServer(tmp_path_factory.mktemp("doomed")) as server:
        server.plug_in(clinic.clinic_phone()).before["terminateApp"] = server.kill
        result = audit(server, screens=[MENU, LOGIN, MENU | {"name": "again"}])
    assert (result.exit_code, uxgrill.load_run(result.folder).record.routes) == (3, ("menu",))
    assert [skip.detail for skip in result.run.record.skipped] == [
        "the connection to the Appium server was lost"
    ] * 2


def test_an_activity_that_did_not_start_is_a_skip_and_an_inner_class_starts(appium, phone, site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    monkeypatch.setenv("no_proxy", "")
    phone.links[f"{COMMCARE}/.Main$Menu"] = "menu"
    screens = [{"name": "inner", "activity": ".Main$Menu"}, {"name": "gone", "activity": ".Gone"}]
    (skip,) = audit(appium, timeout=10, screens=screens, screenshots=False).run.record.skipped
    assert ("gone" in skip.what, "Activity class" in skip.detail, site.requests) == (True, True, [])


def test_a_slow_device_gets_time_to_stop_the_app(appium, phone):
    audit(appium, journeys=[{"name": "stop", "recipe": write_recipe("r.yaml", "stopApp")}], screenshots=False)
    assert {asked["timeout"] for asked in phone.asked("terminateApp")} == {10_000}


@pytest.mark.parametrize(
    ("launch", "meanwhile"),
    [
        ("launchApp", {CAMERA, LOCATION}),
        ("launchApp: {permissions: {all: deny}}", set()),
        ("launchApp: {clearState: true, permissions: {camera: allow}}", {CAMERA}),
    ],
)
def test_permissions_are_put_back_after_a_journey_that_fails(appium, phone, launch, meanwhile):
    seen = []
    phone.before["clickGesture"] = lambda: seen.append(phone.granted)
    recipe = write_recipe("r.yaml", launch, "tapOn: LOG IN", launch, "tapOn: Nowhere")
    result = audit(appium, journeys=[{"name": "j", "recipe": recipe}])
    assert (result.exit_code, seen, phone.granted, len(phone.sessions)) == (1, [meanwhile], {LOCATION}, 1)


def test_a_new_session_puts_permissions_back_after_one_was_lost_and_resets_nothing(appium, phone):
    phone.before["clickGesture"] = raising(Unplugged())
    phone.before["getPermissions"] = raising(Unplugged(), on_call=2)
    journeys = [{"name": "j", "recipe": write_recipe("r.yaml", "launchApp", "tapOn: LOG IN")}]
    audit(appium, journeys=journeys, capabilities={"noReset": False})
    assert (phone.granted, [session["noReset"] for session in phone.sessions]) == ({LOCATION}, [False, True])


def test_permissions_that_cannot_be_put_back_are_told_of(appium, phone):
    phone.before["getPermissions"] = raising(Unplugged(), on_call=2)
    phone.before["createSession"] = raising(CommandError("no device"), on_call=2)
    result = audit(appium, journeys=[{"name": "j", "recipe": write_recipe("r.yaml", "launchApp")}])
    assert f"the permissions of {COMMCARE} could not be put back" in result.warnings[0]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_puts_permissions_back(appium, phone, stop):
    recipe = write_recipe("r.yaml", "launchApp", "tapOn: Nowhere")
    write_android_manifest(journeys=[{"name": "j", "recipe": recipe}])
    reached = threading.Event()
    phone.before["terminateApp"] = reached.set
    with subprocess.Popen([UXGRILL, "audit", "--remote", appium.url], stderr=subprocess.PIPE) as process:
        assert reached.wait(60)
        assert CAMERA in phone.granted
        process.send_signal(stop)
        assert process.wait(60) == 130
    assert phone.granted == {LOCATION}


def test_a_success_that_has_shown_since_the_start_is_a_skip_and_one_that_came_back_counts(appium, phone):
    phone.screens["home"] = lambda: window(button("Start", (0, 0, 300, 100), goes="login"))
    phone.screens["login"] = lambda: window(button("Welcome", (0, 0, 300, 100), goes="home"))
    recipes = {"stale": ["tapOn: {point: '90%, 90%'}"], "back": ["tapOn: Welcome", "tapOn: Start"]}
    journeys = [
        {"name": name, "recipe": write_recipe(f"{name}.yaml", "launchApp", *taps), "success": "Welcome"}
        for name, taps in recipes.items()
    ]
    result = audit(appium, journeys=journeys)
    (skip,) = result.run.record.skipped
    assert (skip.what, "since before the first step" in skip.detail) == ("journey:stale", True)
    assert result.run.findings == ()
