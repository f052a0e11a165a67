"""uxgrill's Selenium driver."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

from uxgrill import cli
from uxgrill.drivers import describe_browser, require_packages
from uxgrill_core.driver import PROTOCOL_VERSION, Borrowed, Driver, DriverFactory, LaunchOptions

__all__ = ["factory"]

_PACKAGES = ("selenium", "axe_selenium_python", "websocket")


class _Factory:
    """The driver's entry point. It imports Selenium only to launch or to borrow."""

    protocol_version = PROTOCOL_VERSION
    browsers = ("chromium", "firefox")

    @contextlib.contextmanager
    def launch(self, options: LaunchOptions) -> Iterator[Driver]:
        require_packages("selenium", *_PACKAGES)
        from uxgrill_selenium.driver import launch

        with launch(options) as driver:
            yield driver

    def describe(self, options: LaunchOptions) -> str | None:
        from uxgrill_selenium.browsers import find_browser

        return describe_browser(options.browser, find_browser(options))

    def borrow(self, page: Any, loop: Any) -> Borrowed | None:
        page = getattr(page, "wrapped_driver", page)  # an EventFiringWebDriver
        modules = [kind.__module__ for kind in type(page).__mro__]
        # Appium's client is a WebDriver too, but an app has no browser.
        if "selenium.webdriver.remote.webdriver" not in modules or not page.capabilities.get("browserName"):
            return None
        require_packages("selenium", *_PACKAGES)
        from uxgrill_selenium.borrowed import borrow

        return borrow(page)


factory: DriverFactory = _Factory()
main = functools.partial(cli.main, "selenium")  # the command `uxgrill-selenium`
