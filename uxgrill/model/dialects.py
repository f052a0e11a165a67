"""Builds requests for OpenAI's Chat Completions API and Anthropic's Messages API, and reads the replies."""

import contextlib
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from attrs import frozen

from uxgrill.model import Judge, JudgeError
from uxgrill.support import urls

T = TypeVar("T")

# For one journey or page. Azure takes no more than 50 in a request, so more are split over several.
MAX_PICTURES = 100
_BATCH_SIZE = 50

_ANTHROPIC_VERSION = "2023-06-01"
_MAX_TOKENS = 8192
_CUT_OFF = {"length", "max_tokens", "model_context_window_exceeded"}
_DECLINED = {"refusal", "content_filter"}

_MAX_JSON_CANDIDATES = 20


@frozen
class Jpeg:
    """A picture in a question to a model."""

    base64: str


Question = Sequence[str | Jpeg]


def in_batches(pictures: Sequence[T]) -> list[Sequence[T]]:
    """Splits pictures into batches that each fit in one request. No pictures give one empty batch."""
    if len(pictures) > MAX_PICTURES:
        raise JudgeError(f"it has more than the limit of {MAX_PICTURES} pictures")
    return [pictures[start:][:_BATCH_SIZE] for start in range(0, len(pictures) or 1, _BATCH_SIZE)]


def endpoint_url(judge: Judge) -> str:
    """Appends the endpoint's path to the judge's URL, which users may give with a part of that path."""
    url = urls.web_url(judge.url)
    ending = "/v1/messages" if judge.api == "anthropic" else "/chat/completions"
    path = url.pathname.rstrip("/").removesuffix(ending)
    url.pathname = (path.removesuffix("/v1") if ending.startswith("/v1/") else path) + ending
    return str(url.href)


def request_headers(judge: Judge) -> dict[str, str]:
    if judge.api == "anthropic":
        return {"anthropic-version": _ANTHROPIC_VERSION} | ({"x-api-key": judge.key} if judge.key else {})
    return {"Authorization": f"Bearer {judge.key}"} if judge.key else {}


def request_body(judge: Judge, question: Question, instructions: str) -> dict[str, Any]:
    """Builds the JSON that asks the judge's model a question.

    It sets no temperature, which some models refuse, and for OpenAI no token limit, which has two names.
    """
    messages = [{"role": "user", "content": [_content_part(part, judge.api) for part in question]}]
    if judge.api == "anthropic":
        return {"model": judge.model, "max_tokens": _MAX_TOKENS, "system": instructions, "messages": messages}
    return {"model": judge.model, "messages": [{"role": "system", "content": instructions}, *messages]}


def reply_text(judge: Judge, reply: Any) -> str:
    """The text in a model's reply. A cut-off answer raises `JudgeError`, since it may hold only a draft."""
    try:
        if judge.api == "anthropic":
            content, ending = reply["content"], reply.get("stop_reason")
        else:
            choice = reply["choices"][0]
            content = choice["message"].get("content") or ""
            ending = "refusal" if choice["message"].get("refusal") else choice.get("finish_reason")
        if ending in _CUT_OFF:
            raise JudgeError("the answer was cut off at the token limit")
        if ending in _DECLINED:
            raise JudgeError("the model declined to answer")
        if isinstance(content, str):
            return content
        return "".join(block["text"] for block in content if block["type"] == "text")
    except (LookupError, TypeError, AttributeError):
        raise JudgeError(f"the reply is not that of an {judge.api} API", is_permanent=True) from None


def _content_part(part: str | Jpeg, api: str) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    if api == "openai":
        return {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{part.base64}"}}
    return {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": part.base64}}


def json_objects_in(text: str, *first_keys: str) -> Iterator[dict[str, Any]]:
    """Yields the JSON objects in a model's text that start with one of these keys, the last first.

    Models put prose and code fences around their JSON, and drafts before it.
    """
    starts = list(re.finditer(rf'\{{\s*"(?:{"|".join(first_keys)})"', text))
    for start in reversed(starts[-_MAX_JSON_CANDIDATES:]):
        with contextlib.suppress(ValueError, RecursionError):
            yield json.JSONDecoder(strict=False).raw_decode(text, start.start())[0]
