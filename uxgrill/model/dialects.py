"""The requests and replies of OpenAI's Chat Completions API and of Anthropic's Messages API."""

from collections.abc import Sequence
from typing import Any, TypeVar

from attrs import field, frozen

from uxgrill.model.settings import Judge, JudgeError
from uxgrill.support import urls

T = TypeVar("T")

# For one subject. Azure takes no more than 50 in a request, so more are asked about in parts.
MAX_PICTURES = 100
_PICTURES_AT_ONCE = 50

_ANTHROPIC_VERSION = "2023-06-01"
_MAX_TOKENS = 8192
_BAD_ENDINGS = {
    **dict.fromkeys(
        ("length", "max_tokens", "model_context_window_exceeded"), "the answer was cut off at the token limit"
    ),
    **dict.fromkeys(("refusal", "content_filter"), "the model declined to answer"),
}


@frozen
class Jpeg:
    base64: str


Question = Sequence[str | Jpeg]


@frozen
class ModelRequest:
    url: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    body: dict[str, Any] = field(repr=False)


def in_parts(pictured: Sequence[T]) -> list[Sequence[T]]:
    """What has a picture, in as many parts as there must be questions, and at least one."""
    if len(pictured) > MAX_PICTURES:
        raise JudgeError(f"it has more than the limit of {MAX_PICTURES} pictures")
    return [pictured[start:][:_PICTURES_AT_ONCE] for start in range(0, len(pictured) or 1, _PICTURES_AT_ONCE)]


def request_for(judge: Judge, question: Question, instructions: str) -> ModelRequest:
    """Only what every model accepts: some refuse a temperature, and OpenAI's token limit has two names."""
    if judge.api == "anthropic":
        headers = {"anthropic-version": _ANTHROPIC_VERSION} | ({"x-api-key": judge.key} if judge.key else {})
        messages = [{"role": "user", "content": list(map(_anthropic_part, question))}]
        body = {"model": judge.model, "max_tokens": _MAX_TOKENS, "system": instructions, "messages": messages}
        return ModelRequest(_address(judge.url, "/v1/messages"), headers, body)
    headers = {"Authorization": f"Bearer {judge.key}"} if judge.key else {}
    messages = [
        {"role": "system", "content": instructions},
        {"role": "user", "content": list(map(_openai_part, question))},
    ]
    return ModelRequest(
        _address(judge.url, "/chat/completions"), headers, {"model": judge.model, "messages": messages}
    )


def text_of(judge: Judge, reply: Any) -> str:
    """An answer that is not whole is refused, since a draft at its start would pass for the last word."""
    try:
        if judge.api == "anthropic":
            content, ending = reply["content"], reply.get("stop_reason")
        else:
            choice = reply["choices"][0]
            content = choice["message"].get("content") or ""
            ending = "refusal" if choice["message"].get("refusal") else choice.get("finish_reason")
        if ending in _BAD_ENDINGS:
            raise JudgeError(_BAD_ENDINGS[ending])
        if isinstance(content, str):
            return content
        return "".join(block["text"] for block in content if block["type"] == "text")
    except (LookupError, TypeError, AttributeError):
        raise JudgeError(f"the reply is not that of an {judge.api} API", is_lasting=True) from None


def _address(base: str, ending: str) -> str:
    """Users give the base with or without a part of the ending."""
    url = urls.web_url(base)
    path = url.pathname.rstrip("/").removesuffix(ending)
    url.pathname = (path.removesuffix("/v1") if ending.startswith("/v1/") else path) + ending
    return str(url.href)


def _openai_part(part: str | Jpeg) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    return {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{part.base64}"}}


def _anthropic_part(part: str | Jpeg) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    return {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": part.base64}}
