"""uxgrill's Playwright driver."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

from uxgrill import cli
from uxgrill.drivers import require_packages
from uxgrill_core.driver import PROTOCOL_VERSION, Borrowed, Driver, DriverFactory, LaunchOptions

__all__ = ["factory"]


class _Factory:
    """The driver's entry point. It imports Playwright only to launch or to borrow."""

    protocol_version = PROTOCOL_VERSION
    browsers = ("chromium", "firefox", "webkit")

    @contextlib.contextmanager
    def launch(self, options: LaunchOptions) -> Iterator[Driver]:
        require_packages("playwright", "playwright")
        from uxgrill_playwright.driver import launch

        with launch(options) as driver:
            yield driver

    def describe(self, options: LaunchOptions) -> str | None:
        from uxgrill_playwright.installed import describe_chromium

        return describe_chromium(options.executable) if options.browser == "chromium" else None

    def borrow(self, page: object, loop: Any) -> Borrowed | None:
        classes = type(page).__mro__
        if not any(kind.__module__.startswith("playwright.") and kind.__name__ == "Page" for kind in classes):
            return None
        from uxgrill_playwright.borrowed import BorrowedPlaywrightPage

        return BorrowedPlaywrightPage(page, loop)


factory: DriverFactory = _Factory()
main = functools.partial(cli.main, "playwright")  # the command `uxgrill-playwright`
