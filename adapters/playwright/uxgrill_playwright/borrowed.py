"""Reads a Playwright page that belongs to the caller, and never navigates or closes it."""

import asyncio
import contextlib
from collections.abc import Iterator
from typing import Any

from playwright.async_api import Page as AsyncPage

from uxgrill.web import Realm, WebSession
from uxgrill.web.devtools import WORLD
from uxgrill.web.scripts import standalone
from uxgrill.web.sign_in import READ_STORAGE
from uxgrill_core.driver import DriverError, UnsupportedError
from uxgrill_core.schema import Screen
from uxgrill_playwright.bridge import Bridge, CallersLoopBridge, SyncBridge
from uxgrill_playwright.events import record_exception, record_message, watch
from uxgrill_playwright.realms import realm_of

_ATTACH_SECONDS = 10.0


class BorrowedPlaywrightPage(WebSession):
    """The caller's own Playwright page, for snapshots. `loop` is the event loop of an async page."""

    def __init__(self, page: Any, loop: asyncio.AbstractEventLoop | None) -> None:
        super().__init__()
        if isinstance(page, AsyncPage) and loop is None and not page._loop.is_running():
            loop = page._loop  # a sync fixture attaches to the page of an async one
        if isinstance(page, AsyncPage) != (loop is not None):
            api, fix = ("sync", "use the call without _async") if loop else ("async", "await the _async call")
            raise UnsupportedError(f"this page belongs to Playwright's {api} API, so {fix}")
        self._bridge: Bridge = CallersLoopBridge(loop) if loop else SyncBridge(page)
        self._page = page
        browser = page.context.browser
        self.engine: str = browser.browser_type.name if browser else "chromium"
        self._devtools = None
        if self.engine == "chromium":
            self._devtools = self._bridge.run(lambda: page.context.new_cdp_session(page), _ATTACH_SECONDS)
        self._realm = realm_of(self._bridge, page, self._devtools)
        if send := self.devtools():  # so that a snapshot knows for how long any later document has been still
            script = {"source": f"{standalone('lastChange')}()", "worldName": WORLD}
            send("Page.enable", {}, _ATTACH_SECONDS)
            send("Page.addScriptToEvaluateOnNewDocument", script, _ATTACH_SECONDS)
        with contextlib.suppress(DriverError):  # Playwright keeps earlier errors from version 1.59 on
            since = {"filter": "since-navigation"}
            for message in self._bridge.run(lambda: page.console_messages(**since), _ATTACH_SECONDS):
                record_message(message, self.events)
            for error in self._bridge.run(lambda: page.page_errors(**since), _ATTACH_SECONDS):
                record_exception(error, self.events)
        # No dialog listener: having one would stop Playwright from dismissing the caller's dialogs.
        self._stop_watching = self._bridge.run(lambda: watch(page, self.events), _ATTACH_SECONDS)

    @property
    def realm(self) -> Realm:
        return self._realm

    def capture(self, *, full_page: bool, timeout: float) -> bytes:
        options = {"full_page": full_page, "scale": "css", "caret": "initial", "timeout": timeout * 1000}
        return bytes(self._bridge.run(lambda: self._page.screenshot(**options), timeout))

    @contextlib.contextmanager
    def resized(self, screen: Screen, *, timeout: float) -> Iterator[None]:
        """Gives the page this size during the block, and then its own again."""
        if (own := self._page.viewport_size) is None:
            raise UnsupportedError("a page without a fixed viewport could not be given its size back")
        try:
            size = {"width": screen.width, "height": screen.height}
            self._bridge.run(lambda: self._page.set_viewport_size(size), timeout)
            yield
        finally:
            self._bridge.run(lambda: self._page.set_viewport_size(own), timeout)

    def storage_state(self, *, timeout: float) -> dict[str, Any]:
        # The context's own storage_state() may open a tab of its own, which the caller would see.
        cookies = self._bridge.run(self._page.context.cookies, timeout)
        return {"cookies": cookies, "origins": [self.realm.evaluate(READ_STORAGE, timeout=timeout)]}

    def release(self) -> None:
        if self._page.is_closed():
            return
        with contextlib.suppress(DriverError):
            self._bridge.run(self._stop_watching, 1)
            if self._devtools:
                self._bridge.run(self._devtools.detach, 1)
