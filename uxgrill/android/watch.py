"""Looks at a live screen until it holds still, or shows what is awaited."""

import threading
from collections.abc import Callable
from typing import TypeVar

from attrs import Factory, frozen

from uxgrill.android.screen_reading import can_be_covered, screenshot_of
from uxgrill.android.session import NoHierarchyError
from uxgrill.support.deadline import Deadline
from uxgrill_core.android.privacy import Blanked, Privacy
from uxgrill_core.driver import DriverError, SessionLostError, UnsupportedError
from uxgrill_core.driver.native import NativeSession
from uxgrill_core.schema import Gap, Hierarchy

T = TypeVar("T")

_POLL_SECONDS = 0.1
_SETTLE_SECONDS = 10.0
# Between two windows, Appium itself waits 10 s before it gives up.
_MIN_TRIES = 3
# However short the waits are made, a device needs this long to answer one call.
_MIN_CALL_SECONDS = 20.0


@frozen
class SettledScreen:
    """`doubt` says why the screen may still have been changing."""

    hierarchy: Hierarchy
    doubt: str | None = None


@frozen
class Watch:
    """`patience` is `--timeout`. It caps every wait that a recipe does not give a length to."""

    session: NativeSession
    patience: float
    stopped: threading.Event = Factory(threading.Event)

    @property
    def call_seconds(self) -> float:
        return max(self.patience, _MIN_CALL_SECONDS)

    def look(self) -> Hierarchy:
        deadline = Deadline(min(self.patience, _SETTLE_SECONDS))
        tries = 0
        while True:
            tries += 1
            try:
                return self.session.a11y(timeout=self.call_seconds)
            except NoHierarchyError:
                if deadline.passed and tries >= _MIN_TRIES:
                    raise
            self._pause()

    def until(self, test: Callable[[Hierarchy], T | None], seconds: float) -> T | None:
        """The test's first true answer. It is tried at least once."""
        deadline = Deadline(seconds)
        while not (answer := test(self.look())) and not deadline.passed:
            self._pause()
        return answer or None

    def settle(self, seconds: float | None = None) -> SettledScreen:
        """Two equal hierarchies in a row."""
        deadline = Deadline(min(self.patience, _SETTLE_SECONDS) if seconds is None else seconds)
        before = self.look()
        while True:
            self._pause()
            if (now := self.look()) == before:
                return SettledScreen(now)
            if deadline.passed:
                return SettledScreen(now, f"the screen was still changing after {deadline.seconds:g} s")
            before = now

    def photograph(self) -> bytes | Gap:
        """A secure window refuses screenshots, which is no failure of the run."""
        try:
            return self.session.screenshot(full_page=False, mask=(), timeout=self.call_seconds)
        except SessionLostError:
            raise
        except DriverError as error:
            return Gap(f"no screenshot: {error}", unsupported=isinstance(error, UnsupportedError))

    def covered_picture(self, screen: SettledScreen, privacy: Privacy) -> bytes | None:
        """A screenshot that is fit to store, if one can be had."""
        blanked = Blanked(screen.hierarchy, privacy)
        screenshot = screenshot_of(screen.hierarchy, self.photograph())
        if isinstance(screenshot, Gap) or not can_be_covered(blanked, screen.doubt):
            return None
        return screenshot.covered(blanked.areas)

    def _pause(self) -> None:
        if self.stopped.wait(_POLL_SECONDS):
            raise SessionLostError("the run was stopped")
