"""What `audit --since` saves: on the twelve real pages against pa11y-ci, and on a large built site.

Usage: python -m benchmarks.since pages [ROUNDS]
       python -m benchmarks.since site [PAGES [FOLDER]]

`pages` needs what `benchmarks.real_pages` needs. `site` has 2,000 light pages at one viewport, without
screenshots. Given a FOLDER, it keeps the site and its first run there, and uses them again.
"""

import json
import os
import secrets
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks import real_pages
from benchmarks.costs import UXGRILL, Cost, cost_of, meets, say
from benchmarks.served import served
from uxgrill.testing.site import page


def audit_since(audit: list[object], first: str, folder: Path, *, sampled: bool = False) -> tuple[Cost, int]:
    """Gives the cost, and how many visits were measured."""
    for name in ("next", ".uxgrill"):  # a CI job has no ledger to compare with
        shutil.rmtree(folder / name, ignore_errors=True)
    cost = cost_of([*audit, "--since", first, "--out", "next"], folder, sampled=sampled)
    record = json.loads((folder / "next/run.json").read_text())
    return cost, len(record["planned"]) - len(record["carried_over"])


def twelve_pages(rounds: int = 3) -> list[bool]:
    browser = shutil.which("chromium-headless-shell") or sys.exit(real_pages.__doc__)
    real_pages.fetch_once()
    os.environ.update(NODE_PATH=str(real_pages.HOME / "node_modules"), UXGRILL_BROWSER_PATH=browser)
    changed = real_pages.SITE / "admin-lte/pages/forms/general.html"
    original = changed.read_bytes()
    with tempfile.TemporaryDirectory() as name, served(real_pages.SITE) as origin:
        urls, scratch = [f"{origin}/{route}" for route in real_pages.ROUTES], Path(name)
        commands = real_pages.contenders(urls, browser, scratch)
        audit = commands["with screenshots"]
        full = [*audit, "--profile", "full", "--timeout", 180]
        cost_of([*audit, "--out", "first"], scratch, sampled=False)
        cost_of([*full, "--out", "first-full"], scratch, sampled=False)
        modes = {
            "nothing changed": (audit, "first", b"", 20),
            "nothing changed, full profile": (full, "first-full", b"", 12),
            "one page changed": (audit, "first", b"<p>New</p>", 6),
        }
        times: dict[str, list[float]] = {mode: [] for mode in ("pa11y-ci", *modes)}
        for _ in range(rounds):
            times["pa11y-ci"].append(cost_of(commands["pa11y-ci"], scratch, sampled=False).seconds)
            for mode, (command, first, addition, _) in modes.items():
                try:
                    changed.write_bytes(original + addition)
                    cost, measured = audit_since(command, first, scratch)
                finally:
                    changed.write_bytes(original)
                times[mode].append(cost.seconds)
                say(f"{mode}: {cost.seconds:.2f} s, with {measured} visits measured")
    peer = statistics.median(times["pa11y-ci"])
    say(f"pa11y-ci: {peer:.1f} s")
    return [
        meets(f"pa11y-ci over {mode}", peer / statistics.median(times[mode]), at_least=target)
        for mode, (*_, target) in modes.items()
    ]


def product_page(number: int, text: str) -> str:
    links = "".join(f'<a href="{name}.html">{name}</a>' for name in ("home", "shop", "help"))
    head = '<link rel="stylesheet" href="site.css">'
    return page(f'{head}<nav>{links}</nav><h1>Product {number}</h1><p>{text}</p><input id="amount">')


def large_site(pages: int, folder: Path) -> list[bool]:
    audit = [*UXGRILL, "audit", "site", "--viewport", "desktop", "--no-screenshots", "--fail-on", "never"]
    if not (folder / "first").exists():
        (folder / "site").mkdir(parents=True, exist_ok=True)
        (folder / "site/site.css").write_text("nav a { display: inline-block; padding: 4px }")
        for number in range(pages):
            (folder / f"site/{number}.html").write_text(product_page(number, "It is roasted on Mondays."))
        first = cost_of([*audit, "--out", "first"], folder)
        say(f"the first run: {first.seconds:.0f} s, and {first.cpu_seconds:.0f} s of CPU")
    (folder / "site/0.html").write_text(product_page(0, f"Its batch is {secrets.randbelow(1000)}."))
    cost, measured = audit_since(audit, "first", folder, sampled=True)
    say(f"with one page changed: {cost.cpu_seconds:.1f} s of CPU")
    return [
        meets("visits measured", measured, at_most=1),
        meets("seconds", cost.seconds, at_most=15),
        meets("megabytes", cost.megabytes, at_most=1000),
    ]


def main(arguments: list[str]) -> int:
    mode, numbers = arguments[:1], [int(number) for number in arguments[1:2]]
    if mode == ["pages"]:
        return int(not all(twelve_pages(*numbers)))
    if mode != ["site"]:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(arguments[2] if arguments[2:] else scratch)
        return int(not all(large_site(numbers[0] if numbers else 2000, folder)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
