"""Addresses, parsed by the same standard as in a browser, so that what is checked is what gets loaded."""

import functools
import re
from typing import TYPE_CHECKING

from ada_url import URL

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_LOOPBACK_HOSTS = frozenset({"127.0.0.1", "localhost", "[::1]"})


def web_url(text: str) -> URL:
    """A whole http or https URL. The error never repeats the text, which may hold a password."""
    try:
        url = URL(text)
    except ValueError:
        url = None
    if url is None or url.protocol not in ("http:", "https:"):
        raise ValueError("must be a whole URL that starts with http:// or https://")
    if url.username or url.password:
        raise ValueError("must not hold a user name or password; give a persona an Authorization header")
    return url


def is_loopback(text: str) -> bool:
    """Whether the URL's host is this machine, whatever its scheme."""
    try:
        return URL(text).hostname.lower() in _LOOPBACK_HOSTS
    except ValueError:
        return False


def origin_of(text: str) -> str:
    try:
        return URL(text).origin
    except ValueError:
        return "null"


def is_same_site(one: str, other: str) -> bool:
    """Whether two URLs have the same host, or hosts under one domain that somebody has registered.

    `app.example.co.uk` and `api.example.co.uk` do. Two tenants of `azurewebsites.net` do not.
    """
    try:
        first, second = (URL(origin_of(text)).hostname for text in (one, other))
    except ValueError:
        return False
    is_ip_address = re.fullmatch(r"[\d.]+|\[.*", first) is not None
    return first == second or (not is_ip_address and _registered(first) == _registered(second))


def _registered(host: str) -> str:
    return _public_suffixes().privatesuffix(host) or host


@functools.cache
def _public_suffixes() -> "PublicSuffixList":
    """The list that comes with the package, private section included. Nothing is fetched."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def server_name(text: str) -> str:
    """A remote server's address for messages: without the user, path and query, where tokens go."""
    try:
        url = URL(text)
    except ValueError:
        return "the remote address"
    return f"{url.protocol}//{url.host}"


def resolve(base_url: str | None, location: str) -> str:
    """Where a link to `location` leads from the base URL, whose origin it must keep."""
    if base_url is None:
        return location
    try:
        url = URL(location, base_url)
    except ValueError:
        raise ValueError("is not a valid location") from None
    if (
        url.origin != origin_of(base_url)
        or url.protocol != URL(base_url).protocol
        or url.username
        or url.password
    ):
        raise ValueError("leaves the origin of base-url")
    return url.href


def route_name(text: str) -> str:
    """The path and query, and the fragment where an app uses it as a path."""
    url = URL(text)
    return url.pathname + url.search + (url.hash if url.hash.startswith(("#/", "#!")) else "")


def location_of(text: str) -> str:
    """All but the origin."""
    url = URL(text)
    return url.pathname + url.search + url.hash


def is_sitemap(address: str) -> bool:
    """By its name, so that `audit` can take one in the place of a page."""
    return re.search(r"sitemap[^/]*\.(xml|rss|atom)(\.gz)?$", address.partition("?")[0], re.I) is not None
