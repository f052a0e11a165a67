"""Converts a persona's cookies for BiDi, and sends its credentials to their own origin only."""

from typing import Any

from uxgrill.drivers import origin_of
from uxgrill.web.sign_in import PostGuard, with_credentials
from uxgrill_core.driver import Identity
from uxgrill_selenium.bidi import BidiConnection
from uxgrill_selenium.events import headers_of

_SHARED_KEYS = ("name", "domain", "path", "httpOnly", "secure")


def cookie_to_bidi(saved: dict[str, Any]) -> dict[str, Any]:
    """Converts a cookie from Playwright's storage-state format to BiDi's."""
    cookie = {key: saved[key] for key in _SHARED_KEYS if key in saved}
    cookie["value"] = {"type": "string", "value": saved["value"]}
    same_site = str(saved.get("sameSite", "")).lower()
    if same_site in ("strict", "lax") or (same_site == "none" and saved.get("secure")):
        cookie["sameSite"] = same_site
    if saved.get("expires", -1) > 0:
        cookie["expiry"] = int(saved["expires"])
    return cookie


def cookie_from_bidi(cookie: dict[str, Any]) -> dict[str, Any]:
    """Converts a cookie from BiDi's format to Playwright's storage-state format."""
    same_site = "Strict" if cookie["sameSite"] == "strict" else "Lax"
    # BiDi also says `none` where nothing was set, and browsers refuse that unless the cookie is secure.
    if cookie["sameSite"] == "none" and cookie["secure"]:
        same_site = "None"
    converted = {"value": cookie["value"]["value"], "expires": cookie.get("expiry", -1)}
    return {key: cookie[key] for key in _SHARED_KEYS} | converted | {"sameSite": same_site}


def answer_challenge(
    connection: BidiConnection, request: dict[str, Any], identity: Identity | None, answered: set[str]
) -> None:
    """Answers a challenge for HTTP authentication with the identity's login, or else cancels it.

    Only its own origin gets the login, and once for each request, as a wrong one is challenged without end.
    """
    answer: dict[str, Any] = {"action": "cancel"}
    key = f"{request['request']} {request['url']}"
    if (
        identity
        and identity.http_login
        and origin_of(request["url"]) == identity.origin
        and key not in answered
    ):
        answered.add(key)
        user, password = identity.http_login
        login = {"type": "password", "username": user, "password": password}
        answer = {"action": "provideCredentials", "credentials": login}
    connection.post("network.continueWithAuth", {"request": request["request"], **answer})


def continue_request(
    connection: BidiConnection, request: dict[str, Any], identity: Identity, guard: PostGuard
) -> None:
    """Continues an intercepted request, with the identity's credentials if it goes to their origin.

    Firefox copies headers onto a redirect, so they are taken off a request to any other origin. A post that
    the `guard` stops fails.
    """
    key = request["request"]  # the same at each hop
    if guard.stops(request["method"], request["url"], key, key):
        connection.post("network.failRequest", {"request": key})
        return
    sent = headers_of(request)
    ours = {name.lower(): value for name, value in identity.headers.items()}
    if origin_of(request["url"]) == identity.origin:
        headers = with_credentials(sent, identity)
    else:
        headers = {name: value for name, value in sent.items() if ours.get(name) != value}
    entries = [{"name": name, "value": {"type": "string", "value": value}} for name, value in headers.items()]
    changes = {} if headers == sent else {"headers": entries}
    connection.post("network.continueRequest", {"request": key, **changes})
