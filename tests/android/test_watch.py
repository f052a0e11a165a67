"""`uxgrill watch` on an Appium suite, against the real server."""

import sys
from pathlib import Path

import pytest

import uxgrill
from tests.support.appium import clinic
from tests.support.audits import stored_text
from tests.support.screens import View

pytestmark = pytest.mark.xdist_group("appium")

SUITE = """
import unittest
from appium import webdriver
from appium.options.android import UiAutomator2Options

class Clinic(unittest.TestCase):
    def test_visit(self):
        with webdriver.Remote({url!r}, options=UiAutomator2Options()) as app:
            app.activate_app("org.commcare.dalvik")
            app.find_element("id", "edit_username").send_keys("nurse.one")
            app.find_element("id", "edit_password").send_keys({password!r})
            app.find_element("id", "login_button").click()
            for x, y in ((100, 300), (100, 200), (100, 300), (360, 380)):
                app.execute_script("mobile: clickGesture", dict(x=x, y=y))
            app.execute_script("mobile: type", dict(text="400"))
            app.find_element("id", "nav_btn_next").click()
            self.assertIn("warning_root", app.page_source)
"""


def test_a_session_is_watched_and_a_new_fault_names_its_test(appium, phone, monkeypatch):
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    activities = {"login": "Login", "home": "Home", "menu": "Menu", "cases": "Select"}
    phone._get_current_activity = lambda: f".activities.{activities.get(phone.showing, 'FormEntry')}Activity"
    phone.screens["home"] = lambda: clinic.home(f"Signed in with {clinic.PASSWORD}")
    Path("test_clinic.py").write_text(SUITE.format(url=appium.url, password=clinic.PASSWORD))
    command = [sys.executable, "-m", "unittest", "test_clinic"]

    first = uxgrill.watch(command, out="first", fail_on="never")
    assert first.exit_code == 0
    reached = {f"{name}Activity" for name in (*activities.values(), "FormEntry")}
    assert reached | {"FormEntryActivity: errors"} <= set(first.run.record.routes)
    assert (phone.typed["login"], len(phone.asked("clickGesture"))) == (["nurse.one", clinic.PASSWORD], 4)
    assert "Signed in with [hidden]" in stored_text("first")
    assert not any(secret in stored_text("first") for secret in (clinic.PASSWORD, clinic.PATIENT))

    phone.show(None)
    nameless = View("ImageButton", (300, 900, 96, 96), id="help", clickable=True)
    phone.screens["age"] = lambda: clinic.age(nameless)
    second = uxgrill.watch(command, baseline="first", include_platform=True, fail_on="medium")
    assert [(one.locator, one.evidence["test"]) for one in second.blocking] == [
        ("FormEntryActivity|android|#help", "test_clinic.Clinic.test_visit")
    ]
