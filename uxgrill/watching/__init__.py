"""The two halves of `uxgrill watch`, and the calls that a driver's hooks make in a test's process.

    uxgrill watch                      each process of the test command
    `log.StateLog`  <--- a socket ---  `watcher.Watcher`  <---  an adapter's hooks  <---  `startup`

The log holds what all processes have measured, so that no state is measured twice and no password is stored.
"""

import functools
import os
import sys
from collections.abc import Iterator
from types import FrameType
from typing import TYPE_CHECKING, Any

from uxgrill.support.deadline import Deadline as _Deadline  # noqa: F401 (before a test can freeze the clock)

if TYPE_CHECKING:
    from uxgrill.watching.watcher import Watcher

VARIABLE = "UXGRILL_WATCH"

ACTING_SCRIPT = r"\.(click|submit|requestSubmit|dispatchEvent)\("
"""Matches a test's script that acts on the page. Other scripts mostly read it, and many times over."""

_OWN_PACKAGES = ("uxgrill", "uxgrill_appium", "uxgrill_playwright", "uxgrill_selenium")


def calling_test() -> str | None:
    """The name of the test that has called a hook, or None if uxgrill itself has. Call it from the hook."""
    frames = list(_frames(sys._getframe(2)))
    if any(str(frame.f_globals.get("__name__")).partition(".")[0] in _OWN_PACKAGES for frame in frames):
        return None
    if of_pytest := os.environ.get("PYTEST_CURRENT_TEST"):
        return of_pytest.rpartition(" (")[0]
    for runner in (frame.f_locals.get("self") for frame in frames if frame.f_code.co_name == "run"):
        classes = {f"{kind.__module__}.{kind.__name__}" for kind in type(runner).__mro__}
        if runner is not None and "unittest.case.TestCase" in classes:
            return str(runner.id())
        if runner is not None and "behave.model.Scenario" in classes:
            return f"{runner.filename}: {runner.name}"
    return os.path.basename(sys.argv[0]) or "python"  # noqa: PTH119


def _frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def look(page: object, test: str, *, loop: Any = None, is_closing: bool = False, typed: str = "") -> None:
    """Looks at a page before a test acts on it, and measures it if it shows anything new.

    `loop` is the event loop of an async page. `typed` is what the action types into the focused element.
    A failure to look is recorded. It raises only if `uxgrill watch` has ended, which a hook must ignore.
    """
    if watcher := _watcher_of(os.getpid()):
        watcher.look(page, test, loop, is_closing=is_closing, typed=typed)


def hide_password(password: str) -> None:
    """Keeps what a test types into a password field out of all that is stored."""
    if watcher := _watcher_of(os.getpid()):
        watcher.hide([password])


@functools.cache
def _watcher_of(process_id: int) -> "Watcher | None":
    """The watcher of this process. A forked worker needs its own connection, and so gets its own."""
    try:
        from uxgrill.watching.watcher import Watcher

        return Watcher()
    except Exception as error:  # noqa: BLE001 (the tests have to run as they would without it)
        sys.stderr.write(f"uxgrill: warning: process {process_id} is not watched: {error!r}\n")
        return None
