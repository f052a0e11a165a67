"""Locators and their fingerprints.

Lengths are counted in UTF-16 code units, so that a JavaScript tool arrives at the same fingerprints.
"""

import hashlib
import re

SCOPE = "ux-grill"
LOCATOR_MAX_LENGTH = 256

_SEPARATORS = re.compile("[\n\r\0]")


def make_locator(*parts: str) -> str:
    """Join the parts with `|`, turning the characters that a locator may not hold into spaces."""
    return _SEPARATORS.sub(" ", "|".join(parts))


def cut_locator(locator: str) -> str:
    """The part of a locator that a finding records. The cut may leave half of a surrogate pair."""
    return _utf16(locator)[: 2 * LOCATOR_MAX_LENGTH].decode("utf-16-le", "surrogatepass")


def fingerprint(check_id: str, locator: str) -> str:
    """The 16 hex digits that identify a finding, from its check id and its full, uncut locator."""
    for label, text in (("check id", check_id), ("locator", locator)):
        if not text or _SEPARATORS.search(text):
            raise ValueError(f"a {label} must be text without LF, CR or NUL, not {text!r}")
    if len(_utf16(locator)) > 2 * LOCATOR_MAX_LENGTH:
        # A bare cut would let an element that shares the first 256 units take this one's identity.
        locator = f"{cut_locator(locator)}:{sha256(locator)[:8]}"
    return sha256(f"{SCOPE}\n{check_id}\n{locator}")[:16]


def sha256(text: str) -> str:
    """The hex digest of the text as UTF-8, in which a lone surrogate becomes U+FFFD."""
    return hashlib.sha256(_utf16(text).decode("utf-16-le", "replace").encode()).hexdigest()


def _utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")
