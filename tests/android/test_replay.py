"""Maestro's selectors, and its commands on a real Appium server."""

import threading
from pathlib import Path

import pytest
from attrs import evolve

from tests.support.android import write_recipe
from tests.support.appium.phone import CommandError
from tests.support.screens import COMMCARE, View, button, page_source, window
from uxgrill.android.hierarchy import parse_hierarchy
from uxgrill.android.replay import Player, ViewSelector, compile_recipe
from uxgrill.android.watch import ScreenWatcher
from uxgrill.collect.android.connection import launch_native_driver
from uxgrill.errors import InputError
from uxgrill.inputs.recipe import read_recipe
from uxgrill_core.driver import DriverError, DriverTimeoutError
from uxgrill_core.driver.native import AppTarget
from uxgrill_core.schema.manifest import AndroidApp, NamedSelector

pytestmark = pytest.mark.xdist_group("appium")

REMINDERS = f"{COMMCARE}.reminders"


def question(name, top):
    label = View("TextView", (0, top, 700, 50), text=name)
    return View(
        "LinearLayout", (0, top - 1, 700, 200), label, button("Yes", (0, top + 60, 700, 50)), id=f"q{top}"
    )


FORM = parse_hierarchy(
    page_source(
        window(
            question("Weight (kg)", 100),
            question("Fever\ntoday?", 400),
            View("EditText", (0, 700, 700, 50), hint="Notes", content_desc="Remarks"),
            button("Hidden", (0, 800, 700, 50), displayed=False),
        )
    )
)


@pytest.mark.parametrize(
    ("selector", "top"),
    [
        (ViewSelector(text="yes"), 160),
        (ViewSelector(text="Ye"), None),
        (ViewSelector(text="Weight (kg)"), 100),
        (ViewSelector(text=r"\QWeight (\E.*"), 100),
        (ViewSelector(text="fever today."), 400),
        (ViewSelector(text="Notes"), 700),
        (ViewSelector(text="Rem.*"), 700),
        (ViewSelector(text="Hidden"), None),
        (ViewSelector(text="(unclosed"), None),
        (ViewSelector(id="Q400"), 399),
        (ViewSelector(id=f"{COMMCARE}:id/q4.*"), 399),
        (ViewSelector(text="Yes", index=1), 460),
        (ViewSelector(text="Yes", below=ViewSelector(text="Fever.*")), 460),
        (ViewSelector(below=ViewSelector(text="Fever.*")), 460),
        (ViewSelector(text="Yes", child_of=ViewSelector(id="q400")), 460),
        (ViewSelector(text="Fever.*", child_of=ViewSelector(id="q.*")), None),
        (ViewSelector(contains_child=ViewSelector(text="Fever.*")), 399),
        (ViewSelector(text="Yes", states=(("checked", True),)), None),
    ],
)
def test_selectors(selector, top):
    node = selector.find(FORM)
    assert (node and node.bounds.top) == top


@pytest.fixture
def play(appium, phone):
    """Plays commands from the screen that the phone shows, and gives each one's name and error."""
    app = AndroidApp(
        COMMCARE,
        selectors={"go": NamedSelector("login_button", "id"), "row": NamedSelector("${ROW}", "text")},
    )
    with (
        launch_native_driver("appium", appium.url) as driver,
        driver.app_session(AppTarget(), timeout=60) as session,
    ):
        phone.show("login")

        def play(*commands, wait=1, max_steps=None, app_id=COMMCARE):
            recipe = read_recipe(Path(write_recipe("r.yaml", *commands)), root=Path()).recipe
            script = compile_recipe(evolve(recipe, app_id=app_id), app, {"WHO": "nurse"})
            played = Player(ScreenWatcher(session, wait), max_steps).play(script)
            return [step.error or step.instruction.name for step in played]

        yield play


def test_typing_erasing_keys_and_variables(play, phone):
    inner = "runFlow: {env: {N: '${WHO}.2'}, commands: [{inputText: '${N}xx'}]}"
    play(
        "hideKeyboard",
        "tapOn: Username",
        inner,
        "eraseText: 2",
        "pressKey: Enter",
        "hideKeyboard",
        "tapOn: ${SELECTOR:go}",
        "back",
    )
    assert (phone.typed["login"][0], phone.showing) == ("nurse.2", "login")
    assert [key["keycode"] for key in phone.asked("pressKey")] == [67, 67, 66, 4]
    assert len(phone.asked("hideKeyboard")) == 1
    assert phone.asked("clickGesture")[1] == {"x": 360, "y": 530}


