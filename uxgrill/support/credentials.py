"""Recognises undeclared secrets by their name or shape: in an env file, an address, storage or free text."""

import base64
import contextlib
import functools
import json
import re
from collections.abc import Iterator
from urllib.parse import unquote, unquote_plus

HIDDEN = "[hidden]"

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRET_NAME = re.compile(
    r".*(?:secret|passw(?:or)?d|passphrase|token|nonce|api ?key|access ?key|private ?key|credential|signature"
    r"|sess(?:ion)? ?id|csrf|xsrf).*|(?:.* )?(?:pass|pwd|pw|pin|jwt|sig|hmac|otp|salt|dsn)(?: .*)?"
)
# A key may be a column to sort by, and a code may be a country's.
_MAYBE_SECRET_NAME = re.compile(r"(?:.* )?(?:key|auth|authorization|code|ticket|sid|session|cookie)")
_SETTING_NAME = re.compile(
    r".* (?:name|header|type|url|uri|endpoint|path|file|length|ttl|timeout|expiry|mode)"
)
_RECORD_ID_NAME = re.compile(r"(?:.* )?(?:id|uuid|guid|slug|sha|commit|ref)")
_FLAGS = ("true", "false", "yes", "no", "on", "off", "none", "null", "0", "1")

_MIN_RANDOM_LENGTH, _MIN_KEY_LENGTH, _MIN_TOKEN_LENGTH = 20, 12, 8
_MIN_CHANGES = 6
_MAX_STORED_TOKEN_LENGTH = 4096
_LETTER_DIGIT_CHANGE = re.compile(r"(?<=[A-Za-z])\d|(?<=\d)[A-Za-z]")
_CASE_CHANGE = re.compile(r"[a-z][A-Z]")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_TOKEN_WORDS = "invit|reset|token|verif|confirm|magic|share|unsubscribe|activat|secret"
_SEGMENT_BEFORE_TOKEN = rf"(?<![\w-])[\w-]{{0,20}}(?:{_TOKEN_WORDS})[\w-]{{0,20}}"
_TOKEN_IN_PATH = re.compile(
    rf"(?<=/){_SEGMENT_BEFORE_TOKEN}/(?:\w{{1,7}}/)?([\w-]{{8,}})(?![^/?#])", re.IGNORECASE
)
_PARAMETER = re.compile(r"(?<=[?&;#])([\w.%\[\]-]+)=([^&;#?]*)")
_URL_PASSWORD = re.compile(r"[\w+.:-]+://[^/:@]*:(.+)@")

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
_LONG_WORD = re.compile(rf"[\w-]{{{_MIN_RANDOM_LENGTH},}}", re.ASCII)


@functools.lru_cache(1024)
def _words(name: str) -> str:
    """Splits a name in camel case or with separators into words in lower case."""
    return " ".join(_WORD.findall(name)).lower()


def _looks_random(value: str) -> bool:
    """Whether a value is one long word that looks like a generated key."""
    if len(value) < _MIN_RANDOM_LENGTH or not re.fullmatch(r"[\w+=.~-][\w+/=.~-]*", value):
        return False
    return len(_LETTER_DIGIT_CHANGE.findall(value)) >= _MIN_CHANGES or _looks_generated(value)


def _looks_generated(word: str) -> bool:
    """Whether a word looks randomly generated: a UUID, or digits and letters that often alternate."""
    changes = len(_LETTER_DIGIT_CHANGE.findall(word))
    is_dense = changes > 0 and 4 * (changes + len(_CASE_CHANGE.findall(word))) >= max(len(word), 12)
    return is_dense or _UUID.search(word) is not None


def is_named_as_secret(name: str, value: str) -> bool:
    """Whether a value's name marks it as a secret, as `api_key` does. Flags and settings are none."""
    words = _words(name)
    if not value or value.lower() in _FLAGS or _SETTING_NAME.fullmatch(words):
        return False
    may_be_a_key = len(value) >= _MIN_KEY_LENGTH and not re.fullmatch(r"[a-z_. ]+", value)
    return bool(_SECRET_NAME.fullmatch(words) or (may_be_a_key and _MAYBE_SECRET_NAME.fullmatch(words)))


def secrets_in_setting(name: str, value: str) -> list[str]:
    """Returns the secrets in an environment variable: its whole value, or the secret parts of an address."""
    if is_named_as_secret(name, value) or _looks_random(value) or "PRIVATE KEY-----" in value:
        return [value]
    password = _URL_PASSWORD.match(value)
    return [*((value, unquote(password[1])) if password else ()), *tokens_in_address(value)]


