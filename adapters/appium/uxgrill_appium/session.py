"""Implements the Android driver protocol on an Appium session, uxgrill's own or the caller's."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from appium.webdriver.webdriver import WebDriver

from uxgrill.android import HierarchySession
from uxgrill.drivers import Deadline
from uxgrill_appium.calls import CallRunner, reraising_as
from uxgrill_appium.web_view import NATIVE, switch_context, web_document
from uxgrill_core.driver import DriverError, Landing, NavigationError, UnsupportedError, native
from uxgrill_core.schema import Bounds, Screen

# By default Appium fails an app that takes more than half a second to stop.
_STOP_MILLISECONDS = 10_000
_NO_ACTIVE_WINDOW = "waiting for the root AccessibilityNodeInfo"
_AM_ERROR = re.compile(r"^Error: (.+)", re.MULTILINE)


class AppiumSession(HierarchySession):
    """Reads and operates an Android app through Appium's `mobile:` commands."""

    # Reading logcat empties it, so only a session of uxgrill's own turns this on.
    sees_logcat = False

    def __init__(self, client: WebDriver, calls: CallRunner, package: str | None = None) -> None:
        super().__init__(package)
        self._client = client
        self._calls = calls
        self.permissions_before: dict[str, set[str]] = {}
        """By package, the permissions that were granted before this session first changed any."""

    def open(self, url: str, *, timeout: float) -> Landing:
        """Starts the app, activity or deep link that `url` names, and discards earlier crashes."""
        deadline = Deadline(timeout)
        self.forget_errors(deadline.left)
        with reraising_as(NavigationError):
            if url.startswith(native.APP_SCHEME):
                self.package = url.removeprefix(native.APP_SCHEME)
                self.start_app(self.package, timeout=deadline.left)
            elif url.startswith(native.ACTIVITY_SCHEME):
                intent = url.removeprefix(native.ACTIVITY_SCHEME)
                self.package = intent.partition("/")[0]
                self._start_activity(intent, deadline.left)
            else:
                link = {"url": url} | ({"package": self.package} if self.package else {})
                self._act("deepLink", deadline.left, link)
        return Landing(url, None)

    def set_viewport(self, screen: Screen, *, timeout: float) -> None:
        """Rotates the device to the orientation of `screen`. Its size cannot change."""
        deadline = Deadline(timeout)
        width, height = self.display_pixels(deadline.left)
        if (landscape := screen.width > screen.height) != (width > height):
            self.forget_screen()
            way = "LANDSCAPE" if landscape else "PORTRAIT"
            self._calls.run("rotating", lambda: setattr(self._client, "orientation", way), deadline.left)

    def page_source(self, timeout: float) -> str:
        try:
            return self._calls.run("reading the screen", lambda: str(self._client.page_source), timeout)
        except DriverError as error:
            if _NO_ACTIVE_WINDOW in str(error):
                return ""  # between two windows there is nothing to read, and the caller asks again
            raise

    def density(self, timeout: float) -> int:
        density = self._mobile("getDisplayDensity", timeout)
        if not isinstance(density, int | float) or density < 1:
            raise DriverError("the device did not give its density")
        return round(density)

    def display_pixels(self, timeout: float) -> tuple[int, int]:
        size = self._calls.run("measuring the display", self._client.get_window_size, timeout)
        return int(size["width"]), int(size["height"])

    def activity(self, timeout: float) -> str:
        return str(self._mobile("getCurrentActivity", timeout) or "")

    def drain_logcat(self, timeout: float) -> list[str]:
        def read() -> list[str]:
            return [str(entry["message"]) for entry in self._client.get_log("logcat")]

        return self._calls.run("reading logcat", read, timeout)

    def capture(self, timeout: float) -> bytes:
        try:
            return self._calls.run("the screenshot", self._client.get_screenshot_as_png, timeout)
        except DriverError as error:
            if "secure" in str(error).lower():
                raise UnsupportedError("the window is secure, and Android allows no screenshot") from None
            raise

    def tap(self, x: int, y: int, *, timeout: float) -> None:
        self._act("clickGesture", timeout, {"x": x, "y": y})

    def type_text(self, text: str, *, timeout: float) -> None:
        # The server's own message may quote the text.
        with reraising_as(DriverError, "typing failed; is a text field in focus?"):
            self._act("type", timeout, {"text": text})

    def press_key(self, keycode: int, *, timeout: float) -> None:
        self._act("pressKey", timeout, {"keycode": keycode})

    def hide_keyboard(self, *, timeout: float) -> None:
        deadline = Deadline(timeout)
        if self._mobile("isKeyboardShown", deadline.left):
            self._act("hideKeyboard", deadline.left)

    def scroll(self, area: Bounds, direction: native.Direction, share: float, *, timeout: float) -> None:
        place = {"left": area.left, "top": area.top, "width": area.width, "height": area.height}
        self._act("scrollGesture", timeout, {"direction": direction.value, "percent": share, **place})

    def swipe(self, start: tuple[int, int], end: tuple[int, int], seconds: float, *, timeout: float) -> None:
        # Not `dragGesture`, which begins with a long press.
        self.forget_screen()
        milliseconds = round(seconds * 1000)
        self._calls.run("a swipe", lambda: self._client.swipe(*start, *end, milliseconds), timeout + seconds)

    def set_permission(self, package: str, permission: str, granted: bool, *, timeout: float) -> None:
        self._save_permissions(package, timeout)
        self._change_permissions(package, permission, granted, timeout)

    def restore_permissions(self, before: Mapping[str, set[str]], timeout: float) -> None:
        """Grants and revokes whatever differs from `before`."""
        for package, wanted in before.items():
            now = self._granted(package, timeout)
            for names, granted in ((now - wanted, False), (wanted - now, True)):
                if names:
                    self._change_permissions(package, sorted(names), granted, timeout)

    def start_app(self, package: str, *, timeout: float) -> None:
        self._act("activateApp", timeout, {"appId": package})

    def stop_app(self, package: str, *, timeout: float) -> None:
        self._act("terminateApp", timeout, {"appId": package, "timeout": _STOP_MILLISECONDS})

    def clear_app(self, package: str, *, timeout: float) -> None:
        self._save_permissions(package, timeout)  # Android takes them away with the data
        self._act("clearApp", timeout, {"appId": package})

    def web_document(self, *, timeout: float) -> contextlib.AbstractContextManager[native.WebDocument]:
        return web_document(self._client, self._calls, self.package, timeout)

    def _save_permissions(self, package: str, timeout: float) -> None:
        """Records a package's granted permissions, before they are first changed."""
        if package not in self.permissions_before:
            self.permissions_before[package] = self._granted(package, timeout)

    def _granted(self, package: str, timeout: float) -> set[str]:
        return set(self._mobile("getPermissions", timeout, {"type": "granted", "appPackage": package}) or ())

    def _change_permissions(self, package: str, names: str | list[str], grant: bool, timeout: float) -> None:
        change = {"appPackage": package, "permissions": names, "action": "grant" if grant else "revoke"}
        self._act("changePermissions", timeout, change)

    def _start_activity(self, intent: str, timeout: float) -> None:
        # The device's shell gets the name as it is, and would take an inner class's $ for a variable.
        output = self._act("startActivity", timeout, {"intent": intent.replace("$", r"\$"), "wait": True})
        # Appium hands on what `am` printed, and the screen that stays would be measured under this name.
        if failure := _AM_ERROR.search(str(output or "")):
            raise DriverError(failure[1].strip())

    def _mobile(self, command: str, timeout: float, arguments: Mapping[str, object] | None = None) -> Any:
        """Runs one `mobile:` command of Appium."""
        name = f"mobile: {command}"
        return self._calls.run(name, lambda: self._client.execute_script(name, arguments or {}), timeout)

    def _act(self, command: str, timeout: float, arguments: Mapping[str, object] | None = None) -> Any:
        """Runs a `mobile:` command that changes the screen, and drops the cached one."""
        self.forget_screen()
        return self._mobile(command, timeout, arguments)


class BorrowedAppiumSession:
    """The caller's own Appium session, for snapshots. It is left as it was found."""

    engine = native.ENGINE

    def __init__(self, client: WebDriver) -> None:
        if str(client.capabilities.get("platformName")).lower() != "android":
            raise UnsupportedError("uxgrill measures Appium sessions on Android only")
        self._client = client
        self._calls = CallRunner()

    @contextlib.contextmanager
    def native_views(self, *, timeout: float) -> Iterator[native.NativeSession]:
        """Switches to the native context during the block, and yields a session that reads it."""
        client, calls = self._client, self._calls
        context = calls.run("reading the context", lambda: client.current_context, timeout) or NATIVE
        package = calls.run("reading the package", lambda: client.current_package, timeout)
        with contextlib.ExitStack() as restoring:
            if context != NATIVE:
                restoring.callback(switch_context, client, calls, context, timeout)
                switch_context(client, calls, NATIVE, timeout)
            yield AppiumSession(client, calls, package)

    def release(self) -> None:
        """Does nothing, since nothing is held between snapshots."""
