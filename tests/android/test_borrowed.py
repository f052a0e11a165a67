"""Snapshots of a session that the test itself opened."""

import pytest
from appium import webdriver
from appium.options.android import UiAutomator2Options

import uxgrill
from tests.support.appium.phone import Unplugged
from tests.support.audits import found

pytestmark = pytest.mark.xdist_group("appium")


@pytest.fixture
def client(appium, phone):
    with webdriver.Remote(appium.url, options=UiAutomator2Options()) as session:
        phone.show("age")
        yield session


def test_snapshots_make_a_run_and_leave_the_session_as_it_was(client, phone):
    phone.context, phone.log_lines = "WEBVIEW_chrome", ["the caller's own line"]
    with uxgrill.Recorder("run") as recorder:
        snapshot = recorder.snapshot(client, "age")
    assert snapshot.passed
    assert ("android-missing-label", "#nav_btn_next") in found(uxgrill.load_run("run").findings)
    assert (recorder.finish().folder / snapshot.findings[0].evidence["screenshotFull"]).exists()
    assert (client.current_context, phone.showing, len(phone.log_lines)) == ("WEBVIEW_chrome", "age", 1)
    assert not uxgrill.snapshot(client, "age", include_platform=True, only="android-missing-label").passed


def test_a_lost_session_does_not_pass(client, phone):
    def unplug():
        raise Unplugged

    phone.before["getPageSource"] = unplug
    with pytest.raises(AssertionError, match="session was lost"):
        uxgrill.snapshot(client, "age", only="android-missing-label").assert_passed()
