"""Deals faults to real runs, many at seeded random moments, and counts those that were survived.

    python -m benchmarks.faults [--rounds N] [--seed N] [--kind moments|pages|pairs|disks]

The disks are small tmpfs mounts, and are left out where this user may not mount one.
"""

import argparse
import contextlib
import functools
import itertools
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import uxgrill
from tests.support.audits import write_manifest
from tests.support.faults import Command, check_honest, files_under, wait_until
from uxgrill.testing.site import TINY, Reply, Site, redirect

DRIVERS = ("playwright", "selenium")
FAULTS = ("browser", "driver", "SIGTERM", "SIGTERM-group", "SIGINT-group", "SIGKILL")
AUDIT = ("audit", "--viewport", "desktop", "--workers", "2")
JOBS = {"audit": AUDIT, "full": (*AUDIT, "--profile", "full"), "evidence": ("evidence", "--route", "/a")}
PATHS = ("/a", "/b")
MISHAPS = {
    "stalling": Reply("<h1>Half", hang=True),
    "gone": Reply(drop=True),
    "redirect loop": redirect("/a"),
    "download": Reply("x", headers={"Content-Disposition": "attachment"}),
    "pop-ups": TINY + "<script>for (let n = 0; n < 3; n++) open('/pop-up')</script>",
}

Cases = Iterator[tuple[tuple[str, str, str], Callable[[], None]]]


class Campaign:
    """Each kind of fault gives cases: a label, and a function that fails if the fault was not survived."""

    def __init__(self, site: Site, dice: random.Random) -> None:
        self._site, self._dice = site, dice
        self._folders = (Path(f"out-{number}") for number in itertools.count())
        self._earlier: dict[str, Path] = {}
        self._seconds: dict[str, float] = {}
        site["/a"] = site["/b"] = TINY
        write_manifest(site, routes=[{"path": path} for path in PATHS])
        for job in JOBS:
            began = time.monotonic()
            command, out = self._start(job, DRIVERS[0])
            assert command.ending()[0] == (0 if job == "evidence" else 1)
            self._earlier[job], self._seconds[job] = out, time.monotonic() - began
        assert Command("baseline", self._earlier["audit"]).ending()[0] == 0
        self._kept = self._earlier_files()

    def _earlier_files(self) -> list[object]:
        return [*map(files_under, self._earlier.values()), Path("uxgrill-baseline.jsonl").read_bytes()]

    def _start(self, job: str, driver: str, *more: str, out: Path | None = None) -> tuple[Command, Path]:
        out = out or next(self._folders)
        return Command(*JOBS[job], "--driver", driver, "--out", out, *more), out

    def _judge(self, job: str, command: Command, out: Path) -> int:
        code, messages = command.ending()
        # A negative code is a signal that came before Python could listen for it, or SIGKILL.
        assert code in (0, 1, 2, 3, 130) or code < 0, code
        assert code <= 0 or messages, "no message"
        assert self._earlier_files() == self._kept
        if job != "evidence":
            check_honest(uxgrill.load_run(self._earlier[job]), out, code)
            return code
        bundles = [uxgrill.load_bundle(path) for path in out.glob("*.json")]
        assert code != 0 or [bundle.navigation_error for bundle in bundles] == [None]
        return code

    def moments(self) -> Cases:
        def case(job: str, driver: str, fault: str, share: float) -> None:
            command, out = self._start(job, driver)
            time.sleep(share * self._seconds[job])
            command.suffer(fault)
            self._judge(job, command, out)

        for job, fault, driver in itertools.product(JOBS, FAULTS, DRIVERS):
            if job == "audit" or fault in ("browser", "driver", "SIGTERM-group"):
                share = self._dice.uniform(0.1, 0.9)
                yield (fault, driver, job), functools.partial(case, job, driver, fault, share)

    def pages(self) -> Cases:
        def case(job: str, driver: str, mishap: str) -> None:
            self._site["/a"] = MISHAPS[mishap]
            try:
                hurry = ("--timeout", "5") if mishap == "stalling" else ()
                code = self._judge(job, *self._start(job, driver, *hurry))
                assert (code == 3) == (mishap != "pop-ups"), code
            finally:
                self._site["/a"] = TINY

        for mishap, driver in itertools.product(MISHAPS, DRIVERS):
            job = self._dice.choice(["full"] if mishap == "stalling" else ["full", "evidence"])
            yield (mishap, driver, job), functools.partial(case, job, driver, mishap)

    def pairs(self) -> Cases:
        def case(out: Path | None, expected: list[int]) -> None:
            both = [self._start("audit", driver, out=out) for driver in DRIVERS]
            wait_until(lambda: all(command.process.poll() is not None for command, _ in both), 170)
            assert sorted(self._judge("audit", *one) for one in both) == expected

        yield ("two runs", "both", "audit"), functools.partial(case, None, [1, 1])
        yield ("two runs, one --out", "both", "audit"), functools.partial(case, next(self._folders), [1, 2])

    def disks(self) -> Cases:
        def of_a_job(job: str, driver: str, kilobytes: int | None) -> None:
            with small_disk(kilobytes) as disk:
                assert self._judge(job, *self._start(job, driver, out=disk / "out")) in (2, 3)

        def of_a_file(arguments: tuple[object, ...], name: str, kilobytes: int | None) -> None:
            with small_disk(kilobytes, holding=name) as disk:
                before = files_under(disk)
                code, message = Command(*arguments, disk / name).ending()
                assert (code, "cannot be written" in message, files_under(disk)) == (3, True, before), message

        try:
            with small_disk(4):
                pass
        except subprocess.CalledProcessError:
            return
        for job, driver in itertools.product(("audit", "evidence"), DRIVERS):
            kilobytes = self._dice.choice([4, 8, 12, 16])
            yield ("full disk", driver, job), functools.partial(of_a_job, job, driver, kilobytes)
        for job in ("audit", "evidence"):
            yield ("read-only disk", "none", job), functools.partial(of_a_job, job, DRIVERS[0], None)
        for fault, kilobytes in (("full disk", 4), ("read-only disk", None)):
            for job, name in (("report", "report.html"), ("baseline", "uxgrill-baseline.jsonl")):
                arguments = (job, self._earlier["audit"], "--out")
                yield (fault, "none", job), functools.partial(of_a_file, arguments, name, kilobytes)


