"""Shares one browser among visits, and replaces it when it has crashed or before its memory has grown."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Self, TypeVar

from attrs import define

from uxgrill.collect.plan import Task
from uxgrill.collect.pool import Observer
from uxgrill.errors import CannotMeasureError
from uxgrill.support import log
from uxgrill_core.driver import Driver, DriverError, Identity, Session, SessionLostError, UnsupportedError
from uxgrill_core.schema import Device, Missed, VisitObservation
from uxgrill_core.schema.manifest import Route

T = TypeVar("T")

Launch = Callable[[], AbstractContextManager[Driver]]

VISITS_PER_BROWSER = 200


@define
class BrowserTurn:
    """What happened to the sessions of one visit: whether one was opened, and whether one was lost."""

    has_opened: bool = False
    was_lost: bool = False


class RestartingBrowser:
    """A `Driver` that restarts its browser after a crash, and after `VISITS_PER_BROWSER` visits.

    Each visit opens its sessions within a `turn`, and a restart waits for the open turns to end.
    One browser ends before the next starts: two would double the memory, and take two of a Grid's slots.
    """

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._running = contextlib.ExitStack()
        self._changed = threading.Condition()
        self._of_thread = threading.local()
        self._open_turns = 0
        self._turns_left = 0
        self._is_aborted = False
        self._failure: str | None = None

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, *error: object) -> None:
        self._running.close()

    def abort(self) -> None:
        self._is_aborted = True
        self._driver.abort()

    @contextlib.contextmanager
    def turn(self) -> Iterator[BrowserTurn]:
        """Keeps the current browser for the length of one visit."""
        with self._changed:
            self._changed.wait_for(lambda: self._turns_left > 0 or not self._open_turns)
            if self._turns_left <= 0 and not self._is_aborted:
                self._restart()
            self._turns_left -= 1
            self._open_turns += 1
        turn = self._of_thread.turn = BrowserTurn()
        try:
            yield turn
        finally:
            with self._changed:
                self._open_turns -= 1
                if turn.was_lost:
                    self._turns_left = 0
                self._changed.notify_all()

    @contextlib.contextmanager
    def session(self, device: Device, identity: Identity | None, *, timeout: float) -> Iterator[Session]:
        """Opens a session, and notes in this thread's turn whether it opened and whether it was lost."""
        turn: BrowserTurn = self._of_thread.turn
        try:
            with contextlib.ExitStack() as opened:
                try:
                    session = opened.enter_context(self._driver.session(device, identity, timeout=timeout))
                except (SessionLostError, UnsupportedError):
                    raise
                except DriverError as error:
                    raise SessionLostError(f"the browser opened no page: {error}") from error
                turn.has_opened = True
                yield session
        except SessionLostError:
            turn.was_lost = True
            raise

    def _start(self) -> None:
        self._driver = self._running.enter_context(self._launch())
        self.engine, self.description = self._driver.engine, self._driver.description
        self.shares_focus = getattr(self._driver, "shares_focus", False)
        self._turns_left = VISITS_PER_BROWSER

    def _restart(self) -> None:
        """Closes the browser and starts another. If that fails, this and every later call ends the run."""
        if self._failure is None:
            log.info("replacing the browser")
            self._running.close()
            try:
                self._start()
            except DriverError as error:
                self._failure = f"the browser could not be started again: {error}"
        if self._failure:
            raise CannotMeasureError(self._failure)
        if self._is_aborted:  # while it was starting
            self._driver.abort()


class Pace:
    """Limits visits to `rate` a second across all threads, with no burst after a pause. None is no limit."""

    def __init__(self, rate: float | None) -> None:
        self._interval = 1 / rate if rate else 0.0
        self._lock = threading.Lock()
        self._next_turn = time.monotonic()

    def wait_for_turn(self, stopped: threading.Event) -> None:
        with self._lock:
            stopped.wait(self._next_turn - time.monotonic())
            self._next_turn = time.monotonic() + self._interval


class Supervisor:
    """An `Observer` that gives each visit its turn in the browser, and another if the browser fails it."""

    def __init__(self, collector: Observer, browser: RestartingBrowser, pace: Pace) -> None:
        self._collector = collector
        self._browser = browser
        self._pace = pace
        # One at a time, or a page that brings the browser down would take the same others with it again.
        self._second_try = threading.Lock()
        self.stopped = collector.stopped

    def stop(self) -> None:
        self._collector.stop()

    def observe(self, task: Task) -> VisitObservation:
        def attempt() -> tuple[VisitObservation, bool]:
            with self.turn() as turn:
                observation = self._collector.observe(task)
            # A journey that got as far as a page may have changed data, and so may a route's steps.
            has_acted = isinstance(observation.outcome, Missed) and observation.outcome.has_acted
            is_harmless = (isinstance(task.subject, Route) and not has_acted) or not turn.has_opened
            return observation, turn.was_lost and is_harmless

        return self.with_second_try(task, attempt)

    @contextlib.contextmanager
    def turn(self) -> Iterator[BrowserTurn]:
        """Waits until the browser and the pace allow another visit."""
        with self._browser.turn() as turn:
            self._pace.wait_for_turn(self.stopped)
            yield turn

    def with_second_try(self, task: Task, attempt: Callable[[], tuple[T, bool]]) -> T:
        """Makes an attempt, and at most one more. `attempt` returns its result, and whether to try again."""
        result, should_repeat = attempt()
        if not should_repeat or self.stopped.is_set():
            return result
        log.info("trying again", name=task.planned.visit.name, viewport=task.planned.visit.viewport)
        with self._second_try:
            return attempt()[0]
