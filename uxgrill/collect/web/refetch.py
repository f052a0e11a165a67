"""Fetches what a visit loaded again, without a browser, to see whether any of it has changed."""

import contextlib
import functools
import threading
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from urllib3 import PoolManager
from urllib3.util.request import ACCEPT_ENCODING

from uxgrill.collect.web.visit_inputs import digest_without_secrets
from uxgrill.inputs.project import Project
from uxgrill.inputs.storage_state import is_sent_to
from uxgrill.support.access import login_header
from uxgrill.support.http import NetworkError, connection_pool, encode_headers, fetch
from uxgrill_core.compare.carry_over import REPEATABLE_HEADER, what_matters
from uxgrill_core.driver import Identity, UnsupportedError
from uxgrill_core.schema.visit_inputs import Resource
from uxgrill_core.sequences import group_pairs
from uxgrill_core.triage.links import acts_on_a_record, is_page, is_risky

_MAX_BYTES = 64 * 2**20


class Refetcher:
    """Repeats the requests of visits, each distinct request once. Thread-safe. `cleanup` closes it."""

    def __init__(self, project: Project, timeout: float, cleanup: contextlib.ExitStack) -> None:
        insecure, visitor = project.manifest.insecure, project.visitor
        self._redact = project.redact
        self._get = functools.partial(fetch, timeout=timeout, limit=_MAX_BYTES, insecure=insecure)

        def open_pool(origin: str) -> PoolManager:
            certificate = visitor.certificate if visitor and visitor.origin == origin else None
            return cleanup.enter_context(connection_pool(origin, insecure, certificate))

        self._pool = functools.cache(open_pool)
        self._fetch_once = functools.cache(self._fetch)
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def first_change(
        self, origin: str, identity: Identity | None, resources: Sequence[Resource]
    ) -> str | None:
        """Returns the path of the first resource that differs now, and fetches none after it.

        The first resource must be the route itself. Raises `UnsupportedError` if one cannot be fetched as the
        browser did. A cookie that one response sets is sent with the later requests that had it.
        """
        identity = identity if identity and identity.origin == origin else Identity(origin)
        saved = (identity.storage_state or {}).get("cookies", ())
        headers = (*login_header(identity.http_login).items(), *identity.headers.items())
        new_cookies: dict[str, str] = {}
        for resource in resources:
            if not _is_safe(resource, is_route=resource.path == resources[0].path):
                raise UnsupportedError("it loaded an address that may sign out or change data")
            url = origin + resource.path
            at_start = identity.cookies | {one["name"]: one["value"] for one in saved if is_sent_to(one, url)}
            jar = at_start | new_cookies
            if not at_start.keys() <= set(resource.cookies) <= jar.keys():
                raise UnsupportedError("its requests had cookies that cannot be repeated")
            cookies = "; ".join(f"{name}={jar[name]}" for name in resource.cookies)
            credentials = (*headers, *[("cookie", cookies)] * bool(cookies))
            with self._locks[url]:  # or each worker would fetch a shared file before the first has it
                digest, cookie_lines = self._fetch_once(origin, resource, credentials)
            if digest != resource.digest:
                return resource.path
            pairs = (line.partition(";")[0].partition("=") for line in cookie_lines.splitlines())
            new_cookies |= {name: value for name, _, value in pairs}
        return None

    def _fetch(
        self, origin: str, resource: Resource, credentials: Sequence[tuple[str, str]]
    ) -> tuple[str, str]:
        """Returns the digest of a response and the cookies that it sets. Both are empty if there is none."""
        restored = (
            (name, origin + text if name in ("referer", "origin") else text)
            for name, text in resource.headers
        )
        sent = encode_headers((*restored, ("accept-encoding", ACCEPT_ENCODING), *credentials))
        try:
            reply = self._get(origin + resource.path, headers=sent, pool=self._pool(origin))
        except (NetworkError, ValueError):  # the latter for a header that cannot be sent
            return "", ""
        by_name = group_pairs((name.lower(), text) for name, text in reply.headers.items())
        headers = {name: "\n".join(texts) for name, texts in by_name.items()}
        response = what_matters(origin, resource.resource_type, reply.status, headers, reply.body)
        return digest_without_secrets(response, self._redact), headers.get("set-cookie", "")


@functools.lru_cache(4096)
def _is_safe(resource: Resource, *, is_route: bool) -> bool:
    """Whether a stored request may be sent with a persona's credentials. A run folder can say anything."""
    path = unquote(resource.path)
    may_act = not is_route and (acts_on_a_record(path) or (is_page(path) and is_risky(path)))
    has_plain_headers = all(REPEATABLE_HEADER.fullmatch(name) for name, _ in resource.headers)
    return resource.path.startswith("/") and has_plain_headers and not may_act
