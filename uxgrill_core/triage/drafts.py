"""Which findings become issues, and what those issues say."""

import json
import re
from collections.abc import Collection, Iterator, Sequence

from attrs import frozen

from uxgrill_core.compare.element import visit_of
from uxgrill_core.compare.ignores import Ignored, apply_ignores
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.severity import Severity
from uxgrill_core.triage.grouping import Fix, group_findings
from uxgrill_core.triage.plain_text import code_span, counted, one_line

LABEL = "from:ux-grill"
LABELS = (LABEL, "priority::high")
DEFAULT_LIMIT = 12

# Together these keep a body under 64 KiB, even if every character of the page's takes four bytes.
MOST_FINGERPRINTS = 500
_MOST_EVIDENCE_KEYS, _MOST_PLACES, _TEXT_LENGTH = 20, 10, 300

_TITLE_LENGTH = 100
_MARKER = re.compile(r"\*\*Fingerprint:\*\*\s*`([0-9a-f]{16})`", re.IGNORECASE)
_MARKER_WORD = re.compile(r"\*\*Fingerprint:\*\*", re.IGNORECASE)
_ARTEFACTS = ("screenshotFull", "screenshotFold", "axe", "measures", "screenshots")
_ABSOLUTE = re.compile(r"[/\\~]|[A-Za-z]:[/\\]|file:")


@frozen
class IssueDraft:
    title: str
    body: str
    fingerprints: tuple[str, ...]
    labels: tuple[str, ...] = LABELS


@frozen
class IssuePlan:
    """`batch` holds, by the reason, the findings that are left for a person to decide."""

    drafts: tuple[IssueDraft, ...]
    already_filed: tuple[Finding, ...]
    batch: dict[str, list[Finding]]


@frozen
class TrackedIssue:
    """An issue that was filed. `closed_at` is in seconds since 1970, and None while it is open.

    One that `is_dismissed` was closed without a fix: as not planned, as a duplicate, or by being moved.
    """

    number: str
    url: str
    fingerprints: frozenset[str]
    closed_at: float | None = None
    is_dismissed: bool = False


def issues_to_reopen(run: Run, began: float, issues: Sequence[TrackedIssue]) -> list[TrackedIssue]:
    """For each finding that is back, the last issue that was closed as its fix.

    A run that `began` before the closing may have seen the app before the fix, and says nothing.
    """
    ignored = apply_ignores(run)
    found = {finding.fingerprint for finding in run.findings if not _held_back(finding, ignored)}
    found.difference_update(*(issue.fingerprints for issue in issues if not issue.closed_at))
    fixes = [(issue.closed_at, issue) for issue in issues if issue.closed_at and not issue.is_dismissed]
    back = []
    for closed_at, issue in sorted(fixes, key=lambda fix: fix[0], reverse=True):
        if found & issue.fingerprints and closed_at < began:
            back.append(issue)
        found -= issue.fingerprints
    return back


def fingerprints_in(body: str) -> set[str]:
    return {found.lower() for found in _MARKER.findall(body)}


def plan_issues(
    run: Run, filed: Collection[str] = (), *, limit: int = DEFAULT_LIMIT, per_group: bool = False
) -> IssuePlan:
    """Single findings go in the order of their fingerprints, and groups by their size."""
    findings = sorted({f.fingerprint: f for f in run.findings}.values(), key=lambda f: f.fingerprint)
    ignored = apply_ignores(run)
    batch: dict[str, list[Finding]] = {}
    fit = []
    for finding in (finding for finding in findings if finding.fingerprint not in filed):
        if reason := _held_back(finding, ignored):
            batch.setdefault(reason, []).append(finding)
        else:
            fit.append(finding)
    fixes = list(_parts(group_findings(fit))) if per_group else [Fix(f.check_id, "", (f,)) for f in fit]
    if waiting := [finding for fix in fixes[limit:] for finding in fix.findings]:
        batch = {f"over the limit of {counted(limit, 'issue')}": waiting} | batch
    return IssuePlan(
        tuple(_draft(fix, run) for fix in fixes[:limit]),
        tuple(finding for finding in findings if finding.fingerprint in filed),
        batch,
    )


def _held_back(finding: Finding, ignored: Ignored) -> str | None:
    if finding.provisional:
        return "provisional, as a dev build was measured"
    if finding in ignored:
        return "ignored in the manifest"
    if finding.is_platforms:
        return "the platform's"
    if finding.is_advice:
        return "of advice"
    if finding.severity is not Severity.HIGH:
        return f"of {finding.severity} severity"
    values = (finding.evidence.get(key, []) for key in _ARTEFACTS)
    paths = (path for value in values for path in (value if isinstance(value, list) else [value]))
    return (
        "with an absolute file path in the evidence" if any(_ABSOLUTE.match(str(p)) for p in paths) else None
    )


def _parts(fixes: list[Fix]) -> Iterator[Fix]:
    for fix in fixes:
        for start in range(0, len(fix.findings), MOST_FINGERPRINTS):
            yield Fix(fix.check_id, fix.component, fix.findings[start : start + MOST_FINGERPRINTS])


def _draft(fix: Fix, run: Run) -> IssueDraft:
    first, *others = fix.findings
    subject = fix.component if others and fix.component else "|".join(visit_of(first))
    evidence = list(first.evidence.items())[:_MOST_EVIDENCE_KEYS]
    lines = [
        _quoted(first.message),
        "",
        _marker(first),
        "",
        f"- **Severity:** {first.severity}",
        f"- **Check:** {_quoted(first.check_id)}",
        f"- **Locator:** {_quoted(first.locator)}",
        f"- **Provisional:** {json.dumps(first.provisional)}",
        f"- **Run:** {_quoted(run.record.header.run_id)}",
        f"- **Rubric hash:** {_quoted(run.record.rubric_hash)}",
        "- **Evidence:**",
        *(f"  - {_quoted(key)}: {_quoted(value)}" for key, value in evidence),
        *(_the_rest(fix) if others else ()),
    ]
    fingerprints = tuple(finding.fingerprint for finding in fix.findings)
    return IssueDraft(_title(f"[ux-grill] {fix.check_id} — {subject}"), "\n".join(lines) + "\n", fingerprints)


def _the_rest(fix: Fix) -> list[str]:
    """Every member has its marker, so that none is filed again, alone or in a group."""
    return [
        "",
        f"This is one of {len(fix.findings)} like findings, on {counted(len(fix.routes), 'route')}:",
        "",
        *(f"- {_quoted(route)}" for route in fix.routes[:_MOST_PLACES]),
        "",
        "<details><summary>The other fingerprints</summary>",
        "",
        *map(_marker, fix.findings[1:]),
        "",
        "</details>",
    ]


def _marker(finding: Finding) -> str:
    return f"**Fingerprint:** {code_span(finding.fingerprint)}"


def _quoted(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return code_span(_MARKER_WORD.sub("__Fingerprint__", text), _TEXT_LENGTH)


def _title(text: str) -> str:
    """A title has no code spans, so a space of no width keeps a name after @ from being a mention."""
    return one_line(text).replace("@", "@\u200b")[:_TITLE_LENGTH]
