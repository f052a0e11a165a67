"""Gives each visit its turn in the browser, and a second one if the browser failed it."""

import threading
import time

from uxgrill.collect.plan import Task
from uxgrill.collect.pool import Observer
from uxgrill.collect.web.browser_restart import RestartingBrowser
from uxgrill.support.log import log
from uxgrill_core.schema import Missed, VisitObservation
from uxgrill_core.schema.manifest import Route


class Pace:
    """At most `rate` turns a second across all threads, with no burst after a pause. None sets no limit."""

    def __init__(self, rate: float | None) -> None:
        self._interval = 1 / rate if rate else 0.0
        self._lock = threading.Lock()
        self._next_turn = time.monotonic()

    def wait_for_turn(self, stopped: threading.Event) -> None:
        with self._lock:
            stopped.wait(self._next_turn - time.monotonic())
            self._next_turn = time.monotonic() + self._interval


class Supervisor:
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
        observation, may_repeat = self._try(task)
        if not may_repeat or self.stopped.is_set():
            return observation
        log.info("trying again", name=observation.visit.name, viewport=observation.visit.viewport)
        with self._second_try:
            return self._try(task)[0]

    def _try(self, task: Task) -> tuple[VisitObservation, bool]:
        with self._browser.turn() as turn:
            self._pace.wait_for_turn(self.stopped)
            observation = self._collector.observe(task)
        # A journey that got as far as a page may have changed data, and so may a route's steps.
        has_acted = isinstance(observation.outcome, Missed) and observation.outcome.has_acted
        is_harmless = (isinstance(task.subject, Route) and not has_acted) or not turn.has_opened
        return observation, turn.was_lost and is_harmless
