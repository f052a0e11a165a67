"""Adds a persona's headers and cookies to the requests for one origin.

Playwright's own header overrides follow redirects to any origin, and a browser sends a stored cookie to
every port of its host. DevTools' interception is asked afresh at each hop, so neither can happen.
"""

import contextlib
from typing import Any

from playwright.async_api import CDPSession
from playwright.async_api import Error as PlaywrightError

from uxgrill_core.driver import Identity


async def send_credentials(devtools: CDPSession, identity: Identity) -> None:
    async def forward(paused: dict[str, Any]) -> None:
        headers = _with_credentials(paused["request"]["headers"], identity)
        entries = [{"name": name, "value": value} for name, value in headers.items()]
        with contextlib.suppress(PlaywrightError):  # the page may have given the request up
            await devtools.send(
                "Fetch.continueRequest", {"requestId": paused["requestId"], "headers": entries}
            )

    devtools.on("Fetch.requestPaused", forward)
    await devtools.send("Fetch.enable", {"patterns": [{"urlPattern": f"{identity.origin}/*"}]})


def _with_credentials(sent: dict[str, str], identity: Identity) -> dict[str, str]:
    headers = {name.lower(): value for name, value in (*sent.items(), *identity.headers.items())}
    # A cookie that the app has set since is the newer one.
    pairs = [pair for pair in headers.get("cookie", "").split("; ") if pair]
    present = {pair.partition("=")[0] for pair in pairs}
    pairs += [f"{name}={value}" for name, value in identity.cookies.items() if name not in present]
    return headers | {"cookie": "; ".join(pairs)} if pairs else headers
