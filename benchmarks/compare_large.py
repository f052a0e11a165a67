"""Times `uxgrill compare --format json` on two runs of 100,000 findings, a tenth of which differ.

Usage: python -m benchmarks.compare_large [FOLDER]

A folder keeps the two runs for the next time.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from attrs import evolve

from benchmarks.costs import UXGRILL, meets, say
from tests.support import records
from uxgrill.store.run_writer import RunWriter
from uxgrill.web.scripts import axe_rule_ids
from uxgrill_core import evaluate
from uxgrill_core.schema import AxeNode, Box, Element, Page, Target, Visit, VisitKind

VISITS, FINDINGS_PER_VISIT, RUNS = 1000, 100, 3
_SUMMARY = (
    "Fix any of the following:\n  Element has insufficient color contrast of {ratio} (foreground color: "
    "#858796, background color: #ffffff, font size: 12.0pt (16px), font weight: normal). "
    "Expected contrast ratio of 4.5:1"
)


def element(number: int, shift: int) -> Element:
    """As long as those of real pages, and no two alike. `shift` tells a run's lines from the other's."""
    return Element(
        f'#orders a[href="/orders/details/item-{number}"]',
        f"#orders > div:nth-of-type(2) > table > tbody > tr:nth-of-type({number + shift}) > td > p > a",
        f'<a class="reference internal" href="/orders/details/item-{number}">Order {number}',
        Box(372, 300 + number % 9000 + shift, 132, 19),
    )


def page(visit: int, shift: int) -> Page:
    first = visit * 1000 + shift
    elements = [element(number, shift) for number in range(first, first + FINDINGS_PER_VISIT)]
    nodes = tuple(
        AxeNode(each, "serious", _SUMMARY.format(ratio=2 + rank / 50), 0, "#858796", "#ffffff", 4.5)
        for rank, each in enumerate(elements[::2])
    )
    return records.page(
        axe=records.axe(
            evolve(records.rule("color-contrast"), nodes=nodes), rules=tuple(sorted(axe_rule_ids()))
        ),
        targets=records.targets(*(Target(each, each.box) for each in elements[1::2])),
        screenshot_full=f"screenshots/_shop_orders_page-{visit}-desktop-a87524-full.png",
        screenshot_fold=f"screenshots/_shop_orders_page-{visit}-desktop-a87524-fold.png",
    )


def write_run(folder: Path, shift: int) -> None:
    if folder.exists():
        return
    pages = {
        Visit(VisitKind.ROUTE, f"/shop/orders/page-{n}", "desktop"): page(n, shift) for n in range(VISITS)
    }
    seen = records.observations(pages)
    run = evaluate(seen)
    assert len(run.findings) == VISITS * FINDINGS_PER_VISIT
    RunWriter(folder, seen.header).finish(run, "")


def timed_compare(folder: Path) -> tuple[float, float, float]:
    """Seconds, CPU seconds and peak megabytes."""
    command = [*UXGRILL, "compare", "old", "new", "--format", "json", "--fail-on", "never"]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit("compare failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def main(arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(arguments[0] if arguments else scratch)
        # Elsewhere, because a child's peak memory starts at its parent's.
        with ProcessPoolExecutor(1) as pool:
            list(pool.map(write_run, (folder / "old", folder / "new"), (0, FINDINGS_PER_VISIT // 10)))
        size = (folder / "new/findings.jsonl").stat().st_size / 1e6
        seconds, cpu, megabytes = zip(*(timed_compare(folder) for _ in range(RUNS)), strict=True)
    say(f"{size:.0f} MB of findings in each run; {statistics.median(cpu):.1f} s of CPU")
    results = [
        meets("seconds", statistics.median(seconds), at_most=6),
        meets("megabytes", max(megabytes), at_most=500),
    ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
