"""Posts a request, tries again where that can help, and never waits without end."""

import json
from typing import Any

import urllib3

from uxgrill.model.dialects import ModelRequest
from uxgrill.model.settings import JudgeError
from uxgrill.support.http import NetworkError, TooLargeError, fetch

MAX_REPLY_BYTES = 1024 * 1024
TRIES = 3

_WORTH_ANOTHER_TRY = frozenset({408, 409, 429, *range(500, 600)})
# These are about one request, such as its size; any other status will come again.
_OF_THIS_REQUEST = (400, 413, 422)
_LONGEST_PAUSE = 60  # the services count requests by the minute


def post(request: ModelRequest, timeout: float) -> Any:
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
        reply = fetch(
            request.url,
            post=json.dumps(request.body).encode(),
            headers={"Content-Type": "application/json", **request.headers},
            timeout=timeout,
            limit=MAX_REPLY_BYTES,
            retries=retries,
        )
        if reply.status != 200:
            raise JudgeError(f"HTTP {reply.status}", is_lasting=reply.status not in _OF_THIS_REQUEST)
        return json.loads(reply.body)
    except NetworkError as error:
        raise JudgeError(str(error), is_lasting=not isinstance(error, TooLargeError)) from None
    except (ValueError, RecursionError):
        raise JudgeError("the reply is not JSON", is_lasting=True) from None
