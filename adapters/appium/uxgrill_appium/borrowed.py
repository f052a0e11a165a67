"""An Appium session that belongs to the caller, and is left as it was found."""

import contextlib
from collections.abc import Iterator

from appium.webdriver.webdriver import WebDriver

from uxgrill_appium.calls import Calls
from uxgrill_appium.session import AppiumSession
from uxgrill_appium.web_view import NATIVE, switch_context
from uxgrill_core.driver import UnsupportedError
from uxgrill_core.driver.native import ENGINE, NativeSession


class BorrowedSession:
    engine = ENGINE

    def __init__(self, client: WebDriver) -> None:
        if str(client.capabilities.get("platformName")).lower() != "android":
            raise UnsupportedError("uxgrill measures Appium sessions on Android only")
        self._client = client
        self._calls = Calls()

    @contextlib.contextmanager
    def native_views(self, *, timeout: float) -> Iterator[NativeSession]:
        client, calls = self._client, self._calls
        context = calls.run("reading the context", lambda: client.current_context, timeout) or NATIVE
        package = calls.run("reading the package", lambda: client.current_package, timeout)
        with contextlib.ExitStack() as restoring:
            if context != NATIVE:
                restoring.callback(switch_context, client, calls, context, timeout)
                switch_context(client, calls, NATIVE, timeout)
            # Reading logcat empties it, and those lines are the caller's.
            yield AppiumSession(client, calls, package, sees_logcat=False)

    def release(self) -> None:
        """Nothing is held between snapshots."""
