"""CommCare's own messages, as data that a user can extend, and the search for them in a frame's text."""

import functools
import re
from collections.abc import Iterable, Mapping
from enum import StrEnum

from attrs import frozen

COUNT = "{n}"


class Message(StrEnum):
    REQUIRED = "required"
    INVALID = "invalid"
    FATAL = "fatal"
    SUCCESS = "success"
    ABANDONED = "abandoned"
    NEUTRAL = "neutral"


@frozen
class Strings:
    """In a message, `{n}` stands for a number from 1 up. `plain_words` only look like a developer's names."""

    messages: Mapping[Message, tuple[str, ...]]
    plain_words: tuple[str, ...] = ()

    def extended(self, more: "Strings") -> "Strings":
        messages = {kind: (*self.messages.get(kind, ()), *more.messages.get(kind, ())) for kind in Message}
        return Strings(messages, (*self.plain_words, *more.plain_words))

    def found_in(self, texts: Iterable[str]) -> frozenset[Message]:
        lines = "\n".join(texts).casefold()
        found = set()
        # Neutral messages go first and are cut out: in some languages "no form sent" holds "form sent".
        if neutral := self.messages.get(Message.NEUTRAL):
            lines, count = _pattern(neutral, opens_sentence=False).subn("\n", lines)
            found |= {Message.NEUTRAL} if count else set()
        for kind, messages in self.messages.items():
            if messages and _pattern(messages, opens_sentence=kind in _DAMNING).search(lines):
                found.add(kind)
        return frozenset(found)


ENGLISH = Strings(
    {
        Message.REQUIRED: ("Sorry, this response is required!",),
        Message.INVALID: ("Sorry, this response is invalid!",),
        Message.FATAL: (
            "Error Occurred",
            "Unrecoverable Error",
            "There was an unrecoverable error during form entry!",
            "Sorry, form save failed.",
        ),
        Message.SUCCESS: (
            "Form successfully completed",
            "1 form sent to server!",
            "{n} forms sent to server!",
            "You have passed the assessment",
        ),
        Message.ABANDONED: ("Exit Form?", "Form saved as incomplete"),
        Message.NEUTRAL: (
            "No forms sent to server!",
            "Sync Successful! Your information is up to date.",
            "Unsent Forms:",
        ),
    },
    plain_words=("SpO2", "mmHg", "COVID-19", "HbA1c", "CD4", "pH"),
)

# These fail a journey, so "Report it if an error occurred" must not pass for one.
_DAMNING = (Message.FATAL, Message.ABANDONED)


def tidy(text: str) -> str:
    return " ".join(text.split())


def holds(texts: Iterable[str], wanted: str) -> bool:
    """Whether one of the texts has `wanted` in it, in any letter case."""
    needle = tidy(wanted).casefold()
    return bool(needle) and any(needle in text.casefold() for text in texts)


@functools.lru_cache(maxsize=64)
def _pattern(messages: tuple[str, ...], *, opens_sentence: bool) -> re.Pattern[str]:
    choices = "|".join(
        r"(?!0)\d+".join(map(re.escape, tidy(message).casefold().split(COUNT))) for message in messages
    )
    # Only ASCII counts as the rest of a word, since some scripts put no spaces between words.
    start = r"(?:^|(?<=[.!?:] ))" if opens_sentence else "(?<![a-z0-9])"
    return re.compile(f"{start}(?:{choices})(?!(?<=[a-z])[a-z])", re.MULTILINE)