@contextlib.contextmanager
def small_disk(kilobytes: int | None, holding: str | None = None) -> Iterator[Path]:
    """Read-only without a size. It is `holding` a file of that name, which is a baseline."""
    disk = Path(tempfile.mkdtemp(dir="."))
    mount = functools.partial(subprocess.run, check=True, capture_output=True)
    mount(["mount", "-t", "tmpfs", "-o", f"size={kilobytes or 64}k", "tmpfs", disk])
    try:
        if holding:
            shutil.copy("uxgrill-baseline.jsonl", disk / holding)
        if kilobytes is None:
            mount(["mount", "-o", "remount,ro", disk])
        yield disk
    finally:
        mount(["umount", disk])


def main() -> int:
    kinds = ["moments", "pages", "pairs", "disks"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kind", action="append", choices=kinds)
    options = parser.parse_args()
    tried: Counter[tuple[str, str]] = Counter()
    survived: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), Site() as site:
        campaign = Campaign(site, random.Random(options.seed))
        for kind in (options.kind or kinds) * options.rounds:
            for label, case in getattr(campaign, kind)():
                tried[label[:2]] += 1
                try:
                    case()
                except (AssertionError, uxgrill.UxgrillError, subprocess.TimeoutExpired) as error:
                    sys.stderr.write(f"FAILED {', '.join(label)}: {error!r}\n")
                else:
                    sys.stderr.write(f"survived {', '.join(label)}\n")
                    survived[label[:2]] += 1
    for (fault, driver), count in tried.items():
        sys.stdout.write(f"{fault:20} {driver:11} {survived[fault, driver]} of {count}\n")
    sys.stdout.write(f"{survived.total()} of {tried.total()} survived\n")
    return int(survived != tried)


if __name__ == "__main__":
    sys.exit(main())
