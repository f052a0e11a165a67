"""Time limits that several calls share."""

import time


class Deadline:
    """A time limit of this many seconds, which starts now or started `elapsed` seconds ago."""

    # Kept here, where a test suite that freezes `time` does not replace it.
    now = staticmethod(time.monotonic)

    def __init__(self, seconds: float, *, elapsed: float = 0) -> None:
        self.seconds = seconds
        self._start = self.now() - elapsed

    @property
    def elapsed(self) -> float:
        return self.now() - self._start

    @property
    def left(self) -> float:
        """The seconds that are left. Never zero, which browser libraries take to mean no limit at all."""
        return max(self.seconds - self.elapsed, 0.001)

    @property
    def passed(self) -> bool:
        return self.elapsed >= self.seconds