def test_guards_and_optional_steps_skip_and_a_failure_ends_the_recipe(play):
    assert play(
        "runFlow: {when: {visible: Start}, commands: [back]}",
        "runFlow: {when: {notVisible: Start}, commands: [waitForAnimationToEnd]}",
        "runFlow: {when: {platform: iOS}, commands: [back]}",
        "tapOn: {text: Start, optional: true}",
        "extendedWaitUntil: {notVisible: LOG IN, timeout: 200}",
        "back",
        wait=0.2,
    ) == ["waitForAnimationToEnd", "{text: LOG IN} is still on screen after 0.2 s"]


def test_a_late_screen_is_waited_for(play, phone):
    phone.before["getPageSource"] = lambda: len(phone.asked("getPageSource")) == 4 and phone.show("home")
    assert play("tapOn: Start", "assertNotVisible: Start", wait=20) == ["tapOn", "assertNotVisible"]


def test_a_tap_is_repeated_only_on_request_and_if_nothing_changed(play, phone):
    play(
        "tapOn: App build.*",
        "tapOn: {text: App build.*, retryTapIfNoChange: true}",
        "tapOn: {text: LOG IN, retryTapIfNoChange: true}",
    )
    assert len(phone.asked("clickGesture")) == 1 + 2 + 1


def test_data_is_cleared_only_when_the_recipe_asks(play, phone):
    play("launchApp", "launchApp: {stopApp: false}", "launchApp: {clearState: true}", "stopApp")
    assert [name.removesuffix("App") for name, _ in phone.commands if name.endswith("App")] == [
        *("terminate", "activate", "activate"),
        *("clear", "terminate", "activate", "terminate"),
    ]


def test_launching_grants_permissions_after_clearing_unless_the_recipe_names_its_own(play, phone):
    play("launchApp: {clearState: true}", "launchApp: {permissions: {camera: allow, all: deny}}")
    changes = [(change["action"], change["permissions"]) for change in phone.asked("changePermissions")]
    assert changes == [("grant", "all"), ("revoke", "all"), ("grant", "android.permission.CAMERA")]
    names = [name for name, _ in phone.commands]
    assert names.index("clearApp") < names.index("changePermissions")


@pytest.mark.parametrize(
    ("header", "included", "stopped"),
    [
        (COMMCARE, "com.example.browser", ["com.example.browser", COMMCARE]),
        ("org.commcare.lts", "org.commcare.lts", [COMMCARE, COMMCARE]),
        ("com.example.browser", "com.example.browser", ["com.example.browser"] * 2),
    ],
)
def test_each_file_acts_on_its_own_app(play, phone, header, included, stopped):
    Path("inner.yaml").write_text(f"appId: {included}\n---\n- runFlow: {{commands: [stopApp]}}\n")
    play("runFlow: inner.yaml", "stopApp", app_id=header)
    assert [asked["appId"] for asked in phone.asked("terminateApp")] == stopped


def test_a_swipe_moves_the_finger_as_written(play, phone):
    play(
        "swipe: {start: '50%, 80%', end: '10,20', duration: 900}",
        "swipe: {direction: left}",
        "swipe: {from: LOG IN, direction: UP}",
    )
    moves = [
        [(step["x"], step["y"]) for step in sources[0]["actions"] if step["type"] == "pointerMove"]
        for (sources,) in phone.asked("performActions")
    ]
    assert moves == [[(360, 1024), (10, 20)], [(648, 640), (72, 640)], [(360, 530), (360, 128)]]


def test_copied_text_and_constants_are_known_only_once_their_commands_have_run(play, phone):
    play(
        "evalScript: ${output.field = 'Username'}",
        "runFlow: {when: {visible: Nowhere}, commands: [{evalScript: '${output.field = 1}'}]}",
        "tapOn: ${output.field}",
        "copyTextFrom: {id: login_button}",
        "pasteText",
        "inputText: /${maestro.copiedText}",
        wait=0.2,
    )
    assert phone.typed["login"][0] == "LOG IN/LOG IN"


def test_an_unset_variable_matches_nothing_and_is_never_typed(play, phone):
    assert play(
        "runFlow: {when: {visible: '${CASE}'}, commands: [{inputText: '${CASE}'}]}",
        "runFlow: {env: {ROW: LOG IN}, commands: [{assertVisible: '${SELECTOR:row}'}]}",
        "tapOn: .*${CASE}.*",
        wait=0.2,
    ) == ["assertVisible", "nothing on screen matches {text: .*${CASE}.*} (CASE is not set) after 0.2 s"]
    with pytest.raises(DriverError, match="would type"):
        play("runFlow: {when: {visible: LOG IN}, commands: [{inputText: '${CASE}'}]}")
    assert not phone.asked("type")


def test_repeat_stops_at_its_times_its_condition_or_a_failure(play):
    assert play(
        "repeat: {times: 2, commands: [hideKeyboard]}",
        "repeat: {while: {visible: LOG IN}, commands: [stopApp]}",
        "extendedWaitUntil: {visible: {text: News, optional: true}, timeout: 100}",
        "repeat: {times: 2, commands: [{assertNotVisible: Apps}]}",
        wait=0.2,
    ) == ["hideKeyboard", "hideKeyboard", "stopApp", "{text: Apps} is still on screen after 0.2 s"]


