"""`scripts/check-packaging` goes further: a git URL, each extra and other Pythons."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image

from tests.support.commcare_apps import Ask, app_files, write_ccz, xform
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

OF_EXTRAS = "playwright selenium appium axe_selenium_python websocket pytesseract pytest psutil pyotp py3langid numpy publicsuffixlist PIL"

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


@pytest.fixture
def with_no_extra(wheel):
    """Runs a command as an install with no extra would, among stored files of each kind."""
    wheel.extractall("unpacked")
    shutil.copytree(ROOT / "tests/data/format-1", ".", dirs_exist_ok=True)
    app = shutil.copytree(ROOT / "tests/data/grading-cases/clean-approve", "app")
    shutil.copy(f"{app}/3-commcare/previews/deliver-app/vaccine.xml", "screen.xml")
    write_ccz(app_files({"visit": xform(Ask("name"))}), Path("app.ccz"))
    return lambda line, missing=OF_EXTRAS: run_without(missing, *line.split())


@pytest.mark.parametrize(
    "line",
    [
        "compare uxgrill-baseline.jsonl web-run --fail-on never",
        "report web-run --out report.html",
        "baseline web-run",
        "evaluate web-run --out again",
        "reconcile web-run",
        "audit --app app.ccz --fail-on never",
        "audit --dump screen.xml --density 420 --fail-on never",
        "score bundle.json --html score.html",
    ],
)
def test_what_needs_no_browser_needs_no_extra(with_no_extra, line):
    done = with_no_extra(line)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr


def test_with_no_extra_it_grades_and_gates(with_no_extra):
    assert [with_no_extra(line).returncode for line in ("grade app", "gate app")] == [0, 0]


@pytest.mark.parametrize(
    ("line", "extra"),
    [
        ("audit URL", "[playwright]"),
        ("audit URL --driver selenium", "[selenium]"),
        ("doctor", "[playwright]"),
        ("evidence URL --out page.json", "[images]"),
    ],
)
def test_what_needs_an_extra_names_it(with_no_extra, site, line, extra):
    site["/"] = TINY
    done = with_no_extra(line.replace("URL", site.url))
    assert (done.returncode, extra in done.stdout + done.stderr, "Traceback" in done.stderr) == (
        3,
        True,
        False,
    )


def test_a_dump_with_a_screenshot_needs_pillow(with_no_extra):
    Image.effect_noise((1080, 2400), 50).save("screen.png")
    done = with_no_extra("audit --dump screen.xml --density 420 --fail-on never")
    assert (done.returncode, "[images]" in done.stderr, "Traceback" in done.stderr) == (
        3,
        True,
        False,
    )
