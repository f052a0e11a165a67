"""Parses URLs by the same standard as a browser, so that what is checked is what gets loaded."""

import functools
import re
from typing import TYPE_CHECKING

from ada_url import URL

from uxgrill.support.access import HTTP_PASSWORD, HTTP_USER

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_LOOPBACK_HOSTS = frozenset({"127.0.0.1", "localhost", "[::1]"})


def _parsed(text: str) -> URL | None:
    try:
        return URL(text)
    except ValueError:
        return None


def web_url(text: str) -> URL:
    """Parses a whole http or https URL. Its `ValueError` never quotes the text, which may hold a password."""
    if (url := _parsed(text)) is None or url.protocol not in ("http:", "https:"):
        raise ValueError("must be a whole URL that starts with http:// or https://")
    if url.username or url.password:
        raise ValueError(f"must not hold a user name or password; set {HTTP_USER} and {HTTP_PASSWORD}")
    return url


def web_url_or_none(text: str) -> URL | None:
    try:
        return web_url(text)
    except ValueError:
        return None


def is_loopback(text: str) -> bool:
    """Whether the URL's host is this machine, whatever its scheme."""
    return (url := _parsed(text)) is not None and url.hostname.lower() in _LOOPBACK_HOSTS


def origin_of(text: str) -> str:
    """Returns a URL's origin, or `null` if it has none."""
    return url.origin if (url := _parsed(text)) else "null"


def is_same_site(one: str, other: str) -> bool:
    """Whether two URLs have the same host, or hosts under one domain that somebody has registered.

    `app.example.co.uk` and `api.example.co.uk` do. Two tenants of `azurewebsites.net` do not.
    """
    try:
        first, second = (URL(origin_of(text)).hostname for text in (one, other))
    except ValueError:
        return False
    is_ip_address = re.fullmatch(r"[\d.]+|\[.*", first) is not None
    if first == second or is_ip_address:
        return first == second
    suffixes = _public_suffixes()
    return (suffixes.privatesuffix(first) or first) == (suffixes.privatesuffix(second) or second)


@functools.cache
def _public_suffixes() -> "PublicSuffixList":
    """Loads the public suffix list that comes with the package, private section included."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def server_name(text: str) -> str:
    """Returns a server's address for messages: without the user, path and query, which may hold tokens."""
    return f"{url.protocol}//{url.host}" if (url := _parsed(text)) else "the remote address"


def resolve(base_url: str | None, location: str) -> str:
    """Resolves `location` against the base URL. Raises `ValueError` if it leaves that origin."""
    if base_url is None:
        return location
    try:
        url = URL(location, base_url)
    except ValueError:
        raise ValueError("is not a valid location") from None
    is_same_origin = url.origin == origin_of(base_url) and url.protocol == URL(base_url).protocol
    if not is_same_origin or url.username or url.password:
        raise ValueError("leaves the origin of base-url")
    return url.href


def route_name(text: str) -> str:
    """Returns a URL's path and query, and its fragment if an app uses that as a path."""
    url = URL(text)
    return url.pathname + url.search + (url.hash if url.hash.startswith(("#/", "#!")) else "")


def location_of(text: str) -> str:
    """Returns a URL without its origin."""
    url = URL(text)
    return url.pathname + url.search + url.hash


def is_sitemap(address: str) -> bool:
    """Whether an address is a sitemap's, judged by its file name."""
    return re.search(r"sitemap[^/]*\.(xml|rss|atom)(\.gz)?$", address.partition("?")[0], re.I) is not None