def test_on_flow_complete_runs_after_a_failure_and_nothing_else_does(play):
    Path("inner.yaml").write_text("onFlowComplete: [stopApp]\n---\n- assertVisible: News\n- back\n")
    assert play("runFlow: inner.yaml", "back", wait=0.2)[1:] == ["stopApp"]


def test_the_screen_is_asked_for_again_while_no_window_is_active(play, phone):
    def stumble():
        if len(phone.asked("getPageSource")) < 3:
            raise CommandError("Timed out after 10000ms waiting for the root AccessibilityNodeInfo")

    phone.before["getPageSource"] = stumble
    assert play("tapOn: LOG IN", wait=0.01) == ["tapOn"]


def test_no_step_is_taken_past_the_cap(play, phone):
    assert play("tapOn: LOG IN", "assertVisible: LOG IN", "tapOn: LOG IN", max_steps=1) == [
        "tapOn",
        "assertVisible",
    ]


def test_scrolling_stays_clear_of_pickers(play, phone):
    picker = View(
        "DatePicker", (100, 300, 620, 500), View("NumberPicker", (120, 320, 200, 400), scrollable=True)
    )
    phone.screens["menu"] = lambda: window(View("ScrollView", (0, 200, 720, 1000), picker, scrollable=True))
    phone.show("menu")
    assert play("scrollUntilVisible: {element: Referral, direction: DOWN, speed: 30}", wait=20) == [
        "scrollUntilVisible"
    ]
    assert phone.asked("scrollGesture") == [
        {"direction": "down", "percent": 0.6, "left": 0, "top": 300, "width": 100, "height": 800}
    ]
    assert play("scrollUntilVisible: {element: Nowhere, timeout: 200}") == [
        "0.2 s of scrolling did not bring up {text: Nowhere}"
    ]


def test_a_call_to_a_frozen_device_ends_at_its_deadline_and_is_not_sent_again(appium, phone):
    thawed = threading.Event()
    phone.before["clickGesture"] = lambda: thawed.wait(30)
    with (
        launch_native_driver("appium", appium.url) as driver,
        driver.app_session(AppTarget(), timeout=60) as session,
    ):
        with pytest.raises(DriverTimeoutError):
            session.tap(1, 1, timeout=1)
        thawed.set()
    assert len(phone.asked("clickGesture")) == 1


def compiled(header, declared, *commands):
    recipe = read_recipe(Path(write_recipe("r.yaml", *commands)), root=Path()).recipe
    return compile_recipe(evolve(recipe, app_id=header), AndroidApp(declared), {})


@pytest.mark.parametrize(
    ("header", "declared", "played"),
    [
        (COMMCARE, "org.commcare.lts.debug", "org.commcare.lts.debug"),
        ("${APP}", COMMCARE, COMMCARE),
        (REMINDERS, COMMCARE, REMINDERS),
        (COMMCARE, REMINDERS, COMMCARE),
        ("org.commcare.clinics", COMMCARE, "org.commcare.clinics"),
        ("com.example.shop.scanner", "com.example.shop", "com.example.shop.scanner"),
    ],
)
def test_only_builds_of_commcare_stand_in_for_each_other(header, declared, played):
    assert compiled(header, declared, "launchApp").package == played


def test_a_recipe_for_a_companion_app_clears_that_app(play, phone):
    phone.package = REMINDERS
    play("launchApp: {clearState: true}", app_id=REMINDERS)
    assert phone.asked("clearApp") == [{"appId": REMINDERS}]


@pytest.mark.parametrize("header", ["org.commcare.lts", "${APP}"])
@pytest.mark.parametrize("command", ["launchApp: {clearState: true}", "runFlow: inner.yaml"])
def test_a_recipe_that_would_clear_a_stand_in_is_refused(header, command):
    Path("inner.yaml").write_text(f"appId: {header}\n---\n- launchApp: {{clearState: true}}\n")
    with pytest.raises(InputError, match=f"launchApp would delete the data of {COMMCARE}"):
        compiled(header, COMMCARE, command)


def test_a_recipe_for_the_release_of_a_debug_build_is_refused():
    with pytest.raises(InputError, match="name the same in both"):
        compiled("com.example.shop", "com.example.shop.debug", "launchApp")


@pytest.mark.parametrize(
    "selector",
    [
        "${CASE}",
        *(f"{{text: Username, {key}: '${{CASE}}'}}" for key in ("below", "childOf", "containsChild")),
    ],
)
def test_the_absence_of_an_unset_variable_passes_no_assertion(play, selector):
    with pytest.raises(DriverError, match="proves nothing"):
        play(f"assertNotVisible: {selector}")
