"""Fetches what a visit loaded again, without a browser, to see whether any of it has changed."""

import contextlib
import functools
from collections.abc import Sequence
from urllib.parse import unquote

from urllib3.util.request import ACCEPT_ENCODING

from uxgrill.collect.web.visit_inputs import digest_without_secrets
from uxgrill.inputs.project import Project
from uxgrill.inputs.storage_state import is_sent_to
from uxgrill.support.http import NetworkError, connection_pool, fetch
from uxgrill.web.sign_in import with_credentials
from uxgrill_core.compare.carry_over import REPEATABLE_HEADER, what_matters
from uxgrill_core.driver import Identity, UnsupportedError
from uxgrill_core.schema.visit_inputs import Resource
from uxgrill_core.triage.links import acts_on_a_record, is_page, is_risky

_MAX_BYTES = 64 * 2**20


class Refetcher:
    """Repeats requests to one origin as one persona, each distinct request once. Thread-safe."""

    def __init__(
        self, project: Project, origin: str, identity: Identity, timeout: float, cleanup: contextlib.ExitStack
    ) -> None:
        self._origin, self._redact, self._timeout = origin, project.redact, timeout
        self._identity = identity if identity.origin == origin else Identity(origin)
        self._insecure = project.manifest.insecure
        self._pool = cleanup.enter_context(connection_pool(origin, insecure=self._insecure))
        self._fetch_once = functools.cache(self._fetch)

    def first_change(self, resources: Sequence[Resource]) -> str | None:
        """Returns the path of the first resource that differs now, and fetches none after it.

        The first resource must be the route itself. Raises `UnsupportedError` if one cannot be fetched as the
        browser did. A cookie that one response sets is sent with the later requests that had it.
        """
        saved = (self._identity.storage_state or {}).get("cookies", ())
        new_cookies: dict[str, str] = {}
        for resource in resources:
            url = self._origin + resource.path
            if not _is_safe(resource, is_route=resource.path == resources[0].path):
                raise UnsupportedError("it loaded an address that may sign out or change data")
            jar = {cookie["name"]: cookie["value"] for cookie in saved if is_sent_to(cookie, url)}
            jar = self._identity.cookies | jar
            if not jar.keys() <= set(resource.cookies) <= (jar := jar | new_cookies).keys():
                raise UnsupportedError("its requests had cookies that cannot be repeated")
            cookies = "; ".join(f"{name}={jar[name]}" for name in resource.cookies)
            digest, cookie_lines = self._fetch_once(url, resource.headers, cookies)
            if digest != resource.digest:
                return resource.path
            pairs = (line.partition(";")[0].partition("=") for line in cookie_lines.splitlines())
            new_cookies |= {name: value for name, _, value in pairs}
        return None

    def _fetch(self, url: str, stored: tuple[tuple[str, str], ...], cookies: str) -> tuple[str, str]:
        """Returns the digest of a response and the cookies that it sets. Both are empty if there is none."""
        sent = dict(stored)
        sent |= {name: self._origin + sent[name] for name in ("referer", "origin") if name in sent}
        sent |= {"accept-encoding": ACCEPT_ENCODING} | ({"cookie": cookies} if cookies else {})
        # Browsers send UTF-8, and Python's client would fail on what is not Latin-1.
        whole = with_credentials(sent, self._identity).items()
        sent = {name.title(): value.encode(errors="replace").decode("latin-1") for name, value in whole}
        try:
            reply = fetch(
                url,
                timeout=self._timeout,
                limit=_MAX_BYTES,
                headers=sent,
                insecure=self._insecure,
                pool=self._pool,
            )
        except (NetworkError, ValueError):  # the latter for a header that cannot be sent
            return "", ""
        headers: dict[str, str] = {}
        for name, value in reply.headers.items():
            headers[name.lower()] = "\n".join(filter(None, (headers.get(name.lower()), value)))
        response = what_matters(self._origin, dict(stored), reply.status, headers, reply.body)
        return digest_without_secrets(response, self._redact), headers.get("set-cookie", "")


@functools.lru_cache(4096)
def _is_safe(resource: Resource, *, is_route: bool) -> bool:
    """Whether a stored request may be sent with a persona's credentials. A run folder can say anything."""
    path = unquote(resource.path)
    may_act = not is_route and (acts_on_a_record(path) or (is_page(path) and is_risky(path)))
    has_plain_headers = all(REPEATABLE_HEADER.fullmatch(name) for name, _ in resource.headers)
    return resource.path.startswith("/") and has_plain_headers and not may_act
