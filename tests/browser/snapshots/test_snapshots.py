import contextlib
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from selenium import webdriver

import uxgrill
from tests.support.audits import audit, found, stored_text
from tests.support.faults import wait_until
from tests.support.processes import ending_leftovers
from uxgrill.testing.site import TINY, Reply, page, redirect
from uxgrill_core.measures.page.readiness import CLOSED_ROOTS_UNREAD

SHELL = shutil.which("chromium-headless-shell")

APP = """
<button id="open" onclick="edit.showModal()">Edit</button><button id="behind" class="tiny" aria-label="Behind"></button>
<dialog id="edit"><input id="nickname"><button id="close" class="tiny" onclick="edit.close()"></button>
  <iframe id="help" title="Help" src="/help"></iframe></dialog>
<p style="height: 3000px"></p>
<script>
var events = [];
for (const kind of ["resize", "message", "focusin", "focusout"]) addEventListener(kind, () => events.push(kind));
new MutationObserver(() => events.push("mutation")).observe(document, {subtree: true, childList: true, attributes: true});
var define = Object.assign(() => events.push("define"), {amd: {}});
</script>
"""
STATE = "JSON.stringify([location.href, innerWidth, innerHeight, scrollY, document.activeElement.id, events, 'axe' in window])"


class Suite:
    """What a caller's test does with its page, in either library."""

    def __init__(self, handle, hears_errors=True):
        self.handle, self.hears_errors = handle, hears_errors
        self.is_selenium = isinstance(handle, webdriver.Remote)

    def go(self, url):
        (self.handle.get if self.is_selenium else self.handle.goto)(url)

    def click(self, css):
        (
            self.handle.find_element("css selector", css) if self.is_selenium else self.handle.locator(css)
        ).click()

    def read(self, expression):
        return (
            self.handle.execute_script(f"return {expression}")
            if self.is_selenium
            else self.handle.evaluate(expression)
        )


@contextlib.contextmanager
def selenium(browser, bidi):
    if browser == "firefox":
        options, service = webdriver.FirefoxOptions(), webdriver.FirefoxService(shutil.which("geckodriver"))
        options.add_argument("-headless")
    else:
        options, service = webdriver.ChromeOptions(), webdriver.ChromeService(shutil.which("chromedriver"))
        options.binary_location = SHELL or ""
        for flag in ("--headless", "--no-sandbox", "--window-size=1280,800"):
            options.add_argument(flag)
    options.enable_bidi = bidi
    start = webdriver.Firefox if browser == "firefox" else webdriver.Chrome
    with ending_leftovers() as service.env, start(options, service) as driver:
        yield Suite(driver, bidi)


@pytest.fixture(scope="module")
def suite(request):
    if request.param != "playwright":
        with selenium(request.param.removesuffix("-bidi"), request.param.endswith("bidi")) as running:
            yield running
        return
    with sync_playwright() as playwright:
        yield Suite(playwright.chromium.launch(executable_path=SHELL).new_page())


every_suite = pytest.mark.parametrize(
    "suite", ["playwright", "chromium", "chromium-bidi", "firefox", "firefox-bidi"], indirect=True
)
one_suite = pytest.mark.parametrize("suite", ["playwright"], indirect=True)


def errors_of(snapshot):
    return snapshot.run.record.coverage[0].checks["console-errors"].state, [
        f.check_id for f in snapshot.findings
    ]


@every_suite
def test_a_closed_root_is_measured_or_said_to_be_unread(suite, site, request):
    site["/"] = (
        '<h1>Plots</h1><p>Sow</p><p id="tools"><template shadowrootmode="closed"><img id="map" src="/map" width="9"></template>'
    )
    suite.go(site.url)
    with uxgrill.Recorder("run") as recorder:
        snapshot = recorder.snapshot(suite.handle, "plots")
    is_unread = CLOSED_ROOTS_UNREAD in snapshot.run.record.coverage[0].conditions.obstacles
    assert is_unread == (request.node.callspec.params["suite"] == "firefox")
    assert found(snapshot.findings) == ([] if is_unread else [("axe-image-alt", "#tools >>> #map")])
    assert suite.read("tools.shadowRoot") is None


@every_suite
def test_a_dialog_in_a_signed_in_app_is_measured_and_the_test_carries_on(suite, site):
    site["/login"], site["/help"] = redirect("/app", **{"Set-Cookie": "sid=1"}), TINY
    site["/app"] = lambda request: APP if "sid=1" in request.headers.get("cookie", "") else Reply(status=403)
    suite.go(site.url + "/login")
    suite.click("#open")
    before = suite.read(STATE)
    with uxgrill.Recorder("run") as recorder:
        snapshot = recorder.snapshot(suite.handle, "edit", within="dialog")
    assert found(snapshot.findings) == [
        ("axe-button-name", "#close"),
        ("axe-label", "#nickname"),
        ("target-size-floor", "#close"),
        ("target-size-floor", "#help >>> #tiny"),
    ]
    assert (snapshot.viewport, suite.read(STATE)) == ("desktop", before)
    suite.click("#close")
    assert suite.read("edit.open") is False
    assert uxgrill.load_run("run").findings == snapshot.findings
    assert Path("run", snapshot.findings[0].evidence["screenshotFold"]).is_file()


