"""Explains to the user that a certificate was refused, and how to accept it."""

import contextlib
import re
from collections.abc import Iterator

from uxgrill_core.driver import NavigationError

_ADVICE = "--insecure accepts it"
# How Chromium, Firefox and WebKit report a refused certificate.
_REFUSED = re.compile(r"ERR_CERT_|SEC_ERROR_|PKIX_ERROR_|BAD_CERT|certificate", re.IGNORECASE)


@contextlib.contextmanager
def explaining_certificate_errors() -> Iterator[None]:
    """Rewords a `NavigationError` from the block that is about an untrusted certificate."""
    try:
        yield
    except NavigationError as error:
        if _REFUSED.search(str(error)):
            raise NavigationError(f"its certificate is not trusted ({error}); {_ADVICE}") from None
        raise
