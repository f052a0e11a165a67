"""A browser that uxgrill owns, with one fresh context for each session."""

import asyncio
import contextlib
import json
from collections.abc import Callable, Coroutine, Iterator
from typing import Any

from playwright.async_api import Browser, BrowserContext, Playwright, async_playwright

from uxgrill_core.driver import DriverError, DriverUnavailableError, Identity, LaunchOptions
from uxgrill_core.schema import Device
from uxgrill_playwright.browsers import LAUNCH_SECONDS, start_browser
from uxgrill_playwright.loop import Loop
from uxgrill_playwright.session import PlaywrightSession

_CLOSE_SECONDS = 10.0

_RESTORE_SESSION_STORAGE = """
if (!sessionStorage.length)
  for (const { name, value } of (%s)[location.origin] ?? []) sessionStorage.setItem(name, value);
"""


class PlaywrightDriver:
    def __init__(self, loop: Loop, browser: Browser, found_at: str) -> None:
        self._loop = loop
        self._browser = browser
        self.engine = browser.browser_type.name
        self.description = f"{self.engine} {browser.version} ({found_at})"

    @contextlib.contextmanager
    def session(
        self, device: Device, identity: Identity | None, *, timeout: float
    ) -> Iterator[PlaywrightSession]:
        context = self._loop.run(self._new_context(device, identity), timeout)
        try:
            session = PlaywrightSession(self._loop, context, identity, has_devtools=self.engine == "chromium")
            self._loop.run(session.open_tab(), timeout)
            yield session
        finally:
            with contextlib.suppress(DriverError):  # closing the browser ends whatever is left
                self._loop.run(context.close(), _CLOSE_SECONDS)

    def abort(self) -> None:
        self._loop.abort()

    async def _new_context(self, device: Device, identity: Identity | None) -> BrowserContext:
        screen = device.screen
        state: Any = identity and identity.storage_state
        origins = [dict(origin) for origin in state.get("origins", [])] if state else []
        tab_storage = {
            origin["origin"]: items for origin in origins if (items := origin.pop("sessionStorage", None))
        }
        context = await self._browser.new_context(
            viewport={"width": screen.width, "height": screen.height},
            device_scale_factor=screen.scale,
            has_touch=screen.touch,
            is_mobile=screen.touch and self.engine != "firefox",
            user_agent=device.user_agent,
            storage_state=state and state | {"origins": origins},
            accept_downloads=False,
        )
        if tab_storage:
            script = _RESTORE_SESSION_STORAGE % json.dumps(tab_storage)
            await context.add_init_script(f"try {{ {script} }} catch {{}}")
        return context


@contextlib.contextmanager
def launch(options: LaunchOptions) -> Iterator[PlaywrightDriver]:
    loop = Loop()
    server = async_playwright()
    starting = loop.submit(server.start())

    async def started() -> Playwright:
        return await asyncio.shield(asyncio.wrap_future(starting))

    async def stop() -> None:
        """Ctrl-C can come while Playwright starts. Stopping it also ends a browser that will not close."""
        await asyncio.wait([asyncio.ensure_future(started())])
        await server.__aexit__(None, None, None)

    def finish(work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        with contextlib.suppress(DriverError):
            loop.run(work(), _CLOSE_SECONDS, despite_abort=True)

    with contextlib.ExitStack() as cleanup:
        cleanup.callback(loop.close)
        cleanup.callback(finish, stop)
        try:
            playwright = loop.run(started(), LAUNCH_SECONDS)
        except DriverError as error:
            raise DriverUnavailableError(
                f"Playwright did not start ({error})", "reinstall playwright"
            ) from error
        browser, found_at = loop.run(start_browser(playwright[options.browser], options), 2 * LAUNCH_SECONDS)
        cleanup.callback(finish, browser.close)
        yield PlaywrightDriver(loop, browser, found_at)
