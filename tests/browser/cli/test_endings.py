"""However a run ends: one clear message, no process left behind, and earlier runs whole."""

import contextlib
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

import uxgrill
from tests.support.audits import CROWDED, UXGRILL, audit, without_sandbox_warning, write_manifest
from tests.support.faults import files_under, wait_until
from tests.support.processes import processes_of
from uxgrill.testing.site import Reply
from uxgrill_core import compare_runs


@pytest.fixture
def earlier(site):
    site["/a"] = site["/b"] = CROWDED
    write_manifest(site, routes=[{"path": "/a"}, {"path": "/b"}])
    result = audit()
    before = files_under(result.folder)
    yield result
    assert files_under(result.folder) == before
    # SIGTERM to the group also kills Playwright's server, and Chromium ends only on seeing its pipe close.
    wait_until(lambda: processes_of(Path.cwd()) == [], seconds=5)


def start(*options, **variables):
    command = [UXGRILL, "audit", "--viewport", "desktop", "--workers", "1", "--out", "run", *options]
    env = os.environ | {"UXGRILL_TEST_FOLDER": str(Path.cwd())} | variables
    return subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    )


def ending(process):
    output, messages = process.communicate(timeout=60)
    assert output == ""
    return process.returncode, without_sandbox_warning(messages)


def start_and_stall(site, *options):
    """An audit that has stored /a and is waiting for /b."""
    site["/b"] = Reply(delay=300)
    site.requests.clear()
    process = start(*options)
    wait_until(
        lambda: (
            any(request.target == "/b" for request in site.requests)
            and list(Path("run").glob("measures/*.json"))
        )
    )
    assert len(processes_of(Path.cwd())) >= 3
    return process


def test_a_bad_manifest(site, earlier):
    write_manifest(site, routes=[{"persona": "ghost"}])
    assert ending(start()) == (2, "uxgrill: error: uxgrill.yaml:6: unknown persona ghost; defined: none\n")


def test_a_dead_app(site, earlier):
    site.stop()
    message = f"uxgrill: error: nothing answers at {site.url} (ERR_CONNECTION_REFUSED); is the app running?\n"
    assert ending(start()) == (3, message)
    assert not Path("run").exists()


@pytest.mark.parametrize(
    ("browser", "cause"), [("/no/such/browser", "there is no browser at"), ("false", "did not start")]
)
def test_a_missing_browser(earlier, browser, cause):
    code, message = ending(start(UXGRILL_BROWSER_PATH=browser))
    assert (code, message.count("\n"), Path("run").exists()) == (3, 1, False)
    assert cause in message
    assert "To fix it" in message


@pytest.mark.parametrize(
    ("kind", "driver"),
    [(signal.SIGINT, "playwright"), (signal.SIGTERM, "playwright"), (signal.SIGINT, "selenium")],
)
def test_ctrl_c_keeps_what_was_measured(site, earlier, kind, driver):
    process = start_and_stall(site, "--driver", driver)
    os.killpg(process.pid, kind)
    time.sleep(0.02)
    process.send_signal(kind)
    assert ending(process) == (130, "uxgrill: interrupted: what was measured is in run\n")
    run = uxgrill.load_run("run")
    counts = compare_runs(earlier.run, run).counts
    assert (run.record.header.status, counts.persisting, counts.fixed, counts.unmeasured) == (
        "interrupted",
        1,
        0,
        1,
    )


@pytest.mark.parametrize("driver", ["playwright", "selenium"])
@pytest.mark.parametrize("processes", [2, 3])
def test_ctrl_c_while_the_browser_starts(earlier, processes, driver):
    process = start("--driver", driver)
    wait_until(lambda: len(processes_of(Path.cwd())) >= processes)
    os.killpg(process.pid, signal.SIGINT)
    assert ending(process) == (130, "uxgrill: interrupted: what was measured is in run\n")
    assert uxgrill.load_run("run").record.header.status == "interrupted"


@pytest.mark.parametrize("driver", ["playwright", "selenium"])
def test_a_killed_run_leaves_no_process_and_still_compares_honestly(site, earlier, driver):
    process = start_and_stall(site, "--driver", driver)
    process.kill()
    process.communicate(timeout=60)
    counts = compare_runs(earlier.run, uxgrill.load_run("run")).counts
    assert (counts.persisting, counts.fixed, counts.unmeasured) == (1, 0, 1)
    wait_until(lambda: not processes_of(Path.cwd()))


@pytest.mark.parametrize("driver", ["playwright", "selenium"])
def test_a_browser_that_dies_is_replaced_and_its_page_tried_again(site, earlier, driver):
    process = start_and_stall(site, "--driver", driver, "--format", "json")
    site["/b"] = CROWDED
    servers = psutil.Process(process.pid).children()
    for child in [child for server in servers for child in server.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            child.kill()
    summary = json.loads(process.communicate(timeout=120)[0])
    assert (process.returncode, summary["skipped"], summary["compare"]["persisting"]) == (1, [], 2)


def test_a_killed_run_resumes_to_the_findings_of_a_plain_one(site, earlier):
    process = start_and_stall(site, "--no-screenshots")
    with pytest.raises(uxgrill.InputError, match="another uxgrill is still writing"):
        audit(out="run", resume=True)
    process.kill()
    process.communicate(timeout=60)
    wait_until(lambda: not processes_of(Path.cwd()))
    site["/b"] = CROWDED
    site.requests.clear()
    assert start("--no-screenshots", "--resume").wait(120) == 1
    assert [request.target for request in site.requests if request.target != "/favicon.ico"] == ["/b"]
    assert Path("run/findings.jsonl").read_bytes() == (earlier.folder / "findings.jsonl").read_bytes()
    assert uxgrill.load_run("run").record.header.status == "complete"
