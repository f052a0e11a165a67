"""Maestro's selectors, and its commands on a real Appium server."""

import threading
from pathlib import Path

import pytest

from tests.support.android import write_recipe
from tests.support.screens import COMMCARE, View, button, page_source, window
from uxgrill.android.hierarchy import parse_hierarchy
from uxgrill.android.replay import Player, ViewSelector, compile_recipe
from uxgrill.android.watch import Watch
from uxgrill.collect.android.connection import launch_native_driver
from uxgrill.inputs.recipe import read_recipe
from uxgrill_core.driver import DriverTimeoutError
from uxgrill_core.driver.native import AppTarget
from uxgrill_core.schema.android_app import AndroidApp, NamedSelector

pytestmark = pytest.mark.xdist_group("appium")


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
        (ViewSelector(text="Yes", child_of=ViewSelector(id="q400")), 460),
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
    app = AndroidApp(COMMCARE, selectors={"go": NamedSelector("login_button", "id")})
    with (
        launch_native_driver("appium", appium.url) as driver,
        driver.app_session(AppTarget(), timeout=60) as session,
    ):
        phone.show("login")

        def play(*commands, patience=1, max_steps=None):
            script = compile_recipe(
                read_recipe(Path(write_recipe("r.yaml", *commands))).recipe, app, {"WHO": "nurse"}
            )
            played = Player(Watch(session, patience), max_steps).play(script)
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
        patience=0.2,
    ) == ["waitForAnimationToEnd", "{text: LOG IN} is still on screen after 0.2 s"]


def test_a_late_screen_is_waited_for(play, phone):
    phone.before["getPageSource"] = lambda: len(phone.asked("getPageSource")) == 4 and phone.show("home")
    assert play("tapOn: Start", "assertNotVisible: Start", patience=20) == ["tapOn", "assertNotVisible"]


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
    assert play("scrollUntilVisible: {element: Referral, direction: DOWN, speed: 30}", patience=20) == [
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
