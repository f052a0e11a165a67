"""The words that a screen reader says by itself, and that a description should therefore leave out."""

import re

REDUNDANT_WORD = re.compile(
    r"\b(?:button|check\s?box|(?:un)?checked|(?:un)?selected|click|swipe|tap)\b", re.IGNORECASE
)
