"""A temporary folder for a driver and its browser, since one that is killed leaves its profile behind."""

import contextlib
import tempfile
from collections.abc import Iterator

from uxgrill_core.driver import DriverUnavailableError


@contextlib.contextmanager
def scratch_variables() -> Iterator[dict[str, str]]:
    """The environment variables that send a process's temporary files there."""
    try:
        folder = tempfile.TemporaryDirectory(prefix="uxgrill-", ignore_cleanup_errors=True)
    except OSError as error:
        raise DriverUnavailableError(
            f"the browser has nowhere to keep its profile ({error.strerror})",
            "free some space, or name a writable folder in TMPDIR",
        ) from None
    with folder as path:
        yield dict.fromkeys(("TMPDIR", "TMP", "TEMP"), path)
