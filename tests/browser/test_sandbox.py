"""Chromium's sandbox. A script stands in front of the browser, notes each start, and plays the system."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.audits import run_cli
from uxgrill.support.drivers import launch_driver
from uxgrill_core.driver import DriverUnavailableError

pytestmark = pytest.mark.parametrize("driver", ["playwright", "selenium"])


def starts_with(monkeypatch, refusal=""):
    """Gives the file that gets `on` or `off` for each start. One with the sandbox on fails with `refusal`."""
    notes, script = Path("starts").absolute(), Path("chromium").absolute()
    failure = f"echo '{refusal}' >&2; exit 1" if refusal else ""
    script.write_text(
        f"""#!/bin/sh
        case "$*" in *--no-sandbox*) echo off >>'{notes}';; *) echo on >>'{notes}'; {failure} ;; esac
        exec {shutil.which("chromium-headless-shell")} --no-sandbox "$@"
        """
    )
    script.chmod(0o755)
    monkeypatch.setenv("UXGRILL_BROWSER_PATH", str(script))
    return notes


@pytest.mark.parametrize(
    ("user", "refusal", "first", "last", "reason"),
    [
        (1000, "", "on", "on", ""),
        (0, "", "off", "off", "as root"),
        (1000, "No usable sandbox!", "on", "off", "cannot give"),
    ],
)
def test_the_sandbox_is_on_wherever_it_can_be(monkeypatch, driver, user, refusal, first, last, reason):
    notes = starts_with(monkeypatch, refusal)
    monkeypatch.setattr(os, "geteuid", lambda: user)
    with launch_driver(driver, "chromium") as running:
        said = running.description.partition("; no sandbox")[2]
    starts = notes.read_text().split()
    assert (starts[0], starts[-1], bool(said), reason in said) == (first, last, bool(reason), True)


def test_another_failure_does_not_turn_the_sandbox_off(monkeypatch, driver):
    notes = starts_with(monkeypatch, "out of memory")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(DriverUnavailableError), launch_driver(driver, "chromium"):
        pass
    assert set(notes.read_text().split()) == {"on"}


def test_an_audit_says_once_that_there_is_no_sandbox(monkeypatch, site, driver):
    starts_with(monkeypatch, "No usable sandbox!")
    site["/"] = "Fine"
    done = run_cli("audit", site.url, "--driver", driver, "--only", "target-size-floor", "--verbose")
    assert (done.returncode, done.stderr.count("Chromium has no sandbox")) == (0, 1)
