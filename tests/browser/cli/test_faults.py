"""One quick case of each fault from outside. `benchmarks/faults.py` deals them at many moments."""

import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import (
    DRIVERS,
    audit,
    driver_options,
    run_cli,
    without_sandbox_warning,
    write_manifest,
)
from tests.support.faults import Command, files_under, self_signed_site, wait_until
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_writer import RunWriter
from uxgrill.support.drivers import launch_driver
from uxgrill.testing.site import Reply

QUICK = ("audit", "--only", "title-mismatch", "--viewport", "desktop", "--no-screenshots", "--workers", "1")
ROUTES = [{"path": path, "title-pattern": "Shop"} for path in ("/a", "/b")]


def stalled_at_b(site, *options):
    site["/a"], site["/b"] = "Fine", Reply(delay=300)
    write_manifest(site, routes=ROUTES)
    command = Command(*QUICK, "--out", "run", *options)
    wait_until(
        lambda: any(r.target == "/b" for r in site.requests) and list(Path("run").glob("measures/*.json"))
    )
    site["/b"] = "Fine"
    return command


@pytest.mark.parametrize("driver", ["playwright", "selenium"])
def test_a_killed_driver_is_replaced_and_leaves_no_browser_or_profile(site, driver):
    command = stalled_at_b(site, "--driver", driver, "--fail-on", "never")
    command.suffer("driver")
    assert command.ending() == (0, "")
    assert len(uxgrill.load_run("run").findings) == 2


@pytest.fixture
def hangups_are_heard():
    """Under nohup a command inherits that SIGHUP is ignored, and rightly goes on."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("hangups_are_heard")
@pytest.mark.parametrize(("driver", "fault"), [("playwright", "SIGTERM-group"), ("selenium", "SIGHUP")])
def test_a_second_run_is_kept_out_and_a_signal_leaves_nothing_behind(site, driver, fault):
    command = stalled_at_b(site, "--driver", driver)
    try:
        with pytest.raises(uxgrill.InputError, match="needs a new or empty folder"):
            audit(out="run")
    finally:
        command.suffer(fault)
    assert command.ending() == (130, "uxgrill: interrupted: what was measured is in run\n")
    assert not uxgrill.load_run("run").record.measured_everything


def test_a_signal_that_python_swallows_still_stops_the_command():
    script = """
import signal, time
from uxgrill.cli.signals import interrupting_on_signals
class Finalized:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)
with interrupting_on_signals():
    try:
        Finalized()
        for _ in range(600):
            time.sleep(0.05)
    except KeyboardInterrupt:
        print("stopped")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("stopped\n", "")


def room_for(size):
    """To a process with this limit the disk is full once a file has that size."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def test_a_full_disk_damages_nothing(site):
    site["/a"] = site["/b"] = "Fine"
    write_manifest(site, routes=ROUTES)
    earlier = audit(only="title-mismatch")
    assert run_cli("baseline").returncode == 0
    shutil.copy(earlier.report, "report.html")
    shutil.copy(earlier.folder / "run.json", "output.json")
    before = files_under(".")
    for arguments in ([*QUICK, "--out", "run"], ["baseline"], ["report", "--out", "report.html"]):
        code, message = Command(*arguments, **room_for(100)).ending()
        assert (code, message.count("\n")) == (3, 1)
        assert "cannot be written" in message
    with Path("output.json").open("a") as output:
        ending = Command("report", "--format", "csv", stdout=output, **room_for(100)).ending()
    assert ending == (3, "uxgrill: error: the output: cannot be written: File too large\n")

    add = (
        "import sys, pathlib, uxgrill; from uxgrill.store.ledger import Ledger; ledger = Ledger(pathlib.Path());"
        "ledger.append(uxgrill.load_run(sys.argv[1]).record, pathlib.Path('run')); print(ledger.warnings)"
    )
    half_a_line = room_for(Path(".uxgrill/ledger.jsonl").stat().st_size + 100)
    said = subprocess.check_output([sys.executable, "-c", add, earlier.folder], text=True, **half_a_line)
    assert "the run was not added" in said
    assert (files_under("."), Path("run").exists()) == (before, False)

    # A run that finds the folder free, and gets it only after another has come and gone.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "iterdir", lambda self: patch.undo() or iter(()))
        with pytest.raises(uxgrill.InputError, match="holds an earlier run"):
            RunWriter(earlier.folder, earlier.run.record.header)
    assert files_under(".") == before
    assert Ledger(Path()).latest_folder().resolve() == earlier.folder.resolve()


@pytest.fixture
def self_signed(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    with self_signed_site(tmp_path) as running:
        running["/"] = "Fine"
        yield running


@pytest.mark.parametrize("name", DRIVERS)
def test_a_self_signed_certificate_needs_the_opt_in(self_signed, name):
    options = driver_options(name) | {"only": "title-mismatch"}
    routes = [{"path": "/", "title-pattern": "Test"}]
    write_manifest(self_signed, routes=routes)
    refused = audit(**options)
    assert (refused.exit_code, self_signed.requests) == (3, [])
    assert "--insecure" in refused.run.record.skipped[0].detail
    if name == "playwright-chromium":
        write_manifest(self_signed, routes=routes, insecure=True)
        assert audit(**options).passed
    elif name == "selenium-chromium":  # Firefox takes the same capability, and is slow to start
        assert audit(**options, insecure=True).passed


def test_init_and_evidence_need_the_opt_in_too(self_signed):
    refused = run_cli("init", self_signed.url)
    assert (refused.returncode, "--insecure" in refused.stderr, self_signed.requests) == (3, True, [])
    [bundle] = uxgrill.collect_evidence(self_signed.url, out="bundle.json").values()
    assert "--insecure" in bundle.navigation_error
    accepted = run_cli("init", self_signed.url, "--insecure")
    assert (accepted.returncode, without_sandbox_warning(accepted.stderr)) == (
        0,
        "uxgrill: init: reading /\n",
    )
    assert "\ninsecure: true" in Path("uxgrill.yaml").read_text()


def test_selenium_reaches_its_own_server_past_a_proxy(other_site, monkeypatch):
    monkeypatch.setenv("http_proxy", other_site.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with launch_driver("selenium", "chromium"):
        assert [request.target for request in other_site.requests if "/session" in request.target] == []
