"""Runs a shell command in a process group of its own, and ends all that it started."""

import collections
import contextlib
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from uxgrill.support.deadline import Deadline

GRACE_SECONDS = 10

_KEPT_LINES = 20
_LINE_BYTES = 64 * 1024
_POLL_SECONDS = 0.05
_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# Its input ends when uxgrill does, even by SIGKILL.
_WATCHDOG = f'read _; kill -s TERM -- "-$0" && sleep {GRACE_SECONDS} && kill -s KILL -- "-$0"'


class AppProcess:
    def __init__(self, command: str, folder: Path) -> None:
        self._shell = subprocess.Popen(
            command,
            shell=True,
            cwd=folder,
            env={"PYTHONUNBUFFERED": "1", "BROWSER": "none", **os.environ},
            stdin=subprocess.PIPE,  # some development servers stop when their input ends
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self.pid = self._shell.pid
        self._lines: collections.deque[bytes] = collections.deque(maxlen=_KEPT_LINES)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def exit_code(self) -> int | None:
        """None while it runs, also in the background of a shell that has ended well."""
        code = self._shell.poll()
        return None if code == 0 and self._processes() else code

    def last_lines(self) -> list[str]:
        if self.exit_code is not None:
            self._reader.join(1)
        lines = (_COLOURS.sub("", line.decode(errors="replace")).rstrip() for line in list(self._lines))
        return list(filter(None, lines))

    def stop(self) -> None:
        """Ends the app's processes.

        It asks them to end first, so that they can close their files. On Windows they are killed at once.
        """
        processes = self._processes()
        try:
            for process in processes:
                with contextlib.suppress(psutil.Error):
                    process.terminate()
            _await_end(processes, GRACE_SECONDS)
        finally:
            left = processes | self._processes()
            for process in left:
                with contextlib.suppress(psutil.Error):
                    process.kill()
            _await_end(left, GRACE_SECONDS)
            self._shell.wait()
            assert self._shell.stdin
            self._shell.stdin.close()

    def _read(self) -> None:
        assert self._shell.stdout
        with self._shell.stdout as output:
            self._lines.extend(iter(lambda: output.readline(_LINE_BYTES), b""))

    def _processes(self) -> set[psutil.Process]:
        """Those of its session, where orphans stay, and their descendants, which may have left it."""
        found = set()
        for pid in psutil.pids():
            with contextlib.suppress(OSError, psutil.Error):
                if (pid if sys.platform == "win32" else os.getsid(pid)) == self.pid:
                    process = psutil.Process(pid)
                    found |= {process, *process.children(recursive=True)}
        return set(filter(_is_alive, found))


def _is_alive(process: psutil.Process) -> bool:
    """In a container nobody may reap an orphan, which then stays a zombie."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _await_end(processes: set[psutil.Process], seconds: float) -> None:
    deadline = Deadline(seconds)
    while any(map(_is_alive, processes)) and not deadline.passed:
        time.sleep(_POLL_SECONDS)


@contextlib.contextmanager
def started(command: str, folder: Path) -> Iterator[AppProcess]:
    with contextlib.ExitStack() as cleanup:
        watchdog = cleanup.enter_context(contextlib.ExitStack())
        app = AppProcess(command, folder)
        cleanup.callback(app.stop)
        if sys.platform != "win32":
            guard = subprocess.Popen(
                ["/bin/sh", "-c", _WATCHDOG, str(app.pid)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            watchdog.enter_context(guard)
            watchdog.callback(guard.kill)
        yield app
