"""Reads one origin with GET and HEAD requests alone. No script runs, and each redirect is vetted first."""

from urllib.parse import unquote

from uxgrill.errors import named
from uxgrill.inputs.html_links import PageLinks, route_within
from uxgrill.inputs.storage_state import is_sent_to
from uxgrill.support import urls
from uxgrill.support.access import describe_failure, describe_status, login_header
from uxgrill.support.http import HttpResponse, NetworkError, UntrustedCertificateError, encode_headers, fetch
from uxgrill.web.sign_in import with_credentials
from uxgrill_core.driver import Identity
from uxgrill_core.triage.links import acts_on_a_record, is_risky

MAX_PAGE_BYTES = 5 * 2**20
PAGE_SECONDS = 15

_MAX_REDIRECTS = 5


class UnreadableError(Exception):
    """An address gave no usable page. The message says why, and `status` is the HTTP status at fault."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class HttpReader:
    """Reads from one origin over HTTP, without a browser.

    It sends the `identity`'s credentials only if they are for this origin.
    """

    def __init__(self, origin: str, identity: Identity | None = None, *, insecure: bool = False) -> None:
        self.origin = origin
        self._insecure = insecure
        self._identity = identity if identity and identity.origin == origin else Identity(origin)

    def _headers(self, url: str) -> dict[str, str]:
        """The headers for a request, with the identity's credentials and the cookies that apply to `url`."""
        saved = (self._identity.storage_state or {}).get("cookies", ())
        pairs = (f"{cookie['name']}={cookie['value']}" for cookie in saved if is_sent_to(cookie, url))
        sent = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.5"}
        if cookies := "; ".join(pair for pair in pairs if pair.isprintable()):
            sent["Cookie"] = cookies
        sent |= login_header(self._identity.http_login)
        return encode_headers(with_credentials(sent, self._identity).items())

    def get(self, route: str, limit: int | None, method: str = "GET") -> tuple[str, HttpResponse]:
        """Fetches a route, following safe redirects on the origin. Returns the final URL and its reply."""
        for _ in range(_MAX_REDIRECTS + 1):
            url = self.origin + route
            try:
                reply = fetch(
                    url,
                    timeout=PAGE_SECONDS,
                    limit=limit,
                    method=method,
                    headers=self._headers(url),
                    insecure=self._insecure,
                    certificate=self._identity.certificate,
                )
            except UntrustedCertificateError as error:
                raise UnreadableError(f"{error}, or {named('insecure=True')} accepts it") from None
            except NetworkError as error:
                raise UnreadableError(describe_failure(url, error)) from None
            if reply.status == 200:
                return url, reply
            if not 300 <= reply.status < 400 or not (location := reply.headers.get("Location")):
                raise UnreadableError(describe_status(reply.status), reply.status)
            if (target := route_within(location, url, self.origin)) is None:
                raise UnreadableError(f"it redirects to another origin, {urls.origin_of(location)}")
            route = target
            if acts_on_a_record(unquote(route)) or is_risky(unquote(route)):
                raise UnreadableError("it redirects to an address that may sign out or change data")
        raise UnreadableError(f"it redirects more than {_MAX_REDIRECTS} times")

    def file_type(self, route: str) -> str | None:
        """The media type of a route that serves a file. None for a web page, or if it cannot be told."""
        for method in ("HEAD", "GET"):  # some servers answer only a GET
            try:
                reply = self.get(route, None, method)[1]
            except UnreadableError as error:
                if error.status not in (403, 404, 405, 501):
                    break
            else:
                kind = reply.headers.get("Content-Type", "").partition(";")[0].strip().lower()
                return kind[:100] if kind and "html" not in kind else None
        return None

    def read(self, route: str) -> PageLinks:
        """Fetches a web page and parses its links."""
        url, reply = self.get(route, MAX_PAGE_BYTES)
        if "html" not in reply.headers.get("Content-Type", "html").lower():
            raise UnreadableError("it is not a web page")
        return PageLinks(url, reply.body.decode(errors="replace"))
