"""The part of a session that is the same for every Android driver."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar, cast

from uxgrill.android.hierarchy import HierarchyError, parse_hierarchy
from uxgrill.android.pictures import Screenshot
from uxgrill.support.deadline import Deadline
from uxgrill_core.android.crashes import error_dialogs, logged_crashes
from uxgrill_core.android.layout import lay_out
from uxgrill_core.android.privacy import BlankedHierarchy, Privacy
from uxgrill_core.android.screen import BASE_DENSITY, dp, main_window, title_of, visible_text
from uxgrill_core.driver import A11yRequest, DriverError, Probe, UnsupportedError
from uxgrill_core.schema import Box, Element, Hierarchy, PageErrors, Screen, Target, Targets, Title, Widths
from uxgrill_core.schema.native import Views

T = TypeVar("T")


class NoHierarchyError(DriverError):
    """The device gave no usable hierarchy, as it may between two screens."""


class HierarchySession(ABC):
    """Gives `eval`, `a11y`, `errors` and `screenshot` to a driver that can fetch a page source."""

    def __init__(self, package: str | None) -> None:
        self.package = package
        self._latest: Hierarchy | None = None
        self._log: list[str] = []

    @property
    @abstractmethod
    def sees_logcat(self) -> bool: ...

    @abstractmethod
    def page_source(self, timeout: float) -> str: ...

    @abstractmethod
    def density(self, timeout: float) -> int: ...

    @abstractmethod
    def display_pixels(self, timeout: float) -> tuple[int, int]: ...

    @abstractmethod
    def activity(self, timeout: float) -> str: ...

    @abstractmethod
    def drain_logcat(self, timeout: float) -> list[str]:
        """The lines of logcat since the last call."""

    @abstractmethod
    def capture(self, timeout: float) -> bytes:
        """A PNG of the display as it is now."""

    def forget_screen(self) -> None:
        """Drops the cached hierarchy. Call it after anything that may change what shows."""
        self._latest = None

    def forget_errors(self, timeout: float) -> None:
        """Discards the log so far, so that `errors` reports only later crashes."""
        if self.sees_logcat:
            self.drain_logcat(timeout)
        self._log = []

    def a11y(self, request: A11yRequest | None = None, *, timeout: float) -> Hierarchy:
        self.forget_screen()
        return self._hierarchy(timeout)

    def eval(self, probe: Probe[T], *, timeout: float) -> T:
        """Answers one of the probes that a native screen has, by its name."""
        answers: dict[str, Callable[[float], Any]] = {
            "density": self.density,
            "activity": self.activity,
            "display": self._display,
            "viewport-width": lambda seconds: self._display(seconds).width,
            "title": lambda seconds: Title(title_of(self._hierarchy(seconds)) or self.activity(seconds)),
            "visible-text": lambda seconds: visible_text(self._hierarchy(seconds)),
            "targets": lambda seconds: _touch_targets(self._views(seconds)),
            "overflow": lambda seconds: _widths(self._views(seconds)),
        }
        if probe.name not in answers:
            raise UnsupportedError(f"Android screens have no probe named {probe.name}")
        return cast(T, answers[probe.name](timeout))

    def errors(self, *, timeout: float) -> PageErrors:
        """The app's crashes in logcat since `forget_errors`, and the crash dialogs that show now."""
        deadline = Deadline(timeout)
        if self.sees_logcat:
            self._log += self.drain_logcat(deadline.left)
        hierarchy = self._hierarchy(deadline.left)
        package = self.package or main_window(hierarchy).package
        found = (*logged_crashes(self._log, package), *error_dialogs(hierarchy))
        return PageErrors(len(found), found)

    def screenshot(self, *, full_page: bool, mask: tuple[str, ...], timeout: float) -> bytes:
        deadline = Deadline(timeout)
        areas = BlankedHierarchy(self._hierarchy(deadline.left), Privacy(mask, keep_personal_data=True)).areas
        png = self.capture(deadline.left)
        try:
            return Screenshot(png).covered(areas) if areas else png
        except ValueError as error:
            raise DriverError(f"the screenshot {error}") from None

    def _hierarchy(self, timeout: float) -> Hierarchy:
        if self._latest is None:
            try:
                self._latest = parse_hierarchy(self.page_source(timeout))
            except HierarchyError as error:
                raise NoHierarchyError(f"the page source {error}") from None
        return self._latest

    def _views(self, timeout: float) -> Views:
        deadline = Deadline(timeout)
        return Views(self._hierarchy(deadline.left), self.density(deadline.left))

    def _display(self, timeout: float) -> Screen:
        deadline = Deadline(timeout)
        (width, height), density = self.display_pixels(deadline.left), self.density(deadline.left)
        return Screen(dp(width, density), dp(height, density), density / BASE_DENSITY, touch=True)


def _touch_targets(views: Views) -> Targets:
    targets = []
    for view in lay_out(views):
        if view.node.is_target:
            left, top = (dp(edge, views.density) for edge in (view.node.bounds.left, view.node.bounds.top))
            box = Box(left, top, view.width, view.height)
            targets.append(Target(Element(view.selector, view.selector, box=box), box))
    return Targets(tuple(targets))


def _widths(views: Views) -> Widths:
    """The width of the main window and of all that shows in it, in dp."""
    window = main_window(views.hierarchy)
    boxes = [window.bounds, *(node.bounds for node in window.walk() if node.is_shown)]
    content = dp(max(box.right for box in boxes) - min(box.left for box in boxes), views.density)
    return Widths(content, dp(window.bounds.width, views.density), content)
