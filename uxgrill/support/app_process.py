"""Runs an app's start command, keeps the end of its output, and stops it."""

import collections
import contextlib
import os
import re
import subprocess
import threading
from collections.abc import Iterator
from pathlib import Path

from uxgrill.support.process_group import ProcessGroup

GRACE_SECONDS = 10

_KEPT_LINES = 20
_LINE_BYTES = 64 * 1024
_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class AppProcess:
    """A shell command that runs in a session of its own. The last lines of its output are kept."""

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
        self.group = ProcessGroup(self._shell.pid, GRACE_SECONDS)
        self._lines: collections.deque[bytes] = collections.deque(maxlen=_KEPT_LINES)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def exit_code(self) -> int | None:
        """The command's exit code, or None while it runs, also in the background after an exit with 0."""
        code = self._shell.poll()
        return None if code == 0 and self.group.running() else code

    def last_lines(self) -> list[str]:
        """Returns the end of the output, without blank lines and colour codes."""
        if self.exit_code is not None:
            self._reader.join(1)
        lines = (_COLOURS.sub("", line.decode(errors="replace")).rstrip() for line in list(self._lines))
        return list(filter(None, lines))

    def stop(self) -> None:
        try:
            self.group.end()
        finally:
            self._shell.wait()
            assert self._shell.stdin
            self._shell.stdin.close()

    def _read(self) -> None:
        assert self._shell.stdout
        with self._shell.stdout as output:
            self._lines.extend(iter(lambda: output.readline(_LINE_BYTES), b""))


@contextlib.contextmanager
def running_command(command: str, folder: Path) -> Iterator[AppProcess]:
    """Runs a shell command during the block, and then ends all that it has started."""
    # The watchdog stays until the app has stopped.
    with contextlib.ExitStack() as watchdog, contextlib.ExitStack() as cleanup:
        app = AppProcess(command, folder)
        cleanup.callback(app.stop)
        watchdog.enter_context(app.group.watchdog())
        yield app
