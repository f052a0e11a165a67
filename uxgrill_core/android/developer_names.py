"""Tells a developer's name, such as `hh_size`, from words that are meant for a worker."""

import re
from collections.abc import Iterable

PLAIN_WORDS = ("SpO2", "mmHg", "COVID-19", "HbA1c", "CD4", "pH")

_SURROUNDINGS = "\"'`()[]{}<>.,:;!?*\u2018\u2019\u201c\u201d\u201e«»…¿¡।،؟。"
_DEVELOPER_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)+$|/data/|#form/|#case/|\$\{")
_ADDRESS_OR_FILE = re.compile(r"\w@\w|://|^www\.|\w\.[A-Za-z][A-Za-z0-9]{1,4}$|\.3gp$")
_LOOKS_LIKE_AN_ID = re.compile(r"\d|[a-z][A-Z]")


def tokens(text: str) -> list[str]:
    return [word.strip(_SURROUNDINGS) for word in text.split()]


def is_address_or_file(token: str) -> bool:
    """`${child.name}` only ends as a file's name does."""
    return bool(_ADDRESS_OR_FILE.search(token)) and not token.startswith("${")


def developer_name(token: str) -> str | None:
    if not _DEVELOPER_NAME.match(token) or is_address_or_file(token):
        return None
    return token + "}" * (token.count("{") - token.count("}"))


def telling_ids(ids: Iterable[str], plain_words: Iterable[str] = PLAIN_WORDS) -> set[str]:
    """Those that are no question when they stand alone. A plain word such as `age` is one."""
    return {name for name in ids if _LOOKS_LIKE_AN_ID.search(name)} - set(plain_words)
