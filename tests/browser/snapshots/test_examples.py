import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.audits import CROWDED, run_cli, write_manifest
from tests.support.paths import ROOT
from uxgrill_core import fingerprint

EXAMPLES = ROOT / "examples"


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=180)


def test_the_core_alone():
    assert python(EXAMPLES / "core_alone.py").stdout.splitlines() == [
        "/|desktop|#close interactive target measures 16x16 CSS px",
        "made larger:  CompareCounts(new=0, persisting=0, fixed=1, unmeasured=0)",
        "not measured: CompareCounts(new=0, persisting=0, fixed=0, unmeasured=1)",
    ]


@pytest.mark.parametrize("example", ["playwright_sync.py", "playwright_async.py", "selenium_suite.py"])
def test_every_driver_prints_the_same_finding(site, example):
    site["/"] = CROWDED
    done = python(EXAMPLES / example, site.url)
    finding, *reports = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (0, "")
    assert (
        finding
        == f"{fingerprint('target-size-floor', 'home|desktop|#tiny')} target-size-floor home|desktop|#tiny"
    )
    assert all(Path(report).is_file() for report in reports)


def test_pytest_says_what_is_wrong_and_how_to_fix_it(site):
    site["/"] = CROWDED.replace("aria-label", "data-label", 1)
    done = python("-m", "pytest", shutil.copy(EXAMPLES / "test_with_pytest.py", "."), "--base-url", site.url)
    assert done.returncode == 1
    for line in (
        "home (desktop): 2 blocking findings",
        "- #tiny: interactive target measures 18x18 CSS px",
        "To fix it: Add padding",
        "see https://dequeuniversity.com/rules/axe/",
        "Report: ",
    ):
        assert line in done.stdout


def installed(package):
    """A copy of an example's folder, with what an installer makes of its pyproject.toml."""
    folder = Path(shutil.copytree(EXAMPLES / package, package)).absolute()
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    [(name, factory)] = project["entry-points"]["uxgrill.drivers"].items()
    (info := folder / f"{package}-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[uxgrill.drivers]\n{name} = {factory}\n")
    return folder


def test_a_short_browser_driver_keeps_the_contract_and_finds_what_the_default_one_does(site):
    folder = installed("devtools_driver")
    assert len((folder / "devtools_driver.py").read_text().splitlines()) < 150
    assert "18 passed, 6 skipped" in python("-m", "pytest", folder).stdout

    site["/"] = CROWDED + "<img src='data:,'><script>console.error('broken')</script>"
    runs = [
        run_cli(
            "audit",
            site.url,
            "--driver",
            driver,
            "--format",
            "json",
            env=os.environ | {"PYTHONPATH": str(folder)},
        )
        for driver in ("devtools", "playwright")
    ]
    own, default = (
        {one["fingerprint"]: one["checkId"] for one in json.loads(done.stdout)["findings"]} for done in runs
    )
    assert {"axe-image-alt", "console-errors", "target-size-floor"} <= set(own.values())
    assert (runs[0].returncode, own) == (1, default)


def test_a_driver_with_no_browser_keeps_the_contract_and_is_found(site):
    folder = installed("plain_driver")
    assert "7 passed" in python("-m", "pytest", folder).stdout

    site["/"] = CROWDED
    journey = {"steps": ["back"], "success": "x"}
    write_manifest(site, routes=[{"path": "/", "title-pattern": "^Shop"}], journeys=[journey])
    done = run_cli(
        "audit",
        "--driver",
        "plain",
        "--browser",
        "none",
        "--format",
        "json",
        env=os.environ | {"PYTHONPATH": str(folder)},
    )
    summary = json.loads(done.stdout)
    assert {finding["checkId"] for finding in summary["findings"]} == {"title-mismatch"}
    assert "target-size-floor is unsupported: that takes a browser" in summary["caveats"]
    assert (done.returncode, [skip["what"] for skip in summary["skipped"]]) == (3, ["journey:journey"])
