"""Finds and hides tokens in free text: by the name or the mark before them, or by their random shape."""

import re
from urllib.parse import unquote

from uxgrill.support.credentials import (
    MIN_RANDOM_LENGTH,
    MIN_TOKEN_LENGTH,
    SEGMENT_BEFORE_TOKEN,
    TOKEN_IN_PATH,
    is_named_as_secret,
    looks_generated,
    looks_random,
)

HIDDEN = "[hidden]"

_MARKED_VALUE = re.compile(
    r"""\b(?:Basic|Bearer)\ (?=[\w+/.~-]*[\d=])([\w+/=.~-]{8,})
      | ://[^\s/:@]*:([^\s/@]+)(?=@)           # the password of a URL
      | \b(eyJ[\w-]{8,}(?:\.[\w-]*){1,4})      # a JWT
    """,
    re.VERBOSE,
)
_NAMED_VALUE = re.compile(
    r"""(?<![\w.%-]) (?<!Unexpected\ ) ([\w.%-]+\]?)
        (?: \\?["']? (?:=|:\ ?) \\?["']        # an attribute, or JSON
          | =(?!/|\w+://)                      # a query or a cookie, unless it holds another address
          | :\ (?=\w+[\d_-]\w|\w{6,}[,}])      # a header or a logged object, and not a sentence
        ) ([^\s&;#?"'<>\\),}]+)
    """,
    re.VERBOSE,
)
# Bundlers make class names that look like tokens, so the first two are matched only to be left alone.
_WORD_OR_PATH = re.compile(
    r"""class="[^"]*"
      | (?<!\S) (?:[abip]|div|span|[uod]l|li|t[dhr]|h[1-6]|img|svg|nav|main|body|form|label|input|button
                  |section|[a-z]+-[a-z-]+)? [.#][^\s/]* (?!\S)
      | ([\w+/-]{8,}) (…|\.(?:m?js|css)\b)?
    """,
    re.VERBOSE,
)
_LONG_WORD = re.compile(rf"[\w-]{{{MIN_RANDOM_LENGTH},}}", re.ASCII)


def hide_tokens(text: str) -> str:
    """Replaces each token in a text with `HIDDEN`. An element's name stays as it is."""
    if len(text) < MIN_TOKEN_LENGTH:
        return text
    text = _MARKED_VALUE.sub(_hide_last_group, text)
    text = _NAMED_VALUE.sub(_hide_named_secret, text)
    return _WORD_OR_PATH.sub(_hide_random_words, text)


def random_words_in(text: str) -> set[str]:
    """Finds the long random words of a text, except hexadecimal ones, which mostly name records."""
    return {
        word for word in _LONG_WORD.findall(text) if re.search("[g-zG-Z]", word) and looks_generated(word)
    }


def _hide_last_group(found: re.Match[str]) -> str:
    """Returns the match with `HIDDEN` in place of its last group."""
    return found.string[found.start() : found.start(found.lastindex or 0)] + HIDDEN


def _hide_named_secret(pair: re.Match[str]) -> str:
    """Hides the value of a `name=value` match, if the name marks it as a secret."""
    name, value = unquote(pair[1]), pair[2]
    is_masked_already = "*" in value or value.startswith(HIDDEN)
    return pair[0] if is_masked_already or not is_named_as_secret(name, value) else _hide_last_group(pair)


def _hide_random_words(found: re.Match[str]) -> str:
    """Hides the random segments of a matched word or path, but not the hash in a bundle's file name."""
    path, ending = found[1], found[2] or ""
    if not path or path.isalpha():
        return found[0]
    words = TOKEN_IN_PATH.sub(_hide_letters_only_token, path).split("/")
    # Base 64 has slashes, and a text that was cut has only the beginning of its token.
    is_suspect = ending == "…" or re.search(f"{SEGMENT_BEFORE_TOKEN}/", path[:200]) or looks_random(path)
    min_length = MIN_TOKEN_LENGTH if is_suspect else MIN_RANDOM_LENGTH
    shown = [HIDDEN if len(word) >= min_length and looks_generated(word) else word for word in words]
    if ending.startswith("."):  # a bundle's hash
        shown[-1] = words[-1]
    return "/".join(shown) + ending


def _hide_letters_only_token(found: re.Match[str]) -> str:
    """Hides a path segment after a word such as `invite`, if it is long and often changes case."""
    is_token = len(found[1]) >= 16 and 6 * len(re.findall("[a-z][A-Z]", found[1])) >= len(found[1])
    return _hide_last_group(found) if is_token else found[0]
