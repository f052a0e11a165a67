"""The codes of an authenticator app (TOTP)."""

import contextlib
import hashlib
import re
import threading
import time
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyotp import TOTP

# Time to type it and send it.
_LEAST_SECONDS_LEFT = 5
_TURN = threading.Lock()


def read_secret(text: str) -> "TOTP":
    """Raises ValueError, which does not repeat the text."""
    import pyotp

    # pyotp warns of a short secret, whose length is the provider's choice.
    with contextlib.suppress(ValueError, TypeError), warnings.catch_warnings(action="ignore"):
        is_uri = text.strip().lower().startswith("otpauth:")
        codes = pyotp.parse_uri(text.strip()) if is_uri else pyotp.TOTP(re.sub(r"[\s=-]", "", text))
        # Six or eight digits are a code that was given in the secret's place.
        if isinstance(codes, pyotp.TOTP) and codes.interval > 0 and len(codes.byte_secret()) > 5:
            return codes
    raise ValueError("must hold the authenticator's secret, in base 32 or as an otpauth://totp/ address")


def unused_code(secret: str, account: str, notes: Path, stopped: threading.Event) -> str:
    """Providers take a code only once, so this may wait for the next. `notes` keeps when it last gave one."""
    codes = read_secret(secret)
    note = notes / hashlib.sha256(account.encode(errors="replace")).hexdigest()[:16]
    with _TURN:
        now = time.time()
        period = int((now + min(_LEAST_SECONDS_LEFT, codes.interval / 3)) // codes.interval)
        with contextlib.suppress(OSError, ValueError):
            period = max(period, min(int(note.read_text()), period) + 1)
        with contextlib.suppress(OSError):
            notes.mkdir(parents=True, exist_ok=True)
            note.write_text(str(period))
        stopped.wait(max(period * codes.interval - now, 0))
    return codes.generate_otp(period)
