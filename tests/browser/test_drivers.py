"""Whole audits on each driver, remote browsers, and what each driver says when it cannot start."""

import contextlib
import json
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import DRIVERS, audit, driver_options, found, skips, write_manifest
from tests.support.processes import ending_leftovers, processes_of
from uxgrill.testing.site import TINY, Reply, redirect
from uxgrill_core import compare_runs

PAGES = Path(__file__).parents[1] / "data/web-cases"
SAMPLES = [
    "size-exceptions",
    "shadow-roots",
    "frames",
    "generated-ids",
    "patched-prototypes",
    "overflow-mobile",
    "console-throw",
]
SHELL = shutil.which("chromium-headless-shell")


@pytest.fixture
def app(site, monkeypatch):
    monkeypatch.setenv("PASSWORD", "open sesame")
    for file in PAGES.glob("*.html"):
        site[f"/{file.name}"] = Reply(file.read_bytes())
    form = '<form method="post"><input name="p" type="password"></form>'
    site["/login"] = lambda request: (
        redirect("/home", **{"Set-Cookie": "sid=1"}) if "sesame" in request.body else form
    )
    site["/home"] = lambda request: (
        TINY + "Welcome" if "sid=1" in request.headers.get("cookie", "") else redirect("/login")
    )
    site["/pay"] = Reply("ok", delay=0.6)
    login = {
        "start": "/login",
        "steps": ["fill input ${LOGIN_PASSWORD}", "press Enter"],
        "success": "Welcome",
    }
    steps = ["fill Item tea", "click Add", "click Pay"]
    write_manifest(
        site,
        personas=[{"name": "ada", "login-env-password": "PASSWORD", "login": login}],
        routes=[{"path": f"/{name}.html"} for name in (*SAMPLES, "no-viewport-tag")]
        + [{"path": "/home", "persona": "ada"}, {"path": "/gone"}],
        journeys=[
            {"name": "buy", "start": "/order.html", "steps": steps, "success": "Thank you", "max-steps": 2}
        ],
    )


def test_all_drivers_give_the_same_fingerprints(app):
    playwright, selenium, firefox = (
        audit(viewports="mobile", screenshots=True, **driver_options(name)) for name in DRIVERS
    )
    expected = [finding.fingerprint for finding in playwright.run.findings]
    assert {check for check, _ in found(playwright.run.findings)} >= {
        "console-errors",
        "horizontal-overflow",
        "journey-step-count",
    }
    for result in (playwright, selenium, firefox):
        assert [finding.fingerprint for finding in result.run.findings] == expected
        assert skips(result) == [("route:/gone|mobile", "route-unreachable")]
        assert len(list(result.folder.glob("screenshots/*"))) == 2 * 9 + 3
    counts = compare_runs(playwright.run, selenium.run).counts
    assert (counts.new, counts.fixed, counts.unmeasured) == (0, 0, 0)
    overflow = {
        entry.visit.name: entry.checks.get("horizontal-overflow") for entry in firefox.run.record.coverage
    }
    assert (overflow["/no-viewport-tag.html"].state, overflow["/overflow-mobile.html"].state) == (
        "unsupported",
        "measured",
    )


@pytest.mark.parametrize("name", DRIVERS[1:])
def test_a_frozen_page_is_a_skip_and_no_process_is_left(site, name, monkeypatch):
    site["/a"], site["/frozen"], site["/b"] = "Fine", "<script>for (;;);</script>", TINY
    monkeypatch.setenv("UXGRILL_TEST_FOLDER", str(Path.cwd()))
    result = audit(
        *(site.url + path for path in ("/a", "/frozen", "/b")), timeout=10, workers=1, **driver_options(name)
    )
    assert (skips(result), len(result.run.findings)) == ([("route:/frozen|desktop", "route-unreachable")], 1)
    assert processes_of(Path.cwd()) == []


@contextlib.contextmanager
def server(*command):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    Path("server.json").write_text(
        json.dumps({"executablePath": SHELL, "host": "127.0.0.1", "port": port, "wsPath": "/key"})
    )
    words, quiet = [word.format(port=port) for word in command], subprocess.DEVNULL
    with ending_leftovers() as env:
        process = subprocess.Popen(words, env=env, stdout=quiet, stderr=quiet)
        for _ in range(600):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield port
        assert process.poll() is None
    process.wait()


@pytest.mark.parametrize(
    ("driver", "command", "address"),
    [
        ("selenium", ["chromedriver", "--port={port}"], "http://127.0.0.1:{}"),
        ("playwright", [SHELL, "--no-sandbox", "--remote-debugging-port={port}"], "http://127.0.0.1:{}"),
        (
            "playwright",
            [
                sys.executable,
                "-m",
                "playwright",
                "launch-server",
                "--browser",
                "chromium",
                "--config",
                "server.json",
            ],
            "ws://127.0.0.1:{}/key",
        ),
    ],
    ids=["webdriver", "devtools", "playwright-server"],
)
def test_a_remote_browser_on_this_machine_is_reached_past_a_proxy(
    site, other_site, use_proxy, driver, command, address
):
    site["/"] = TINY
    with server(*command) as port:
        use_proxy(other_site.url)
        result = audit(site.url, driver=driver, remote=address.format(port))
    assert (found(result.run.findings), skips(result)) == ([("target-size-floor", "#tiny")], [])


@pytest.mark.parametrize(
    ("driver", "scheme"), [("selenium", "http"), ("playwright", "http"), ("playwright", "ws")]
)
def test_a_dead_remote_is_one_message_without_its_token(site, other_site, driver, scheme):
    other_site.stop()
    host = other_site.url.removeprefix("http://")
    with pytest.raises(
        uxgrill.CannotMeasureError, match=f"from {scheme}://{host} .*To fix it: check"
    ) as raised:
        audit(site.url, driver=driver, remote=f"{scheme}://ada:sesame@{host}/hub?token=sesame")
    assert "sesame" not in str(raised.value)


def test_a_driver_for_another_browser_version(site):
    """Only one Chromium is to be had, so a server gives chromedriver's own refusal."""
    message = "session not created: This version of ChromeDriver only supports Chrome version 120\nCurrent browser version is 156.0.1"
    refusal = json.dumps({"value": {"error": "session not created", "message": message}})
    site["/session"] = Reply(refusal, 500, {"Content-Type": "application/json"})
    with pytest.raises(
        uxgrill.CannotMeasureError,
        match=r"is for version 120, and the browser is version 156\. To fix it: install",
    ):
        audit(site.url, driver="selenium", remote=site.url)


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        (
            {"UXGRILL_WEBDRIVER_PATH": "/no/driver"},
            "/no/driver was not found. To fix it: put chromedriver on PATH",
        ),
        ({"UXGRILL_BROWSER_PATH": "false"}, "chromedriver could not start chromium .* To fix it: install"),
        ({"PATH": ""}, "no chromium browser was found. To fix it: install"),
    ],
)
def test_selenium_downloads_nothing_and_says_what_is_missing(site, monkeypatch, variables, message):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(uxgrill.CannotMeasureError, match=message):
        audit(site.url, driver="selenium")


@pytest.mark.parametrize("driver", ["playwright", "selenium"])
def test_a_missing_extra(site, monkeypatch, driver):
    monkeypatch.setitem(sys.modules, driver, None)
    with pytest.raises(
        uxgrill.CannotMeasureError, match=rf'{driver} package is not installed.*pip install "\.\[{driver}\]"'
    ):
        audit(site.url, driver=driver)
