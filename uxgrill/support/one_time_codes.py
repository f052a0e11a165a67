"""Generates the one-time codes of an authenticator app (TOTP)."""

import contextlib
import hashlib
import re
import threading
import time
import warnings
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, urlsplit

if TYPE_CHECKING:
    from pyotp import TOTP

# A code must stay valid long enough to be typed and sent.
_MIN_SECONDS_LEFT = 5
_LOCK = threading.Lock()
_DIGESTS = {"sha1": hashlib.sha1, "sha256": hashlib.sha256, "sha512": hashlib.sha512}


def read_otp_secret(text: str) -> "TOTP":
    """Reads an authenticator's secret, in base 32 or as an `otpauth` address.

    Raises a `ValueError` that does not repeat the secret.
    """
    import pyotp

    # pyotp warns of a short secret, whose length is the provider's choice.
    with contextlib.suppress(ValueError, TypeError, KeyError), warnings.catch_warnings(action="ignore"):
        given = {"secret": text}
        # Not pyotp's own reader, which refuses addresses that providers issue and authenticators take.
        if text.strip().lower().startswith("otpauth://totp"):
            given = {name.lower(): value for name, value in parse_qsl(urlsplit(text.strip()).query)}
        codes = pyotp.TOTP(
            re.sub(r"[\s=-]", "", given["secret"]),
            digits=int(given.get("digits", 6)),
            digest=_DIGESTS[given.get("algorithm", "sha1").lower().replace("-", "")],
            interval=int(given.get("period", 30)),
        )
        # Six or eight digits are a code that was given in the secret's place.
        if codes.interval > 0 and 6 <= codes.digits <= 8 and len(codes.byte_secret()) > 5:
            return codes
    raise ValueError("must hold the authenticator's secret, in base 32 or as an otpauth://totp/ address")


def unused_code(secret: str, account: str, notes: Path, stopped: threading.Event) -> str:
    """Returns a one-time code that this account has not used yet, and waits for the next one if need be.

    Providers accept a code only once. The folder `notes` records the period of the last code.
    """
    codes = read_otp_secret(secret)
    note = notes / hashlib.sha256(account.encode(errors="replace")).hexdigest()[:16]
    with _LOCK:
        now = time.time()
        period = int((now + min(_MIN_SECONDS_LEFT, codes.interval / 3)) // codes.interval)
        with contextlib.suppress(OSError, ValueError):
            period = max(period, min(int(note.read_text()), period) + 1)
        with contextlib.suppress(OSError):
            notes.mkdir(parents=True, exist_ok=True)
            note.write_text(str(period))
        stopped.wait(max(period * codes.interval - now, 0))
    return codes.generate_otp(period)
