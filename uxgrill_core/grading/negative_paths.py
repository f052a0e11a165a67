"""Tells a negative path by its name, for test cases that do not say."""

import re

_TELLING_WORDS = (
    "blank-required",
    "missing-required",
    "invalid",
    "out-of-range",
    "low-gps",
    "low-accuracy",
    "bad-input",
    "negative-path",  # "negative" alone is a test's result
)


def words_of_a_negative_path(*names: str) -> str | None:
    hyphenated = [f"-{re.sub(r'[^a-z0-9]+', '-', name.lower())}-" for name in names]
    return next((words for words in _TELLING_WORDS if any(f"-{words}-" in name for name in hyphenated)), None)
