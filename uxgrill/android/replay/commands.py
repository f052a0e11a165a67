"""What each of Maestro's commands does on a device."""

from collections.abc import Callable, Mapping

from attrs import frozen

from uxgrill.android.replay import scrolling
from uxgrill.android.replay.late_variables import COPIED_TEXT, unset_in, with_values
from uxgrill.android.replay.selector import Point, ViewSelector
from uxgrill.android.watch import ScreenWatcher
from uxgrill.support import log
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError, UnsupportedError, native
from uxgrill_core.driver.native import Direction, Touching
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node

# Maestro's own defaults.
_LOOKUP_SECONDS, _OPTIONAL_LOOKUP_SECONDS, _SCROLL_SECONDS = 17.0, 7.0, 20.0

_SCROLL_SHARE, _NUDGE_SHARE = 0.6, 0.2

Action = Callable[["DeviceCommands"], object]


class StepFailedError(Exception):
    """The device answered, and the app did not show what the recipe expects."""


@frozen
class Expectation:
    """A view that must be on screen, one that must not be, or both."""

    visible: ViewSelector | None = None
    not_visible: ViewSelector | None = None

    def with_values(self, variables: Mapping[str, str]) -> "Expectation":
        return Expectation(*(one and one.with_values(variables) for one in (self.visible, self.not_visible)))

    def failure(self, screen: Hierarchy) -> str | None:
        """Says what is wrong with the screen, or None if it is as expected."""
        if self.visible and not self.visible.find(screen):
            return f"nothing on screen matches {self.visible.label}"
        if self.not_visible and self.not_visible.find(screen):
            return f"{self.not_visible.label} is still on screen"
        return None


