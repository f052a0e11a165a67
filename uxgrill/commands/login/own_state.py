"""Tells the app's cookies and storage from those of the identity providers."""

from collections.abc import Sequence
from typing import Any

from uxgrill.support import urls
from uxgrill.web import WebSession
from uxgrill_core.driver import Request, RequestKind, Session

SourcePorts = dict[tuple[str, str, str | None], int]
"""The port from which each cookie was set, by its domain, name and path."""


def source_ports(session: Session, timeout: float) -> SourcePorts:
    """The port that set each cookie. Only Chromium records it, so other browsers give none."""
    devtools = session.devtools() if isinstance(session, WebSession) else None
    cookies = devtools("Network.getAllCookies", {}, timeout)["cookies"] if devtools else ()
    return {
        (c["domain"], c["name"], c["path"]): c["sourcePort"] for c in cookies if c.get("sourcePort", 0) > 0
    }


def own_state(
    state: dict[str, Any], origin: str, named: Sequence[str], requests: Sequence[Request], ports: SourcePorts
) -> dict[str, Any]:
    """The app's part of a browser's state.

    A provider's cookie opens every app of the company, so it must not reach the disk.
    """
    seen = [(urls.origin_of(request.url), request) for request in requests if request.url.startswith("http")]
    passed = {place for place, request in seen if request.kind is RequestKind.PAGE}
    shown = {place for place, request in seen if request.kind is RequestKind.PAGE and request.status == 200}
    called = {place for place, request in seen if request.kind is RequestKind.DATA}
    # The app's own API may be a stop on the way, but it shows no page.
    providers = {*named, *shown, *(passed - called)} - {origin}
    own = {origin} | {place for place in called - providers if urls.is_same_site(place, origin)}

    def set_by(origins: set[str]) -> set[tuple[str, str]]:
        return {
            (_host(place), name) for place, request in seen if place in origins for name in request.cookies
        }

    # Cookies know no ports, so on one host only their sender tells them apart.
    ours, shared_hosts = set_by(own), set(map(_host, providers))
    foreign = set_by(providers) - ours

    def is_own(cookie: dict[str, Any]) -> bool:
        domain = cookie["domain"]
        hosts = map(_host, own)
        reaches = any(
            f".{host}".endswith(domain) if domain.startswith(".") else host == domain for host in hosts
        )
        key = domain.removeprefix("."), cookie["name"]
        if key[0] in shared_hosts and (port := ports.get((domain, cookie["name"], cookie.get("path")))):
            return reaches and port in map(_port, own)
        # A driver may miss the headers of a redirect, so a cookie of no known sender could be a provider's.
        is_unclaimed = key[0] in shared_hosts and cookie.get("httpOnly") and key not in ours
        return reaches and key not in foreign and not is_unclaimed

    stores = ("localStorage", "sessionStorage", "indexedDB")
    return {
        "cookies": list(filter(is_own, state["cookies"])),
        "origins": [one for one in state["origins"] if one["origin"] == origin and any(map(one.get, stores))],
    }


def _host(origin: str) -> str:
    return urls.web_url(origin).hostname


def _port(origin: str) -> int:
    return int(urls.web_url(origin).port or (443 if origin.startswith("https:") else 80))
