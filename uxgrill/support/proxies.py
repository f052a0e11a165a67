"""Reads the proxies that the environment names, as curl does."""

import base64
import urllib.request
from urllib.parse import unquote_to_bytes

from ada_url import URL
from attrs import field, frozen

from uxgrill.errors import InputError
from uxgrill.support import urls


@frozen
class Proxy:
    """A proxy's address without its login, and as `login` the value of a Proxy-Authorization header."""

    url: str
    login: str | None = field(repr=False)


def proxy_of(scheme: str) -> Proxy | None:
    """Returns the environment's proxy for a scheme, if it names one.

    The variable may leave out the proxy's own scheme, and its password is percent-encoded.
    """
    if not (text := urllib.request.getproxies().get(scheme)):
        return None
    try:
        url = URL(text if "://" in text else f"http://{text}")
    except ValueError:
        raise InputError(f"{scheme}_proxy is not an address; percent-encode any password in it") from None
    secret = base64.b64encode(unquote_to_bytes(f"{url.username}:{url.password}")).decode()
    login = f"Basic {secret}" if url.username or url.password else None
    return Proxy(f"{url.protocol}//{url.host}", login)


def proxy_for(url: str) -> Proxy | None:
    """Returns the proxy for a URL. There is none for this machine or for a host in `no_proxy`."""
    address = URL(url)
    if urls.is_loopback(url) or urllib.request.proxy_bypass(address.host):
        return None
    return proxy_of(address.protocol.rstrip(":"))


def proxy_advice(url: str) -> str:
    """Returns a note on the proxy, to add to the advice about a silent server. Empty without a proxy."""
    try:
        proxy = proxy_for(url)
    except ValueError:
        return ""
    return f"; it was asked through the proxy {proxy.url}, which no_proxy can bypass" if proxy else ""
