"""What the user is told about a certificate that a browser or a plain request has refused."""

import contextlib
import re
from collections.abc import Iterator

from uxgrill_core.driver import NavigationError

OPT_IN = "--insecure accepts it"

# Chromium's, Firefox's and WebKit's words.
_REFUSED = re.compile(r"ERR_CERT_|SEC_ERROR_|PKIX_ERROR_|BAD_CERT|certificate", re.IGNORECASE)


@contextlib.contextmanager
def explaining_refusal() -> Iterator[None]:
    """Around the opening of a page."""
    try:
        yield
    except NavigationError as error:
        if _REFUSED.search(str(error)):
            raise NavigationError(f"its certificate is not trusted ({error}); {OPT_IN}") from None
        raise
