"""Starts a browser with one WebDriver session, and gives each of our sessions a BiDi user context."""

import contextlib
from collections.abc import Iterator

from uxgrill.drivers import Deadline
from uxgrill.web.reuse import OwnedDriver
from uxgrill_core.driver import DriverError, DriverUnavailableError, Identity, LaunchOptions, UnsupportedError
from uxgrill_core.schema import Device
from uxgrill_selenium.bidi import BidiConnection
from uxgrill_selenium.browsers import start_webdriver
from uxgrill_selenium.devtools import disable_mapper_log
from uxgrill_selenium.session import SeleniumSession


@contextlib.contextmanager
def launch(options: LaunchOptions) -> Iterator[OwnedDriver]:
    """Starts a browser and connects to it over BiDi for the block, and then ends it."""
    with start_webdriver(options) as (webdriver, found_at):
        try:
            if not isinstance(url := webdriver.capabilities.get("webSocketUrl"), str):
                raise DriverError("it offers no WebDriver BiDi")
            connection = BidiConnection(url)
        except DriverError as error:
            fix = "use a current browser, driver and Grid, and let WebSocket connections through to them"
            raise DriverUnavailableError(f"the browser cannot be used: {error}", fix) from None

        def new_session(device: Device, identity: Identity | None, timeout: float) -> SeleniumSession:
            if identity and identity.certificate:
                raise UnsupportedError(
                    "WebDriver cannot send a client certificate; use the playwright driver"
                )
            deadline = Deadline(timeout)
            request = {"acceptInsecureCerts": True} if options.insecure else {}
            context = connection.send("browser.createUserContext", request, deadline.left)["userContext"]
            return SeleniumSession(connection, context, device, identity, options).start(deadline.left)

        with contextlib.closing(connection):
            if options.browser == "chromium" and not options.remote:
                disable_mapper_log(connection, webdriver.capabilities)
            engine, version = options.browser, webdriver.capabilities.get("browserVersion", "")
            description = f"{engine} {version} ({found_at})"
            # Only DevTools can wipe a tab, or let every window behave as if it had the focus.
            has_devtools = engine == "chromium"
            yield OwnedDriver(
                engine,
                description,
                connection.close,
                new_session,
                reuse=has_devtools,
                shares_focus=not has_devtools,
            )
