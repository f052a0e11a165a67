"""Lists, creates and reopens issues through GitHub's and GitLab's REST APIs."""

import itertools
import json
import os
import re
import time
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import quote, urlencode

from ada_url import URL
from attrs import define, field, frozen

from uxgrill.errors import InputError
from uxgrill.support import urls
from uxgrill.support.clock import epoch_seconds
from uxgrill.support.http import HttpResponse, NetworkError, NotSentError, fetch, seconds_to_wait
from uxgrill.support.json_reader import json_or_none
from uxgrill_core.triage.drafts import LABEL, IssueDraft, TrackedIssue, fingerprints_in

MAX_PAGES = 200
MAX_WAIT = 120
TRIES = 4

_SECONDS, _MAX_REPLY_BYTES = 30, 64 * 2**20
_FIRST_BACKOFF = 60
_GITHUB_PAUSE = 1  # its guide asks for a second between requests that create something
_NEXT_PAGE_LINK = re.compile(r'<([^>]+)>\s*;\s*rel="next"')
# GitLab keeps no reason for closing, so teams say it with a label.
_NOT_PLANNED = re.compile(r"won.?t.?(fix|do)|not.planned", re.IGNORECASE)
_STATUS_HINTS = {
    401: "the token is not valid",
    403: "the token may not do this",
    404: "--api-url is not the API, there is no such repository, or the token cannot see it",
    410: "the repository has its issues turned off, or this version of the API is retired",
    422: "the service refused the content, or took it for spam",
}


class TrackerError(Exception):
    """A request to the tracker failed. `may_have_acted` is true if it may have taken effect all the same."""

    def __init__(self, cause: str, *, may_have_acted: bool = False) -> None:
        super().__init__(cause)
        self.may_have_acted = may_have_acted


class _NoApiError(TrackerError):
    """The address answered as a web site would, so the API is not there."""


@frozen
class _Service:
    """The ways in which GitHub's and GitLab's issue APIs differ."""

    api: str
    api_variable: str
    token_variables: tuple[str, ...]
    repository: re.Pattern[str]
    body_key: str
    url_key: str
    # The oldest first, so that an issue made meanwhile moves no other to a page that has been read.
    listing: dict[str, str]
    number_key: str
    reopening: tuple[str, dict[str, str]]  # the method and the body


_SERVICES = {
    "github": _Service(
        api="https://api.github.com",
        api_variable="GITHUB_API_URL",
        token_variables=("GITHUB_TOKEN", "GH_TOKEN"),
        repository=re.compile(r"[\w-]+/(?!\.+$)[\w.-]+", re.ASCII),
        body_key="body",
        url_key="html_url",
        listing={"state": "all", "sort": "created", "direction": "asc"},
        number_key="number",
        reopening=("PATCH", {"state": "open"}),
    ),
    "gitlab": _Service(
        api="https://gitlab.com/api/v4",
        api_variable="CI_API_V4_URL",
        token_variables=("GITLAB_TOKEN",),
        repository=re.compile(r"\d+|[\w.-]+(/[\w.-]+)+", re.ASCII),
        body_key="description",
        url_key="web_url",
        listing={"scope": "all", "order_by": "created_at", "sort": "asc"},
        number_key="iid",
        reopening=("PUT", {"state_event": "reopen"}),
    ),
}


