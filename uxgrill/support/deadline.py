"""Time limits that several calls share."""

import time


class Deadline:
    """A time limit of this many seconds, which starts now."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._start = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def left(self) -> float:
        """The seconds that are left. Never zero, which browser libraries take to mean no limit at all."""
        return max(self.seconds - self.elapsed, 0.001)

    @property
    def passed(self) -> bool:
        return self.elapsed >= self.seconds
