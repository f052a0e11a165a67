"""Lets the synchronous protocol call Playwright, whichever of its two APIs the page belongs to."""

import asyncio
import concurrent.futures
import contextlib
import inspect
import re
import threading
from collections.abc import Callable, Iterator
from typing import Any, Protocol

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError

# Playwright's own timeouts explain themselves, so they get the first chance.
_GRACE_SECONDS = 0.5
LOST = re.compile(r"has been closed|Target closed|crashed|Connection closed", re.IGNORECASE)
LOST_MESSAGE = "the page or the browser crashed or was closed"
_OBSTACLE = re.compile(r"intercepts pointer events|element is not \w+|did not find some options")


class Bridge(Protocol):
    def run(self, work: Callable[[], Any], timeout: float) -> Any:
        """The result of `work`, awaited if need be. Whatever goes wrong comes back as a `DriverError`."""


class AsyncBridge:
    """To the async API on an event loop that runs on another thread."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._aborted: concurrent.futures.Future[None] = concurrent.futures.Future()

    def submit(self, work: Callable[[], Any]) -> concurrent.futures.Future[Any]:
        async def finish() -> Any:
            result = work()
            return await result if inspect.isawaitable(result) else result

        return asyncio.run_coroutine_threadsafe(finish(), self._loop)

    def run(self, work: Callable[[], Any], timeout: float) -> Any:
        if self._aborted.done():
            raise SessionLostError("the run was stopped")
        future = self.submit(work)
        either = [future, self._aborted]
        concurrent.futures.wait(either, timeout + _GRACE_SECONDS, concurrent.futures.FIRST_COMPLETED)
        if future.cancel():
            if self._aborted.done():
                raise SessionLostError("the run was stopped")
            raise DriverTimeoutError(f"the page did not respond within {timeout:.0f} s")
        with _translated():
            return future.result()

    def abort(self) -> None:
        if not self._aborted.done():
            self._aborted.set_result(None)


class SyncBridge:
    """To a borrowed page of the sync API, on its caller's thread."""

    def __init__(self, page: Any) -> None:
        self._page = page

    def run(self, work: Callable[[], Any], timeout: float) -> Any:
        with _translated():
            # A script call has no timeout and cannot be left, so first make a call that has one.
            self._page.locator(":root").first.wait_for(state="attached", timeout=timeout * 1000)
            return work()


@contextlib.contextmanager
def private_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """For a browser that uxgrill owns. The sync API would not do: it cannot start inside a running loop."""
    loop = asyncio.new_event_loop()
    # Calls that a timeout or an abort has left behind fail later, and nobody needs to hear of it.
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
    """Without the call log, which can hold typed text, and without the name of the API call."""
    return re.sub(r"^\w+\.\w+: (Error: )?", "", str(error).strip().partition("\n")[0])


@contextlib.contextmanager
def _translated() -> Iterator[None]:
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
        if LOST.search(message):
            raise SessionLostError(LOST_MESSAGE) from error
        kind = "" if isinstance(error, PlaywrightError) else f"{type(error).__name__}: "
        raise DriverError(kind + message) from error
