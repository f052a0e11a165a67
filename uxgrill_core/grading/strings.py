"""CommCare's built-in messages, which a user can extend, and helpers to find and quote a frame's text."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

from attrs import Factory, frozen

from uxgrill_core.android.developer_names import PLAIN_WORDS

COUNT = "{n}"
_MAX_LISTED = 3
_MAX_QUOTE_LENGTH = 80


class Message(StrEnum):
    """The kinds of platform message that grading recognises."""

    REQUIRED = "required"
    INVALID = "invalid"
    FATAL = "fatal"
    SUCCESS = "success"
    ABANDONED = "abandoned"
    NEUTRAL = "neutral"
    WARNING = "warning"  # shows where an error would, and stops nobody
    QUIT = "quit"  # the buttons that leave a form without submitting it
    NOT_PASSED = "not-passed"  # the result of a quiz


@frozen
class Strings:
    """The texts by which each kind of message is recognised. `{n}` in one stands for a number from 1 up.

    `titles` count only as a whole text, since harmless sentences begin with them too. `plain_words` are
    ordinary words that look like a developer's names.
    """

    messages: Mapping[Message, tuple[str, ...]]
    plain_words: tuple[str, ...] = ()
    titles: Mapping[Message, tuple[str, ...]] = Factory(dict)

    def extended(self, more: "Strings") -> "Strings":
        messages, titles = (
            {kind: (*own.get(kind, ()), *added.get(kind, ())) for kind in Message}
            for own, added in ((self.messages, more.messages), (self.titles, more.titles))
        )
        return Strings(messages, (*self.plain_words, *more.plain_words), titles)

    def found_in(self, texts: Iterable[str]) -> frozenset[Message]:
        return frozenset(kind for kind, _ in self.phrases_in(texts))

    def phrases_in(self, texts: Iterable[str]) -> Iterator[tuple[Message, str]]:
        """Each known message that occurs in the texts, as its kind and the phrase that matched."""
        lines = normalised("\n".join(texts))
        # Neutral messages go first and are cut out: in some languages "no form sent" holds "form sent".
        if neutral := self.messages.get(Message.NEUTRAL):
            lines, count = _pattern(neutral, opens_sentence=False).subn("\n", lines)
            yield from [(Message.NEUTRAL, "")] if count else ()
        for kind, messages in self.messages.items():
            if messages:
                found = _pattern(messages, opens_sentence=kind in _FAILING).findall(lines)
                yield from ((kind, phrase) for phrase in found)
        whole = {line.strip() for line in lines.split("\n")}
        for kind, titles in self.titles.items():
            yield from ((kind, title) for title in titles if normalised(title) in whole)


ENGLISH = Strings(
    {
        Message.REQUIRED: ("Sorry, this response is required!",),
        Message.INVALID: ("Sorry, this response is invalid!",),
        Message.FATAL: (
            "Error Occurred",
            "Unrecoverable Error",
            "There was an unrecoverable error during form entry!",
            "Sorry, form save failed.",
            "Error Saving your Form",
            "Form Entry Error - Data Lost",
            "List failed to load",
            "CommCare crashed and needs to restart",
            "1 or more forms failed to send",
            "1 or more forms introduced an invalid case relationship",
            "Form Record Quarantined",
            "Form Record Missing",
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
            "You last synced with the server",
            "Log out of CommCare",
        ),
        Message.WARNING: ("Warning: attached large file",),
        Message.QUIT: ("Exit without saving", "Save incomplete"),
        Message.NOT_PASSED: (
            *(f"You {verb}" for verb in ("did not pass", "didn't pass", "have not passed", "haven't passed")),
            *(f"You {verb}" for verb in ("failed", "have failed", "did not earn a passing score")),
            *(f"{test} failed" for test in ("Training", "Assessment", "Quiz", "Test")),
            "Not passed",
        ),
    },
    plain_words=PLAIN_WORDS,
    titles={Message.FATAL: ("Problem with your App",)},
)

# These fail a journey, so they match only at the start of a sentence: not "Report it if an error occurred".
_FAILING = (Message.FATAL, Message.ABANDONED, Message.NOT_PASSED)


def collapse_spaces(text: str) -> str:
    return " ".join(text.split())


def has_text(texts: Iterable[str], wanted: str) -> bool:
    """Whether one of the texts has `wanted` in it, in any letter case."""
    needle = normalised(collapse_spaces(wanted))
    return bool(needle) and any(needle in normalised(text) for text in texts)


def normalised(text: str) -> str:
    """The text normalised for comparing: editors and OCR differ in case, apostrophes and accent encoding."""
    return unicodedata.normalize("NFC", text).replace("\u2019", "'").casefold()


def listed(items: Iterable[str], separator: str = ", ") -> str:
    """The first few distinct items as text, with a count of the rest."""
    distinct = list(dict.fromkeys(items))
    rest = f" (and {len(distinct) - _MAX_LISTED} more)" if len(distinct) > _MAX_LISTED else ""
    return separator.join(distinct[:_MAX_LISTED]) + rest


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= _MAX_QUOTE_LENGTH else f'"{text[:_MAX_QUOTE_LENGTH]}…"'


@functools.lru_cache(maxsize=64)
def _pattern(messages: tuple[str, ...], *, opens_sentence: bool) -> re.Pattern[str]:
    """A regular expression for any of the messages, as whole words in normalised text."""
    parts = (normalised(collapse_spaces(message)).split(COUNT) for message in messages)
    choices = "|".join(r"(?!0)\d+".join(map(re.escape, around_counts)) for around_counts in parts)
    # Only ASCII counts as the rest of a word, since some scripts put no spaces between words.
    start = r"(?:^|(?<=[.!?:] ))" if opens_sentence else "(?<![a-z0-9])"
    return re.compile(f"{start}(?:{choices})(?!(?<=[a-z])[a-z])", re.MULTILINE)
