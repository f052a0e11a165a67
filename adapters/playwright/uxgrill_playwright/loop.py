"""Runs Playwright's async API on one private thread, for synchronous callers on any other.

Its sync API would do for neither: `evaluate` has no timeout, and it cannot start inside a running loop.
"""

import asyncio
import concurrent.futures
import re
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError

T = TypeVar("T")

# Playwright's own timeouts explain themselves, so they get the first chance.
_GRACE_SECONDS = 0.5
_LOST = re.compile(r"has been closed|Target closed|crashed|Connection closed", re.IGNORECASE)
_OBSTACLE = re.compile(r"intercepts pointer events|element is not \w+|did not find some options")


class Loop:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        # Calls that a timeout or an abort has left behind fail later, and nobody needs to hear of it.
        self._loop.set_exception_handler(lambda loop, context: None)
        self._thread = threading.Thread(target=self._loop.run_forever, name="uxgrill-playwright", daemon=True)
        self._thread.start()
        self._aborted: concurrent.futures.Future[None] = concurrent.futures.Future()

    def submit(self, work: Coroutine[Any, Any, T]) -> concurrent.futures.Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def run(self, work: Coroutine[Any, Any, T], timeout: float, *, despite_abort: bool = False) -> T:
        """The work's result. Whatever goes wrong comes back as a `DriverError`."""
        if self._aborted.done() and not despite_abort:
            work.close()
            raise SessionLostError("the run was stopped")
        future = self.submit(work)
        watched: list[concurrent.futures.Future[Any]] = [future] if despite_abort else [future, self._aborted]
        concurrent.futures.wait(watched, timeout + _GRACE_SECONDS, concurrent.futures.FIRST_COMPLETED)
        if future.cancel():
            if self._aborted.done():
                raise SessionLostError("the run was stopped")
            raise DriverTimeoutError(f"the page did not respond within {timeout:.0f} s")
        try:
            return future.result()
        except DriverError:
            raise
        except Exception as error:  # a dead Playwright server raises a bare Exception
            raise _translated(error) from error

    def abort(self) -> None:
        if not self._aborted.done():
            self._aborted.set_result(None)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        leftovers = asyncio.all_tasks(self._loop)
        for task in leftovers:
            task.cancel()
        if leftovers:
            # On a thread of its own, because the caller's may be running a loop already.
            drain = threading.Thread(
                target=self._loop.run_until_complete, args=[asyncio.wait(leftovers, timeout=1)]
            )
            drain.start()
            drain.join()
        self._loop.close()


def first_line(error: BaseException) -> str:
    """Without the call log, which can hold typed text, and without the name of the API call."""
    return re.sub(r"^\w+\.\w+: (Error: )?", "", str(error).strip().partition("\n")[0])


def _translated(error: Exception) -> DriverError:
    message = first_line(error)
    if isinstance(error, PlaywrightTimeoutError):
        obstacle = _OBSTACLE.findall(str(error))[-1:]
        cause = (
            obstacle[0].replace("intercepts pointer events", "another element covers it") if obstacle else ""
        )
        return DriverTimeoutError(f"timed out: {cause}" if cause else "timed out")
    if _LOST.search(message):
        return SessionLostError("the page or the browser crashed or was closed")
    return DriverError(
        message if isinstance(error, PlaywrightError) else f"{type(error).__name__}: {message}"
    )
