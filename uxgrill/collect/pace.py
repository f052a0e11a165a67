"""Spaces visits out, so that an audit does not overload the app."""

import threading
import time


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
