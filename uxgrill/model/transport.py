"""Posts a request, tries again where that can help, and never waits without end."""

import contextlib
import json
import re
from typing import Any
from urllib.parse import unquote

import urllib3
from urllib3.exceptions import InvalidHeader

from uxgrill.model.dialects import ModelRequest
from uxgrill.model.settings import JudgeError
from uxgrill.support.http import HttpResponse, NetworkError, TooLargeError, fetch, seconds_to_wait
from uxgrill.support.redaction import Redactor
from uxgrill_core.triage.plain_text import one_line

MAX_REPLY_BYTES = 1024 * 1024
TRIES = 3

_WORTH_ANOTHER_TRY = frozenset({408, 409, 429, *range(500, 600)})
# These are about one request, such as its size; any other status will come again.
_OF_THIS_REQUEST = (400, 413, 422)
_LONGEST_PAUSE = 60  # the services count requests by the minute
_SHORTEST_TOKEN = 16


class _Retry(urllib3.Retry):
    def get_retry_after(self, response: urllib3.BaseHTTPResponse) -> float | None:
        """urllib3 reads whole seconds and dates, and gives up on anything else."""
        if (seconds := seconds_to_wait(response.headers)) is not None:
            return min(seconds, _LONGEST_PAUSE)
        with contextlib.suppress(InvalidHeader):
            return super().get_retry_after(response)
        return None


def post(request: ModelRequest, timeout: float) -> Any:
    """The reply's JSON."""
    retries = _Retry(
        total=TRIES - 1,
        allowed_methods=None,
        status_forcelist=_WORTH_ANOTHER_TRY,
        backoff_factor=0.5,
        retry_after_max=_LONGEST_PAUSE,
        raise_on_status=False,
    )
    try:
        reply = fetch(
            request.url,
            post=json.dumps(request.body).encode(),
            headers={"Content-Type": "application/json", **request.headers},
            timeout=timeout,
            limit=MAX_REPLY_BYTES,
            retries=retries,
        )
        if reply.status != 200:
            raise JudgeError(_refusal(request, reply), is_lasting=reply.status not in _OF_THIS_REQUEST)
        return json.loads(reply.body)
    except NetworkError as error:
        raise JudgeError(str(error), is_lasting=not isinstance(error, TooLargeError)) from None
    except (ValueError, RecursionError):
        raise JudgeError("the reply is not JSON", is_lasting=True) from None


def _refusal(request: ModelRequest, reply: HttpResponse) -> str:
    """With the service's own reason, but none of the rest of its reply, which may repeat the question."""
    reason = None
    with contextlib.suppress(ValueError, RecursionError, LookupError, AttributeError):
        body = json.loads(reply.body)
        body = body[0] if isinstance(body, list) else body
        error = body.get("error") or body
        reason = error if isinstance(error, str) else error.get("message") or error.get("detail")
    # The reason for a 401 shows both ends of the key.
    if not isinstance(reason, str) or reply.status == 401:
        return f"HTTP {reply.status}"
    keys = [request.headers.get(name, "").removeprefix("Bearer ") for name in ("Authorization", "x-api-key")]
    path, _, query = request.url.partition("?")
    in_url = [
        *re.findall("=([^&]+)", query),
        *(part for part in path.split("/")[3:] if len(part) >= _SHORTEST_TOKEN),
    ]
    return f"HTTP {reply.status}: {one_line(Redactor([*keys, *map(unquote, in_url)])(reason), 300)}"