@define
class Tracker:
    """A client for one repository's issues at `address`. If no API is there, it tries `fallback_address`."""

    name: str
    address: str
    token: str = field(repr=False)
    wait: Callable[[float], None] = time.sleep
    fallback_address: str | None = None

    def list_issues(self) -> list[TrackedIssue]:
        """All issues that have uxgrill's label, open or closed."""
        try:
            return [_parse_issue(issue, _SERVICES[self.name]) for issue in self._labelled_issues()]
        except _NoApiError:
            if self.fallback_address is None:
                raise
        self.address, self.fallback_address = self.fallback_address, None
        return self.list_issues()

    def create(self, draft: IssueDraft) -> tuple[str, bool]:
        """Files an issue. Returns its URL, and whether it got our label: not every token can set one."""
        service = _SERVICES[self.name]
        labels = list(draft.labels) if self.name == "github" else ",".join(draft.labels)
        body = {"title": draft.title, service.body_key: draft.body, "labels": labels}
        issue = self._write(self.address, body)
        if not isinstance(issue.get("labels"), list):
            raise TrackerError("the reply is not an issue", may_have_acted=True)
        return str(issue.get(service.url_key, "")), LABEL in _labels_of(issue)

    def reopen(self, issue: TrackedIssue) -> None:
        method, body = _SERVICES[self.name].reopening
        if self._write(f"{self.address}/{issue.number}", body, method).get("state") not in ("open", "opened"):
            raise TrackerError("the issue stayed closed; the token may not reopen it")

    def pause(self) -> None:
        """Waits for as long as the service asks between two changes."""
        if self.name == "github":
            self.wait(_GITHUB_PAUSE)

    def _write(self, url: str, body: dict[str, Any], method: str = "POST") -> dict[str, Any]:
        """Sends a change, and returns the JSON object in the reply, or an empty one."""
        reply = json_or_none(self._request(url, json.dumps(body).encode(), method).body)
        return reply if isinstance(reply, dict) else {}

    def _labelled_issues(self) -> Iterator[dict[str, Any]]:
        """Yields the JSON of each labelled issue, page by page."""
        query = urlencode({"labels": LABEL, "per_page": 100, **_SERVICES[self.name].listing})
        url = first = f"{self.address}?{query}"
        for _ in range(MAX_PAGES):
            reply = self._request(url)
            page = json_or_none(reply.body)
            if not isinstance(page, list) or not all(isinstance(issue, dict) for issue in page):
                raise _NoApiError("the reply is not a list of issues")
            yield from (issue for issue in page if "pull_request" not in issue)
            # Behind a proxy, GitLab's links can name a host that the user never gave.
            if (number := reply.headers.get("X-Next-Page", "")).isdecimal():
                url = f"{first}&page={number}"
            elif not (link := _NEXT_PAGE_LINK.search(reply.headers.get("Link", ""))):
                return
            else:
                try:
                    url = urls.resolve(self.address, link[1])
                except ValueError:
                    raise TrackerError("the next page is on another host, which gets no token") from None
        raise TrackerError(f"there are more than the limit of {MAX_PAGES} pages of issues")

    def _request(self, url: str, post: bytes | None = None, method: str = "GET") -> HttpResponse:
        """Sends a request, with retries. A write is repeated only after a rate limit, which did nothing."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        if self.name == "github":
            headers |= {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
        # When a rate limit names no time, GitHub asks for exponential backoff.
        backoffs = (_FIRST_BACKOFF * 2**times for times in itertools.count())
        for attempt in range(1, TRIES + 1):
            pause: float | None = None if post else 2 ** (attempt - 1)
            try:
                reply = fetch(
                    url, post=post, method=method, headers=headers, timeout=_SECONDS, limit=_MAX_REPLY_BYTES
                )
            except NetworkError as error:
                failure = TrackerError(str(error), may_have_acted=not isinstance(error, NotSentError))
            else:
                if reply.status in (200, 201):
                    return reply
                failure = _status_error(reply.status)
                if (asked := _rate_limit_wait(reply, backoffs)) is not None:
                    failure = TrackerError(f"the rate limit is reached; try again in {asked:.0f} s")
                    pause = asked
                elif reply.status < 500:
                    break
            if pause is None or pause > MAX_WAIT or attempt == TRIES:
                break
            self.wait(pause)
        raise failure


def tracker_for(name: str, repository: str, api_url: str | None) -> Tracker:
    """Makes the client for a repository, with the token and, in CI, the API's URL from the environment."""
    if (service := _SERVICES.get(name := name.lower())) is None:
        raise InputError(f"--file-on must be one of {', '.join(_SERVICES)}, not {name}")
    if not service.repository.fullmatch(repository):
        raise InputError("--repo must be the repository's path, such as acme/shop")
    if (api := urls.web_url_or_none(api_url or os.environ.get(service.api_variable) or service.api)) is None:
        raise InputError("--api-url must be an http or https address with no password in it")
    if api.protocol == "http:" and not urls.is_loopback(api.href):
        raise InputError("the token would cross the network in the clear; give an https --api-url")
    tokens = (os.environ.get(variable, "").strip() for variable in service.token_variables)
    token = next(filter(None, tokens), "")
    if not re.fullmatch("[!-~]+", token):
        raise InputError(f"filing on {name} needs a token in {' or '.join(service.token_variables)}")
    if name == "github":
        return _github_tracker(api, f"/repos/{repository}/issues", token)
    root = api.origin + api.pathname.rstrip("/").removesuffix("/api/v4")
    return Tracker(name, f"{root}/api/v4/projects/{quote(repository, safe='')}/issues", token)


