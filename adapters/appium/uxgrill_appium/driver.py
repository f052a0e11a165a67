"""Connects to a running Appium server, and opens sessions on its devices."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any, cast
from urllib.parse import unquote, urlsplit

from appium.options.common.base import AppiumOptions
from appium.webdriver.appium_connection import AppiumConnection
from appium.webdriver.client_config import AppiumClientConfig
from appium.webdriver.webdriver import WebDriver
from selenium.webdriver.common.proxy import Proxy, ProxyType

from uxgrill.android import MAX_DEPTH
from uxgrill.drivers import is_loopback
from uxgrill_appium.calls import CallRunner
from uxgrill_appium.session import AppiumSession
from uxgrill_core.driver import DriverError, DriverUnavailableError, Identity, Session, UnsupportedError
from uxgrill_core.driver.native import ENGINE, AppTarget
from uxgrill_core.schema import Device

DEFAULT_SERVER = "http://127.0.0.1:4723"

_STATUS_SECONDS = 10.0
_QUIT_SECONDS = 15.0
_RECONNECT_SECONDS = 60.0
# `CallRunner` sets each call's deadline. This one only ends the thread of a call that was given up on.
_SOCKET_SECONDS = 3600
_FIRST_SYSTEM_PORT = 8200
_SETTINGS = {
    "includeExtraRenderingInfo": True,  # the size and unit of text
    # By default, views below level 70 are left out without a word. The reader refuses what is too deep.
    "snapshotMaxDepth": MAX_DEPTH + 1,
}
# With these, a session neither starts nor resets the app.
_LEAVE_APP_ALONE = {"appium:noReset": True, "appium:fullReset": False, "appium:autoLaunch": False}
_UNPREFIXED = ("platformName", "browserName", "browserVersion", "timeouts", "proxy", "pageLoadStrategy")


class AppiumDriver:
    """A connection to an Appium server. Raises `DriverUnavailableError` unless one answers."""

    engine = ENGINE

    def __init__(self, remote: str | None) -> None:
        self._calls = CallRunner()
        fix = "start one with `appium`, or give the address of a remote one"
        try:
            self._url = urlsplit(remote or DEFAULT_SERVER)
        except ValueError:
            raise DriverUnavailableError("the remote address is not a URL", fix) from None
        # The path and the part before @ may hold a token.
        self._origin = f"{self._url.scheme}://{self._url.netloc.rpartition('@')[2]}"
        try:
            version = self._calls.run("status", self._server_version, _STATUS_SECONDS)
        except DriverError:
            raise DriverUnavailableError(f"no Appium server answers at {self._origin}", fix) from None
        self.description = f"Appium {version} at {self._origin}"

    def abort(self) -> None:
        self._calls.abort()

    @contextlib.contextmanager
    def session(self, device: Device, identity: Identity | None, *, timeout: float) -> Iterator[Session]:
        """Opens a session on the server's default device, whatever `device` says: none can be emulated."""
        if identity:
            raise UnsupportedError("an Android app signs in through a recipe")
        with self.app_session(AppTarget(), timeout=timeout) as session:
            yield cast(Session, session)  # its `a11y` gives a hierarchy, as `NativeSession` says

    @contextlib.contextmanager
    def app_session(self, target: AppTarget, *, timeout: float) -> Iterator[AppiumSession]:
        """Opens an Appium session on the app.

        Leaving puts back the permissions that were changed, and raises `DriverError` if it cannot.
        """
        client = self._start_session(self._calls, capabilities := _capabilities(target), timeout)
        session = AppiumSession(client, self._calls, target.package)
        session.sees_logcat = not capabilities.get("appium:skipLogcatCapture")
        try:
            for name, value in _SETTINGS.items():
                with contextlib.suppress(DriverError):  # an older server does without
                    update = functools.partial(client.update_settings, {name: value})
                    self._calls.run("a setting", update, timeout)
            yield session
        finally:
            self._end(client, capabilities, session.permissions_before)

    def _start_session(self, calls: CallRunner, capabilities: dict[str, Any], timeout: float) -> WebDriver:
        options, config = AppiumOptions().load_capabilities(capabilities), self._config()
        return calls.run(
            "starting a session",
            lambda: WebDriver(config.remote_server_addr, options=options, client_config=config),
            timeout,
        )

    def _end(self, client: WebDriver, capabilities: dict[str, Any], permissions: dict[str, set[str]]) -> None:
        """Restores permissions and quits. If the session is lost or hangs, a new one restores them."""
        with contextlib.suppress(DriverError):
            return _restore_and_quit(client, permissions)
        try:
            client = self._start_session(CallRunner(), capabilities | _LEAVE_APP_ALONE, _RECONNECT_SECONDS)
            return _restore_and_quit(client, permissions)
        except DriverError as error:
            problem = f"the permissions of {', '.join(permissions)} could not be put back: {error}"
            raise DriverError(problem) from None

    def _config(self) -> AppiumClientConfig:
        """Builds the client's HTTP settings from the server's address, which may hold a login."""
        # The client would send even a request for this machine to `http_proxy`, typed passwords included.
        route = ProxyType.DIRECT if is_loopback(self._origin) else ProxyType.SYSTEM
        return AppiumClientConfig(
            self._origin + self._url.path.rstrip("/"),
            username=unquote(self._url.username or "") or None,
            password=unquote(self._url.password or "") or None,
            proxy=Proxy({"proxyType": route}),
            timeout=_SOCKET_SECONDS,
            # A tap that is sent again could submit a form twice.
            init_args_for_pool_manager={"init_args_for_pool_manager": {"retries": False}},
        )

    def _server_version(self) -> str:
        connection: Any = AppiumConnection(client_config=self._config())
        connection.add_command("status", "GET", "/status")
        try:
            status = connection.execute("status", {})["value"]
        finally:
            connection.close()
        return str(status.get("build", {}).get("version", "server"))


def _restore_and_quit(client: WebDriver, permissions: dict[str, set[str]]) -> None:
    calls = CallRunner()  # an abort has not stopped these
    try:
        AppiumSession(client, calls).restore_permissions(permissions, _QUIT_SECONDS)
    finally:
        with contextlib.suppress(DriverError):
            calls.run("ending the session", client.quit, _QUIT_SECONDS)


def _capabilities(target: AppTarget) -> dict[str, Any]:
    """Builds the Appium capabilities for an app: uxgrill's defaults, and over them the manifest's."""
    ours = {
        "platformName": "Android",
        "automationName": "UiAutomator2",
        "noReset": True,  # Appium's default wipes the app's data, unsent forms included
        "udid": target.udid,
        "appPackage": target.package,
        "appActivity": target.activity,
        "appWaitActivity": "*" if target.package else None,
        "disableWindowAnimation": True,
        "newCommandTimeout": 300,
        "systemPort": None if target.slot is None else _FIRST_SYSTEM_PORT + target.slot,
    }
    given = (*ours.items(), *target.capabilities.items())
    return {
        name if ":" in name or name in _UNPREFIXED else f"appium:{name}": value
        for name, value in given
        if value is not None
    }