def secret_parts(secret: str) -> tuple[set[str], set[str]]:
    """Returns the parts of a secret that must be hidden too, such as the token in a header.

    The second set holds the groups of four characters in which an authenticator key is displayed.
    """
    parts = set(tokens_in_address(secret))
    if header := re.fullmatch(r"(?:Basic|Bearer|Token) +(\S+?)=*", secret, re.IGNORECASE):
        parts.add(header[1])
        with contextlib.suppress(ValueError):
            parts.add(base64.b64decode(header[1] + "==").decode().partition(":")[2])
    joined = {re.sub(r"[ =-]", "", one) for one in (secret, *parts)}
    codes = {one for one in joined if re.fullmatch(r"[A-Z2-7]{16,}|(?=.*\d)[a-z2-7]{16,}|\d{12,}", one)}
    grouped = {code: re.findall(".{1,4}", code) for code in codes}
    parts |= {gap.join(groups) for groups in grouped.values() for gap in ("", " ", "-")}
    groups = {one for code in codes if not code.isdigit() for one in grouped[code] if len(one) == 4}
    return parts - {""}, groups


def secrets_in_stored_value(name: str, value: object) -> Iterator[str]:
    """Yields the tokens in a cookie, a hidden field or an item of storage, at any depth of its JSON."""
    if isinstance(value, str) and value.startswith(("{", "[", '"')):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else ((name, item) for item in value):
            yield from secrets_in_stored_value(key, item)
    elif isinstance(value, str) and _MIN_TOKEN_LENGTH <= len(value) <= _MAX_STORED_TOKEN_LENGTH:
        # Hiding a word that the page also uses would rename its elements.
        is_unusual = re.search(r"\d", value) or (len(value) >= 16 and "-" in value)
        has_a_secret_name = is_unusual and _SECRET_NAME.fullmatch(_words(name))
        is_no_word = _LETTER_DIGIT_CHANGE.search(value) or has_a_secret_name
        if is_no_word and " " not in value.strip()[7:] and is_named_as_secret(name, value):
            yield value


def _is_token(parameter: re.Match[str]) -> bool:
    """Whether a URL parameter is named as a secret, or has a random value that is not named as an id."""
    name, value = unquote(parameter[1]), unquote(parameter[2])
    is_unnamed_token = _looks_random(value) and not _RECORD_ID_NAME.fullmatch(_words(name))
    return is_unnamed_token or is_named_as_secret(name, value)


def token_parameters(address: str) -> list[re.Match[str]]:
    """Finds an address's parameters that hold a token. Groups 1 and 2 are the name and the value."""
    return list(filter(_is_token, _PARAMETER.finditer(address)))


def tokens_in_address(address: str) -> list[str]:
    """Returns the tokens in an address's parameters and path, both as written and decoded."""
    written = [parameter[2] for parameter in token_parameters(address)] + _tokens_in_path(address)
    return [spelling for token in written for spelling in {token, unquote(token), unquote_plus(token)}]


def _tokens_in_path(address: str) -> list[str]:
    """Finds random path segments after a word such as `invite`. Others may identify the page."""
    return [found[1] for found in _TOKEN_IN_PATH.finditer(address) if _looks_generated(found[1])]


def without_tokens(address: str) -> str:
    """Returns an address without its token parameters, and with `*` for each token in its path."""
    for token in _tokens_in_path(address):
        address = address.replace(token, "*")
    for parameter in reversed(token_parameters(address)):
        start, end = parameter.span()
        has_more = address[end : end + 1] == "&"
        address = address[:start] + address[end + 1 :] if has_more else address[: start - 1] + address[end:]
    return address


@functools.lru_cache(2048)  # a page's findings repeat their selectors and summaries
def hide_tokens(text: str) -> str:
    """Replaces each token in a text with `HIDDEN`. An element's name stays as it is."""
    if len(text) < _MIN_TOKEN_LENGTH:
        return text
    text = _MARKED_VALUE.sub(_hide_last_group, text)
    text = _NAMED_VALUE.sub(_hide_named_secret, text)
    return _WORD_OR_PATH.sub(_hide_random_words, text)


def random_words_in(text: str) -> set[str]:
    """Finds the long random words of a text, except hexadecimal ones, which mostly name records."""
    words = _LONG_WORD.findall(text)
    return {word for word in words if re.search("[g-zG-Z]", word) and _looks_generated(word)}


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
    words = _TOKEN_IN_PATH.sub(_hide_letters_only_token, path).split("/")
    # Base 64 has slashes, and a text that was cut has only the beginning of its token.
    is_suspect = ending == "…" or re.search(f"{_SEGMENT_BEFORE_TOKEN}/", path[:200]) or _looks_random(path)
    min_length = _MIN_TOKEN_LENGTH if is_suspect else _MIN_RANDOM_LENGTH
    shown = [HIDDEN if len(word) >= min_length and _looks_generated(word) else word for word in words]
    if ending.startswith("."):  # a bundle's hash
        shown[-1] = words[-1]
    return "/".join(shown) + ending


def _hide_letters_only_token(found: re.Match[str]) -> str:
    """Hides a path segment after a word such as `invite`, if it is long and often changes case."""
    is_token = len(found[1]) >= 16 and 6 * len(re.findall("[a-z][A-Z]", found[1])) >= len(found[1])
    return _hide_last_group(found) if is_token else found[0]
