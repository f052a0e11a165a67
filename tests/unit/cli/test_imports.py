"""Starting quickly comes down to what is not imported. `benchmarks.start_up` has the times."""

import subprocess
import sys

import pytest

HEAVY = {
    "PIL",
    "ada_url",
    "appium",
    "asyncio",
    "cattrs",
    "filelock",
    "jinja2",
    "logging",
    "playwright",
    "regex",
    "rich",
    "ruamel",
    "selenium",
    "structlog",
}


@pytest.mark.parametrize(
    ("arguments", "needed", "needless"),
    [
        (["-c", "import uxgrill_core"], "uxgrill_core", {"uxgrill", "attrs"}),
        (["-c", "from uxgrill_core import *; fingerprint('a', 'b')"], "attrs", {"uxgrill", "typer"}),
        (["-m", "uxgrill", "--help"], "typer", {"uxgrill_core", "attrs"}),
        (["-m", "uxgrill", "audit", "--help"], "typer", {"uxgrill_core", "attrs"}),
    ],
)
def test_nothing_heavy_is_imported(arguments, needed, needless):
    log = subprocess.run(
        [sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True, check=True
    ).stderr
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert needed in packages
    assert packages & (HEAVY | needless) == set()
