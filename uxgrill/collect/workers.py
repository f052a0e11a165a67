"""How many pages this machine, or the container on it, can have open at once."""

import contextlib
import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# A page spends much of its time waiting, so two for each core still leave a quarter of the time unused.
_WORKERS_PER_CORE = 3
_MAX_WORKERS = 12

_MEGABYTE = 2**20
_BYTES_WITHOUT_PAGES = 400 * _MEGABYTE
_BYTES_PER_PAGE = 250 * _MEGABYTE


def default_workers(root: Path = Path("/")) -> int:
    """How many pages to open at once, by the CPU and memory limits. `root` holds Linux's `proc` and `sys`."""
    by_cpu = math.ceil(_WORKERS_PER_CORE * min(_cpu_limits(root)))
    by_memory = ((limit - _BYTES_WITHOUT_PAGES) // _BYTES_PER_PAGE for limit in _memory_limits(root))
    return max(1, min(by_cpu, _MAX_WORKERS, *by_memory))


def _cpu_limits(root: Path) -> Iterator[float]:
    yield len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for group in _control_groups(root, "cpu"):
        version_1 = group / "cpu.cfs_quota_us", group / "cpu.cfs_period_us"
        match _numbers(group / "cpu.max") or _numbers(*version_1):
            case [quota, period] if quota > 0 and period > 0:
                yield quota / period


def _memory_limits(root: Path) -> Iterator[int]:
    with contextlib.suppress(AttributeError, ValueError, OSError):  # Windows has no sysconf
        yield os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    for group in _control_groups(root, "memory"):
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes"):
            yield from _numbers(group / name)


def _control_groups(root: Path, controller: str) -> Iterator[Path]:
    """This process's cgroups of both versions, and those above them, whose limits bind it too.

    A container often sees its own group at the top of the mount, whatever its path is said to be.
    """
    try:
        lines = (root / "proc/self/cgroup").read_text(errors="replace").splitlines()
    except OSError:
        return
    for line in lines:
        controllers, _, path = line.partition(":")[2].partition(":")
        if not controllers or controller in controllers.split(","):
            mount = root / "sys/fs/cgroup" / (controller if controllers else "")
            own = PurePosixPath(path.lstrip("/"))
            yield from (mount / group for group in (own, *own.parents))


def _numbers(*files: Path) -> list[int]:
    """The numbers in these files. There are none if a file is absent, or says `max`."""
    try:
        return [int(word) for file in files for word in file.read_text().split()]
    except (OSError, ValueError):
        return []
