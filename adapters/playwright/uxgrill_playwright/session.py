"""Implements the driver protocol on one Playwright browser context."""

import asyncio
import base64
import contextlib
import re
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve, frozen
from playwright.async_api import (
    BrowserContext,
    CDPSession,
    Dialog,
    Frame,
    Page,
    Response,
    Route,
    ViewportSize,
)
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from uxgrill import web
from uxgrill.drivers import Deadline
from uxgrill.web.devtools import DISPATCH, capture_whole_page, device_metrics, preload_scripts, tab_events
from uxgrill.web.fence import STAY_STATUS
from uxgrill.web.owned_session import OwnedSession
from uxgrill.web.realm import call
from uxgrill.web.responses import NETWORK_EVENTS
from uxgrill.web.sign_in import READ_STORAGE
from uxgrill.web.target import StepTarget
from uxgrill_core.driver import (
    DriverError,
    DriverTimeoutError,
    Identity,
    Landing,
    LaunchOptions,
    NavigationError,
    NoAnswerError,
    RequestKind,
    SessionLostError,
)
from uxgrill_core.schema import Action, Device, Query, Screen, Verb
from uxgrill_playwright import actions
from uxgrill_playwright.bridge import LOST_MESSAGE, LOST_PATTERN, Bridge, first_line
from uxgrill_playwright.events import watch
from uxgrill_playwright.identity import check_tls, guard_credentials
from uxgrill_playwright.realms import devtools_of, realm_of

_CLOSE_SECONDS = 10.0
_OBSTACLE_SECONDS = 3.0


@frozen
class _Tab:
    """An open page, with the realm of its probes and, on Chromium, its DevTools session."""

    page: Page
    realm: web.Realm
    devtools: CDPSession | None


