"""Keeps a persona's credentials to their origin."""

import contextlib
from typing import Any

from playwright.async_api import CDPSession
from playwright.async_api import Error as PlaywrightError

from uxgrill.drivers import origin_of
from uxgrill.web import PostGuard, with_credentials
from uxgrill_core.driver import Identity, UnsupportedError


async def mind_credentials(devtools: CDPSession | None, identity: Identity) -> None:
    """Playwright's own header overrides follow redirects to any origin. DevTools asks afresh at each hop."""
    adds_some = bool(identity.headers or identity.cookies)
    if devtools is None and adds_some:
        raise UnsupportedError("under Playwright only Chromium can keep headers and cookies to one origin")
    if devtools is None or not (adds_some or identity.types_password):
        return
    guard = PostGuard(identity)

    async def forward(paused: dict[str, Any]) -> None:
        request, key = paused["request"], paused["requestId"]
        command, params = "Fetch.continueRequest", {"requestId": key}
        if guard.stops(request["method"], request["url"], key, paused.get("redirectedRequestId")):
            command, params["errorReason"] = "Fetch.failRequest", "BlockedByClient"
        elif adds_some and origin_of(request["url"]) == identity.origin:
            headers = with_credentials(request["headers"], identity)
            params["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
        with contextlib.suppress(PlaywrightError):  # the page may have given the request up
            await devtools.send(command, params)

    devtools.on("Fetch.requestPaused", forward)
    held = "*" if identity.types_password else f"{identity.origin}/*"
    await devtools.send("Fetch.enable", {"patterns": [{"urlPattern": held}]})
