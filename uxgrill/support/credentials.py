"""Tells a secret that nobody declared by its name or its shape, in an env file or in an address."""

import re
from urllib.parse import unquote, unquote_plus

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SAYS_SECRET = re.compile(
    r".*(?:secret|passw(?:or)?d|passphrase|token|nonce|api ?key|access ?key|private ?key|credential|signature"
    r"|sess(?:ion)? ?id|csrf|xsrf).*|(?:.* )?(?:pass|pwd|pw|pin|jwt|sig|hmac|otp|salt|dsn)(?: .*)?"
)
# A key may be a column to sort by, and a code may be a country's.
_MAY_SAY_SECRET = re.compile(r"(?:.* )?(?:key|auth|authorization|code|ticket|sid|session|cookie)")
_SAYS_SETTING = re.compile(
    r".* (?:name|header|type|url|uri|endpoint|path|file|length|ttl|timeout|expiry|mode)"
)
_NAMES_A_RECORD = re.compile(r"(?:.* )?(?:id|uuid|guid|slug|sha|commit|ref)")
_FLAGS = ("true", "false", "yes", "no", "on", "off", "none", "null", "0", "1")

_LEAST_RANDOM_LENGTH, _LEAST_KEY_LENGTH = 20, 12
_LEAST_CHANGES = 6
_CHANGE_OF_KIND = re.compile(r"(?<=[A-Za-z])\d|(?<=\d)[A-Za-z]")
_PARAMETER = re.compile(r"(?<=[?&;#])([\w.%\[\]-]+)=([^&;#?]*)")
_PASSWORD_OF_A_URL = re.compile(r"[\w+.:-]+://[^/:@]*:(.+)@")


def _words(name: str) -> str:
    return " ".join(_WORD.findall(name)).lower()


def _looks_random(value: str) -> bool:
    is_one_word = len(value) >= _LEAST_RANDOM_LENGTH and re.fullmatch(r"[\w+=.~-][\w+/=.~-]*", value)
    return bool(is_one_word) and len(_CHANGE_OF_KIND.findall(value)) >= _LEAST_CHANGES


def is_named_as_secret(name: str, value: str) -> bool:
    words = _words(name)
    if not value or value.lower() in _FLAGS or _SAYS_SETTING.fullmatch(words):
        return False
    may_be_a_key = len(value) >= _LEAST_KEY_LENGTH and not re.fullmatch(r"[a-z_. ]+", value)
    return bool(_SAYS_SECRET.fullmatch(words) or (may_be_a_key and _MAY_SAY_SECRET.fullmatch(words)))


def secrets_in_setting(name: str, value: str) -> list[str]:
    """The value, or the secret parts of one that is an address."""
    if is_named_as_secret(name, value) or _looks_random(value) or "PRIVATE KEY-----" in value:
        return [value]
    password = _PASSWORD_OF_A_URL.match(value)
    return [*((value, unquote(password[1])) if password else ()), *tokens_in_address(value)]


def _is_token(parameter: re.Match[str]) -> bool:
    name, value = unquote(parameter[1]), unquote(parameter[2])
    is_unnamed_token = _looks_random(value) and not _NAMES_A_RECORD.fullmatch(_words(name))
    return is_unnamed_token or is_named_as_secret(name, value)


def token_parameters(address: str) -> list[re.Match[str]]:
    """Each has its name and its value, as they are written, for groups."""
    return list(filter(_is_token, _PARAMETER.finditer(address)))


def tokens_in_address(address: str) -> list[str]:
    written = (parameter[2] for parameter in token_parameters(address))
    return [spelling for token in written for spelling in {token, unquote(token), unquote_plus(token)}]


def without_tokens(address: str) -> str:
    for parameter in reversed(token_parameters(address)):
        start, end = parameter.span()
        has_more = address[end : end + 1] == "&"
        address = address[:start] + address[end + 1 :] if has_more else address[: start - 1] + address[end:]
    return address