class PlaywrightSession(OwnedSession):
    """A session on one Playwright browser context. Its calls go to the newest tab that is open."""

    def __init__(
        self,
        bridge: Bridge,
        context: BrowserContext,
        device: Device,
        identity: Identity | None,
        options: LaunchOptions,
    ) -> None:
        super().__init__(device, identity, options)
        self._bridge = bridge
        self._context = context
        self._emulating: set[CDPSession | None] = set()
        self._tabs: list[_Tab] = []
        self._crashed = False

    def set_up(self, timeout: float) -> None:
        deadline = Deadline(timeout)
        self._bridge.run(self._open_tab, deadline.left)
        if (tab := self.devtools()) and not self.is_headed:
            preload_scripts(tab, deadline)

    def set_cookies(self, cookies: Any, deadline: Deadline) -> None:
        self._bridge.run(lambda: self._context.add_cookies(cookies), deadline.left)

    def close(self) -> None:
        with contextlib.suppress(DriverError):
            self._bridge.run(self._context.close, _CLOSE_SECONDS)

    def listen_to_network(self, timeout: float) -> None:
        async def listen(devtools: Any) -> None:
            for name in NETWORK_EVENTS:
                devtools.on(name, partial(self.on_network_event, name))

        self._bridge.run(partial(listen, self._tab.devtools), timeout)

    async def _open_tab(self) -> None:
        await self._add_tab(await self._context.new_page())

    async def _add_tab(self, page: Page) -> None:
        """Listens to a new page, guards its credentials, and makes it the current tab."""
        page.on("dialog", self._on_dialog)
        page.on("popup", self._on_popup)
        page.on("crash", self._on_crash)
        watch(page, self.events)
        if self.is_headed:
            page.on("response", self._record_cookies)
        devtools = await self._context.new_cdp_session(page) if self.engine == "chromium" else None
        if self.identity:
            await guard_credentials(page, devtools, self.identity)
        self._tabs.append(_Tab(page, realm_of(self._bridge, page, devtools), devtools))

    async def _on_popup(self, page: Page) -> None:
        with contextlib.suppress(PlaywrightError, DriverError):
            await (self._add_tab(page) if self.follows_popup() else page.close())

    async def _on_dialog(self, dialog: Dialog) -> None:
        if (accept := self.dialog_answer(dialog.type)) is not None:
            with contextlib.suppress(PlaywrightError):
                await (dialog.accept() if accept else dialog.dismiss())

    async def _record_cookies(self, response: Response) -> None:
        """Records which cookies a response set. The headers that come with its event leave them out."""
        with contextlib.suppress(PlaywrightError):
            self.events.response_began(response.request, response.status, await response.all_headers())

    async def _on_crash(self, page: Page) -> None:
        """Closes a crashed page, since DevTools calls into it would wait until then."""
        self._crashed = True
        with contextlib.suppress(PlaywrightError):
            await page.close()

    @property
    def _tab(self) -> _Tab:
        open_tabs = [tab for tab in self._tabs if not tab.page.is_closed()]
        if self._crashed or not open_tabs:
            raise SessionLostError(LOST_MESSAGE)
        return open_tabs[-1]

    @property
    def realm(self) -> web.Realm:
        return self._tab.realm

    def navigate(self, url: str, timeout: float) -> Landing:
        landing: Landing = self._bridge.run(lambda: self._open(url, timeout), timeout)
        return landing

    async def _open(self, url: str, timeout: float) -> Landing:
        """Navigates the current tab, and returns once the new document has begun."""
        page = self._tab.page
        try:
            response = await page.goto(url, wait_until="commit", timeout=timeout * 1000)
        except PlaywrightTimeoutError:
            raise NavigationError(f"no response within {timeout:.0f} s") from None
        except PlaywrightError as error:
            cause = re.sub(r" at https?://.*", "", first_line(error)).removeprefix("net::")
            if "ERR_HTTP_RESPONSE_CODE_FAILURE" in cause:  # an error status with no body
                return Landing(url, self.events.page_status())
            if page.is_closed() or self._crashed or LOST_PATTERN.search(cause):
                raise
            raise (NoAnswerError if web.NO_ANSWER.search(cause) else NavigationError)(cause) from None
        if response and self.identity and self.identity.certificate:
            await check_tls(response)
        return Landing(page.url, response.status if response else None)

    def set_viewport(self, screen: Screen, *, timeout: float) -> None:
        page, size = self._tab.page, ViewportSize(width=screen.width, height=screen.height)
        if page.viewport_size != size:
            self.begin_to_act(timeout)
            self._bridge.run(lambda: page.set_viewport_size(size), timeout)
            if self._tab.devtools in self._emulating:  # or the next page would get the old size back
                self._repeat_emulation(timeout)

    def _repeat_emulation(self, timeout: float) -> Screen:
        """Repeats Playwright's emulation of the screen on our own DevTools session, and returns the screen.

        After a screenshot, Chromium goes back to the emulation of the session that took it.
        """
        tab, screen = self._tab, self.device.screen
        if size := tab.page.viewport_size:
            screen = evolve(screen, width=size["width"], height=size["height"])
        self._emulating.add(tab.devtools)
        send = devtools_of(self._bridge, tab.devtools)
        send("Emulation.setDeviceMetricsOverride", _playwright_metrics(screen), timeout)
        return screen

    def capture(self, *, full_page: bool, timeout: float) -> bytes:
        if self._tab.devtools and (full_page or self.device.screen.scale == 1):
            send, deadline = devtools_of(self._bridge, self._tab.devtools), Deadline(timeout)
            screen = self._repeat_emulation(timeout)
            if not full_page:
                picture = send("Page.captureScreenshot", {"optimizeForSpeed": True}, timeout)
                return base64.b64decode(picture["data"])
            is_ours = not self.options.remote  # a remote browser was started by someone else
            return capture_whole_page(send, self.realm, screen, deadline, has_our_flags=is_ours)
        side = web.MAX_SCREENSHOT_HEIGHT
        clip = {"x": 0, "y": 0, "width": side, "height": side} if full_page else None
        options: Any = {"full_page": full_page, "clip": clip, "scale": "css", "caret": "initial"}
        take = partial(self._tab.page.screenshot, **options, timeout=timeout * 1000)
        return bytes(self._bridge.run(take, timeout))

    def count(self, query: Query, *, visible: bool, timeout: float) -> int:
        return int(self._bridge.run(lambda: actions.count(self._tab.page, query, visible=visible), timeout))

    def act(self, action: Action, *, timeout: float) -> None:
        with self.acting(action, timeout):
            page, verb, deadline = self._tab.page, action.verb, Deadline(timeout)
            target = partial(self._target, action, deadline)
            if verb in (Verb.CHECK, Verb.UNCHECK):
                target().set_checked(verb is Verb.CHECK, lambda aim: self.point(aim.at, 1, deadline.left))
            elif verb is Verb.EXPECT:
                target().operate("expect", action.values)
            elif verb is Verb.CLICK and self._bridge.run(
                lambda: actions.is_labelled_choice(page, action.targets[0]), timeout
            ):
                self.point(target().aim(enabled=True).at, 1, deadline.left)
            else:
                self._perform(action, timeout)

    def _perform(self, action: Action, timeout: float) -> None:
        """Performs an action through Playwright. After a timeout, the error names what covers the element."""
        try:
            if action.verb is Verb.CLICK_INTO_NEW_TAB:
                self._bridge.run(lambda: self._follow_in_new_tab(action.targets[0], timeout), timeout)
            else:
                self._bridge.run(lambda: actions.perform(self._tab.page, action, timeout), timeout)
        except DriverTimeoutError as error:
            # Playwright's log names the cover too, but knows nothing of the mask.
            obstacle = None
            with contextlib.suppress(DriverError):
                if "covers" in str(error):
                    obstacle = self._target(action, Deadline(_OBSTACLE_SECONDS)).obstacle()
            raise DriverTimeoutError(f"timed out: {obstacle}" if obstacle else str(error)) from None

    def _target(self, action: Action, deadline: Deadline) -> StepTarget:
        """Returns an action's element for the probes. Playwright finds it, and an event hands it over."""
        query = action.targets[0]

        def pick(realm: web.Realm) -> bool:
            event = secrets.token_hex(8)
            call(realm, "pick-by-event", {"event": event}, deadline)
            dispatch = partial(actions.dispatch, self._tab.page, query, event)
            return bool(self._bridge.run(dispatch, deadline.left))

        return StepTarget(self.realm, query.frame, pick, action.mask, deadline)

    def press(self, chords: Sequence[Sequence[str]], timeout: float) -> None:
        self.begin_to_act(timeout)
        tab, events = self._tab, tab_events(chords)
        if (devtools := tab.devtools) and events:
            send = partial(devtools.send, DISPATCH)
            self._bridge.run(lambda: asyncio.gather(*map(send, events)), timeout)
        else:
            for chord in chords:
                self._bridge.run(partial(tab.page.keyboard.press, "+".join(chord)), timeout)

    def point(self, at: tuple[int, int], clicks: int, timeout: float) -> None:
        self.begin_to_act(timeout)
        mouse = self._tab.page.mouse
        self._bridge.run(lambda: mouse.click(*at, click_count=clicks) if clicks else mouse.move(*at), timeout)

    def preload(self, function: str, timeout: float) -> None:
        self._bridge.run(lambda: self._context.add_init_script(f"({function})()"), timeout)

    def in_every_frame(self, expression: str, timeout: float) -> list[str]:
        top = self._tab.page.main_frame

        async def ask(frame: Frame) -> str | None:
            try:
                return str(await frame.evaluate(expression))
            except PlaywrightError as error:
                if frame is top or not (frame.is_detached() or "destroyed" in str(error)):
                    raise
                return None

        # A lazy frame has no address yet, and a call into it would wait until it had.
        frames = [frame for page in self._context.pages for frame in page.frames if frame.url]
        return list(filter(None, self._bridge.run(lambda: asyncio.gather(*map(ask, frames)), timeout)))

    def intercept(self, timeout: float, *, on: bool) -> None:
        """Turns the routing of requests on or off, on the context: only that sees a pop-up's first one."""
        switch = self._context.route if on else self._context.unroute
        self._bridge.run(lambda: switch("**/*", self._on_request), timeout)

    async def _on_request(self, route: Route) -> None:
        """Lets an intercepted request go, or stops it if the fence says so."""
        request, navigates = route.request, None
        if request.is_navigation_request():
            navigates = RequestKind.PAGE
            with contextlib.suppress(PlaywrightError):  # a pop-up's first request has no frame
                navigates = RequestKind.FRAME if request.frame.parent_frame else navigates
        if not self.stops(request.method, request.resource_type, navigates, request.url):
            await route.fallback()
        else:
            await (route.fulfill(status=STAY_STATUS) if navigates else route.abort("aborted"))

    def bypass_service_workers(self, timeout: float, *, on: bool) -> bool:
        if devtools := self._tab.devtools:
            send = devtools_of(self._bridge, devtools)
            if not self.keeps_bodies:  # or else it is enabled already, and has to stay so
                send("Network.enable" if on else "Network.disable", {}, timeout)
            send("Network.setBypassServiceWorker", {"bypass": on}, timeout)
        return devtools is not None

    async def _follow_in_new_tab(self, link: Query, timeout: float) -> None:
        """Opens a link's address in a new tab, after checking that the link could be clicked."""
        element = await actions.pick(self._tab.page, link)
        await element.click(trial=True, timeout=timeout * 1000)
        address = await element.evaluate("(element) => element.closest('a[href]')?.href ?? ''")
        if not re.match("https?:", address):
            raise DriverError("the element is not a link to a page")
        await self._open_tab()
        await self._open(address, timeout)

    def storage_state(self, *, timeout: float) -> dict[str, Any]:
        state = dict(self._bridge.run(lambda: self._context.storage_state(indexed_db=True), timeout))
        of_tab = self.realm.evaluate(READ_STORAGE, timeout=timeout)
        origins = {origin["origin"]: origin for origin in state["origins"]}
        origins[of_tab["origin"]] = origins.get(of_tab["origin"], {}) | of_tab
        return state | {"origins": list(origins.values())}


def _playwright_metrics(screen: Screen) -> dict[str, Any]:
    """Returns the DevTools parameters with which Playwright emulates this screen."""
    is_portrait = screen.touch and screen.width <= screen.height
    angle = 90 if screen.touch and not is_portrait else 0
    orientation = "portraitPrimary" if is_portrait else "landscapePrimary"
    return device_metrics(screen) | {"screenOrientation": {"angle": angle, "type": orientation}}
