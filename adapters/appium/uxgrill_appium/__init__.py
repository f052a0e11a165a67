"""uxgrill's Appium driver, for Android."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any, cast

from uxgrill import cli
from uxgrill.drivers import require_packages
from uxgrill_core.driver import PROTOCOL_VERSION, Borrowed, Driver, DriverFactory, LaunchOptions

__all__ = ["factory"]


class _Factory:
    """The driver's entry point. It imports Appium only to launch or to borrow."""

    protocol_version = PROTOCOL_VERSION
    browsers = ("android",)

    @contextlib.contextmanager
    def launch(self, options: LaunchOptions) -> Iterator[Driver]:
        require_packages("appium", "appium")
        from uxgrill_appium.driver import AppiumDriver

        yield AppiumDriver(options.remote)

    def borrow(self, page: Any, loop: Any) -> Borrowed | None:
        is_appiums = any(kind.__module__ == "appium.webdriver.webdriver" for kind in type(page).__mro__)
        # A session in a phone's browser shows a web page, and is Selenium's to measure.
        if not is_appiums or page.capabilities.get("browserName"):
            return None
        from uxgrill_appium.session import BorrowedAppiumSession

        return cast(Borrowed, BorrowedAppiumSession(page))  # a `BorrowedDevice`, which snapshots look for


factory: DriverFactory = _Factory()
main = functools.partial(cli.main, "appium")  # the command `uxgrill-appium`
