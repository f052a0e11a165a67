"""Reads saved sign-ins, in Playwright's storage-state format."""

import time
from pathlib import Path
from typing import Any

from uxgrill.errors import InputError
from uxgrill.support import urls
from uxgrill.support.credentials import secrets_in_stored_value
from uxgrill.support.json_reader import read_json
from uxgrill.support.text import MAX_LARGE_FILE_BYTES

# Shorter values are settings, such as a language or a theme, and not tokens.
_MIN_TOKEN_LENGTH = 16
_COOKIE_TYPES: dict[str, tuple[Any, str]] = {
    "expires": (int | float, "a number"),
    "httpOnly": (bool, "true or false"),
    "secure": (bool, "true or false"),
}


def read_storage_state(path: Path) -> dict[str, Any]:
    """Reads and checks a saved sign-in. Its `InputError` quotes nothing from the file."""
    state = read_json(path, MAX_LARGE_FILE_BYTES)
    if not isinstance(state, dict) or not state.keys() & {"cookies", "origins"}:
        raise InputError(f"{path.name} has neither cookies nor origins, so it is no Playwright storage state")
    cookies, origins = state.get("cookies", []), state.get("origins", [])
    if not _all_have(cookies, "name", "value"):
        raise InputError(f"{path.name}: each of its cookies needs a name and a value")
    for number, cookie in enumerate(cookies, 1):
        for key, (kind, expected) in _COOKIE_TYPES.items():
            if not isinstance(cookie.get(key), kind | None):
                raise InputError(f"{path.name}: {key} of cookie {number} must be {expected}, without quotes")
        if (complete := _with_domain_and_path(cookie)) is None:
            raise InputError(f"{path.name}: cookie {number} needs a domain, or an http or https url")
        cookies[number - 1] = complete
    if not _all_have(origins, "origin") or not all(_all_have(s, "name", "value") for s in _stores(origins)):
        raise InputError(
            f"{path.name}: each of its origins needs an origin, and each item a name and a value"
        )
    return {"cookies": cookies, "origins": [{"localStorage": []} | origin for origin in origins]}


def _with_domain_and_path(saved: dict[str, Any]) -> dict[str, Any] | None:
    """The cookie with the domain and path that drivers need, if need be from its `url`; or else None."""
    cookie = {key: value for key, value in saved.items() if value is not None and key != "url"}
    if isinstance(cookie.get("domain"), str):
        return {"path": "/"} | cookie
    if (url := urls.web_url_or_none(str(saved.get("url")))) is None:
        return None
    folder = url.pathname.rpartition("/")[0] or "/"
    return {"path": folder} | cookie | {"domain": url.hostname, "secure": url.protocol == "https:"}


def is_sent_to(cookie: dict[str, Any], url: str) -> bool:
    """Whether a browser would send this saved cookie with a request for the URL."""
    address, path = urls.web_url(url), cookie["path"]
    return (
        domain_matches(cookie["domain"], address.hostname)
        and f"{address.pathname}/".startswith(f"{str(path).rstrip('/')}/")
        and (not cookie.get("secure") or address.protocol == "https:" or urls.is_loopback(url))
        and not 0 < cookie.get("expires", -1) < time.time()
    )


def domain_matches(domain: str, host: str) -> bool:
    """Whether a cookie's domain covers the host. With a leading dot it covers subdomains too."""
    return f".{host}".endswith(domain) if domain.startswith(".") else host == domain


def tokens_in(state: dict[str, Any]) -> list[str]:
    """The values in a saved sign-in's cookies and storage that may be secrets, for redaction."""
    items = [item for items in (state["cookies"], *_stores(state["origins"])) for item in items]
    inner = [token for item in items for token in secrets_in_stored_value(item["name"], item["value"])]
    return inner + [item["value"] for item in items if len(item["value"]) >= _MIN_TOKEN_LENGTH]


def _stores(origins: list[dict[str, Any]]) -> list[Any]:
    return [origin.get(store, []) for origin in origins for store in ("localStorage", "sessionStorage")]


def _all_have(entries: Any, *keys: str) -> bool:
    """Whether `entries` is a list of objects that each have a text under all of these keys."""
    return isinstance(entries, list) and all(
        isinstance(entry, dict) and all(isinstance(entry.get(key), str) for key in keys) for entry in entries
    )
