"""Tells a record's id in an address from the name of a page."""

import re

_HEXADECIMAL_OR_MANY_DIGITS = r"(?=.*\d)[0-9a-f-]{8,}|(?=(?:.*\d){3})\w{10,}"
# A number, with or without a title after it, or a long word that is hexadecimal or has many digits.
ID = re.compile(rf"\d+(?:[-_].*)?|{_HEXADECIMAL_OR_MANY_DIGITS}", re.IGNORECASE)

_CONTAINS_UUID = r".*[0-9a-f]{8}(?:-[0-9a-f]{4}){3}.*"
_HASH_OR_UUID = re.compile(f"{_HEXADECIMAL_OR_MANY_DIGITS}|{_CONTAINS_UUID}", re.IGNORECASE)
_MIXES_CASES_OR_DIGITS = re.compile(
    r"(?=.{8,64}$)(?:[\w-]*(?:[a-z\d][A-Z]|[A-Z]{2}[a-z])[\w-]*|[a-z\d]*\d[a-z][a-z\d]*)", re.ASCII
)
_PLAIN_WORDS = re.compile(r"[A-Z]?[a-z]+(?:[-_][a-z]+)*")
_CAMEL_CASE_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_UNPRONOUNCEABLE = re.compile(r"^[^aeiouy]*$|[^aeiouy]{5}|q(?!u)|[jvz][^aeiouy]|[^aeiouy]x", re.IGNORECASE)
# These miss about 2 in 1,000 ids of 20 or more mixed characters, and take 5 in 1,000 API names for ids.
_MIN_PARTS, _MAX_SHARE_OF_WORDS = 4, 0.65


def is_id(value: str) -> bool:
    """Whether a path segment or a parameter's value is a record's id, such as `17`, `mug_17` or a UUID."""
    return bool(ID.fullmatch(value) or re.fullmatch(r".+[-_]\d+", value)) or is_random_id(value)


def is_random_id(value: str) -> bool:
    """Whether a value looks generated, as a UUID, a hash or a Nano ID does."""
    if _HASH_OR_UUID.fullmatch(value):
        return True
    if not _MIXES_CASES_OR_DIGITS.fullmatch(value):
        return False
    parts, whole = _CAMEL_CASE_PART.findall(value), re.split("[-_]", value)
    # Capitals in a row come about by chance, unless they stand between separators.
    words = [part for part in parts if len(part) > 2 and (not part.isupper() or part in whole)]
    in_words = sum(len(word) for word in words if not _UNPRONOUNCEABLE.search(word))
    return len(parts) >= _MIN_PARTS and in_words < _MAX_SHARE_OF_WORDS * sum(map(len, parts))


def possible_ids(route: str) -> dict[tuple[str, int], str]:
    """Returns the path segments that could be ids, because they are not ordinary words.

    Each key is the path before the segment and the segment's length, which the ids of one list share:
    `/inbox/aB3xK9mQ` gives `{("/inbox/", 8): "aB3xK9mQ"}`.
    """
    return {
        (route[: segment.start()], len(segment[0])): segment[0]
        for segment in re.finditer(r"(?<=/)[\w-]+", route)
        if not _PLAIN_WORDS.fullmatch(segment[0]) or any(map(_UNPRONOUNCEABLE.search, segment[0].split("-")))
    }
