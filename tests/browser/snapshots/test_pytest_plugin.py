import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import CROWDED, found, stored_text

SUITE = """
import shutil
import pytest

@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {"executable_path": shutil.which("chromium-headless-shell")}

@pytest.mark.parametrize("name", ["a", "b"])
def test_page(page, ux, name):
    page.goto("/" + name)
    ux.check(page, name)
"""


def run_pytest(suite, *options):
    Path("test_suite.py").write_text(suite)
    command = [sys.executable, "-m", "pytest", "-q", *options]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=240, env=os.environ | {"KEY": "k3y-of-mine"}
    )


def test_workers_make_one_run_and_a_baseline_lets_only_new_findings_fail(site):
    site["/a"], site["/b"] = CROWDED, "Noisy<script>console.error('at load: k3y-of-mine')</script>"
    usual = ("--base-url", site.url, "--uxgrill-secret", "KEY")
    first = run_pytest(SUITE, *usual, "-n2", "--uxgrill-out", "first", "--uxgrill-fail-on", "never")
    assert (first.returncode, first.stdout.count("Report: ")) == (0, 1)
    assert found(uxgrill.load_run("first").findings) == [
        ("console-errors", "console"),
        ("target-size-floor", "#tiny"),
    ]
    assert len(list(Path("first/screenshots").iterdir())) == 2
    assert "at load: [hidden]" in stored_text("first")

    site["/b"] = CROWDED
    second = run_pytest(SUITE, *usual, "--uxgrill-baseline", "first")
    assert "FAILED test_suite.py::test_page[chromium-b]" in second.stdout
    assert "1 failed, 1 passed" in second.stdout
    assert "1 new, 1 persisting, 1 fixed, 0 unmeasured" in second.stdout


def test_a_failed_snapshot_fails_the_run_and_a_name_is_taken_once(site):
    site["/a"] = site["/b"] = "Fine"
    suite = SUITE.replace("ux.check(page, name)", "ux.snapshot(page, name, within='#none')")
    unmeasured = run_pytest(suite, "--base-url", site.url, "-k", "chromium-a")
    assert (unmeasured.returncode, "1 passed" in unmeasured.stdout) == (1, True)
    assert "#none must match one visible element, and matches 0" in unmeasured.stdout
    twice = run_pytest(SUITE.replace("check(page, name)", "check(page, 'same')"), "--base-url", site.url)
    assert (
        "already a snapshot named same at desktop from 'test_suite.py::test_page[chromium-a]'" in twice.stdout
    )


USED_BY_A_FIXTURE = """
@pytest.fixture
def given(page):
    page.goto("/a")

@pytest.fixture
def own(context):
    page = context.new_page()
    page.goto("/a")
    return page

@pytest.fixture
def quiet(page):
    page.goto("/b")

def test_given(given, page, ux):
    ux.check(page, "given")

def test_own(own, ux):
    ux.snapshot(own, "own")

def test_quiet(quiet, page, ux):
    assert ux.check(page, "quiet").run.record.coverage[0].checks["console-errors"].state == "measured"
"""


def test_it_shares_the_manifests_settings_and_hears_what_other_fixtures_set_off(site):
    faults = '<img id="logo"><input id="chat"><a href="/"></a><input aria-label="Town" autocomplete="nope">'
    site["/a"] = (
        f"""<p>Tea</p><p style="color: #ddd">Free delivery</p>{faults}<script>throw Error("at load")</script>"""
    )
    site["/b"] = "Fine"
    manifest = {
        "env-file": "missing.env",
        "checks": {"axe-tags": ["wcag22"], "off": ["axe-link-name"]},
        "ignores": [{"element": "#logo", "reason": "Known"}],
    }
    Path("uxgrill.yaml").write_text(json.dumps(manifest))
    Path("pytest.ini").write_text('[pytest]\nuxgrill_ignores =\n  {element: "#chat", reason: Theirs}\n')
    suite = SUITE.partition("@pytest.mark")[0] + USED_BY_A_FIXTURE
    done = run_pytest(
        suite, "--base-url", site.url, "--uxgrill-out", "run", "--uxgrill-off", "axe-target-size"
    )
    failure = "\n".join(line for line in done.stdout.splitlines() if line.startswith("E "))
    assert re.findall(r"(axe-[\w-]+) \(", failure) == ["axe-autocomplete-valid", "axe-color-contrast"], (
        done.stdout
    )
    assert ('- p "Free delivery"' in failure, "nth-of-type" in failure) == (True, False)
    assert "1 failed, 2 passed" in done.stdout
    errors = [finding for finding in uxgrill.load_run("run").findings if finding.check_id == "console-errors"]
    assert [finding.locator for finding in errors] == ["given|desktop|console", "own|desktop|console"]


def test_it_costs_nothing_where_it_is_not_used():
    suite = "import sys\ndef test(): assert {m for m in sys.modules if 'uxgrill' in m} == {'uxgrill', 'uxgrill.errors', 'uxgrill.pytest_plugin'}"
    done = run_pytest(suite)
    assert (done.returncode, "uxgrill" in done.stdout, Path(".uxgrill").exists()) == (0, False, False)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--uxgrill-baseline=none", "does not exist"),
        ("--uxgrill-out=.", "holds other files; --uxgrill-out needs"),
    ],
)
def test_bad_folders_are_refused_before_any_test(option, message):
    done = run_pytest("def test(): pass", option)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (
        pytest.ExitCode.USAGE_ERROR,
        True,
        False,
    )


ASYNC_SUITE = """
import os, shutil
import pytest
from playwright.async_api import async_playwright

@pytest.fixture
def anyio_backend():
    return "asyncio"

@pytest.fixture
async def page():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        yield await browser.new_page()

@pytest.mark.anyio
async def test_quiet(page, ux, base_url):
    await page.goto(base_url)
    snapshot = await ux.check_async(page, "quiet")
    assert snapshot.run.record.coverage[0].checks["console-errors"].state == "measured"
"""


def test_the_fixture_listens_to_an_async_page_from_its_start(site):
    site["/"] = "Fine"
    done = run_pytest(ASYNC_SUITE, "--base-url", site.url)
    assert (done.returncode, "1 passed" in done.stdout) == (0, True), done.stdout
