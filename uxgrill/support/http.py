"""Sends one HTTP request, bounded in time and size.

No redirect is followed, so nothing goes to a host that the user has not named.
"""

import contextlib
import re
import ssl
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import urllib3
from attrs import frozen
from urllib3 import exceptions

from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.proxies import proxy_for
from uxgrill_core.driver import ClientCertificate

_MAX_CONNECTIONS = 64


class NetworkError(Exception):
    """A request got no whole reply. The message quotes neither reply nor URL, which may hold a key."""


class NotSentError(NetworkError):
    """A request was never sent, as there was no connection, so the server has done nothing."""


class UntrustedCertificateError(NotSentError):
    """The server's certificate was refused."""


class TooLargeError(NetworkError):
    """The reply is larger than the limit."""


@frozen
class HttpResponse:
    status: int
    headers: Mapping[str, str]
    body: bytes


def fetch(
    url: str,
    *,
    timeout: float,
    limit: int | None,
    headers: Mapping[str, str] | None = None,
    post: bytes | None = None,
    method: str = "GET",
    retries: urllib3.Retry | bool = False,
    insecure: bool = False,
    pool: urllib3.PoolManager | None = None,
    certificate: ClientCertificate | None = None,
) -> HttpResponse:
    """Sends one HTTP request and returns the response.

    `post` is a body, and makes a GET a POST. `limit` is in bytes, after unpacking; None reads no body.
    `pool` is a `connection_pool` that several requests share.
    """
    quiet = warnings.catch_warnings(action="ignore", category=exceptions.InsecureRequestWarning)
    try:
        with (
            quiet if insecure else contextlib.nullcontext(),
            contextlib.nullcontext(pool)
            if pool
            else connection_pool(url, insecure, certificate) as connections,
            connections.request(
                "POST" if post is not None and method == "GET" else method,
                url,
                body=post,
                headers={"User-Agent": "uxgrill", **(headers or {})},
                timeout=timeout,
                retries=retries,
                redirect=False,
                preload_content=False,
            ) as reply,
        ):
            body = b"" if limit is None else _body(reply, timeout, limit)
            return HttpResponse(reply.status, reply.headers, body)
    except exceptions.HTTPError as error:
        raise _failure(error, timeout) from None


def seconds_to_wait(headers: Mapping[str, str]) -> float | None:
    """Reads the wait that a busy service asks for in `Retry-After` or `Retry-After-Ms`, if it is a number."""
    for name, per_second in (("Retry-After-Ms", 1000), ("Retry-After", 1)):
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value := headers.get(name, "").strip()):
            return float(value) / per_second
    return None


def _failure(error: exceptions.HTTPError, timeout: float) -> NetworkError:
    """Converts an error of urllib3 into the fitting kind of `NetworkError`."""
    cause = error.reason if isinstance(error, exceptions.MaxRetryError) else error
    if isinstance(cause, exceptions.ProxyError):
        return NotSentError("no connection through the proxy")
    if isinstance(cause, exceptions.SSLError) and isinstance(cause.args[0], ssl.SSLCertVerificationError):
        return UntrustedCertificateError(
            "the server's certificate is not trusted; SSL_CERT_FILE can name its authority"
        )
    is_refused = isinstance(cause, exceptions.NewConnectionError)  # which urllib3 counts as a timeout
    is_slow = isinstance(cause, exceptions.TimeoutError) and not is_refused
    problem = f"no answer in {timeout:g} s" if is_slow else f"no connection ({type(cause).__name__})"
    return (NotSentError if isinstance(cause, exceptions.ConnectTimeoutError) else NetworkError)(problem)


def encode_headers(headers: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Encodes header values as UTF-8, as browsers do. Python's client would fail on what is not Latin-1."""
    return {name.title(): value.encode(errors="replace").decode("latin-1") for name, value in headers}


def connection_pool(
    url: str, insecure: bool, certificate: ClientCertificate | None = None
) -> urllib3.PoolManager:
    """Returns a connection pool for the URL, through the proxy if one applies."""
    tls: dict[str, Any] = {"cert_reqs": ssl.CERT_NONE if insecure else ssl.CERT_REQUIRED}
    if certificate:
        tls |= {
            "cert_file": certificate.cert,
            "key_file": certificate.key,
            "key_password": certificate.password,
        }
    if (proxy := proxy_for(urls.web_url(url).href)) is None:
        return urllib3.PoolManager(maxsize=_MAX_CONNECTIONS, **tls)
    login = {"Proxy-Authorization": proxy.login} if proxy.login else {}
    return urllib3.ProxyManager(proxy.url, proxy_headers=login, maxsize=_MAX_CONNECTIONS, **tls)


def _body(reply: urllib3.BaseHTTPResponse, timeout: float, limit: int) -> bytes:
    """Reads a reply's body within the limits of size and time.

    A socket's own timeout starts again with every byte, so it does not bound a slow trickle.
    """
    deadline, body = Deadline(timeout), bytearray()
    while chunk := reply.read1(65536, decode_content=True):
        body += chunk
        if len(body) > limit:
            raise TooLargeError(f"the reply is larger than the limit of {limit // 2**20} MiB")
        if deadline.passed:
            raise NetworkError(f"no answer in {timeout:g} s")
    return bytes(body)