def _github_tracker(api: URL, issues: str, token: str) -> Tracker:
    """Makes a GitHub client. Its own hosts have the API on a subdomain, Enterprise Server under a path."""
    host, path = api.hostname.removeprefix("www."), api.pathname.rstrip("/")
    if path or host.startswith("api."):
        return Tracker("github", api.origin + path + issues, token)
    if host == "github.com" or host.endswith(".ghe.com"):
        return Tracker("github", f"https://api.{host}{issues}", token)
    return Tracker("github", api.origin + issues, token, fallback_address=f"{api.origin}/api/v3{issues}")


def _parse_issue(issue: dict[str, Any], service: _Service) -> TrackedIssue:
    """Reads an issue's JSON: its fingerprints, when it was closed, and whether it was dismissed."""
    try:  # an issue that was imported may lack the time of its closing
        closed_at = epoch_seconds(issue.get("closed_at") or issue.get("updated_at"))
    except ValueError:
        closed_at = None
    links = issue.get("_links")
    return TrackedIssue(
        quote(str(issue.get(service.number_key)), safe=""),
        str(issue.get(service.url_key, "")),
        frozenset(fingerprints_in(str(issue.get(service.body_key) or ""))),
        closed_at if issue.get("state") == "closed" else None,
        is_dismissed=issue.get("state_reason") in ("not_planned", "duplicate")
        or bool(issue.get("moved_to_id") or (isinstance(links, dict) and links.get("closed_as_duplicate_of")))
        or any(map(_NOT_PLANNED.search, _labels_of(issue))),
    )


def _labels_of(issue: dict[str, Any]) -> list[str]:
    labels = issue["labels"] if isinstance(issue.get("labels"), list) else []
    return [str(label.get("name") if isinstance(label, dict) else label).lower() for label in labels]


def _status_error(status: int) -> TrackerError:
    hint = "the repository or the API has moved" if 300 <= status < 400 else _STATUS_HINTS.get(status)
    kind = _NoApiError if 300 <= status < 400 or status in (404, 406) else TrackerError
    return kind(f"HTTP {status}" + (f" ({hint})" if hint else ""), may_have_acted=not 300 <= status < 500)


def _rate_limit_wait(reply: HttpResponse, backoffs: Iterator[int]) -> float | None:
    """The seconds to wait if the reply is a rate limit, and otherwise None."""
    headers = reply.headers
    if reply.status not in (403, 429):
        return None
    if (seconds := seconds_to_wait(headers)) is not None:
        return seconds
    for prefix in ("X-RateLimit", "RateLimit"):
        reset = headers.get(f"{prefix}-Reset", "")
        if headers.get(f"{prefix}-Remaining") == "0" and reset.isdecimal():
            return max(float(reset) - time.time(), 0) + 1
    return next(backoffs) if reply.status == 429 or b"rate limit" in reply.body.lower() else None
