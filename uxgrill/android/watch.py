"""Polls a live screen until it stops changing, or meets a condition."""

import threading
from collections.abc import Callable
from typing import TypeVar

from attrs import Factory, frozen

from uxgrill.android.session import NoHierarchyError
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverError, SessionLostError, UnsupportedError
from uxgrill_core.driver.native import NativeSession
from uxgrill_core.schema import Gap, Hierarchy

T = TypeVar("T")

_POLL_SECONDS = 0.1
_SETTLE_SECONDS = 10.0
# Between two windows, Appium itself waits 10 s before it gives up.
_MIN_TRIES = 3
# However short the waits are made, a device needs this long to answer one call.
MIN_CALL_SECONDS = 20.0


@frozen
class SettledScreen:
    """The hierarchy after waiting for a screen to stop changing. `unsettled` says why it may not have."""

    hierarchy: Hierarchy
    unsettled: str | None = None


@frozen
class ScreenWatcher:
    """Reads, waits for and takes screenshots of the screen of a device session."""

    session: NativeSession
    timeout: float  # `--timeout`, which caps every wait that a recipe gives no length
    stopped: threading.Event = Factory(threading.Event)  # setting it ends any wait

    @property
    def call_timeout(self) -> float:
        return max(self.timeout, MIN_CALL_SECONDS)

    def read_hierarchy(self) -> Hierarchy:
        """Reads the current hierarchy, and retries while the device has none, as between two screens."""
        deadline = Deadline(min(self.timeout, _SETTLE_SECONDS))
        tries = 0
        while True:
            tries += 1
            try:
                return self.session.a11y(timeout=self.call_timeout)
            except NoHierarchyError:
                if deadline.passed and tries >= _MIN_TRIES:
                    raise
            self._pause()

    def wait_until(self, condition: Callable[[Hierarchy], T | None], seconds: float) -> T | None:
        """Polls the screen, at least once, until `condition` gives a true value. None if time runs out."""
        deadline = Deadline(seconds)
        while not (answer := condition(self.read_hierarchy())) and not deadline.passed:
            self._pause()
        return answer or None

    def settle(self, seconds: float | None = None) -> SettledScreen:
        """Waits until two hierarchies in a row are equal, or time runs out."""
        deadline = Deadline(min(self.timeout, _SETTLE_SECONDS) if seconds is None else seconds)
        before = self.read_hierarchy()
        while True:
            self._pause()
            if (now := self.read_hierarchy()) == before:
                return SettledScreen(now)
            if deadline.passed:
                return SettledScreen(now, f"the screen was still changing after {deadline.seconds:g} s")
            before = now

    def take_screenshot(self) -> bytes | Gap:
        """An unmasked PNG of the display, or a gap: a secure window refuses screenshots."""
        try:
            return self.session.screenshot(full_page=False, mask=(), timeout=self.call_timeout)
        except SessionLostError:
            raise
        except DriverError as error:
            return Gap(f"no screenshot: {error}", unsupported=isinstance(error, UnsupportedError))

    def _pause(self) -> None:
        if self.stopped.wait(_POLL_SECONDS):
            raise SessionLostError("the run was stopped")
