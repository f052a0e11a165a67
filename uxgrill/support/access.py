"""HTTP authentication and certificates: their variables, and what to tell a user whom a server refuses."""

import contextlib
import re
from base64 import b64encode
from collections.abc import Iterator

from uxgrill_core.driver import NavigationError

HTTP_USER, HTTP_PASSWORD = "UXGRILL_HTTP_USER", "UXGRILL_HTTP_PASSWORD"
CERT, KEY, KEY_PASSWORD = "UXGRILL_CLIENT_CERT", "UXGRILL_CLIENT_KEY", "UXGRILL_CLIENT_KEY_PASSWORD"
ACCESS_VARIABLES = (HTTP_USER, HTTP_PASSWORD, CERT, KEY, KEY_PASSWORD)

# A server that wants a client certificate often just hangs up, which urllib3 and the browsers report so.
_HUNG_UP = re.compile(
    r"\((SSL|Protocol)Error\)|CLIENT_AUTH|ERR_SSL_|SSL_ERROR_\w+_ALERT|TLS failed.*(alert|socket|ECONNRESET)"
    r"|ERR_(CONNECTION_(RESET|CLOSED|ABORTED)|SOCKET_NOT_CONNECTED|EMPTY_RESPONSE)|NS_ERROR_NET_(RESET|INTERRUPT)"
)
# How Chromium, Firefox and WebKit report a refused certificate.
_REFUSED = re.compile(r"ERR_CERT_|SEC_ERROR_|PKIX_ERROR_|BAD_CERT|certificate", re.IGNORECASE)


def basic_token(login: tuple[str, str]) -> str:
    """A user and a password as a `Basic` header carries them."""
    return b64encode(":".join(login).encode(errors="replace")).decode()


def login_header(login: tuple[str, str] | None) -> dict[str, str]:
    """The header that sends an HTTP login, if there is one."""
    return {"authorization": f"Basic {basic_token(login)}"} if login else {}


def describe_status(status: int) -> str:
    """Names an HTTP error status, and for a 401 how to authenticate."""
    advice = f". For Basic authentication, set or check {HTTP_USER} and {HTTP_PASSWORD}"
    return f"HTTP {status}{advice if status == 401 else ''}"


def describe_failure(url: str, error: Exception) -> str:
    """Says why a connection failed, and how to give a client certificate if the lack of one may be why."""
    if url.startswith("https:") and _HUNG_UP.search(str(error)):
        return f"{error}. If the server needs a client certificate, set or check {CERT}"
    return str(error)


@contextlib.contextmanager
def explaining_refusals(url: str) -> Iterator[None]:
    """Rewords a `NavigationError` from the block that is about a certificate or HTTP authentication."""
    try:
        yield
    except NavigationError as error:
        if "AUTH_CREDENTIALS" in str(error):
            raise NavigationError(describe_status(401)) from None
        if _HUNG_UP.search(str(error)):
            raise type(error)(describe_failure(url, error)) from None
        if _REFUSED.search(str(error)):
            raise NavigationError(
                f"its certificate is not trusted ({error}); --insecure accepts it"
            ) from None
        raise
