"""Compares the output that the manual shows with what its commands print for the demo shop."""

import contextlib
import re
import shlex
import shutil

import pytest

from tests.manual.blocks import PAGES, ROOT, blocks
from tests.support.stored_runs import command
from uxgrill.commands.demo import DemoShop

# A block of output follows the commands or the program that it comes from.
EXAMPLE = re.compile(
    r"^```(sh|python)\n((?:(?!```).*\n)+)```\n\n```text\n((?:(?!```).*\n)+)```", re.MULTILINE
)
EXAMPLES = [(page, *found) for page in PAGES for found in EXAMPLE.findall(page.read_text())]
SHOWN = {lines.splitlines()[-1]: output for _, language, lines, output in EXAMPLES if language == "sh"}

BEFORE_THE_RELEASE = [
    "uxgrill audit --out before",
    "uxgrill baseline",
    "uxgrill reconcile --per-group",
    "uxgrill evidence http://localhost:8000/ --out home.json",
    "uxgrill score home.json --html home.html",
    "uxgrill grade RUN_DIR --html verdict.html",
]
AFTER_THE_RELEASE = ["uxgrill audit --baseline uxgrill-baseline.jsonl --out after"]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """What each command prints, when they run in the manual's order."""
    folder, outputs = tmp_path_factory.mktemp("output") / "shop", {}

    def run(*lines):
        for line in lines:
            done = command(*shlex.split(line.replace("http://localhost:8000", shop.origin))[1:])
            outputs[line] = done.stdout.replace(shop.origin, "http://localhost:8000")

    with DemoShop(folder) as shop:
        with contextlib.chdir(tmp_path_factory.mktemp("empty")):
            run("uxgrill init http://localhost:8000/")
        with contextlib.chdir(folder):
            shutil.copytree(ROOT / "tests/data/grading-cases/developer-name", "RUN_DIR")
            run(*BEFORE_THE_RELEASE)
            shop.release()
            run(*AFTER_THE_RELEASE)
    return outputs


@pytest.mark.browser
@pytest.mark.xdist_group("manual-output")
@pytest.mark.parametrize("line", SHOWN)
def test_a_command_prints_what_the_manual_shows(printed, line):
    rows = (r"(?:.*\n)+" if row == "..." else re.escape(row + "\n") for row in SHOWN[line].splitlines())
    assert re.fullmatch("".join(rows), printed[line]), printed[line]


def test_no_block_of_output_goes_uncompared():
    assert len(EXAMPLES) == len(blocks("text"))
    # test_text.py and test_commands.py run the programs of these two pages.
    of_programs = [page.name for page, language, *_ in EXAMPLES if language == "python"]
    assert set(of_programs) == {"README.md", "python.md"}
    assert len(SHOWN) + len(of_programs) == len(EXAMPLES)
