"""Formats text for messages and reports, so that a page's text cannot act as markup or control codes."""

import re
from collections.abc import Sequence

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Replace the characters that are unsafe in a terminal, in XML or in UTF-8."""
    return _CONTROLS.sub("\ufffd", text)


def one_line(text: str, limit: int | None = None) -> str:
    """Collapse whitespace, replace unsafe characters, and cut the text to `limit` with an ellipsis."""
    line = printable(" ".join(text.split()))
    return line if limit is None or len(line) <= limit else line[: limit - 1] + "…"


def code_span(text: str, limit: int = 200) -> str:
    """Quote a text as a Markdown code span, where no markup, link, mention or emoji takes effect."""
    line = one_line(text, limit) or " "
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def first_few(items: Sequence[str], shown: int) -> str:
    """The first items and a count of the rest, as in "a, b and 3 more"."""
    return ", ".join(items[:shown]) + (f" and {len(items) - shown:,} more" if items[shown:] else "")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun, as in "1 route" or "1,200 routes"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
