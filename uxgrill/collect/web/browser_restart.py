"""A browser that is replaced when it has crashed, and now and then before its memory has grown."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Self

from attrs import define

from uxgrill.errors import CannotMeasureError
from uxgrill.support.log import log
from uxgrill_core.driver import Driver, DriverError, Identity, Session, SessionLostError, UnsupportedError
from uxgrill_core.schema import Device

Launch = Callable[[], AbstractContextManager[Driver]]

VISITS_PER_BROWSER = 200


@define
class BrowserTurn:
    """What became of the sessions of one visit."""

    has_opened: bool = False
    was_lost: bool = False


class RestartingBrowser:
    """A `Driver` whose sessions are opened within a `turn`.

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

    @property
    def engine(self) -> str:
        return self._driver.engine

    @property
    def description(self) -> str:
        return self._driver.description

    def abort(self) -> None:
        self._is_aborted = True
        self._driver.abort()

    @contextlib.contextmanager
    def turn(self) -> Iterator[BrowserTurn]:
        """Keeps the current browser for the length of one visit."""
        with self._changed:
            self._changed.wait_for(lambda: self._turns_left > 0 or not self._open_turns)
            if self._turns_left <= 0 and not self._is_aborted:
                self._replace()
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
        self._turns_left = VISITS_PER_BROWSER

    def _replace(self) -> None:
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