@every_suite
def test_errors_before_attaching_are_unmeasured_and_later_ones_stay_with_their_page(suite, site):
    site["/noisy"], site["/quiet"] = "Noisy<script>throw new Error('at load')</script>", "Quiet"
    suite.go(site.url + "/quiet")
    with uxgrill.Recorder(only="console-errors", screenshots=False) as recorder:
        late = recorder.snapshot(suite.handle, "late")
        suite.go(site.url + "/noisy")
        noisy = recorder.snapshot(suite.handle, "noisy")
        suite.go(site.url + "/quiet")
        quiet = recorder.snapshot(suite.handle, "quiet")
    assert (errors_of(late), late.passed) == (("unsupported", []), False)
    heard = (
        [("measured", ["console-errors"]), ("measured", [])]
        if suite.hears_errors
        else [("unsupported", [])] * 2
    )
    assert [errors_of(noisy), errors_of(quiet)] == heard
    assert len(recorder.finish().run.record.coverage) == 3


@one_suite
def test_a_snapshot_has_the_fingerprints_of_an_audit(suite, site):
    site["/"] = TINY + "<input><div style='width: 3000px'>Wide</div>"
    suite.go(site.url)
    assert [f.fingerprint for f in uxgrill.snapshot(suite.handle, "/").findings] == [
        f.fingerprint for f in audit(site.url).run.findings
    ]


@every_suite
def test_the_full_profile_reads_a_snapshot_and_does_not_touch_it(suite, site):
    site["/"], site["/help"] = APP + '<input id="town" placeholder="Town">', "Help"
    suite.go(site.url)
    before = suite.read(STATE)
    run = uxgrill.snapshot(suite.handle, "/", profile="full", screenshots=False).run
    assert ("field-label-weak", "#town") in found(run.findings)
    assert (run.record.coverage[0].checks["keyboard-trap"].state, run.record.skipped) == ("unsupported", ())
    assert suite.read(STATE) == before


@one_suite
def test_within_leaves_the_rest_out_and_fixes_none_of_it(suite, site):
    site["/"] = f'{TINY}<form id="form"><input id="bare"></form>'
    suite.go(site.url)
    with uxgrill.Recorder("whole") as recorder:
        recorder.snapshot(suite.handle, "home")
    with uxgrill.Recorder(baseline="whole") as recorder:
        assert recorder.snapshot(suite.handle, "home", within="#form").passed
    comparison = recorder.finish().comparison
    assert (found(comparison.persisting), found(comparison.unmeasured)) == (
        [("axe-label", "#bare")],
        [("target-size-floor", "#tiny")],
    )


@one_suite
def test_masks_and_secrets_apply(suite, site):
    site["/"] = Reply(
        page('<p class="pii" style="color: #ccc">Lovelace</p><p style="color: #ccc">open sesame</p>')
    )
    suite.go(site.url)
    with uxgrill.Recorder("run", mask=".pii", secrets="open sesame") as recorder:
        assert len(recorder.snapshot(suite.handle, "home").findings) == 2
    assert not [word for word in ("Lovelace", "sesame") if word in stored_text("run")]


@one_suite
def test_a_blank_or_frozen_page_never_passes(suite, site):
    handle = suite.handle.context.browser.new_page()
    with pytest.raises(AssertionError, match=r"not measured: .*shows no page"):
        uxgrill.snapshot(handle, "blank").assert_passed()
    site["/"] = "Fine<script>onmessage = () => { for (;;); }</script>"
    with uxgrill.Recorder(timeout=2) as recorder:
        recorder.attach(handle)
        handle.goto(site.url)
        handle.evaluate("setTimeout(() => postMessage(0), 50)")
        handle.wait_for_timeout(300)
        assert not recorder.snapshot(handle, "frozen").passed
    handle.close()


def test_what_is_no_page_is_refused_and_an_empty_recorder_is_no_run():
    with pytest.raises(uxgrill.InputError, match="no driver can measure a str"):
        uxgrill.snapshot("https://example.test", "home")
    with pytest.raises(uxgrill.CannotMeasureError, match="no snapshot was taken"):
        uxgrill.Recorder().finish()


