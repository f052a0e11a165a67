"""What needs a browser: a WebView's document, and the report."""

import shutil

import pytest
from PIL import Image
from selenium import webdriver

import uxgrill
from tests.support.android import audit_screen, state_of, write_android_manifest
from tests.support.appium.phone import CommandError
from tests.support.audits import found, stored_text
from tests.support.processes import ending_leftovers
from tests.support.screens import View, button, window
from uxgrill.testing.site import Reply, page
from uxgrill_core import compare_runs

pytestmark = pytest.mark.xdist_group("appium")

ATTACK = "</text><img id=injected src=x>"

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium-headless-shell") or ""
    for flag in ("--headless", "--no-sandbox", "--window-size=1280,900"):
        options.add_argument(flag)
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with ending_leftovers() as service.env, webdriver.Chrome(options, service) as driver:
        yield driver


@pytest.fixture
def audit_help(appium, phone, site, chromium):
    site["/"] = Reply(
        page(
            '<button id="more" class="tiny"></button>'
            '<input id="pin" type="password" value="hunter22" style="height: 50px">'
            '<button id="who" style="height: 30px">Zawadi</button>'
        )
    )
    chromium.get(site.url)
    phone.web_view = chromium
    inside = button("", (0, 200, 20, 20)), button("Zawadi", (0, 400, 200, 100), id="who")
    web_view = View("android.webkit.WebView", (0, 200, 720, 900), *inside, id="help")
    phone.screens["login"] = lambda: window(button("Up", (0, 0, 40, 40), id="up"), web_view)
    write_android_manifest(screens=[{"name": "help"}], mask=["who"])
    return lambda: uxgrill.audit(remote=appium.url)


def test_a_web_view_goes_through_the_web_probes_when_its_context_is_offered(audit_help, phone):
    probed = audit_help()
    assert [(check, name) for check, name in found(probed.run.findings) if "#who" not in name] == [
        ("axe-button-name", "#help >>> #more"),
        ("axe-label", "#help >>> #pin"),
        ("target-size-floor", "#help >>> #more"),
        ("target-size-floor", "#up"),
    ]
    assert {finding.evidence["owner"] for finding in probed.blocking} == {"app"}
    assert phone.context == "NATIVE_APP"
    assert [private for private in ("hunter22", "Zawadi") if private in stored_text(probed.folder)] == []

    phone.web_view = None
    native = audit_help()
    assert ("android-missing-label", "#help>Button") in found(native.run.findings)
    assert (state_of(native, "axe-violations"), native.run.record.skipped) == ("unsupported", ())
    assert compare_runs(probed.run, native.run).fixed == compare_runs(native.run, probed.run).fixed == ()


def test_a_web_view_that_fails_is_a_skip_and_the_session_comes_back(audit_help, phone):
    def crash():
        raise CommandError("tab crashed")

    phone.before["executeAsync"] = crash
    result = audit_help()
    assert (result.exit_code, state_of(result, "axe-violations"), phone.context) == (
        3,
        "failed",
        "NATIVE_APP",
    )
    assert ("target-size-floor", "#up") in found(result.run.findings)


@pytest.mark.parametrize("picture", [False, True], ids=["drawing", "screenshot"])
def test_the_report_outlines_findings_and_shows_app_text_as_text(chromium, picture):
    twins = (button(ATTACK, (0, top, 720, 100), fill="#c8f0c8") for top in (300, 500))
    result = audit_screen(
        window(*twins, button("", (0, 0, 20, 20))), package="org.commcare.lts", picture=picture
    )
    chromium.get(result.report.absolute().as_uri())

    text = chromium.find_element("tag name", "main").text
    assert text.index(ATTACK) < text.index("The platform's findings") < text.rindex("android-missing-label")
    assert chromium.find_elements("css selector", "#injected") == []
    chromium.find_element("css selector", "svg.crop").screenshot("crop.png")
    colours = {colour for _, colour in Image.open("crop.png").convert("RGB").getcolors(10**6)}
    assert (0xE0, 0x18, 0x7C) in colours  # the outline
    assert ((0xC8, 0xF0, 0xC8) in colours) is picture
    assert uxgrill.snapshot(chromium, "report", only="axe-violations").findings == ()
