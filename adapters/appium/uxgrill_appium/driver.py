"""A running Appium server, and sessions on its devices."""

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
from uxgrill_appium.calls import Calls
from uxgrill_appium.session import AppiumSession
from uxgrill_core.driver import DriverError, DriverUnavailableError, Identity, Session, UnsupportedError
from uxgrill_core.driver.native import ENGINE, AppTarget
from uxgrill_core.schema import Device

DEFAULT_SERVER = "http://127.0.0.1:4723"

_STATUS_SECONDS = 10.0
_QUIT_SECONDS = 15.0
# `Calls` sets each call's deadline. This one only ends the thread of a call that was given up on.
_SOCKET_SECONDS = 3600
_FIRST_SYSTEM_PORT = 8200
_SETTINGS = {
    "includeExtraRenderingInfo": True,  # the size and unit of text
    # By default, views below level 70 are left out without a word. The reader refuses what is too deep.
    "snapshotMaxDepth": MAX_DEPTH + 1,
}
_UNPREFIXED = ("platformName", "browserName", "browserVersion", "timeouts", "proxy", "pageLoadStrategy")


class AppiumDriver:
    engine = ENGINE

    def __init__(self, remote: str | None) -> None:
        """Raises `DriverUnavailableError` unless an Appium server answers."""
        self._calls = Calls()
        fix = "start one with `appium`, or name its address in --remote"
        try:
            self._url = urlsplit(remote or DEFAULT_SERVER)
        except ValueError:
            raise DriverUnavailableError("--remote is not a URL", fix) from None
        # The path and the part before @ may hold a token.
        self._origin = f"{self._url.scheme}://{self._url.netloc.rpartition('@')[2]}"
        try:
            version = self._calls.run("status", self._version, _STATUS_SECONDS)
        except DriverError:
            raise DriverUnavailableError(f"no Appium server answers at {self._origin}", fix) from None
        self.description = f"Appium {version} at {self._origin}"

    def abort(self) -> None:
        self._calls.abort()

    @contextlib.contextmanager
    def session(self, device: Device, identity: Identity | None, *, timeout: float) -> Iterator[Session]:
        """The server's default device, whatever `device` says: a device cannot be emulated."""
        if identity:
            raise UnsupportedError("an Android app signs in through a recipe")
        with self.app_session(AppTarget(), timeout=timeout) as session:
            yield cast(Session, session)  # its `a11y` gives a hierarchy, as `NativeSession` says

    @contextlib.contextmanager
    def app_session(self, target: AppTarget, *, timeout: float) -> Iterator[AppiumSession]:
        options = AppiumOptions().load_capabilities(capabilities := _capabilities(target))
        config = self._config()
        client = self._calls.run(
            "starting a session",
            lambda: WebDriver(config.remote_server_addr, options=options, client_config=config),
            timeout,
        )
        try:
            for name, value in _SETTINGS.items():
                with contextlib.suppress(DriverError):  # an older server does without
                    update = functools.partial(client.update_settings, {name: value})
                    self._calls.run("a setting", update, timeout)
            sees_logcat = not capabilities.get("appium:skipLogcatCapture")
            yield AppiumSession(client, self._calls, target.package, sees_logcat=sees_logcat)
        finally:
            with contextlib.suppress(DriverError):  # on calls of its own, which an abort has not stopped
                Calls().run("ending the session", client.quit, _QUIT_SECONDS)

    def _config(self) -> AppiumClientConfig:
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

    def _version(self) -> str:
        connection: Any = AppiumConnection(client_config=self._config())
        connection.add_command("status", "GET", "/status")
        try:
            status = connection.execute("status", {})["value"]
        finally:
            connection.close()
        return str(status.get("build", {}).get("version", "server"))


def _capabilities(target: AppTarget) -> dict[str, Any]:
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
