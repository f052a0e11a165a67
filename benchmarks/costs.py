"""What a command costs, with all the processes that it starts, and how that stands against a target."""

import contextlib
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path

import psutil
from attrs import frozen

UXGRILL = [sys.executable, "-m", "uxgrill"]

_SAMPLE_SECONDS = 0.5


@frozen
class Cost:
    """`megabytes` is the highest sampled sum, in which memory that processes share counts once."""

    seconds: float
    cpu_seconds: float
    megabytes: float


def cost_of(command: Sequence[object], folder: Path, *, sampled: bool = True) -> Cost:
    """Exits if the command fails. Sampling takes some CPU itself, so a race is better run without."""
    cpu: dict[int, float] = {}
    peak, ended = 0, threading.Event()

    def sample(top: psutil.Process) -> None:
        nonlocal peak
        while not ended.wait(_SAMPLE_SECONDS):
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(_look(process, cpu) for process in (top, *top.children(recursive=True))))

    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = psutil.Popen([*map(str, command)], cwd=folder, stdout=subprocess.DEVNULL, stderr=messages)
        if sampled:
            threading.Thread(target=sample, args=(process,), daemon=True).start()
        code, seconds = process.wait(), time.perf_counter() - start
        ended.set()
        if code:
            messages.seek(0)
            sys.exit(f"{command[0]} exited {code}: {messages.read().decode(errors='replace')[-500:]}")
    return Cost(seconds, sum(cpu.values()), peak / 1e6)


def _look(process: psutil.Process, cpu: dict[int, float]) -> int:
    """Notes the process's CPU time so far, and gives its share of the memory."""
    try:
        times, memory = process.cpu_times(), process.memory_full_info()
    except psutil.Error:
        return 0
    cpu[process.pid] = times.user + times.system
    return getattr(memory, "pss", memory.rss)


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def meets(what: str, value: float, *, at_most: float = float("inf"), at_least: float = 0) -> bool:
    is_met = at_least <= value <= at_most
    target = f"at least {at_least:g}" if at_least else f"at most {at_most:g}"
    say(f"{'met' if is_met else 'MISSED':7}{what}: {value:.2f} ({target})")
    return is_met
