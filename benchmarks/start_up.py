"""Times `import uxgrill_core` and `uxgrill --help`, each with the start of its interpreter.

Usage: python -m benchmarks.start_up
"""

import statistics
import subprocess
import sys
import time

from benchmarks.costs import UXGRILL, meets, say

RUNS = 15


def median_seconds(command: list[str]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> int:
    core = median_seconds([sys.executable, "-c", "import uxgrill_core"])
    first_use = median_seconds([sys.executable, "-c", "from uxgrill_core import fingerprint"])
    say(f"The core loads its records on first use: {first_use:.2f} s with the import")
    results = [
        meets("seconds to import uxgrill_core", core, at_most=0.15),
        meets("seconds for uxgrill --help", median_seconds([*UXGRILL, "--help"]), at_most=0.3),
    ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
