"""Times standard bundles of some pages, validates them, and checks that two collections score the same.

Usage: benchmarks/evidence_speed.py [--driver NAME] [--keep DIR] URL...
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import jsonschema

from uxgrill import load_bundle
from uxgrill.schemas import schema_text
from uxgrill_core.scoring import score

UXGRILL = Path(sys.executable).with_name("uxgrill")


def say(line: str) -> None:
    sys.stdout.write(line + "\n")
    sys.stdout.flush()


def collect(url: str, driver: str, out: Path) -> tuple[float, float]:
    """The wall and CPU seconds of the whole command."""
    began, used = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [UXGRILL, "evidence", url, "--driver", driver, "--out", out]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    return time.monotonic() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def measure(urls: list[str], driver: str, folder: Path) -> bool:
    schema = json.loads(schema_text("bundle"))
    times, bailouts, differing = [], 0, 0
    for number, url in enumerate(urls, 1):
        cards = []
        for path in (folder / f"{number:02}a.json", folder / f"{number:02}b.json"):
            wall, cpu = collect(url, driver, path)
            jsonschema.validate(json.loads(path.read_text(encoding="utf-8")), schema)
            bundle = load_bundle(path)
            times.append((wall, cpu, (bundle.meta.collection_time_ms or 0) / 1000))
            bailouts += len(bundle.meta.bailouts)
            cards.append(score(bundle))
        differing += cards[0] != cards[1]
        verdict = "the same" if cards[0] == cards[1] else "DIFFERENT"
        say(f"{wall:5.1f} s, {cpu:4.1f} s CPU, total {cards[0].total}, {verdict}: {url}")
    wall, cpu, collecting = map(statistics.median, zip(*times, strict=True))
    say(f"median: {wall:.1f} s the command, {cpu:.1f} s CPU, {collecting:.1f} s collectionTimeMs")
    say(f"{bailouts} bailouts; {differing} pages scored differently; load {os.getloadavg()[0]:.1f}")
    return not bailouts and not differing


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("urls", nargs="+")
    parser.add_argument("--driver", default="playwright")
    parser.add_argument("--keep", type=Path, help="a folder for the bundles")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if measure(given.urls, given.driver, given.keep or Path(scratch)) else 1


if __name__ == "__main__":
    sys.exit(main())
