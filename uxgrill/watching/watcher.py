"""Looks at a test's pages from within its process, and measures the states that nobody has measured."""

import json
import os
import secrets
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from multiprocessing.connection import Client
from typing import Any

from attrs import Factory, define, evolve

from uxgrill.collect.android.live_screen import BorrowedScreen
from uxgrill.collect.web.borrowed import BorrowedPage, viewport_name
from uxgrill.snapshots.snapshotter import borrow_page
from uxgrill.support.deadline import Deadline
from uxgrill.watching import VARIABLE
from uxgrill_core.driver import DriverError
from uxgrill_core.schema import Missed, Visit, VisitKind
from uxgrill_core.schema.manifest import DEFAULT_DEVICE
from uxgrill_core.states import WORDS_OF_EVERY_APP, StateReading

# A test is kept waiting no longer than this for a page to answer, or for a new state to become still.
_ANSWER_SECONDS, _SETTLE_SECONDS = 5.0, 1.5
_POLL_SECONDS = 0.04
_MAX_FAILURES = 2


@define
class _WatchedPage:
    """A page with its wrapper. `test` acted on it last, and so has brought about what it now shows."""

    page: object
    test: str
    borrowed: BorrowedPage | BorrowedScreen | None = None
    in_use: threading.Lock = Factory(threading.Lock)


class Watcher:
    """Watches the pages of one process, and reports to the `StateLog` of `uxgrill watch`."""

    def __init__(self) -> None:
        given = json.loads(os.environ[VARIABLE])
        self._connection = Client(given["address"], authkey=bytes.fromhex(given["key"]))
        self._sending = threading.Lock()
        self._project, self._settings = self._ask("options")
        self._pages: dict[int, _WatchedPage] = {}
        self._passwords: set[str] = set()
        # What the log has answered so far, so that a known state costs no message.
        self._measured: defaultdict[tuple[Visit, str], set[int]] = defaultdict(set)
        self._failures: Counter[tuple[Visit, frozenset[int]]] = Counter()

    def _ask(self, method: str, *arguments: object) -> Any:
        """Calls a method of the `StateLog`."""
        with self._sending:
            self._connection.send((method, arguments))
            return self._connection.recv()

    def hide(self, passwords: Iterable[str]) -> None:
        """Has the log redact these passwords, also in what was measured before."""
        if new := {one for one in passwords if one.lower() not in WORDS_OF_EVERY_APP} - self._passwords:
            self._passwords = self._ask("hide", new)

    def look(self, page: object, test: str, loop: Any, *, is_closing: bool, typed: str) -> None:
        """Looks at a page as `uxgrill.watching.look` describes. A failure is only recorded."""
        watched = self._pages.setdefault(id(page), _WatchedPage(page, test))
        if not watched.in_use.acquire(blocking=False):  # a handler of the page's events acts during a look
            return
        try:
            watched.borrowed = watched.borrowed or borrow_page(page, loop)
            reading = self._read(watched.borrowed)
            self.hide([typed] if reading.password_has_focus else [])
            # What a test's last action has set off would otherwise never be seen.
            if (is_closing and reading.is_busy) or self._is_new(reading, watched):
                self._measure(watched, self._when_still(watched.borrowed, reading))
        except Exception as error:  # noqa: BLE001 (nothing may be raised into a test)
            self._ask("missed", watched.test, str(error) or type(error).__name__)
        finally:
            watched.test = test
            watched.in_use.release()
            if is_closing and self._pages.pop(id(page)).borrowed and watched.borrowed:
                watched.borrowed.page.release()

    def _read(self, borrowed: BorrowedPage | BorrowedScreen) -> StateReading:
        reading = borrowed.read_state(self._project, _ANSWER_SECONDS)
        self.hide(reading.passwords)
        return reading

    def _is_new(self, reading: StateReading, watched: _WatchedPage) -> bool:
        """Whether a reading shows anything that has not been measured in its state."""
        visit = _visit_of(reading, watched)
        measured = self._measured[visit, watched.test]
        if not reading.kinds or reading.shown <= measured:
            return False
        if self._ask("reach", visit, reading.shown, watched.test):
            measured |= reading.shown
            return False
        return self._failures[visit, reading.shown] < _MAX_FAILURES

    def _when_still(self, borrowed: BorrowedPage | BorrowedScreen, reading: StateReading) -> StateReading:
        """Reads a page until it is not busy and two readings agree, or until its short time is up."""
        deadline = Deadline(_SETTLE_SECONDS)
        while True:
            time.sleep(_POLL_SECONDS)
            try:
                before, reading = reading, self._read(borrowed)
            except DriverError:  # it may be between two documents
                if deadline.passed:
                    raise
                continue
            if deadline.passed or (reading == before and not reading.is_busy):
                return reading

    def _measure(self, watched: _WatchedPage, reading: StateReading) -> None:
        """Measures a page that is still, unless it has turned out to be known, and sends the log a sample."""
        if not (watched.borrowed and self._is_new(reading, watched)):
            return
        visit, pictures = _visit_of(reading, watched), {}

        def keep_picture(_: Visit, png: bytes) -> str:
            pictures[path := f"screenshots/state-{secrets.token_hex(6)}.png"] = png
            return path

        self._failures[visit, reading.shown] += 1
        save = keep_picture if self._settings.screenshots else None
        project = evolve(self._project, redact=self._project.redact.with_secrets(self._ask("hide", set())))
        sample = watched.borrowed.observe(
            visit.name, visit.viewport, None, project, self._settings, save, is_watched=True
        )
        if isinstance(sample.outcome, Missed):
            self._ask("missed", watched.test, sample.outcome.detail, visit)
        elif (after := self._read(watched.borrowed)).name != reading.name:
            self._ask("missed", watched.test, "it changed while it was being measured", visit)
        else:  # what came or went meanwhile may have been missed
            lasting = evolve(reading, kinds=tuple({*reading.kinds} & {*after.kinds}), passwords=())
            self._ask("add", evolve(sample, test=watched.test), lasting, pictures)


def _visit_of(reading: StateReading, watched: _WatchedPage) -> Visit:
    is_device = isinstance(watched.borrowed, BorrowedScreen)
    return Visit(VisitKind.ROUTE, reading.name, DEFAULT_DEVICE if is_device else viewport_name(reading.width))
