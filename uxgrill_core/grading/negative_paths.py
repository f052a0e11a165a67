"""Recognises a negative path (a journey that enters bad input) by its name."""

import re

_KEYWORDS = (
    "blank-required",
    "missing-required",
    "invalid",
    "out-of-range",
    "low-gps",
    "low-accuracy",
    "bad-input",
    "negative-path",  # "negative" alone is a test's result
)


def negative_path_keyword(*names: str) -> str | None:
    """The first keyword in a test case's names that suggests a negative path, such as `bad-input`."""
    hyphenated = [f"-{re.sub(r'[^a-z0-9]+', '-', name.lower())}-" for name in names]
    return next((words for words in _KEYWORDS if any(f"-{words}-" in name for name in hyphenated)), None)
