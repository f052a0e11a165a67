"""What the user is told about a certificate that a browser or a plain request has refused."""

import re

OPT_IN = "--insecure accepts it"

# Chromium's, Firefox's and WebKit's words.
_REFUSED = re.compile(r"ERR_CERT_|SEC_ERROR_|PKIX_ERROR_|BAD_CERT|certificate", re.IGNORECASE)


def explain_refusal(cause: str) -> str | None:
    """None when the cause is not a certificate."""
    return f"its certificate is not trusted ({cause}); {OPT_IN}" if _REFUSED.search(cause) else None
