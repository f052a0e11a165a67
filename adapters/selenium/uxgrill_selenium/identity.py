"""Starts a user context as a persona, and reads a sign-in back out of one."""

from typing import Any

from uxgrill.drivers import Deadline, origin_of
from uxgrill.web import PostGuard, restore_storage, with_credentials
from uxgrill_core.driver import Identity
from uxgrill_selenium.bidi import BidiConnection
from uxgrill_selenium.watch import headers_of


def _partition(user_context: str) -> dict[str, str]:
    return {"type": "storageKey", "userContext": user_context}


def restore(connection: BidiConnection, user_context: str, state: dict[str, Any], deadline: Deadline) -> None:
    set_cookies(connection, user_context, state.get("cookies", []), deadline)
    if script := restore_storage(state, "localStorage", "sessionStorage"):
        preload = {"functionDeclaration": script, "userContexts": [user_context]}
        connection.send("script.addPreloadScript", preload, deadline.left)


def set_cookies(connection: BidiConnection, user_context: str, cookies: Any, deadline: Deadline) -> None:
    for saved in cookies:
        cookie = {key: saved[key] for key in ("name", "domain", "path", "httpOnly", "secure") if key in saved}
        cookie["value"] = {"type": "string", "value": saved["value"]}
        same_site = str(saved.get("sameSite", "")).lower()
        if same_site in ("strict", "lax") or (same_site == "none" and saved.get("secure")):
            cookie["sameSite"] = same_site
        if saved.get("expires", -1) > 0:
            cookie["expiry"] = int(saved["expires"])
        connection.send(
            "storage.setCookie", {"cookie": cookie, "partition": _partition(user_context)}, deadline.left
        )


def saved_cookies(connection: BidiConnection, user_context: str, timeout: float) -> list[dict[str, Any]]:
    cookies = connection.send("storage.getCookies", {"partition": _partition(user_context)}, timeout)[
        "cookies"
    ]
    return [
        {key: cookie[key] for key in ("name", "domain", "path", "httpOnly", "secure")}
        | {"value": cookie["value"]["value"], "expires": cookie.get("expiry", -1)}
        | {"sameSite": _same_site(cookie)}
        for cookie in cookies
    ]


def _same_site(cookie: dict[str, Any]) -> str:
    """BiDi also says `none` where nothing was said, and browsers refuse that unless the cookie is secure."""
    if cookie["sameSite"] == "none" and cookie["secure"]:
        return "None"
    return "Strict" if cookie["sameSite"] == "strict" else "Lax"


def forward(
    connection: BidiConnection, request: dict[str, Any], identity: Identity, guard: PostGuard
) -> None:
    """Lets a held request go. Firefox copies headers onto a redirect, so elsewhere ours are taken off."""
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
