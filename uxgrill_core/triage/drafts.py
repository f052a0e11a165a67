"""Which findings become issues, and what those issues say."""

import json
import re
from collections.abc import Collection, Sequence

from attrs import evolve, frozen

from uxgrill_core.compare.finding_fields import visit_names
from uxgrill_core.compare.ignores import Ignored, apply_ignores
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.severity import Severity
from uxgrill_core.sequences import group_by
from uxgrill_core.triage.grouping import FindingGroup, group_findings
from uxgrill_core.triage.plain_text import code_span, counted, one_line

LABEL = "from:ux-grill"
LABELS = (LABEL, "priority::high")
DEFAULT_LIMIT = 12

# Together these keep a body under 64 KiB, even if every character of the page's takes four bytes.
MAX_FINGERPRINTS = 500
_MAX_EVIDENCE_KEYS, _MAX_ROUTES, _TEXT_LENGTH = 20, 10, 300

_TITLE_LENGTH = 100
_MARKER = re.compile(r"\*\*Fingerprint:\*\*\s*`([0-9a-f]{16})`", re.IGNORECASE)
_MARKER_WORD = re.compile(r"\*\*Fingerprint:\*\*", re.IGNORECASE)
_PATH_KEYS = ("screenshotFull", "screenshotFold", "axe", "measures", "screenshots")
_ABSOLUTE = re.compile(r"[/\\~]|[A-Za-z]:[/\\]|file:")


@frozen
class IssueDraft:
    """The title and Markdown body of an issue to file, and the findings that it covers."""

    title: str
    body: str
    fingerprints: tuple[str, ...]
    labels: tuple[str, ...] = LABELS


@frozen
class IssuePlan:
    """The issues to file for a run. `batch` has, by reason, the findings left for a person to decide."""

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

    A run that `began` before the closing may have seen the app before the fix, and reopens nothing.
    """
    ignored = apply_ignores(run)
    found = {finding.fingerprint for finding in run.findings if not _why_not_filed(finding, ignored)}
    found.difference_update(*(issue.fingerprints for issue in issues if not issue.closed_at))
    fixes = [(issue.closed_at, issue) for issue in issues if issue.closed_at and not issue.is_dismissed]
    back = []
    for closed_at, issue in sorted(fixes, key=lambda fix: fix[0], reverse=True):
        if found & issue.fingerprints and closed_at < began:
            back.append(issue)
        found -= issue.fingerprints
    return back


def fingerprints_in(body: str) -> set[str]:
    """The fingerprints that the body of an issue is marked with."""
    return {found.lower() for found in _MARKER.findall(body)}


def plan_issues(
    run: Run, filed: Collection[str] = (), *, limit: int = DEFAULT_LIMIT, per_group: bool = False
) -> IssuePlan:
    """Draft up to `limit` issues for the high-severity findings whose fingerprints are not yet `filed`.

    Single findings go in the order of their fingerprints, and groups by their size.
    """
    findings = sorted({f.fingerprint: f for f in run.findings}.values(), key=lambda f: f.fingerprint)
    ignored = apply_ignores(run)
    unfiled = (finding for finding in findings if finding.fingerprint not in filed)
    batch = group_by(unfiled, lambda finding: _why_not_filed(finding, ignored))
    to_file = batch.pop("", [])
    groups = group_findings(to_file) if per_group else [FindingGroup(f.check_id, "", (f,)) for f in to_file]
    # A group may have too many findings for one issue.
    groups = [
        evolve(group, findings=group.findings[start : start + MAX_FINGERPRINTS])
        for group in groups
        for start in range(0, len(group.findings), MAX_FINGERPRINTS)
    ]
    if waiting := [finding for group in groups[limit:] for finding in group.findings]:
        batch = {f"over the limit of {counted(limit, 'issue')}": waiting} | batch
    return IssuePlan(
        tuple(_draft(group, run) for group in groups[:limit]),
        tuple(finding for finding in findings if finding.fingerprint in filed),
        batch,
    )


def _why_not_filed(finding: Finding, ignored: Ignored) -> str:
    """Why a finding is not filed automatically. Empty if it may be."""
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
    values = (finding.evidence.get(key, []) for key in _PATH_KEYS)
    paths = (path for value in values for path in (value if isinstance(value, list) else [value]))
    if any(_ABSOLUTE.match(str(path)) for path in paths):
        return "with an absolute file path in the evidence"
    return ""


def _draft(group: FindingGroup, run: Run) -> IssueDraft:
    first, *others = group.findings
    subject = group.component if others and group.component else "|".join(visit_names(first))
    evidence = list(first.evidence.items())[:_MAX_EVIDENCE_KEYS]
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
        *(_other_members(group) if others else ()),
    ]
    # A zero-width space keeps a name after @ from being a mention.
    title = one_line(f"[ux-grill] {group.check_id} — {subject}").replace("@", "@\u200b")[:_TITLE_LENGTH]
    return IssueDraft(title, "\n".join(lines) + "\n", tuple(one.fingerprint for one in group.findings))


def _other_members(group: FindingGroup) -> list[str]:
    """The lines that list a group's routes and other fingerprints, so that none is filed again."""
    return [
        "",
        f"This is one of {len(group.findings)} similar findings, on {counted(len(group.routes), 'route')}:",
        "",
        *(f"- {_quoted(route)}" for route in group.routes[:_MAX_ROUTES]),
        "",
        "<details><summary>The other fingerprints</summary>",
        "",
        *map(_marker, group.findings[1:]),
        "",
        "</details>",
    ]


def _marker(finding: Finding) -> str:
    return f"**Fingerprint:** {code_span(finding.fingerprint)}"


def _quoted(value: object) -> str:
    """A value as a Markdown code span, in which a page's text cannot forge a fingerprint marker."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return code_span(_MARKER_WORD.sub("__Fingerprint__", text), _TEXT_LENGTH)