class DeviceCommands:
    """Performs a recipe's commands on a device. `variables` are those that it has set while playing."""

    def __init__(self, watch: ScreenWatcher) -> None:
        if not isinstance(watch.session, Touching):
            raise UnsupportedError("this driver cannot touch the screen")
        self._device: Touching = watch.session
        self.watch = watch
        self._timeout = watch.call_timeout
        self._since_last_action = Deadline(0)
        self._is_optional = False
        self.variables: dict[str, str] = {}

    def perform(self, action: Action, *, optional: bool, is_input: bool) -> str | None:
        """Performs one command, and returns the app's failure, if any.

        An `optional` command waits less long for its view. `is_input` restarts the wait of `guard_holds`.
        """
        self._is_optional = optional
        try:
            action(self)
        except StepFailedError as failure:
            return str(failure)
        if is_input:
            self._since_last_action = Deadline(0)
        return None

    def guard_holds(self, guard: Expectation) -> bool:
        """Whether a `when` or `while` condition is met, after a short wait for that.

        The wait counts from the last action, so that several conditions in a row wait once and not once each.
        """
        seconds = self._lookup_seconds(optional=True) - self._since_last_action.elapsed
        guard = guard.with_values(self.variables)
        return bool(self.watch.wait_until(lambda screen: not guard.failure(screen), seconds))

    def expect(self, expectation: Expectation, seconds: float | None) -> None:
        """Waits until the screen is as expected, and raises `StepFailedError` if it never is."""
        seconds = self._lookup_seconds(optional=self._is_optional) if seconds is None else seconds
        expectation = expectation.with_values(self.variables)
        if (absent := expectation.not_visible) and (unset := absent.unset) and not self._is_optional:
            raise DriverError(f"${{{unset[0]}}} is not set, so its absence from the screen proves nothing")
        met = self.watch.wait_until(lambda screen: not expectation.failure(screen), seconds)
        if not met and (problem := expectation.failure(self.watch.read_hierarchy())):
            raise StepFailedError(f"{problem} after {seconds:g} s")

    def tap(self, target: ViewSelector | None, point: Point | None, *, retry: bool) -> None:
        """Taps a view or a point. With `retry`, taps once more if the screen did not change."""
        area = self._locate(target).bounds if target else self._display()
        x, y = point.within(area) if point else area.centre
        before = self.watch.read_hierarchy() if retry else None
        self._device.tap(x, y, timeout=self._timeout)
        if retry and self.watch.settle().hierarchy == before:
            self._device.tap(x, y, timeout=self._timeout)

    def swipe(self, start: ViewSelector | Point, end: Point | Direction, seconds: float) -> None:
        """Swipes to a point, or in a direction of the finger until near that edge of the display."""
        if not isinstance(self._device, native.Swiping):
            raise UnsupportedError("this driver cannot swipe")
        display = self._display()
        x, y = start.within(display) if isinstance(start, Point) else self._locate(start).bounds.centre
        if isinstance(end, Point):
            to = end.within(display)
        else:
            percent = 10 if end in (Direction.UP, Direction.LEFT) else 90
            edge_x, edge_y = Point(percent, percent, relative=True).within(display)
            to = (x, edge_y) if scrolling.is_vertical(end) else (edge_x, y)
        self._device.swipe((x, y), to, seconds, timeout=self._timeout)

    def copy_text(self, target: ViewSelector) -> None:
        node = self._locate(target)
        if not (text := node.text or node.hint or node.description):
            raise StepFailedError(f"{target.label} has no text to copy")
        self.variables[COPIED_TEXT] = text

    def paste_text(self) -> None:
        self.type_text(self.variables.get(COPIED_TEXT, ""))

    def type_text(self, text: str) -> None:
        if unset := unset_in(text := with_values(text, self.variables)):
            raise DriverError(f"the recipe would type ${{{unset[0]}}}, which is not set")
        if text:
            self._device.type_text(text, timeout=self._timeout)

    def press(self, keycode: int, times: int = 1) -> None:
        for _ in range(times):
            self._device.press_key(keycode, timeout=self._timeout)

    def hide_keyboard(self) -> None:
        self._device.hide_keyboard(timeout=self._timeout)

    def launch(self, package: str, *, clear: bool, stop: bool, permissions: Mapping[str, bool]) -> None:
        if clear:
            self._device.clear_app(package, timeout=self._timeout)
        for permission, granted in permissions.items():
            self._set_permission(package, permission, granted)
        if stop:
            self.stop(package)
        self._device.start_app(package, timeout=self._timeout)

    def stop(self, package: str) -> None:
        self._device.stop_app(package, timeout=self._timeout)

    def scroll(self, direction: Direction, share: float = _SCROLL_SHARE) -> Hierarchy:
        """Scrolls by a share of the scrolling area, and returns the screen once it has settled."""
        if (area := scrolling.drag_area(self.watch.read_hierarchy(), direction)) is None:
            raise DriverError("a picker fills the screen, and a scroll would change its value")
        self._device.scroll(area, direction, share, timeout=self._timeout)
        return self.watch.settle().hierarchy

    def scroll_to(
        self, target: ViewSelector, direction: Direction, seconds: float | None, *, whole: bool, centred: bool
    ) -> None:
        """Scrolls until a view shows, and as far as possible until it is `whole` or `centred`."""
        deadline = Deadline(min(_SCROLL_SECONDS, self.watch.timeout) if seconds is None else seconds)
        target, screen, is_at_end = target.with_values(self.variables), self.watch.read_hierarchy(), False
        while True:
            node = target.find(screen)
            is_placed = node and scrolling.is_in_view(node, screen, direction, whole=whole, centred=centred)
            if node and (is_placed or is_at_end or deadline.passed):
                return
            if deadline.passed:
                raise StepFailedError(f"{deadline.seconds:g} s of scrolling did not bring up {target.label}")
            before, screen = screen, self.scroll(direction, _NUDGE_SHARE if node else _SCROLL_SHARE)
            is_at_end = screen == before

    def _set_permission(self, package: str, permission: str, granted: bool) -> None:
        """Grants or revokes a permission. As under Maestro, one that cannot be changed stops nothing."""
        try:
            if isinstance(self._device, native.Granting):
                self._device.set_permission(package, permission, granted, timeout=self._timeout)
        except (SessionLostError, DriverTimeoutError):
            raise
        except DriverError as error:
            log.info("permission not set", permission=permission, cause=str(error))

    def _lookup_seconds(self, *, optional: bool) -> float:
        return min(_OPTIONAL_LOOKUP_SECONDS if optional else _LOOKUP_SECONDS, self.watch.timeout)

    def _locate(self, target: ViewSelector) -> Node:
        """Waits for the target to show with an area to tap, or raises `StepFailedError`."""
        target = target.with_values(self.variables)

        def tappable(screen: Hierarchy) -> Node | None:
            node = target.find(screen)
            return node if node and node.bounds.has_area else None

        seconds = self._lookup_seconds(optional=self._is_optional)
        if (node := self.watch.wait_until(tappable, seconds)) is None:
            raise StepFailedError(f"nothing on screen matches {target.label} after {seconds:g} s")
        return node

    def _display(self) -> Bounds:
        display = self.watch.session.eval(native.DISPLAY, timeout=self._timeout)
        return Bounds(0, 0, round(display.width * display.scale), round(display.height * display.scale))
