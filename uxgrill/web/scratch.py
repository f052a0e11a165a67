"""A temporary folder for a driver and its browser, since one that is killed leaves its profile behind."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from uxgrill_core.driver import DriverUnavailableError

_PREFIX = "uxgrill-"
# The system lets go of the lock however its process ends. The mark says that the lock has been taken.
_LOCK, _MARK = "owner.lock", "owned"


@contextlib.contextmanager
def scratch_variables() -> Iterator[dict[str, str]]:
    """The environment variables that send a process's temporary files there."""
    try:
        folder = tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
    except OSError as error:
        raise DriverUnavailableError(
            f"the browser has nowhere to keep its profile ({error.strerror})",
            "free some space, or name a writable folder in TMPDIR",
        ) from None
    with folder as path, contextlib.ExitStack() as held:
        _clear_dead_folders(Path(path).parent)
        with contextlib.suppress(OSError, NotImplementedError):  # unmarked, it is never taken for dead
            held.enter_context(FileLock(Path(path, _LOCK), thread_local=False))
            Path(path, _MARK).touch()
        yield dict.fromkeys(("TMPDIR", "TMP", "TEMP"), path)


def _clear_dead_folders(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}*"):
        with contextlib.suppress(OSError, NotImplementedError):  # it is in use, or another user's
            if not folder.is_symlink() and (folder / _MARK).exists():
                with FileLock(folder / _LOCK, timeout=0):
                    pass
                shutil.rmtree(folder, ignore_errors=True)
