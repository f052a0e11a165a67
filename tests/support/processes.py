"""Finds the processes that a test has started, also those whose parent has gone."""

import contextlib
import os
import secrets

import psutil

MARK = "UXGRILL_TEST_FOLDER"


def processes_of(mark):
    """Those that inherited this value of the marking variable."""
    started = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.pid != os.getpid() and process.environ().get(MARK) == str(mark):
                started.append(process)
    return started


@contextlib.contextmanager
def ending_leftovers():
    """Gives an environment for a chromedriver, which orphans a browser that it started through a script."""
    mark = secrets.token_hex()
    try:
        yield os.environ | {MARK: mark}
    finally:
        for process in processes_of(mark):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
