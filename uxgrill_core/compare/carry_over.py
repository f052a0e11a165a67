"""Decides whether a visit of an earlier run can be carried over, and which parts of HTTP count for that."""

import re
from collections.abc import Mapping

from uxgrill_core.measures.page.readiness import STILL_LOADING, lacks_parts
from uxgrill_core.schema.coverage import CoverageState, VisitCoverage
from uxgrill_core.schema.visit_inputs import VisitInputs

MAX_AGE_SECONDS = 7 * 24 * 3600

# These are stored and sent again. Any other may hold a credential, or change what a GET does.
REPEATABLE_HEADER = re.compile(
    r"accept(-language)?|user-agent|sec-[a-z-]+|upgrade-insecure-requests|priority|referer|origin"
    r"|content-type|x-requested-with|purpose|hx-[a-z-]+|turbo-frame|rsc|next-[a-z-]+"
)
# These belong to the connection or the cache, and cookies are recorded by name.
TRANSPORT_HEADER = re.compile(r":.*|host|connection|accept-encoding|cache-control|pragma|cookie")

_READ_BY_BROWSER = re.compile(
    r"content-(type|language|disposition|security-policy.*)|location|refresh|link|default-style|x-frame-options"
    r"|x-content-type-options|.*-policy|access-control-.*|clear-site-data|(accept|critical)-ch|speculation-rules"
)
# A script can read any header of the data that it fetches, so only these are left out there.
_DIFFERS_EACH_TIME = re.compile(
    r"date|age|expires|etag|last-modified|content-(length|encoding)|transfer-encoding|connection|keep-alive|vary"
    r"|set-cookie|alt-svc|via|server-timing|nel|report-to|x-(runtime|timer|served-by|cache.*)|(cf|x-amzn?)-.*"
    r"|.*(request|trace|correlation)-?id"
)
_IGNORED_AFTER_AN_ERROR = ("script", "stylesheet", "font")
STATIC_TYPES = (*_IGNORED_AFTER_AN_ERROR, "image")


def what_matters(
    origin: str, resource_type: str, status: int, headers: Mapping[str, str], body: bytes
) -> bytes:
    """Returns what a page can tell of a response: its status, its unpacked body and the headers that matter.

    Header names are in lower case, and a repeated header has a line for each value.
    """
    is_data = resource_type not in ("document", *STATIC_TYPES)
    kept = sorted(
        (name, value.replace(origin, "").replace("\n", ", "))
        for name, value in headers.items()
        if _READ_BY_BROWSER.fullmatch(name) or (is_data and not _DIFFERS_EACH_TIME.fullmatch(name))
    )
    cookies = sorted(
        line.partition("=" if re.search(r"; *httponly", line, re.IGNORECASE) else ";")[0]
        for line in headers.get("set-cookie", "").splitlines()
    )
    head = repr((status, kept, cookies)).encode(errors="replace")
    return head + body if body_matters(resource_type, status, headers) else head


def body_matters(resource_type: str, status: int, headers: Mapping[str, str]) -> bool:
    """Whether a browser reads a response's body. It drops that of a redirect, and of a missing script."""
    is_redirect = 300 <= status < 400 and "location" in headers
    is_unusable = status >= 400 and resource_type in _IGNORED_AFTER_AN_ERROR
    return not (is_redirect or is_unusable or status == 204)


def why_incomplete(earlier: VisitCoverage) -> str | None:
    """Why a visit was too little measured to be carried over. None if it was measured whole."""
    conditions, checks = earlier.conditions, earlier.checks.values()
    if conditions is None or any(check.state is CoverageState.FAILED for check in checks):
        return "it was a skip"
    if conditions.unsettled or STILL_LOADING in conditions.obstacles:
        return "it had not settled"
    if conditions.unreached or any(check.left_out or check.frames_left_out for check in checks):
        return "it was only partly seen"
    return None


def why_outdated(
    inputs: VisitInputs, age_seconds: float, earlier: VisitCoverage, expected: VisitCoverage | None
) -> str | None:
    """Why a visit's record cannot be used, whatever the app serves now. `expected` is the baseline's visit.

    A visit waits for the parts that the baseline has, and accepts the failed requests that it has.
    """
    if inputs.why_unknown:
        return inputs.why_unknown
    if not 0 <= age_seconds <= MAX_AGE_SECONDS:
        return "it was not measured within the last seven days"
    if not set(inputs.known_obstacles) <= set(obstacles_of(expected)):
        return "the baseline no longer accepts a request that failed"
    wanted, shown = expected and expected.tree, earlier.tree
    if wanted and not (shown and wanted.nodes == shown.nodes):
        is_lacking = shown is None or lacks_parts(wanted.parse(), shown.parse())
        return "it lacked a part that the baseline has" if is_lacking else None
    return None


def obstacles_of(visit: VisitCoverage | None) -> tuple[str, ...]:
    return visit.conditions.obstacles if visit and visit.conditions else ()
