"""Starts Playwright and a browser, and gives each session a clean context."""

import asyncio
import contextlib
import os
import threading
from collections.abc import Callable, Iterator
from typing import Any

from playwright.async_api import Browser, BrowserContext, Playwright, async_playwright

from uxgrill.drivers import proxy_variables
from uxgrill.web.browsers import HUSH_FIRST_RESIZE, scratch_variables
from uxgrill.web.reuse import OwnedDriver
from uxgrill.web.sign_in import KEEP_PASSWORD_IN_TAB, restore_storage
from uxgrill_core.driver import DriverError, DriverUnavailableError, Identity, LaunchOptions
from uxgrill_core.schema import Device
from uxgrill_playwright.bridge import AsyncBridge, private_loop
from uxgrill_playwright.browsers import LAUNCH_SECONDS, start_browser
from uxgrill_playwright.identity import server_credentials
from uxgrill_playwright.session import PlaywrightSession

_CLOSE_SECONDS = 10.0
_REAP_SECONDS = 2.0
_ENVIRONMENT = threading.Lock()


async def _new_context(
    browser: Browser, options: LaunchOptions, device: Device, identity: Identity | None
) -> BrowserContext:
    """Creates a browser context that emulates the device and has the identity's storage."""
    screen, preferences, headed = device.screen, device.preferences, options.headed
    state: Any = identity and identity.storage_state
    # Playwright restores all but sessionStorage.
    origins = [
        {key: value for key, value in origin.items() if key != "sessionStorage"}
        for origin in (state or {}).get("origins", [])
    ]
    context = await browser.new_context(
        no_viewport=headed or None,
        viewport=None if headed else {"width": screen.width, "height": screen.height},
        device_scale_factor=None if headed else screen.scale,
        has_touch=screen.touch,
        is_mobile=screen.touch and options.browser != "firefox",
        user_agent=device.user_agent,
        color_scheme="dark" if preferences.dark_mode else "light",
        reduced_motion="reduce" if preferences.reduced_motion else "no-preference",
        forced_colors="active" if preferences.forced_colors else "none",
        locale=preferences.locale,
        storage_state=state and state | {"origins": origins},
        accept_downloads=False,
        ignore_https_errors=options.insecure,
        **(server_credentials(identity) if identity else {}),
    )
    if restore := restore_storage(state, "sessionStorage"):
        await context.add_init_script(f"({restore})()")
    if identity and identity.types_password:
        await context.add_init_script(f"({KEEP_PASSWORD_IN_TAB})()")
    if screen.touch:
        await context.add_init_script(f"({HUSH_FIRST_RESIZE})()")
    return context


@contextlib.contextmanager
def _temporary_environment(variables: dict[str, str]) -> Iterator[None]:
    """Sets environment variables during the block, since Playwright takes none for its server."""
    with _ENVIRONMENT:
        before = {name: os.environ[name] for name in variables if name in os.environ}
        try:
            os.environ.update(variables)
            yield
        finally:
            for name in variables.keys() - before.keys():
                os.environ.pop(name, None)
            os.environ.update(before)


@contextlib.contextmanager
def launch(options: LaunchOptions) -> Iterator[OwnedDriver]:
    """Starts Playwright and its browser for the block, and then ends both."""
    with (
        scratch_variables() as scratch,
        proxy_variables() as proxies,
        private_loop() as loop,
        contextlib.ExitStack() as cleanup,
    ):
        # An abort ends the sessions' calls, and must not end those that close the browser.
        bridge, sessions_bridge = AsyncBridge(loop), AsyncBridge(loop)
        server = async_playwright()

        async def started() -> Playwright:
            playwright: Playwright = await asyncio.shield(asyncio.wrap_future(starting))
            return playwright

        async def stop() -> None:
            """Stops Playwright, which also ends a stuck browser. Waits for a start that is under way."""
            await asyncio.wait([asyncio.ensure_future(started())])
            await server.__aexit__(None, None, None)
            # The same Ctrl-C may have killed it, and asyncio complains if the loop ends before it is reaped.
            if starting.exception() and (reaping := asyncio.all_tasks() - {asyncio.current_task()}):
                await asyncio.wait(reaping, timeout=_REAP_SECONDS)

        def finish(work: Callable[[], Any]) -> None:
            """Runs a step of the clean-up, and ignores its failure."""
            with contextlib.suppress(DriverError):
                bridge.run(work, _CLOSE_SECONDS)

        try:
            with _temporary_environment(scratch | proxies):
                starting = bridge.submit(server.start)
                cleanup.callback(finish, stop)
                kind = bridge.run(started, LAUNCH_SECONDS)[options.browser]
        except DriverError as error:
            raise DriverUnavailableError(f"Playwright did not start ({error})", "reinstall it") from error
        browser, found_at = bridge.run(lambda: start_browser(kind, options), 2 * LAUNCH_SECONDS)
        cleanup.callback(finish, browser.close)

        def new_session(device: Device, identity: Identity | None, timeout: float) -> PlaywrightSession:
            context = sessions_bridge.run(lambda: _new_context(browser, options, device, identity), timeout)
            return PlaywrightSession(sessions_bridge, context, device, identity, options).start(timeout)

        description = f"{options.browser} {browser.version} ({found_at})"
        reuse = options.browser == "chromium" and not options.remote
        yield OwnedDriver(options.browser, description, sessions_bridge.abort, new_session, reuse)
