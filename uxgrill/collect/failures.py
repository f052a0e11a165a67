"""The one place where a driver's error becomes a skip of a visit, or a gap in its readings."""

from collections.abc import Callable
from typing import TypeVar

from uxgrill_core.driver import (
    DriverError,
    NavigationError,
    NoAnswerError,
    SessionLostError,
    UnsupportedError,
)
from uxgrill_core.schema import Gap, Missed, SkipReason

T = TypeVar("T")


class ViewportError(DriverError):
    """The viewport could not be set up, whatever the page."""


class DeviceMismatchError(ViewportError):
    """The device is not the one that was asked for."""


_REASONS = (
    (DeviceMismatchError, SkipReason.DEVICE_MISMATCH),
    (NavigationError, SkipReason.ROUTE_UNREACHABLE),
    (DriverError, SkipReason.MEASURE_FAILED),
)


def skip_for(error: DriverError, redact: Callable[[str], str] = str) -> Missed:
    return Missed(
        next(reason for kind, reason in _REASONS if isinstance(error, kind)),
        redact(str(error)),
        of_viewport=isinstance(error, ViewportError),
        no_answer=isinstance(error, NoAnswerError),
    )


def gap_for(error: DriverError, lead: str = "") -> Gap:
    return Gap(f"{lead}{error}", unsupported=isinstance(error, UnsupportedError))


def reading_or_gap(read: Callable[[], T]) -> T | Gap:
    """A lost session is no fault of one reading: it ends the visit, which may then be tried again."""
    try:
        return read()
    except SessionLostError:
        raise
    except DriverError as error:
        return gap_for(error)
