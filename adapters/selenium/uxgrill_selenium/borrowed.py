"""Reads the window of a WebDriver that belongs to the caller, and never navigates or closes it."""

import contextlib
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

from uxgrill.web import Devtools, DevtoolsRealm, Realm, WebSession
from uxgrill.web.sign_in import READ_STORAGE
from uxgrill_core.driver import DriverError, UnsupportedError
from uxgrill_core.schema import PageErrors, Screen
from uxgrill_selenium import realms
from uxgrill_selenium.bidi import BidiConnection
from uxgrill_selenium.devtools import devtools_of
from uxgrill_selenium.events import EVENTS, EventWatcher
from uxgrill_selenium.realms import ClassicRealm, SandboxRealm, sparing_alerts, translating_errors

_ATTACH_SECONDS = 10.0
_GEOMETRY = "[innerWidth, innerHeight, devicePixelRatio, navigator.maxTouchPoints]"
_ENGINES = {"firefox": "firefox", "safari": "webkit"}
_NEEDS_BIDI = "only when the options have enable_bidi = True"


def borrow(webdriver: Any) -> "_BorrowedWindow":
    """Wraps the caller's WebDriver for snapshots, over BiDi if its session has that."""
    url = webdriver.capabilities.get("webSocketUrl")
    return _BidiWindow(webdriver, url) if isinstance(url, str) else _ClassicWindow(webdriver)


def _frames_under(context: dict[str, Any]) -> Iterator[str]:
    """Yields the ids of all frames below a BiDi browsing context."""
    for child in context["children"] or ():
        yield child["context"]
        yield from _frames_under(child)


class _BorrowedWindow(WebSession):
    """The current window of the caller's own WebDriver, for snapshots."""

    def __init__(self, webdriver: Any) -> None:
        super().__init__()
        self._webdriver = webdriver
        self.engine = _ENGINES.get(webdriver.capabilities["browserName"].lower(), "chromium")

    def inject_axe(self, realm: Realm, timeout: float) -> None:
        realms.inject_axe(realm, timeout)

    def capture(self, *, full_page: bool, timeout: float) -> bytes:
        if full_page:
            raise UnsupportedError("a borrowed window can be captured only as far as it shows")
        scale = self.realm.evaluate("devicePixelRatio", timeout=timeout)
        with sparing_alerts(self._webdriver):
            return realms.in_css_pixels(self._webdriver.get_screenshot_as_png(), scale)

    @contextlib.contextmanager
    def resized(self, screen: Screen, *, timeout: float) -> Iterator[None]:
        """Gives the page this size during the block, and then its own again."""
        width, height, scale, touch_points = self.realm.evaluate(_GEOMETRY, timeout=timeout)
        if touch_points:
            raise UnsupportedError("a window that emulates a device could not be given its emulation back")
        try:
            self._override_size(Screen(screen.width, screen.height, scale), timeout)
            yield
        finally:
            self._override_size(None, timeout)
            # WebDriver does not tell whether the caller had set a size of their own.
            if self.realm.evaluate(_GEOMETRY, timeout=timeout)[:3] != [width, height, scale]:
                self._override_size(Screen(width, height, scale), timeout)

    @abstractmethod
    def _override_size(self, screen: Screen | None, timeout: float) -> None:
        """Emulates the size of `screen`. None gives the page the size of its window again."""

    def storage_state(self, *, timeout: float) -> dict[str, Any]:
        with sparing_alerts(self._webdriver):
            stored = self._webdriver.get_cookies()
        cookies = [{"expires": cookie.pop("expiry", -1), "sameSite": "Lax", **cookie} for cookie in stored]
        return {"cookies": cookies, "origins": [self.realm.evaluate(READ_STORAGE, timeout=timeout)]}

    def release(self) -> None:
        pass


class _ClassicWindow(_BorrowedWindow):
    """A borrowed window without BiDi, which can be measured but reports no page errors."""

    @property
    def realm(self) -> Realm:
        return DevtoolsRealm(self._devtools) if self.engine == "chromium" else ClassicRealm(self._webdriver)

    def _devtools(self, method: str, params: dict[str, Any], timeout: float) -> Any:
        with sparing_alerts(self._webdriver):
            return self._webdriver.execute_cdp_cmd(method, params)

    def _override_size(self, screen: Screen | None, timeout: float) -> None:
        if self.engine != "chromium" and screen:
            raise UnsupportedError(f"this browser can be resized {_NEEDS_BIDI}")
        if screen:
            size = {"width": screen.width, "height": screen.height, "deviceScaleFactor": screen.scale}
            self._devtools("Emulation.setDeviceMetricsOverride", size | {"mobile": False}, timeout)
        elif self.engine == "chromium":
            self._devtools("Emulation.clearDeviceMetricsOverride", {}, timeout)

    def errors(self, *, timeout: float) -> PageErrors:
        raise UnsupportedError(f"Selenium tells of page errors {_NEEDS_BIDI}")


class _BidiWindow(_BorrowedWindow):
    """A borrowed window with BiDi. Errors are reported for the window that was current at the start."""

    def __init__(self, webdriver: Any, url: str) -> None:
        super().__init__(webdriver)
        self._watcher = EventWatcher(self.events)
        self._watcher.tabs.append(self._window)
        self._connection = BidiConnection(url)
        self._connection.listeners.append(self._watcher.on_event)
        request = {"events": EVENTS, "contexts": self._watcher.tabs}
        try:
            # A new subscriber is also sent what the window's earlier pages have logged.
            self._watcher.since = int(self.realm.evaluate("performance.timeOrigin", timeout=_ATTACH_SECONDS))
            tree = self._connection.send("browsingContext.getTree", {"root": self._window}, _ATTACH_SECONDS)
            self._watcher.frames.update(_frames_under(tree["contexts"][0]))
            answer = self._connection.send("session.subscribe", request, _ATTACH_SECONDS)
            self._subscription = answer["subscription"]
        except DriverError:
            self._connection.close()
            raise

    @property
    def _window(self) -> str:
        with translating_errors():
            return str(self._webdriver.current_window_handle)

    @property
    def realm(self) -> Realm:
        with sparing_alerts(self._webdriver):  # behind one, a script would wait until it times out
            return SandboxRealm(self._connection, self._window)

    def devtools(self) -> Devtools | None:
        return devtools_of(self._connection, self._window) if self.engine == "chromium" else None

    def _override_size(self, screen: Screen | None, timeout: float) -> None:
        size = screen and {"width": screen.width, "height": screen.height}
        request = {"context": self._window, "viewport": size}
        self._connection.send("browsingContext.setViewport", request, timeout)

    def errors(self, *, timeout: float) -> PageErrors:
        if self._window not in self._watcher.tabs:
            raise UnsupportedError("uxgrill was attached to another window")
        return super().errors(timeout=timeout)

    def release(self) -> None:
        with contextlib.suppress(DriverError):
            self._connection.send("session.unsubscribe", {"subscriptions": [self._subscription]}, 1)
        self._connection.close()
