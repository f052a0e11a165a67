"""Times `uxgrill audit --dump` on 500 dumps, from the start of the process to its end.

Usage: python -m benchmarks.android_dumps [FOLDER_OF_DUMPS DENSITY]

The folder's dumps are copied round until there are 500. Without one, the screens are generated.
Exits 1 if the best of three runs takes 10 s or more.
"""

import itertools
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.appium import clinic
from tests.support.screens import DENSITY, View, maestro_json, page_source, uiautomator_dump

DUMPS, RUNS, LIMIT_SECONDS = 500, 3, 10


def generated() -> list[bytes]:
    """Of about 40 views each, like CommCare's own screens, most of which are nested layouts."""
    screens = [clinic.menu([f"Form {number}" for number in range(8)]), clinic.age_refused(), clinic.fever()]
    for _ in range(26):
        screens = [View("FrameLayout", screen.box, screen) for screen in screens]
    dialects = (uiautomator_dump, page_source, maestro_json)
    return [render(screen).encode() for screen in screens for render in dialects]


def recorded(folder: Path) -> list[bytes]:
    return [path.read_bytes() for path in sorted(folder.rglob("*")) if path.suffix in (".xml", ".json")]


def timed_audit(scratch: Path, density: str, out: str) -> float:
    command = [sys.executable, "-m", "uxgrill", "audit", "--dump", "dumps", "--density", density]
    start = time.perf_counter()
    subprocess.run(
        [*command, "--out", out, "--fail-on", "never"], cwd=scratch, check=True, capture_output=True
    )
    seconds = time.perf_counter() - start
    if len(json.loads((scratch / out / "run.json").read_text())["routes"]) != DUMPS:
        sys.exit("not every dump was measured")
    return seconds


def main(arguments: list[str]) -> int:
    samples, density = (
        (recorded(Path(arguments[0])), arguments[1]) if arguments else (generated(), str(DENSITY))
    )
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "dumps").mkdir()
        for number, sample in zip(range(DUMPS), itertools.cycle(samples)):
            (scratch / f"dumps/{number}.xml").write_bytes(sample)
        times = [timed_audit(scratch, density, f"run-{run}") for run in range(RUNS)]
    sys.stdout.write(f"{DUMPS} dumps: {', '.join(f'{seconds:.1f} s' for seconds in times)}\n")
    return int(min(times) >= LIMIT_SECONDS)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
