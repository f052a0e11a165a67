"""Tells a developer's name, such as `hh_size`, from words that are meant for a worker."""

import re
from collections.abc import Iterable

PLAIN_WORDS = ("SpO2", "mmHg", "COVID-19", "HbA1c", "CD4", "pH")

_PUNCTUATION = "\"'`()[]{}<>.,:;!?*\u2018\u2019\u201c\u201d\u201e«»…¿¡।،؟。"
_DEVELOPER_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)+$|/data/|#form/|#case/|\$\{")
_ADDRESS_OR_FILE = re.compile(r"\w@\w|://|^www\.|\w\.[A-Za-z][A-Za-z0-9]{1,4}$|\.3gp$")
_LOOKS_LIKE_AN_ID = re.compile(r"\d|[a-z][A-Z]")
# What Excel, Sheets and Calc leave in a text that they failed on, in English and several other languages.
SPREADSHEET_ERROR = re.compile(
    r"#[¡¿]?(?:VAL(?:UE|OR|EUR)|VERDI|REF|NA(?:ME|VN)|NOM(?:BRE|E)?|N[UÚ]M|NUL[LO]?|DIV/0|ERROR|SPILL|CALC)[!?]"
    r"|#N/[AD]\b|\bErr:5\d\d\b"
)


def tokens(text: str) -> list[str]:
    return [word.strip(_PUNCTUATION) for word in text.split()]


def is_address_or_file(token: str) -> bool:
    """Whether a word is an email address, a URL or a file name. `${child.name}` only looks like one."""
    return bool(_ADDRESS_OR_FILE.search(token)) and not token.startswith("${")


def developer_name(token: str) -> str | None:
    """The word if it is an identifier, a form path or a `${...}` reference, with its braces closed."""
    if not _DEVELOPER_NAME.match(token) or is_address_or_file(token):
        return None
    return token + "}" * (token.count("{") - token.count("}"))


def code_like_ids(ids: Iterable[str], plain_words: Iterable[str] = PLAIN_WORDS) -> set[str]:
    """The question ids that cannot be mistaken for a label: `q3` or `hhSize`, but not `age`."""
    return {name for name in ids if _LOOKS_LIKE_AN_ID.search(name)} - set(plain_words)
