"""Lets the synchronous protocol call Playwright, whichever of its two APIs the page belongs to."""

import asyncio
import concurrent.futures
import contextlib
import inspect
import re
import threading
from collections.abc import Callable, Iterator
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from uxgrill.drivers import Deadline
from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError

# Playwright's own timeouts explain themselves, so they get the first chance.
_GRACE_SECONDS = 0.5
_IDLE_LOOP_SECONDS = 10.0
# A call that follows an answer this soon is no more likely to meet a frozen page than that one was.
_SAME_BURST_SECONDS = 0.002
LOST_PATTERN = re.compile(r"has been closed|Target closed|crashed|Connection closed", re.IGNORECASE)
LOST_MESSAGE = "the page or the browser crashed or was closed"
_OBSTACLE = re.compile(r"intercepts pointer events|element is not \w+|did not find some options")


class AsyncBridge:
    """Calls Playwright's async API, on an event loop that runs on another thread."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._aborted: concurrent.futures.Future[None] = concurrent.futures.Future()

    def submit(self, work: Callable[[], Any]) -> concurrent.futures.Future[Any]:
        """Starts `work` on the event loop, without waiting for it."""

        async def finish() -> Any:
            result = work()
            return await result if inspect.isawaitable(result) else result

        return asyncio.run_coroutine_threadsafe(finish(), self._loop)

    def run(self, work: Callable[[], Any], timeout: float) -> Any:
        """Returns the result of `work`, awaited if need be. Any failure is raised as a `DriverError`."""
        if self._aborted.done():
            raise SessionLostError("the run was stopped")
        future = self.submit(work)
        either = [future, self._aborted]
        concurrent.futures.wait(either, timeout + _GRACE_SECONDS, concurrent.futures.FIRST_COMPLETED)
        if future.cancel():
            if self._aborted.done():
                raise SessionLostError("the run was stopped")
            raise DriverTimeoutError(f"the page did not respond within {timeout:.0f} s")
        with _translating_errors():
            return future.result()

    def abort(self) -> None:
        """Makes every call, running or yet to come, raise `SessionLostError`."""
        if not self._aborted.done():
            self._aborted.set_result(None)


class CallersLoopBridge(AsyncBridge):
    """Calls a borrowed async page. Between a test and its fixtures its loop stands still, and is run here."""

    def submit(self, work: Callable[[], Any]) -> concurrent.futures.Future[Any]:
        if self._loop.is_closed():
            raise SessionLostError(LOST_MESSAGE)
        future = super().submit(work)
        if not self._loop.is_running():
            done = asyncio.wrap_future(future, loop=self._loop)
            self._loop.run_until_complete(asyncio.wait([done], timeout=_IDLE_LOOP_SECONDS))
            done.add_done_callback(lambda _: done.cancelled() or done.exception())  # `run` reports it
        return future


class SyncBridge:
    """Calls a borrowed page of Playwright's sync API, on its owner's thread."""

    def __init__(self, page: Any) -> None:
        self._page = page
        self._just_answered = Deadline(0)

    def run(self, work: Callable[[], Any], timeout: float) -> Any:
        with _translating_errors():
            # A script call has no timeout and cannot be left, so first make a call that has one.
            if self._just_answered.passed:
                self._page.locator(":root").first.wait_for(state="attached", timeout=timeout * 1000)
            result = work()
        self._just_answered = Deadline(_SAME_BURST_SECONDS)
        return result


Bridge = AsyncBridge | SyncBridge


@contextlib.contextmanager
def private_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """Runs an event loop on a thread of its own, for a browser that uxgrill starts.

    Playwright's sync API would not do, since it cannot start inside a running loop.
    """
    loop = asyncio.new_event_loop()
    # Calls that a timeout or an abort has left behind fail later, and that need not be reported.
    loop.set_exception_handler(lambda loop, context: None)

    def serve() -> None:
        loop.run_forever()
        if leftovers := asyncio.all_tasks(loop):
            for task in leftovers:
                task.cancel()
            loop.run_until_complete(asyncio.wait(leftovers, timeout=1))
        loop.close()

    thread = threading.Thread(target=serve, name="uxgrill-playwright", daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()


def first_line(error: BaseException) -> str:
    """Returns an error's message without the name of the API call and the log, which can hold typed text."""
    return re.sub(r"^\w+\.\w+: (Error: )?", "", str(error).strip().partition("\n")[0])


@contextlib.contextmanager
def _translating_errors() -> Iterator[None]:
    """Raises Playwright's errors from the block as the protocol's `DriverError` kinds."""
    try:
        yield
    except DriverError:
        raise
    except PlaywrightTimeoutError as error:
        causes = _OBSTACLE.findall(str(error))[-1:]
        cause = "".join(causes).replace("intercepts pointer events", "another element covers it")
        raise DriverTimeoutError(f"timed out: {cause}" if cause else "timed out") from error
    except Exception as error:  # a dead Playwright server raises a bare Exception
        message = first_line(error)
        if LOST_PATTERN.search(message):
            raise SessionLostError(LOST_MESSAGE) from error
        kind = "" if isinstance(error, PlaywrightError) else f"{type(error).__name__}: "
        raise DriverError(kind + message) from error
