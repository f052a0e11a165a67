"""Ends a process together with all that it has started."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from uxgrill.support.deadline import Deadline

if TYPE_CHECKING:  # every driver imports this module, and only some need psutil
    import psutil

_POLL_SECONDS = 0.01
_KILL_SECONDS = 0.3
_WATCHDOG = 'read _; kill -s TERM -- "-$0" && { sleep "$1"; kill -s KILL -- "-$0"; }'


class ProcessGroup:
    """A process that was started in a session of its own (`start_new_session`), and all that it has started.

    `grace` is the seconds that they get to end by themselves, and close their files, before they are killed.
    """

    def __init__(self, pid: int, grace: float = 0) -> None:
        self._pid = pid
        self._grace = grace
        self._seen: set[psutil.Process] = set()

    def running(self) -> "set[psutil.Process]":
        """Finds the live processes: those of the session, where orphans stay, and their descendants.

        They are kept, so that `end` also reaches one that leaves the session and loses its parent.
        """
        import psutil

        for pid in psutil.pids():
            with contextlib.suppress(OSError, psutil.Error):
                if (pid if sys.platform == "win32" else os.getsid(pid)) == self._pid:
                    process = psutil.Process(pid)
                    self._seen |= {process, *process.children(recursive=True)}
        return set(filter(_is_alive, self._seen))

    def end(self) -> None:
        """Asks the processes to end, and kills those that outlast the grace. Windows kills them at once."""
        try:
            if self._grace:
                self._signal(self._grace, kill=False)
        finally:
            self._signal(max(self._grace, _KILL_SECONDS), kill=True)

    @contextlib.contextmanager
    def watchdog(self) -> Iterator[None]:
        """Ends the processes if this one is killed during the block, even by SIGKILL. Not on Windows.

        A killed process cleans nothing up, but its pipes close, and a shell waits for that.
        """
        with contextlib.ExitStack() as cleanup:
            if sys.platform != "win32":
                shell = subprocess.Popen(
                    ["/bin/sh", "-c", _WATCHDOG, str(self._pid), str(self._grace)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
                cleanup.callback(cleanup.enter_context(shell).kill)
            yield

    def _signal(self, timeout: float, *, kill: bool) -> None:
        """Kills or terminates each process, and waits for them to end."""
        import psutil

        processes = self.running()
        for process in processes:
            with contextlib.suppress(psutil.Error):
                (process.kill if kill else process.terminate)()
        deadline = Deadline(timeout)
        while any(map(_is_alive, processes)) and not deadline.passed:
            time.sleep(_POLL_SECONDS)


def _is_alive(process: "psutil.Process") -> bool:
    """Whether a process runs. A zombie does not: in a container there may be nobody to reap it."""
    import psutil

    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
