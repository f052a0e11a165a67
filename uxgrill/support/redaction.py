"""Takes secrets out of text that came from a page or a browser."""

import html
import json
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

HIDDEN = "[hidden]"

# Anything shorter occurs in ordinary text and selectors too often to be taken out.
MIN_SECRET_LENGTH = 4

_CUT = "…"


class Redactor:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._secrets = {secret for secret in secrets if len(secret) >= MIN_SECRET_LENGTH}
        spellings = {spelling for secret in self._secrets for spelling in _spellings(secret)}
        self._spellings = sorted(spellings, key=lambda spelling: (-len(spelling), spelling))
        self._pattern = re.compile("|".join(map(re.escape, self._spellings))) if spellings else None

    @property
    def has_secrets(self) -> bool:
        return self._pattern is not None

    def knowing(self, secrets: Iterable[str]) -> "Redactor":
        return Redactor(self._secrets.union(secrets))

    def __call__(self, text: str) -> str:
        if self._pattern is None:
            return text
        *cut_pieces, rest = self._pattern.sub(HIDDEN, text).split(_CUT)
        return _CUT.join([*map(self._without_cut_secret, cut_pieces), rest])

    def _without_cut_secret(self, piece: str) -> str:
        """The probes shorten long text, and that can leave the first part of a secret at its end."""
        for spelling in self._spellings:
            start = piece.find(spelling[:MIN_SECRET_LENGTH])
            while start >= 0:
                if spelling.startswith(piece[start:]):
                    return piece[:start] + HIDDEN
                start = piece.find(spelling[:MIN_SECRET_LENGTH], start + 1)
        return piece


def _spellings(secret: str) -> set[str]:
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
    return {spelling for spelling in spellings if len(spelling) >= MIN_SECRET_LENGTH}
