"""Runs the Appium client's blocking calls with a deadline, and turns its errors into the protocol's."""

import concurrent.futures
import contextlib
import logging
import re
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import urllib3.exceptions
from selenium.common import exceptions

from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError, UnsupportedError

T = TypeVar("T")

_THREAD_NAME = "uxgrill-appium-call"
_MAX_MESSAGE_LENGTH = 300
_DEVICE_GONE = re.compile(
    r"instrumentation process is not running|socket hang up|ECONNRE(FUSED|SET)|device offline"
    r"|device '[^']*' not found|session is either terminated",
    re.IGNORECASE,
)
_NOT_OFFERED = re.compile(r"not (yet )?(been )?implemented|unknown mobile command|unsupported execute", re.I)

# At DEBUG, Selenium logs every request and answer: what is typed, and each page source.
logging.getLogger("selenium.webdriver.remote.remote_connection").addFilter(
    lambda record: record.threadName != _THREAD_NAME
)


class CallRunner:
    """Runs calls of the Appium client with a timeout each, and can abort them all.

    The client has one timeout for all requests and cannot cancel any, so each call gets a thread to wait on.
    """

    def __init__(self) -> None:
        self._aborted: concurrent.futures.Future[Any] = concurrent.futures.Future()

    def abort(self) -> None:
        if not self._aborted.done():
            self._aborted.set_result(None)

    def run(self, what: str, call: Callable[[], T], timeout: float) -> T:
        """Returns the result of `call`. Any failure is raised as a `DriverError` that calls it `what`."""
        answer: concurrent.futures.Future[T] = concurrent.futures.Future()

        def work() -> None:
            try:
                answer.set_result(call())
            except Exception as error:  # noqa: BLE001 (raised again on the caller's thread)
                answer.set_exception(_as_driver_error(what, error))

        if not self._aborted.done():
            threading.Thread(target=work, name=_THREAD_NAME, daemon=True).start()
            concurrent.futures.wait((answer, self._aborted), timeout, concurrent.futures.FIRST_COMPLETED)
        if answer.done():
            return answer.result()
        if self._aborted.done():
            raise SessionLostError("the run was stopped")
        raise DriverTimeoutError(f"Appium did not answer {what} within {timeout:.0f} s")


@contextlib.contextmanager
def reraising_as(kind: type[DriverError], message: str | None = None) -> Iterator[None]:
    """Raises a `DriverError` from the block again as `kind`, unless it is a timeout or a lost session."""
    try:
        yield
    except (SessionLostError, DriverTimeoutError):
        raise
    except DriverError as error:
        raise kind(message or str(error)) from None


def _as_driver_error(what: str, error: Exception) -> DriverError:
    """Converts an error of the Appium client into the fitting kind of `DriverError`."""
    if isinstance(error, urllib3.exceptions.HTTPError | OSError):
        return SessionLostError("the connection to the Appium server was lost")
    if not isinstance(error, exceptions.WebDriverException):
        return DriverError(f"Appium's answer to {what} made no sense ({type(error).__name__})")
    first_line = (error.msg or type(error).__name__).strip().partition("\n")[0]
    cause = first_line.rpartition("Original error: ")[2][:_MAX_MESSAGE_LENGTH].rstrip(".")
    if isinstance(error, exceptions.InvalidSessionIdException) or _DEVICE_GONE.search(first_line):
        return SessionLostError(f"the Appium session was lost: {cause}")
    return (UnsupportedError if _NOT_OFFERED.search(first_line) else DriverError)(f"{what} failed: {cause}")
