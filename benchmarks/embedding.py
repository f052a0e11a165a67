"""Times `ux.check` against axe alone, and what `uxgrill watch` adds to an action in a known state.

Usage: python -m benchmarks.embedding
"""

import functools
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

from playwright.sync_api import sync_playwright

import uxgrill
from benchmarks.costs import UXGRILL, meets, say
from uxgrill.testing.site import Site
from uxgrill.web.scripts import axe_source

SHELL = shutil.which("chromium-headless-shell")
FORM = '<h1>Shop</h1><p>Some words.</p><label>Name <input></label><button id="go">Go</button>'
ROW = '<tr><td><a href="/order">Order</a></td><td>Plums</td><td><button>Edit</button></td></tr>'
PAGES = {
    "/plain": FORM,
    "/script": f"{FORM}<script>go.onclick = () => {{}}</script>",
    "/timer": f"{FORM}<script>setTimeout(() => {{}})</script>",
    "/100-rows": f"{FORM}<table>{ROW * 100}</table>",
    "/2000-rows": f"{FORM}<table>{ROW * 2000}</table>",
}


def seconds_for(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def check_over_axe(url: str, out: str) -> float:
    """The time of `check` over that of loading and running axe, each on a page that has just loaded."""
    axe, check = [], []
    with sync_playwright() as playwright, uxgrill.Recorder(out) as recorder:
        page = playwright.chromium.launch(executable_path=SHELL).new_page()
        recorder.attach(page)
        for number in range(9):
            page.goto(url)
            axe.append(seconds_for(lambda: (page.evaluate(axe_source()), page.evaluate("axe.run()"))))
            page.goto(url)
            check.append(seconds_for(functools.partial(recorder.check, page, str(number))))
    say(f"axe takes {statistics.median(axe):.2f} s, and check {statistics.median(check):.2f} s")
    return statistics.median(check) / statistics.median(axe)


def print_time_of_an_action(url: str) -> None:
    """The test that is watched, or not."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=SHELL).new_page()
        page.goto(url)
        say(str(statistics.median(seconds_for(lambda: page.fill("input", "Ada")) for _ in range(40))))


def added_by_watch(url: str, out: str) -> float:
    """The milliseconds that `watch` adds to filling a field, which is the action that it adds the most to."""
    test = [sys.executable, "-m", "benchmarks.embedding", url]
    outputs = (
        subprocess.run(command, capture_output=True, text=True, check=False).stdout
        for command in (test, [*UXGRILL, "watch", "--out", out, "--", *test])
    )
    plain, watched = (float(output.split()[0]) for output in outputs)
    return 1000 * (watched - plain)


def main() -> int:
    with Site() as site, tempfile.TemporaryDirectory() as folder:
        site.pages.update(PAGES)
        ratios = {path: check_over_axe(site.url + path, folder + path) for path in list(PAGES)[:3]}
        costs = {path: added_by_watch(site.url + path, f"{folder}{path}-watched") for path in PAGES}
    results = [
        *(meets(f"check over axe on {path}", ratio, at_most=2) for path, ratio in ratios.items()),
        *(meets(f"ms added to an action on {path}", cost, at_most=30) for path, cost in costs.items()),
    ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(print_time_of_an_action(sys.argv[1]) if sys.argv[1:] else main())
