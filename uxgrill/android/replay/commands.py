"""What each of Maestro's commands does on a device."""

from collections.abc import Mapping

from attrs import frozen

from uxgrill.android.replay import scrolling
from uxgrill.android.replay.memory import COPIED_TEXT, awaited_in, recalled
from uxgrill.android.replay.selector import Point, ViewSelector
from uxgrill.android.watch import Watch
from uxgrill.support.deadline import Deadline
from uxgrill.support.log import log
from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError, UnsupportedError, native
from uxgrill_core.driver.native import Direction, Touching
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node

# Maestro's own defaults.
_LOOKUP_SECONDS, _OPTIONAL_LOOKUP_SECONDS, _SCROLL_SECONDS = 17.0, 7.0, 20.0

_DELETE = 67
_SCROLL_SHARE, _NUDGE_SHARE = 0.6, 0.2
_CENTRE_TOLERANCE_SHARE = 0.2


class StepFailedError(Exception):
    """The device answered, and the app did not show what the recipe expects."""


@frozen
class Sought:
    """A selector, and the words for it as the recipe has them, without any variable's value."""

    selector: ViewSelector
    words: str

    @property
    def unset(self) -> list[str]:
        return awaited_in(f"{self.selector.id}{self.selector.text}")

    def recalling(self, memory: Mapping[str, str]) -> "Sought":
        now = Sought(self.selector.recalling(memory) if memory else self.selector, self.words)
        return Sought(now.selector, f"{self.words} ({now.unset[0]} is not set)") if now.unset else now


@frozen
class Expectation:
    visible: Sought | None = None
    not_visible: Sought | None = None

    def recalling(self, memory: Mapping[str, str]) -> "Expectation":
        return Expectation(*(one and one.recalling(memory) for one in (self.visible, self.not_visible)))

    def unmet(self, screen: Hierarchy) -> str | None:
        if self.visible and not self.visible.selector.find(screen):
            return f"nothing on screen matches {self.visible.words}"
        if self.not_visible and self.not_visible.selector.find(screen):
            return f"{self.not_visible.words} is still on screen"
        return None


