"""The driver protocol on one Playwright browser context."""

import contextlib
import re
from typing import Any

from attrs import frozen
from playwright.async_api import BrowserContext, Dialog, Page
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from uxgrill.web import Realm, WebSession
from uxgrill.web.session import MAX_SCREENSHOT_HEIGHT
from uxgrill_core.driver import (
    DriverError,
    Identity,
    Landing,
    NavigationError,
    NoAnswerError,
    Request,
    SessionLostError,
    UnsupportedError,
)
from uxgrill_core.schema import Action, PageErrors, Query, Screen, Verb
from uxgrill_playwright import actions
from uxgrill_playwright.credentials import send_credentials
from uxgrill_playwright.loop import Loop, first_line
from uxgrill_playwright.realms import IsolatedRealm, PageRealm
from uxgrill_playwright.watch import NO_ANSWER, ErrorLog, RequestLog

_SESSION_STORAGE = """() => ({
  origin: location.origin,
  sessionStorage: Object.entries(sessionStorage).map(([name, value]) => ({ name, value })),
})"""


@frozen
class _Tab:
    page: Page
    realm: Realm


class PlaywrightSession(WebSession):
    def __init__(
        self, loop: Loop, context: BrowserContext, identity: Identity | None, *, has_devtools: bool
    ) -> None:
        self._loop = loop
        self._context = context
        self._identity = identity
        self._has_devtools = has_devtools
        self._tabs: list[_Tab] = []
        self._errors = ErrorLog()
        self._requests = RequestLog()
        self._has_acted = False
        self._is_acting = False
        self._crashed = False

    async def open_tab(self) -> None:
        await self._adopt(await self._context.new_page())

    async def _adopt(self, page: Page) -> None:
        page.on("dialog", self._on_dialog)
        page.on("popup", self._on_popup)
        page.on("crash", self._on_crash)
        self._errors.listen_to(page)
        self._requests.listen_to(page)
        devtools = await self._context.new_cdp_session(page) if self._has_devtools else None
        if self._identity and (self._identity.headers or self._identity.cookies):
            if devtools is None:
                raise UnsupportedError("only Chromium can keep a persona's headers and cookies to one origin")
            await send_credentials(devtools, self._identity)
        realm = await IsolatedRealm.of(self._loop, page, devtools) if devtools else None
        self._tabs.append(_Tab(page, realm or PageRealm(self._loop, page.main_frame)))

    async def _on_popup(self, page: Page) -> None:
        """A user follows the tab that their click opened, but not one that a page opens by itself."""
        with contextlib.suppress(PlaywrightError, DriverError):
            await (self._adopt(page) if self._has_acted else page.close())

    async def _on_dialog(self, dialog: Dialog) -> None:
        """A dialog that a step brings up gets an OK, as the step meant to go ahead."""
        with contextlib.suppress(PlaywrightError):
            await (dialog.accept() if self._is_acting or dialog.type == "beforeunload" else dialog.dismiss())

    def _on_crash(self, page: Page) -> None:
        self._crashed = True

    @property
    def _tab(self) -> _Tab:
        open_tabs = [tab for tab in self._tabs if not tab.page.is_closed()]
        if self._crashed or not open_tabs:
            raise SessionLostError("the page or the browser crashed or was closed")
        return open_tabs[-1]

    @property
    def realm(self) -> Realm:
        return self._tab.realm

    def open(self, url: str, *, timeout: float) -> Landing:
        self._errors.clear()
        return self._loop.run(self._open(self._tab.page, url, timeout), timeout)

    async def _open(self, page: Page, url: str, timeout: float) -> Landing:
        try:
            response = await page.goto(url, wait_until="commit", timeout=timeout * 1000)
        except PlaywrightTimeoutError:
            raise NavigationError(f"no response within {timeout:.0f} s") from None
        except PlaywrightError as error:
            cause = re.sub(r" at https?://.*", "", first_line(error)).removeprefix("net::")
            if "ERR_HTTP_RESPONSE_CODE_FAILURE" in cause:  # an error status with no body
                return Landing(url, self._requests.snapshot()[-1].status)
            if page.is_closed():
                raise
            raise (NoAnswerError if NO_ANSWER.search(cause) else NavigationError)(cause) from None
        return Landing(page.url, response.status if response else None)

    def set_viewport(self, screen: Screen, *, timeout: float) -> None:
        page = self._tab.page
        if page.viewport_size != {"width": screen.width, "height": screen.height}:
            self._loop.run(page.set_viewport_size({"width": screen.width, "height": screen.height}), timeout)

    def errors(self, *, timeout: float) -> PageErrors:
        # Events come in order, so after a round trip all earlier errors are in. A frozen page fails here.
        self.realm.evaluate("null", timeout=timeout)
        return self._errors.seen

    def capture(self, *, full_page: bool, timeout: float) -> bytes:
        side = MAX_SCREENSHOT_HEIGHT
        picture = self._tab.page.screenshot(
            full_page=full_page,
            clip={"x": 0, "y": 0, "width": side, "height": side} if full_page else None,
            scale="css",
            caret="initial",
            timeout=timeout * 1000,
        )
        return self._loop.run(picture, timeout)

    def requests(self) -> tuple[Request, ...]:
        return self._requests.snapshot()

    def count(self, query: Query, *, visible: bool, timeout: float) -> int:
        return self._loop.run(self._count(self._tab.page, query, visible), timeout)

    async def _count(self, page: Page, query: Query, visible: bool) -> int:
        found = actions.matches(page, query)
        try:
            return await (found.filter(visible=True) if visible else found).count()
        except PlaywrightError as error:
            if re.search("while parsing|not a valid|SyntaxError|Unknown engine|Malformed", str(error)):
                return 0
            raise

    def act(self, action: Action, *, timeout: float) -> None:
        page = self._tab.page
        self._has_acted = self._is_acting = True
        try:
            if action.verb is Verb.CLICK_INTO_NEW_TAB:
                self._loop.run(self._follow_in_new_tab(page, action.targets[0], timeout), timeout)
            else:
                self._loop.run(actions.perform(page, action, timeout), timeout)
        finally:
            self._is_acting = False

    async def _follow_in_new_tab(self, page: Page, link: Query, timeout: float) -> None:
        element = await actions.pick(page, link)
        await element.click(trial=True, timeout=timeout * 1000)
        address = await element.evaluate("(element) => element.closest('a[href]')?.href ?? ''")
        if not re.match("https?:", address):
            raise DriverError("the element is not a link to a page")
        await self.open_tab()
        await self._open(self._tab.page, address, timeout)

    def storage_state(self, *, timeout: float) -> dict[str, Any]:
        state: dict[str, Any] = dict(self._loop.run(self._context.storage_state(indexed_db=True), timeout))
        of_tab = self._loop.run(self._tab.page.evaluate(_SESSION_STORAGE), timeout)
        origins = {origin["origin"]: origin for origin in state["origins"]}
        origins[of_tab["origin"]] = origins.get(of_tab["origin"], {"localStorage": []}) | of_tab
        return state | {"origins": list(origins.values())}
