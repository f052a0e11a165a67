"""How uxgrill's own share of a visit, axe aside, grows from a page of 2,000 elements to one of 20,000.

Usage: python -m benchmarks.large_page

The share is every other route check, with the judging, storing and report of their findings. A page of ten
elements gives the fixed costs, such as the browser's start and the wait for stillness, which are taken off.
"""

import contextlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

import uxgrill
from benchmarks.costs import meets, say
from benchmarks.served import served
from uxgrill.testing.site import page

SIZES, ROUNDS = (10, 2000, 20_000), 5
_CHECKS = (
    "target-size-floor",
    "target-size-target",
    "horizontal-overflow",
    "title-mismatch",
    "console-errors",
)

# Ten elements, of which two are too small, and twins of those in every other row.
_ROW = (
    '<tr><td><span>Order</span></td><td><p>Sent by <b>post</b></p></td><td><a href="/open">Open</a>'
    '<button class="tiny" aria-label="Remove"></button></td><td></td></tr>'
)


def audit_seconds(url: str, out: Path, elements: int) -> float:
    start = time.perf_counter()
    result = uxgrill.audit(url, out=out, viewports="desktop", only=_CHECKS, screenshots=False, timeout=600)
    seconds = time.perf_counter() - start
    if len(result.run.findings) != elements // 5:
        sys.exit(f"{url} gave {len(result.run.findings)} findings")
    return seconds


def main() -> int:
    times: dict[int, list[float]] = {size: [] for size in SIZES}
    with (
        tempfile.TemporaryDirectory() as name,
        contextlib.chdir(name),
        served(folder := Path(name)) as origin,
    ):
        for size in SIZES:
            (folder / f"{size}.html").write_text(page(f"<table>{_ROW * (size // 10)}</table>"))
        for turn in range(ROUNDS):
            for size in SIZES:
                times[size].append(audit_seconds(f"{origin}/{size}.html", folder / f"{turn}-{size}", size))
    fixed, small, large = (statistics.median(times[size]) for size in SIZES)
    say(f"{fixed:.2f} s at 10 elements, {small:.2f} s at 2,000 and {large:.2f} s at 20,000")
    return int(not meets("growth without the fixed costs", (large - fixed) / (small - fixed), at_most=12))


if __name__ == "__main__":
    sys.exit(main())
