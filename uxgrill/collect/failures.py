"""Turns a driver's error or a stopped run into a visit's skip, or a gap in its readings."""

import re
from collections.abc import Callable
from typing import TypeVar

from uxgrill.support.files import json_text
from uxgrill_core.driver import NavigationError, NoAnswerError
from uxgrill_core.driver.errors import DriverError, SessionLostError, UnsupportedError
from uxgrill_core.schema import Gap, Missed, PlannedVisit, SkipReason, VisitKind, VisitObservation, to_json

T = TypeVar("T")

_ADVICE = "begun when the run was stopped, and may have changed data; --resume --walk-again repeats it"
_BEGUN = {
    VisitKind.JOURNEY: Missed(SkipReason.MEASURE_FAILED, f"the journey had {_ADVICE}"),
    VisitKind.ROUTE: Missed(SkipReason.MEASURE_FAILED, f"the route's steps had {_ADVICE}", has_acted=True),
}


class ViewportError(DriverError):
    """The viewport could not be set up, whatever the page."""


class DeviceMismatchError(ViewportError):
    """The device is not the one that was asked for."""


def skip_for(error: DriverError, redact: Callable[[str], str] = str) -> Missed:
    """The skip of a visit that this error ended."""
    reason = SkipReason.MEASURE_FAILED
    if isinstance(error, DeviceMismatchError):
        reason = SkipReason.DEVICE_MISMATCH
    elif isinstance(error, NavigationError):
        reason = SkipReason.ROUTE_UNREACHABLE
    of_viewport, no_answer = isinstance(error, ViewportError), isinstance(error, NoAnswerError)
    return Missed(reason, redact(str(error)), of_viewport=of_viewport, no_answer=no_answer)


def gap_for(error: DriverError, prefix: str = "") -> Gap:
    """The gap in place of a reading that this error prevented."""
    return Gap(prefix + _in_words(str(error)), unsupported=isinstance(error, UnsupportedError))


def _in_words(message: str) -> str:
    """Rewords a browser's `SyntaxError`, which may be about a selector, JSON or a script."""
    if not (found := re.search("SyntaxError: (.*)", message)):
        return message
    if selector := re.search(": ('.*') is not a valid selector", found[0]):
        return f"{selector[1]} is not a valid CSS selector"
    problem = "what it read is not valid JSON" if "JSON" in found[1] else "it is not valid JavaScript"
    return f"{problem} ({found[1]})"


def reading_or_gap(read: Callable[[], T]) -> T | Gap:
    """Takes a reading, or gives a gap if it fails. A lost session is raised, since it ends the visit."""
    try:
        return read()
    except SessionLostError:
        raise
    except DriverError as error:
        return gap_for(error)


def record_begun(planned: PlannedVisit, save: Callable[[str, bytes], None]) -> None:
    """Stores a visit as skipped before its steps act, so that no resumed run repeats them, however this ends.

    The visit's own observation takes this one's place when it ends.
    """
    begun = VisitObservation(planned.visit, _BEGUN[planned.visit.kind])
    save(planned.measures_path, json_text(to_json(begun)).encode())
