"""Sends a persona's credentials to their own origin and nowhere else."""

import contextlib
import html
from functools import partial
from typing import Any
from urllib.parse import urljoin

from playwright.async_api import CDPSession, Page, Response, Route
from playwright.async_api import Error as PlaywrightError

from uxgrill.drivers import origin_of
from uxgrill.web.sign_in import PostGuard, with_credentials
from uxgrill_core.driver import Identity, NavigationError, UnsupportedError

_REPOSTS, _REDIRECTS = (307, 308), (301, 302, 303)
_MAX_REPOSTS = 20
_TLS_FAILURE = "Playwright client-certificate error: "


def server_credentials(identity: Identity) -> dict[str, Any]:
    """A context's options for the identity's HTTP login and client certificate, bound to its origin."""
    options: dict[str, Any] = {}
    if login := identity.http_login:
        options["http_credentials"] = {"origin": identity.origin, "username": login[0], "password": login[1]}
    if certificate := identity.certificate:
        files = {"certPath": certificate.cert, "keyPath": certificate.key}
        password = {"passphrase": certificate.password} if certificate.password else {}
        options["client_certificates"] = [{"origin": identity.origin, **files, **password}]
    return options


async def check_tls(response: Response) -> None:
    """Raises for a failed handshake, which Playwright's proxy for client certificates reports as a 503."""
    with contextlib.suppress(PlaywrightError):
        if response.status == 503 and (text := await response.text()).startswith(_TLS_FAILURE):
            cause = html.unescape(text.removeprefix(_TLS_FAILURE).partition("<br>")[0]).strip()
            raise NavigationError(f"TLS failed: {cause[:200]}")


async def guard_credentials(page: Page, devtools: CDPSession | None, identity: Identity) -> None:
    """Adds the identity's headers and cookies to requests to its origin, and keeps a password there.

    Playwright's own header overrides would follow redirects to any origin. DevTools asks again at each hop.
    """
    has_credentials = bool(identity.headers or identity.cookies)
    if devtools is None and has_credentials:
        raise UnsupportedError("under Playwright only Chromium can keep headers and cookies to one origin")
    if devtools is None and identity.types_password:
        await page.route(lambda url: origin_of(url) == identity.origin, partial(_post_within_origin, page))
    if devtools is None or not (has_credentials or identity.types_password):
        return
    guard = PostGuard(identity)

    async def forward(paused: dict[str, Any]) -> None:
        """Continues a paused request, with the credentials if it may have them, or blocks it."""
        request, key = paused["request"], paused["requestId"]
        command, params = "Fetch.continueRequest", {"requestId": key}
        if guard.stops(request["method"], request["url"], key, paused.get("redirectedRequestId")):
            command, params["errorReason"] = "Fetch.failRequest", "BlockedByClient"
        elif has_credentials and origin_of(request["url"]) == identity.origin:
            headers = with_credentials(request["headers"], identity)
            params["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
        with contextlib.suppress(PlaywrightError):  # the page may have given the request up
            await devtools.send(command, params)

    devtools.on("Fetch.requestPaused", forward)
    pattern = "*" if identity.types_password else f"{identity.origin}/*"
    await devtools.send("Fetch.enable", {"patterns": [{"urlPattern": pattern}]})


async def _post_within_origin(page: Page, route: Route) -> None:
    """Sends a post hop by hop, and blocks a redirect that would repeat it to another origin.

    This is for browsers without DevTools, where Playwright does not intercept redirects.
    """
    request = route.request
    if request.method in ("GET", "HEAD"):
        return await route.fallback()
    with contextlib.suppress(PlaywrightError):
        url = request.url
        for _ in range(_MAX_REPOSTS):
            response = await route.fetch(url=url, max_redirects=0)
            url = urljoin(url, response.headers.get("location", ""))
            if response.status not in (*_REPOSTS, *_REDIRECTS):
                return await route.fulfill(response=response)
            if response.status in _REDIRECTS:  # WebKit cannot be given one as an answer
                if not request.is_navigation_request():
                    return await route.fulfill(response=await page.request.get(url))
                onward = f'<meta http-equiv="refresh" content="0;url={html.escape(url)}">'
                return await route.fulfill(content_type="text/html", body=onward)
            if origin_of(url) != origin_of(request.url):
                break
    with contextlib.suppress(PlaywrightError):  # the page may have given the request up
        await route.abort("blockedbyclient")
    return None
