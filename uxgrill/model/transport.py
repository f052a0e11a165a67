"""Sends requests to a model's API, with retries and time limits."""

import contextlib
import json
import re
from typing import Any
from urllib.parse import unquote

import urllib3
from urllib3.exceptions import InvalidHeader

from uxgrill.model import Judge, JudgeError
from uxgrill.model.dialects import endpoint_url, reply_text, request_headers
from uxgrill.support.http import HttpResponse, NetworkError, TooLargeError, fetch, seconds_to_wait
from uxgrill.support.redaction import Redactor
from uxgrill_core.triage.plain_text import one_line

MAX_REPLY_BYTES = 1024 * 1024
TRIES = 3

_RETRY_STATUSES = frozenset({408, 409, 429, *range(500, 600)})
# These refuse one request, such as for its size. Any other status would refuse the next one too.
_BAD_REQUEST_STATUSES = (400, 413, 422)
_MAX_PAUSE = 60  # the services count requests by the minute
_MIN_TOKEN_LENGTH = 16


class _Retry(urllib3.Retry):
    def get_retry_after(self, response: urllib3.BaseHTTPResponse) -> float | None:
        """The seconds that the service asks to wait. urllib3 alone reads only whole seconds and dates."""
        if (seconds := seconds_to_wait(response.headers)) is not None:
            return min(seconds, _MAX_PAUSE)
        with contextlib.suppress(InvalidHeader):
            return super().get_retry_after(response)
        return None


def ask(judge: Judge, body: dict[str, Any]) -> str:
    """Sends a request to the judge's model, with retries, and returns its answer. Raises `JudgeError`."""
    retries = _Retry(
        total=TRIES - 1,
        allowed_methods=None,
        status_forcelist=_RETRY_STATUSES,
        backoff_factor=0.5,
        retry_after_max=_MAX_PAUSE,
        raise_on_status=False,
    )
    try:
        reply = fetch(
            endpoint_url(judge),
            post=json.dumps(body).encode(),
            headers={"Content-Type": "application/json", **request_headers(judge)},
            timeout=judge.timeout,
            limit=MAX_REPLY_BYTES,
            retries=retries,
        )
        if reply.status != 200:
            is_permanent = reply.status not in _BAD_REQUEST_STATUSES
            raise JudgeError(_error_message(judge, reply), is_permanent=is_permanent)
        return reply_text(judge, json.loads(reply.body))
    except NetworkError as error:
        raise JudgeError(str(error), is_permanent=not isinstance(error, TooLargeError)) from None
    except (ValueError, RecursionError):
        raise JudgeError("the reply is not JSON", is_permanent=True) from None


def _error_message(judge: Judge, reply: HttpResponse) -> str:
    """Describes an HTTP error by its status and the service's reason, with the key redacted.

    The rest of the reply is left out, because it may repeat the question.
    """
    reason = None
    with contextlib.suppress(ValueError, RecursionError, LookupError, AttributeError):
        body = json.loads(reply.body)
        body = body[0] if isinstance(body, list) else body
        error = body.get("error") or body
        reason = error if isinstance(error, str) else error.get("message") or error.get("detail")
    # The reason for a 401 shows both ends of the key.
    if not isinstance(reason, str) or reply.status == 401:
        return f"HTTP {reply.status}"
    path, _, query = endpoint_url(judge).partition("?")
    long_segments = (part for part in path.split("/")[3:] if len(part) >= _MIN_TOKEN_LENGTH)
    in_url = [*re.findall("=([^&]+)", query), *long_segments]
    return f"HTTP {reply.status}: {one_line(Redactor([judge.key or '', *map(unquote, in_url)])(reason), 300)}"
