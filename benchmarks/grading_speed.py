"""Times `uxgrill grade` and `uxgrill gate`, as whole commands, on 50 journeys of 40 frames.

From the project's root: python -m benchmarks.grading_speed
"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.grading_runs import SENT, AppFolder, form, node

JOURNEYS, FRAMES, ROUNDS = 50, 40, 5
LIMIT_SECONDS = 5.0


def make_run(path: Path) -> None:
    """A frame has 36 views, as a real CommCare question does, and a recipe has two commands a frame."""
    run = AppFolder(path)
    chrome = [node(f"chrome_{number}", "", kind="FrameLayout") for number in range(27)]
    for number in range(JOURNEYS):
        topics = [f"{chr(97 + step % 26)}{chr(97 + step // 26)}" for step in range(FRAMES - 1)]
        forms = [
            form(f"Is sign {topic} seen in child {number}?", choices=("Yes", "No", "Unsure"), around=chrome)
            for topic in topics
        ]
        commands = "".join(
            f"- tapOn:\n    id: org.commcare.dalvik:id/nav_btn_next\n- takeScreenshot: f{step}\n"
            for step in range(1, FRAMES + 1)
        )
        run.add(f"journey-{number}", *forms, SENT, commands=commands, pdd_time_budget_seconds=200)
    run.save()


def timed(*arguments: str) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    started, before = time.perf_counter(), spent()
    subprocess.run([sys.executable, "-m", "uxgrill", *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started, spent() - before


def main() -> int:
    medians = {}
    with tempfile.TemporaryDirectory() as folder:
        make_run(Path(folder))
        for command in ("grade", "gate"):
            clock, processor = zip(*(timed(command, folder) for _ in range(ROUNDS)), strict=True)
            medians[command] = statistics.median(clock)
            sys.stdout.write(
                f"{command}: median {medians[command]:.2f} s of {ROUNDS} (from {min(clock):.2f} to "
                f"{max(clock):.2f}); processor {statistics.median(processor):.2f} s\n"
            )
    return int(medians["grade"] >= LIMIT_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
