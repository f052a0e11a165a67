"""The whole product, through its command, on an app that was not written for it."""

import contextlib
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import time

import pytest

import uxgrill
from tests.support.audits import found, run_cli, stored_text
from tests.support.paths import ROOT
from uxgrill_core import compare_runs

TESTS = ROOT / "tests"
APP = [sys.executable, TESTS / "support/django_admin.py"]
ACCOUNT = {"ADMIN_USER": "margaret", "ADMIN_PASSWORD": "plum-Tree 42&more"}

pytestmark = pytest.mark.xdist_group("django")


@contextlib.contextmanager
def serve(project):
    """The admin on a free port, from a copy of the prepared database."""
    database = shutil.copy(project / "clean.db", project / "live.db")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen(
        [*APP, database, str(port)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            for _ in range(300):
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield server, f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def audit(project, name, *options):
    with serve(project) as (_, url):
        return run_cli("audit", "--base-url", url, "--out", name, "--verbose", *options, cwd=project)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("admin")
    shutil.copy(TESTS / "data/django-admin.yaml", folder / "uxgrill.yaml")
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in ACCOUNT.items()))
    subprocess.run([*APP, folder / "clean.db", "prepare"], env=os.environ | ACCOUNT, check=True)
    return folder


@pytest.fixture(scope="module")
def first(project):
    done = audit(project, "first", "--format", "json")
    with contextlib.closing(sqlite3.connect(project / "live.db")) as database:
        done.users = [name for (name,) in database.execute("select username from auth_user")]
    return done


def test_signs_in_measures_every_route_and_adds_users(project, first):
    run = uxgrill.load_run(project / "first")
    assert (first.returncode, run.record.skipped, run.record.failed_steps) == (1, (), ())
    assert (len(run.record.routes), run.record.viewports, len(set(first.users))) == (
        6,
        ("desktop", "mobile"),
        3,
    )
    assert not [finding for finding in run.findings if finding.check_id.startswith("journey")]
    assert json.loads(first.stdout)["caveats"] == {}


def test_the_account_is_in_no_text_file_and_no_log(project, first):
    everything = (
        stored_text(project / "first") + stored_text(project / ".uxgrill") + first.stdout + first.stderr
    )
    assert "event='visited'" in everything
    assert not [secret for secret in ("margaret", "plum-Tree") if secret in everything]


def test_evaluate_reproduces_the_findings_with_no_browser(project, first):
    done = run_cli(
        "evaluate", "first", "--out", "again", cwd=project, env=os.environ | {"UXGRILL_BROWSER_PATH": "none"}
    )
    assert done.returncode == 0
    assert (project / "again/findings.jsonl").read_bytes() == (project / "first/findings.jsonl").read_bytes()


def test_a_planted_fault_is_all_that_changes(project, first):
    (project / "plant").touch()
    try:
        done = audit(project, "planted", "--baseline", "first", "--no-screenshots")
    finally:
        (project / "plant").unlink()
    comparison = compare_runs(uxgrill.load_run(project / "first"), uxgrill.load_run(project / "planted"))
    assert (
        found(comparison.new)
        == [("axe-button-name", "#content button")] * 2 + [("target-size-floor", "#content button")] * 2
    )
    assert (done.returncode, comparison.fixed, comparison.unmeasured) == (1, (), ())


def test_a_server_that_stops_mid_run_fixes_nothing(project, first):
    with serve(project) as (server, url):
        result = uxgrill.audit(
            manifest=project / "uxgrill.yaml",
            base_url=url,
            baseline=project / "first",
            on_progress=lambda done, _: done == 2 and server.kill(),
        )
    assert (result.exit_code, result.comparison.fixed, result.comparison.new) == (3, (), ())
    assert result.comparison.persisting
    assert result.comparison.unmeasured
    assert {skip.reason for skip in result.run.record.skipped} == {"route-unreachable"}