class Commands:
    """`memory` holds the variables that the recipe has set so far while playing."""

    def __init__(self, watch: Watch) -> None:
        if not isinstance(watch.session, Touching):
            raise UnsupportedError("this driver cannot touch the screen")
        self._device: Touching = watch.session
        self._watch = watch
        self._timeout = watch.call_seconds
        self._since_acting = Deadline(0)
        self.memory: dict[str, str] = {}

    def note_action(self) -> None:
        self._since_acting = Deadline(0)

    def holds(self, guard: Expectation) -> bool:
        """Counted from the last action, so that a row of guards waits once and not once each."""
        seconds = self._lookup_seconds(optional=True) - self._since_acting.elapsed
        guard = guard.recalling(self.memory)
        return bool(self._watch.until(lambda screen: not guard.unmet(screen), seconds))

    def expect(self, expectation: Expectation, seconds: float | None, *, optional: bool) -> None:
        seconds = self._lookup_seconds(optional=optional) if seconds is None else seconds
        expectation = expectation.recalling(self.memory)
        if (absent := expectation.not_visible) and (unset := absent.unset) and not optional:
            raise DriverError(f"${{{unset[0]}}} is not set, so its absence from the screen proves nothing")
        met = self._watch.until(lambda screen: not expectation.unmet(screen), seconds)
        if not met and (problem := expectation.unmet(self._watch.look())):
            raise StepFailedError(f"{problem} after {seconds:g} s")

    def hold_still(self, seconds: float | None) -> None:
        self._watch.settle(seconds)

    def tap(self, sought: Sought | None, point: Point | None, *, optional: bool, retry: bool) -> None:
        area = self._locate(sought, optional=optional).bounds if sought else self._display()
        x, y = point.within(area) if point else area.centre
        before = self._watch.look() if retry else None
        self._device.tap(x, y, timeout=self._timeout)
        if retry and self._watch.settle().hierarchy == before:
            self._device.tap(x, y, timeout=self._timeout)

    def swipe(self, start: Sought | Point, end: Point | Direction, seconds: float, *, optional: bool) -> None:
        """A direction is the finger's own, and leads nearly to that edge of the display."""
        if not isinstance(self._device, native.Swiping):
            raise UnsupportedError("this driver cannot swipe")
        display = self._display()
        if isinstance(start, Point):
            x, y = start.within(display)
        else:
            x, y = self._locate(start, optional=optional).bounds.centre
        if isinstance(end, Point):
            to = end.within(display)
        else:
            percent = 10 if end in (Direction.UP, Direction.LEFT) else 90
            edge_x, edge_y = Point(percent, percent, relative=True).within(display)
            to = (x, edge_y) if scrolling.is_vertical(end) else (edge_x, y)
        self._device.swipe((x, y), to, seconds, timeout=self._timeout)

    def copy_text(self, sought: Sought, *, optional: bool) -> None:
        node = self._locate(sought, optional=optional)
        if not (text := node.text or node.hint or node.description):
            raise StepFailedError(f"{sought.words} has no text to copy")
        self.memory[COPIED_TEXT] = text

    def paste_text(self) -> None:
        self.type_text(self.memory.get(COPIED_TEXT, ""))

    def type_text(self, text: str) -> None:
        if unset := awaited_in(text := recalled(text, self.memory)):
            raise DriverError(f"the recipe would type ${{{unset[0]}}}, which is not set")
        if text:
            self._device.type_text(text, timeout=self._timeout)

    def erase(self, characters: int) -> None:
        for _ in range(characters):
            self.press(_DELETE)

    def press(self, keycode: int) -> None:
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
        if (area := scrolling.drag_area(self._watch.look(), direction)) is None:
            raise DriverError("a picker fills the screen, and a scroll would change its value")
        self._device.scroll(area, direction, share, timeout=self._timeout)
        return self._watch.settle().hierarchy

    def scroll_to(
        self, sought: Sought, direction: Direction, seconds: float | None, *, whole: bool, centred: bool
    ) -> None:
        deadline = Deadline(min(_SCROLL_SECONDS, self._watch.patience) if seconds is None else seconds)
        sought, screen, at_the_end = sought.recalling(self.memory), self._watch.look(), False
        while True:
            node = sought.selector.find(screen)
            is_placed = node and _is_placed(node, screen, direction, whole=whole, centred=centred)
            if node and (is_placed or at_the_end or deadline.passed):
                return
            if deadline.passed:
                raise StepFailedError(f"{deadline.seconds:g} s of scrolling did not bring up {sought.words}")
            before, screen = screen, self.scroll(direction, _NUDGE_SHARE if node else _SCROLL_SHARE)
            at_the_end = screen == before

    def _set_permission(self, package: str, permission: str, granted: bool) -> None:
        """As under Maestro, a permission that cannot be changed stops nothing."""
        try:
            if isinstance(self._device, native.Granting):
                self._device.set_permission(package, permission, granted, timeout=self._timeout)
        except (SessionLostError, DriverTimeoutError):
            raise
        except DriverError as error:
            log.info("permission not set", permission=permission, cause=str(error))

    def _lookup_seconds(self, *, optional: bool) -> float:
        return min(_OPTIONAL_LOOKUP_SECONDS if optional else _LOOKUP_SECONDS, self._watch.patience)

    def _locate(self, sought: Sought, *, optional: bool) -> Node:
        sought = sought.recalling(self.memory)

        def tappable(screen: Hierarchy) -> Node | None:
            node = sought.selector.find(screen)
            return node if node and node.bounds.has_area else None

        seconds = self._lookup_seconds(optional=optional)
        if (node := self._watch.until(tappable, seconds)) is None:
            raise StepFailedError(f"nothing on screen matches {sought.words} after {seconds:g} s")
        return node

    def _display(self) -> Bounds:
        display = self._watch.session.eval(native.DISPLAY, timeout=self._timeout)
        return Bounds(0, 0, round(display.width * display.scale), round(display.height * display.scale))


def _is_placed(node: Node, screen: Hierarchy, direction: Direction, *, whole: bool, centred: bool) -> bool:
    """A hierarchy gives only the part that shows, so a view is whole once it is clear of the far edge."""
    box, frame, vertical = node.bounds, scrolling.scroller(screen), scrolling.is_vertical(direction)
    if not box.overlaps(frame):
        return True
    room = {
        Direction.DOWN: frame.bottom - box.bottom,
        Direction.UP: box.top - frame.top,
        Direction.RIGHT: frame.right - box.right,
        Direction.LEFT: box.left - frame.left,
    }[direction]
    length, size = (frame.height, box.height) if vertical else (frame.width, box.width)
    short_of_centre = length / 2 - (room + size / 2) > _CENTRE_TOLERANCE_SHARE * length
    return not (whole and room <= 0) and not (centred and short_of_centre)
