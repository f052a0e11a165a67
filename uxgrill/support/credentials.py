"""Recognises undeclared secrets by their name or their shape, in an env file, an address or storage."""

import base64
import contextlib
import functools
import json
import re
from collections.abc import Iterator
from urllib.parse import unquote, unquote_plus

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

MIN_RANDOM_LENGTH, _MIN_KEY_LENGTH, MIN_TOKEN_LENGTH = 20, 12, 8
_MIN_CHANGES = 6
_MAX_STORED_TOKEN_LENGTH = 4096
_LETTER_DIGIT_CHANGE = re.compile(r"(?<=[A-Za-z])\d|(?<=\d)[A-Za-z]")
_CASE_CHANGE = re.compile(r"[a-z][A-Z]")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_TOKEN_WORDS = "invit|reset|token|verif|confirm|magic|share|unsubscribe|activat|secret"
SEGMENT_BEFORE_TOKEN = rf"(?<![\w-])[\w-]{{0,20}}(?:{_TOKEN_WORDS})[\w-]{{0,20}}"
TOKEN_IN_PATH = re.compile(
    rf"(?<=/){SEGMENT_BEFORE_TOKEN}/(?:\w{{1,7}}/)?([\w-]{{8,}})(?![^/?#])", re.IGNORECASE
)
_PARAMETER = re.compile(r"(?<=[?&;#])([\w.%\[\]-]+)=([^&;#?]*)")
_URL_PASSWORD = re.compile(r"[\w+.:-]+://[^/:@]*:(.+)@")


@functools.lru_cache(1024)
def _words(name: str) -> str:
    """Splits a name in camel case or with separators into words in lower case."""
    return " ".join(_WORD.findall(name)).lower()


def looks_random(value: str) -> bool:
    """Whether a value is one long word that looks like a generated key."""
    is_one_word = len(value) >= MIN_RANDOM_LENGTH and re.fullmatch(r"[\w+=.~-][\w+/=.~-]*", value)
    return bool(is_one_word) and (
        len(_LETTER_DIGIT_CHANGE.findall(value)) >= _MIN_CHANGES or looks_generated(value)
    )


def looks_generated(word: str) -> bool:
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
    if is_named_as_secret(name, value) or looks_random(value) or "PRIVATE KEY-----" in value:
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
    elif isinstance(value, str) and MIN_TOKEN_LENGTH <= len(value) <= _MAX_STORED_TOKEN_LENGTH:
        # Hiding a word that the page also uses would rename its elements.
        is_unusual = re.search(r"\d", value) or (len(value) >= 16 and "-" in value)
        is_no_word = _LETTER_DIGIT_CHANGE.search(value) or (
            is_unusual and _SECRET_NAME.fullmatch(_words(name))
        )
        if is_no_word and " " not in value.strip()[7:] and is_named_as_secret(name, value):
            yield value


def _is_token(parameter: re.Match[str]) -> bool:
    """Whether a URL parameter is named as a secret, or has a random value that is not named as an id."""
    name, value = unquote(parameter[1]), unquote(parameter[2])
    is_unnamed_token = looks_random(value) and not _RECORD_ID_NAME.fullmatch(_words(name))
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
    return [found[1] for found in TOKEN_IN_PATH.finditer(address) if looks_generated(found[1])]


def without_tokens(address: str) -> str:
    """Returns an address without its token parameters, and with `*` for each token in its path."""
    for token in _tokens_in_path(address):
        address = address.replace(token, "*")
    for parameter in reversed(token_parameters(address)):
        start, end = parameter.span()
        has_more = address[end : end + 1] == "&"
        address = address[:start] + address[end + 1 :] if has_more else address[: start - 1] + address[end:]
    return address
