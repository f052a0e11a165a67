"""Starts a browser with one WebDriver session, and gives each of our sessions a BiDi user context."""

import contextlib
from collections.abc import Iterator

from uxgrill.drivers import Deadline
from uxgrill.web.reuse import Sessions
from uxgrill_core.driver import DriverError, DriverUnavailableError, Identity, LaunchOptions
from uxgrill_core.schema import Device
from uxgrill_selenium.bidi import BidiConnection
from uxgrill_selenium.browsers import start_webdriver
from uxgrill_selenium.devtools import disable_mapper_log
from uxgrill_selenium.session import SeleniumSession


class SeleniumDriver:
    """A running Selenium browser, which opens sessions."""

    def __init__(self, connection: BidiConnection, description: str, options: LaunchOptions) -> None:
        self._options = options
        self._connection = connection
        self.engine = options.browser
        self.description = description
        self.session = Sessions(self._new_session, reuse=self.engine == "chromium").open
        self.abort = connection.close

    def _new_session(self, device: Device, identity: Identity | None, timeout: float) -> SeleniumSession:
        deadline = Deadline(timeout)
        request = {"acceptInsecureCerts": True} if self._options.insecure else {}
        context = self._connection.send("browser.createUserContext", request, deadline.left)["userContext"]
        session = SeleniumSession(self._connection, context, device, identity, self._options)
        return session.start(deadline.left)


@contextlib.contextmanager
def launch(options: LaunchOptions) -> Iterator[SeleniumDriver]:
    """Starts a browser and connects to it over BiDi for the block, and then ends it."""
    with start_webdriver(options) as (webdriver, found_at):
        try:
            if not isinstance(url := webdriver.capabilities.get("webSocketUrl"), str):
                raise DriverError("it offers no WebDriver BiDi")
            connection = BidiConnection(url)
        except DriverError as error:
            fix = "use a current browser, driver and Grid, and let WebSocket connections through to them"
            raise DriverUnavailableError(f"the browser cannot be used: {error}", fix) from None
        with contextlib.closing(connection):
            if options.browser == "chromium" and not options.remote:
                disable_mapper_log(connection, webdriver.capabilities)
            version = webdriver.capabilities.get("browserVersion", "")
            yield SeleniumDriver(connection, f"{options.browser} {version} ({found_at})", options)
