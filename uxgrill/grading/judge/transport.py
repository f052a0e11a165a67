"""Posts a request, tries again where that can help, and never waits without end."""

import json
import time
import urllib.request
from typing import Any

import urllib3
from urllib3.exceptions import HTTPError, MaxRetryError, NewConnectionError
from urllib3.exceptions import TimeoutError as HttpTimeoutError

from uxgrill.grading.judge.dialects import Request
from uxgrill.grading.judge.settings import JudgeError
from uxgrill.inputs import urls

MAX_REPLY_BYTES = 1024 * 1024
TRIES = 3

_WORTH_ANOTHER_TRY = frozenset({408, 409, 429, *range(500, 600)})
# These are about one request, such as its size; any other status will come again.
_OF_THIS_REQUEST = (400, 413, 422)
_LONGEST_PAUSE = 30


def post(request: Request, timeout: float) -> Any:
    """The reply's JSON. No error quotes a reply or the URL, since either may hold the key."""
    retries = urllib3.Retry(
        total=TRIES - 1,
        allowed_methods=None,
        status_forcelist=_WORTH_ANOTHER_TRY,
        backoff_factor=0.5,
        retry_after_max=_LONGEST_PAUSE,
        raise_on_status=False,
    )
    try:
        with _pool(request.url) as pool:
            reply = pool.request(
                "POST",
                request.url,
                body=json.dumps(request.body).encode(),
                headers={"Content-Type": "application/json", **request.headers},
                timeout=timeout,
                retries=retries,
                redirect=False,  # the key and the screens go to the named host only
                preload_content=False,
            )
            with reply:
                if reply.status != 200:
                    raise JudgeError(f"HTTP {reply.status}", is_lasting=reply.status not in _OF_THIS_REQUEST)
                return json.loads(_body(reply, timeout))
    except HTTPError as error:
        cause = error.reason if isinstance(error, MaxRetryError) else error
        is_slow = isinstance(cause, HttpTimeoutError) and not isinstance(cause, NewConnectionError)
        problem = f"no answer in {timeout:g} s" if is_slow else f"no connection ({type(cause).__name__})"
        raise JudgeError(problem, is_lasting=True) from None
    except (ValueError, RecursionError):
        raise JudgeError("the reply is not JSON", is_lasting=True) from None


def _pool(url: str) -> urllib3.PoolManager:
    address = urls.web_url(url)
    proxy = urllib.request.getproxies().get(address.protocol.rstrip(":"))
    if not proxy or urls.is_loopback(url) or urllib.request.proxy_bypass(address.hostname):
        return urllib3.PoolManager()
    login = urllib3.util.parse_url(proxy).auth
    return urllib3.ProxyManager(proxy, proxy_headers=urllib3.make_headers(proxy_basic_auth=login))


def _body(reply: urllib3.BaseHTTPResponse, timeout: float) -> bytes:
    """A socket's timeout starts again with every byte, so it does not bound a trickle."""
    end, body = time.monotonic() + timeout, b""
    while chunk := reply.read1(65536, decode_content=True):
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise JudgeError(f"the reply is larger than the limit of {MAX_REPLY_BYTES // 2**20} MiB")
        if time.monotonic() > end:
            raise JudgeError(f"no answer in {timeout:g} s", is_lasting=True)
    return body
