"""`scripts/check-packaging` goes further: a git URL, each extra and other Pythons."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from uxgrill.testing.site import TINY

ROOT = Path(__file__).parents[2]
PACKAGES = [ROOT / "uxgrill", ROOT / "uxgrill_core", *ROOT.glob("adapters/*/uxgrill_*")]

# The environment's own copy is an editable one, which lies behind the wheel on the path.
FROM_THE_WHEEL = """
import sys
sys.path.insert(0, "unpacked")
sys.modules.update(dict.fromkeys(sys.argv.pop(1).split()))
import uxgrill.cli
assert "unpacked" in uxgrill.__file__
uxgrill.cli.main()
"""

pytestmark = pytest.mark.xdist_group("wheel")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    (built,) = WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"]
    )
    with zipfile.ZipFile(built) as archive:
        yield archive


def run_without(libraries, *arguments):
    command = [sys.executable, "-c", FROM_THE_WHEEL, libraries, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=180)


def test_every_file_of_the_packages_is_in_it(wheel):
    files = (
        path.relative_to(package.parent)
        for package in PACKAGES
        for path in package.rglob("*")
        if path.is_file()
    )
    assert {path.as_posix() for path in files if "__pycache__" not in path.parts} <= set(wheel.namelist())
    assert {f"{package.name}/py.typed" for package in PACKAGES} <= set(wheel.namelist())
    assert any(name.endswith("dist-info/licenses/uxgrill/web/axe/LICENSE") for name in wheel.namelist())


def test_with_no_driver_it_grades_and_names_the_extra_that_an_audit_needs(wheel, site):
    wheel.extractall("unpacked")
    site["/"] = TINY
    drivers = "playwright selenium appium axe_selenium_python websocket psutil pytesseract pytest"
    graded = run_without(
        drivers, "grade", ROOT / "tests/data/grading-cases/clean-approve", "--out", "verdict.yaml"
    )
    assert (graded.returncode, graded.stderr) == (0, "")
    refused = run_without(drivers, "audit", site.url)
    assert (refused.returncode, "[playwright]" in refused.stderr, "Traceback" in refused.stderr) == (
        3,
        True,
        False,
    )
