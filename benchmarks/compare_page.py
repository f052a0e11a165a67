"""Times `uxgrill compare` of a baseline with a run, for pages of 2,000 and of 20,000 elements.

Usage: python -m benchmarks.compare_page

Each page is changed in a way that is hard on the alignment. The time includes the command's start.
"""

import random
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.costs import UXGRILL, cost_of, meets, say
from tests.support import records
from tests.support.markup import page_of
from uxgrill.store.baseline_file import write_baseline
from uxgrill.store.run_writer import RunWriter
from uxgrill_core import evaluate, take_baseline

SIZES, ROUNDS = (2000, 20_000), 3


def _row(name: object, control: str = "button") -> str:
    """Ten elements, of which two have a fault."""
    return (
        f'<tr><td><a href="/orders/{name}">Order {name}</a></td><td><p>Sent by <b>post</b></p></td>'
        f'<td><span fault="color-contrast">Paid {name}</span></td>'
        f'<td><{control} id="x{name}">Open</{control}><button fault="button-name"></button></td></tr>'
    )


def _table(rows: list[str]) -> str:
    return f"<table>{''.join(rows)}</table>"


def _prose(count: int, word: str) -> str:
    section = (
        '<section><h2>{0}</h2><p>About {0} <a href="#{0}">here</a></p>'
        '<p fault="color-contrast">{0}!</p></section>'
    )
    return "".join(section.format(f"{word}{number}") for number in range(2 * count))


def _shuffled(count: int) -> tuple[str, str]:
    rows = list(map(_row, range(count)))
    return _table(rows), _table(random.Random(1).sample(rows, count))


# From the number of rows to the page before and after.
CHANGES: dict[str, Callable[[int], tuple[str, str]]] = {
    "rows shuffled": _shuffled,
    "rows all replaced": lambda n: (
        _table([_row(i) for i in range(n)]),
        _table([_row(-i - 1) for i in range(n)]),
    ),
    "rows all alike": lambda n: (_table([_row("")] * n), _table([_row("")] * (n + 1))),
    "a role lost in each row": lambda n: (
        _table([_row(i) for i in range(n)]),
        _table([_row(i, "span") for i in range(n)]),
    ),
    "prose reworded": lambda n: (_prose(n, "plum"), f"<div>{_prose(n, 'leek')}</div>"),
}


def seconds_for(before: str, after: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        folder, seen = Path(scratch), records.observations(page_of(after))
        write_baseline(folder / "old.jsonl", take_baseline(records.run(page_of(before))).baseline)
        RunWriter(folder / "new", seen.header).finish(evaluate(seen), "")
        command = [*UXGRILL, "compare", "old.jsonl", "new", "--format", "json", "--fail-on", "never"]
        return statistics.median(cost_of(command, folder, sampled=False).seconds for _ in range(ROUNDS))


def main() -> int:
    slowest = 0.0
    for name, change in CHANGES.items():
        small, large = (seconds_for(*change(size // 10)) for size in SIZES)
        say(f"{name}: {small:.2f} s at {SIZES[0]:,} elements and {large:.2f} s at {SIZES[1]:,}")
        slowest = max(slowest, large)
    return int(not meets("seconds for the slowest page", slowest, at_most=2))


if __name__ == "__main__":
    sys.exit(main())
