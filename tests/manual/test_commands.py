"""Runs the manual's commands and code, in one project and on a site of our own."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.manual.blocks import ROOT, blocks
from tests.support.audits import CROWDED
from tests.support.commcare_apps import Ask, app_files, write_ccz, xform
from tests.support.stored_runs import command
from uxgrill.testing.site import Reply, Site, page

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("manual")]

# These need a device, a tracker, a model, or a run of a certain kind. Their own tests supply those, and
# run the demo.
ONLY_PARSED = re.compile(
    r"uxgrill (capture|decide|demo|fix|login)|--login|--file-on|--judge-url|--resume|--test-cases|audit --app"
)
PASSING_AUDIT = re.compile(r"--dump|--baseline|--fail-on never|/checkout")
PROFILE = """<button onclick="d.showModal()">Edit</button><dialog id=d aria-label=Edit><button>Save</button></dialog>"""
PROSE = "<h1>Plants</h1><p>We send plants to any address in the country within three working days of an order.</p>"
SUITE = """
import shutil

def test_checkout(playwright):
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
    browser.new_page().goto("{url}/checkout")
    browser.close()
"""


def commands():
    lines = (line for _, block in blocks("sh") for line in block.splitlines())
    parts = (part.strip() for line in lines for part in line.partition("  #")[0].split("&&"))
    return list(dict.fromkeys(part for part in parts if part.startswith("uxgrill ")))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    app = shutil.copytree(ROOT / "tests/data/grading-cases/clean-approve", folder / "RUN_DIR")
    shutil.copy(app / "3-commcare/previews/deliver-app/vaccine.xml", folder / "login.xml")
    write_ccz(app_files({"visit": xform(Ask("name"))}), folder / "app.ccz")
    with Site() as site:
        site["/"], site["/checkout"], site["/profile"] = PROSE + CROWDED, PROSE, PROFILE
        site["/sitemap.xml"] = Reply(f"<urlset><url><loc>{site.url}/</loc></url></urlset>")
        (folder / "dist").mkdir()
        (folder / "dist/index.html").write_text(page(PROSE + CROWDED))
        (folder / "pages.txt").write_text("https://shop.example/\n")
        (folder / "tests/e2e").mkdir(parents=True)
        (folder / "tests/e2e/test_shop.py").write_text(SUITE.format(url=site.url))
        yield folder, site


@pytest.fixture
def url(project, own_folder, monkeypatch):
    monkeypatch.chdir(project[0])
    return project[1].url


@pytest.mark.parametrize("line", commands())
def test_a_command(url, line):
    line = line.replace(' --start-command "npm start"', "")  # the site is up already
    arguments = shlex.split(line.replace("http://localhost:8000", url))[1:]
    if ONLY_PARSED.search(line):
        assert command(*arguments, "--help").exit_code == 0  # an unknown option is refused before the help
        return
    if arguments[0] == "audit" and "--dump" not in arguments:
        arguments += ["--viewport", "desktop", "--only", "target-size-floor"]
    if arguments[0] == "init":
        arguments += ["--force"]
    done = command(*arguments)
    is_faulty = arguments[0] == "audit" and not PASSING_AUDIT.search(line)
    assert done.exit_code == is_faulty, done.stderr


def programs():
    """Each program of the API's page, with the output that the page shows for it, if any."""
    found = re.findall(
        r"^## ([^\n]*)\n[^#]*?```python\n(.*?)```\n(?:\n```text\n(.*?)```)?",
        (ROOT / "docs/guides/python.md").read_text(),
        re.S | re.M,
    )
    assert len(found) == [page for page, _ in blocks("python")].count("python.md")
    return [pytest.param(code, output, id=title) for title, code, output in found]


@pytest.mark.parametrize(("code", "output"), programs())
def test_a_program_of_the_api(project, code, output):
    shutil.copytree(ROOT / "examples/axe", ".", dirs_exist_ok=True)
    Path("conftest.py").write_text(
        (ROOT / "examples/test_with_pytest.py").read_text().partition("def test_")[0]
    )
    Path("program.py").write_text(code.replace("http://localhost:8000", project[1].url))
    runner = ["-m", "pytest"] if "def test_" in code else []
    done = subprocess.run(
        [sys.executable, *runner, "program.py"], capture_output=True, text=True, timeout=180
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout == output if output else done.stdout


def test_code_that_needs_a_page(url):
    tests = ["import pytest, uxgrill", f"url = {url + '/checkout'!r}"]
    for number, (_, code) in enumerate(
        one for one in blocks("python") if "run_from_axe" not in one[1] and one[0] != "python.md"
    ):
        if not code.startswith("def test_"):
            body = "".join(f"    {line}\n" for line in ["page.goto(url)", *code.splitlines()])
            code = f"def test_{number}(page):\n{body}"
        tests.append(code.replace("http://localhost:8000", url))
    Path("test_manual.py").write_text("\n".join(tests))
    shutil.rmtree("run", ignore_errors=True)
    Path("conftest.py").write_text(
        (ROOT / "examples/test_with_pytest.py").read_text().partition("def test_")[0]
    )
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "test_manual.py", "--base-url", url],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (done.returncode, f"{len(tests) - 2} passed" in done.stdout) == (0, True), done.stdout