LATE = """<h1>Orders</h1><div id="app">Loading…</div><p style="height: 3000px"></p><p style="opacity: 0">Reviews</p>
<script>setTimeout(() => (app.innerHTML = '<ul><li>Tea</li><li>Rice <button class="tiny"></button></li></ul>'), 1500)</script>"""


@one_suite
def test_a_snapshot_waits_for_content_and_records_what_only_scrolling_would_show(suite, site):
    site["/"] = LATE
    suite.go(site.url)
    snapshot = uxgrill.snapshot(suite.handle, "orders")
    assert [finding.check_id for finding in snapshot.blocking] == ["axe-button-name"]
    assert snapshot.run.record.coverage[0].conditions.unreached == (
        "the sections that show only on scrolling",
    )
    assert suite.read("scrollY") == 0
    with pytest.raises(AssertionError, match="Not counted: 1 finding of advice"):
        snapshot.assert_passed()


@one_suite
def test_a_snapshot_of_a_page_that_is_not_whole_fails_and_says_why(suite, site):
    site["/"] = "<h1>Orders</h1><p>Two crates</p><button>Add</button><select aria-label='Shop'></select>"
    site["/down"] = "<h1>Something went wrong</h1>"
    suite.go(site.url)
    with uxgrill.Recorder("run") as recorder:
        recorder.snapshot(suite.handle, "orders")
    uxgrill.save_baseline("run")
    suite.go(site.url + "/down")
    with pytest.raises(AssertionError, match=r"it is not whole: .* an error notice stands in its place"):
        uxgrill.snapshot(suite.handle, "orders", baseline="uxgrill-baseline.jsonl").assert_passed()


@pytest.mark.parametrize("suite", ["playwright", "chromium"], indirect=True)
def test_a_snapshot_fails_on_what_its_baseline_told_a_screen_reader(suite, site):
    site["/"], site["/changed"] = "<h2>Cart</h2><p>Two teas.</p>", "<div>Cart</div><p>Two teas.</p>"
    for path, options in (("/", {"out": "before"}), ("/changed", {"baseline": "before"})):
        suite.go(site.url + path)
        with uxgrill.Recorder(screenshots=False, off="console-errors", **options) as recorder:
            snapshot = recorder.snapshot(suite.handle, "cart")
    assert [finding.check_id for finding in snapshot.blocking] == ["semantics-lost"]
    with pytest.raises(AssertionError, match="the heading has become a plain element"):
        snapshot.assert_passed()


@pytest.mark.parametrize("suite", ["chromium-bidi", "firefox-bidi"], indirect=True)
def test_a_snapshot_is_not_blamed_for_the_errors_of_earlier_pages(suite, site):
    site["/old"] = "<script>console.error('earlier'); throw new Error('earlier too')</script>"
    site["/new"] = "<h1>New</h1><script>console.error('its own')</script>"
    for path in ("/old", "/new"):
        suite.go(site.url + path)
    [finding] = uxgrill.snapshot(suite.handle, "new").findings
    assert [error["text"] for error in finding.evidence["errors"]] == ["its own"]


@every_suite
def test_evidence_of_a_callers_page_writes_nothing_and_blames_no_chart_for_the_resize(suite, site):
    site["/"] = """<h1>Inbox</h1><canvas id="chart"></canvas><p style="height: 2500px">Three messages</p>
        <p id="end" style="color: #ccc">That is all.</p><script>chart.width = innerWidth - 100;
        new IntersectionObserver(([entry]) => entry.isIntersecting && fetch("/read", {method: "POST"})).observe(end)
        </script>"""
    suite.go(site.url)
    bundle = uxgrill.evidence_of(suite.handle, out="inbox.json")
    assert bundle.viewports.mobile is None or bundle.viewports.mobile.overflow is None
    suite.read("void fetch('/saved', {method: 'POST'})")
    wait_until(lambda: "/saved" in [request.target for request in site.requests])
    assert "/read" not in [request.target for request in site.requests]


@one_suite
@pytest.mark.parametrize(
    "button",
    [
        '<button id="go" onclick="setTimeout(() => late.hidden = false, 350)">Go</button>',
        '<button id="go">Go</button><script>go.onclick = () => setTimeout(() => late.hidden = false, 350)</script>',
        '<button id="go">Go</button><script>go.onclick = () => fetch("/slow").then(() => late.hidden = false)</script>',
    ],
)
def test_stillness_from_before_a_click_does_not_shorten_the_wait(suite, site, button):
    site["/"], site["/slow"] = f'{button}<input id="late" hidden>', Reply("{}", delay=0.4)
    with uxgrill.Recorder(only="axe-label", screenshots=False) as recorder:
        recorder.attach(suite.handle)
        suite.go(site.url)
        suite.handle.wait_for_timeout(600)
        suite.click("#go")
        with pytest.raises(AssertionError, match="#late"):
            recorder.check(suite.handle, "after")
