"""Waits until a page has stopped changing.

The load event comes before an app has drawn itself, and network idle may never come.
"""

import time
from collections.abc import Callable
from typing import TypeVar

from attrs import frozen

from uxgrill.collect.page.traffic import PATIENCE_SECONDS, Traffic
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import (
    DriverError,
    DriverTimeoutError,
    Observable,
    SessionLostError,
    UnsupportedError,
    probes,
)
from uxgrill_core.driver.probes import PageState

T = TypeVar("T")

QUIET_SECONDS = 0.5
LIMIT_SECONDS = 8.0
POLL_SECONDS = 0.1


@frozen
class Settled:
    """`doubt` is why the page may not be ready after all."""

    state: PageState
    doubt: str | None


def poll(look: Callable[[], T | None], deadline: Deadline, failure: str) -> T:
    """The first answer that is not None or false. An error from a page that is navigating means "not yet"."""
    while True:
        try:
            if answer := look():
                return answer
        except (SessionLostError, UnsupportedError):
            raise
        except DriverError:
            pass
        if deadline.passed:
            raise DriverTimeoutError(failure)
        time.sleep(min(POLL_SECONDS, deadline.left))


def parsed_page(session: Observable, deadline: Deadline) -> PageState:
    def look() -> PageState | None:
        state = session.eval(probes.STATE, timeout=deadline.left)
        return None if state.ready_state == "loading" else state

    return poll(look, deadline, f"the page froze, or did not finish loading, within {deadline.seconds:.0f} s")


def settle(
    session: Observable,
    traffic: Traffic,
    deadline: Deadline,
    *,
    limit: float = LIMIT_SECONDS,
    like: PageState | None = None,
) -> Settled:
    """Returns when the page has been still for a moment, or else after `limit` seconds, with a doubt.

    A page that is loaded again is ready as soon as it is `like` what it was the first time.
    """
    state = parsed_page(session, deadline)
    patience = Deadline(min(limit, deadline.seconds / 2))
    stillness = Deadline(QUIET_SECONDS)
    while not patience.passed:
        if (
            like
            and like.element_count == state.element_count
            and not _activity(state)
            and traffic.quiet_for()
        ):
            return Settled(state, None)
        time.sleep(POLL_SECONDS)
        earlier, state = state, parsed_page(session, deadline)
        is_busy = state.busy and patience.elapsed < PATIENCE_SECONDS
        if _shape(state) != _shape(earlier) or _activity(earlier) or _activity(state) or is_busy:
            stillness = Deadline(QUIET_SECONDS)
        elif stillness.passed and traffic.quiet_for() >= QUIET_SECONDS:
            return Settled(state, _unfinished(state, traffic))
    return Settled(state, _unfinished(state, traffic) or _activity(state) or "it kept changing")


def _shape(state: PageState) -> tuple[str, str, int]:
    """Not the text: clocks never stop."""
    return state.document_id, state.url, state.element_count


def _activity(state: PageState) -> str | None:
    if state.ready_state != "complete":
        return "it was still loading"
    return "an animation was still running" if state.finite_animations else None


def _unfinished(state: PageState, traffic: Traffic) -> str | None:
    if request := traffic.still_loading():
        return f"{request} was still open"
    return "part of it was marked aria-busy" if state.busy else None
