"""Takes secrets out of text that came from a page, an app or a browser, before it is stored or printed."""

import html
import json
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

from uxgrill.support.credentials import HIDDEN, hide_tokens, secret_parts

# Anything shorter occurs inside ordinary words and selectors, and is hidden only as a word of its own.
MIN_SECRET_LENGTH = 4

_CUT = "…"
# An escape before a word ends in a letter or a digit.
_WORD_START = r"(?:(?<![^\W_])|(?<=%[0-9a-f]{2})|(?<=\\[nrt]))"


class Redactor:
    """Hides secrets in text: those it is given, in any case and escaping, and all that looks like a token.

    `words` are hidden only where they stand alone, whatever their length. `ordinary` are those of the secrets
    that unlock nothing, such as a login's name, and that a picture may show.
    """

    def __init__(
        self, secrets: Iterable[str] = (), words: Iterable[str] = (), ordinary: Iterable[str] = ()
    ) -> None:
        given, words = set(secrets), set(words)
        self._ordinary = {value.lower() for value in ordinary}
        for parts, groups in list(map(secret_parts, given)):
            given, words = given | parts, words | groups
        self._secrets = {secret for secret in given if len(secret) >= MIN_SECRET_LENGTH}
        self._words = {word for word in (*words, *given - self._secrets) if word.strip()}
        self._spellings = [one for one in _spellings(self._secrets) if len(one) >= MIN_SECRET_LENGTH]
        choices = list(map(re.escape, self._spellings))
        if alone := _spellings(self._words):
            choices.append(rf"{_WORD_START}(?:{'|'.join(map(re.escape, alone))})(?![^\W_])")
        # Text may be hidden twice, and the mark of the first time must stay whole.
        pattern = "|".join([*choices, re.escape(HIDDEN)])
        self._pattern = re.compile(pattern, re.IGNORECASE) if choices else None

    def with_secrets(self, secrets: Iterable[str], *, ordinary: bool = False) -> "Redactor":
        """Returns a redactor that also hides these secrets, except those short enough to be words."""
        added = {secret for secret in secrets if len(secret) >= MIN_SECRET_LENGTH} - self._secrets
        shown = self._ordinary | added if ordinary else self._ordinary
        return Redactor(self._secrets | added, self._words, shown) if added else self

    def credentials_in(self, text: str) -> set[str]:
        """Finds the known secrets in a text, as it spells them, except those marked as ordinary."""
        found = set(self._pattern.findall(text)) - {HIDDEN} if self._pattern else set()
        return {secret for secret in found if secret.lower() not in self._ordinary}

    def has_credential(self, data: bytes) -> bool:
        """Whether a file holds a known secret that is not marked as ordinary. It is quick on large files."""
        spellings = _spellings({secret for secret in self._secrets if secret.lower() not in self._ordinary})
        return any(spelling.encode(errors="replace") in data for spelling in spellings)

    def places_of_ordinary(self, data: bytes) -> list[int]:
        """Finds where each of the ordinary secrets first occurs in a file, if it does."""
        lowered = data.lower() if self._ordinary else b""
        places = (lowered.find(value.encode(errors="replace")) for value in self._ordinary)
        return sorted(place for place in places if place >= 0)

    def __call__(self, text: str) -> str:
        return hide_tokens(self.hide_known(text))

    def hide_known(self, text: str) -> str:
        """Hides only the secrets that it was given, and not what merely looks like a token."""
        if self._pattern is None:
            return text
        *cut_pieces, rest = self._pattern.sub(HIDDEN, text).split(_CUT)
        return _CUT.join([*map(self._without_cut_secret, cut_pieces), rest])

    def _without_cut_secret(self, piece: str) -> str:
        """Hides the first part of a secret at the end of a text that a probe has shortened."""
        for spelling in self._spellings:
            for start in re.finditer(f"(?={re.escape(spelling[:MIN_SECRET_LENGTH])})", piece, re.IGNORECASE):
                if spelling.lower().startswith(piece[start.start() :].lower()):
                    return piece[: start.start()] + HIDDEN
        return piece


def _spellings(secrets: set[str]) -> list[str]:
    """Returns the ways in which a page may write these secrets, the longest first.

    Outside ASCII both cases are included, since another case can have other escapes or another length.
    """
    cases = {case for secret in secrets if not secret.isascii() for case in (secret.lower(), secret.upper())}
    spellings = {spelling for text in secrets | cases for spelling in _escaped(text) if spelling}
    return sorted(spellings, key=lambda spelling: (-len(spelling), spelling))


def _escaped(secret: str) -> set[str]:
    """Returns a secret as it is, escaped for URLs, HTML and JSON, and with its numbers masked."""
    spellings = {
        secret,
        " ".join(secret.split()),
        quote(secret, safe="", errors="replace"),
        quote(secret, safe="/@:!$&'()*+,;=", errors="replace"),
        quote_plus(secret, safe="*", errors="replace"),
        html.escape(secret),
        json.dumps(secret)[1:-1],
        json.dumps(secret, ensure_ascii=False)[1:-1],
    }
    # Element names have their numbers masked, which leaves the rest of a secret readable.
    for number in (r"\d+", r"[A-Za-z0-9]*\d[A-Za-z0-9]*"):
        masked = re.sub(r"\*([-_.,:/ ]*\*)+", "*", re.sub(number, "*", secret))
        if sum(map(str.isalpha, masked)) >= MIN_SECRET_LENGTH:
            spellings.add(masked)
    return spellings
