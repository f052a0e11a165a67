"""Writes the plain text that a test run shows: what is wrong, where, and how to fix it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from uxgrill.reports import digest
from uxgrill.reports.guidance import guidance_for
from uxgrill_core import Comparison, Finding, Run, to_json
from uxgrill_core.triage.plain_text import counted, one_line, printable

_MAX_PER_CHECK = 10
_TEXT_LENGTH = 60


def explain(heading: str, findings: Sequence[Finding], run: Run, comparison: Comparison | None) -> str:
    """Write a failed test's message: the `findings` that fail it, by check, and how to fix them."""
    lines = [heading, *(f"  not measured: {skip.what}: {skip.detail}" for skip in run.record.skipped)]
    why_new = comparison.why_new if comparison else {}
    for group in digest.by_check(findings):
        guidance = guidance_for(group.findings[0])
        lines += ["", f"  {group.check_id} ({digest.level_of(group)}): {guidance.headline}"]
        lines += _finding_lines(group.findings, guidance.headline, why_new)
        lines.append(f"    To fix it: {_axe_fix(group.findings[0]) or guidance.fix}")
    advice = sum(f.is_advice for f in run.findings) - sum(f.is_advice for f in findings)
    notes = [
        *(f"The likely cause: {cause}" for cause in digest.likely_causes(comparison) if findings),
        *([f"Not counted: {counted(advice, 'finding')} of advice"] if advice else []),
        *filter(None, [digest.matches_by_component(comparison)]),
    ]
    lines += ["", *(f"  {note}" for note in notes)] if notes else []
    return "\n".join(map(printable, lines))


def _finding_lines(findings: Sequence[Finding], headline: str, why_new: Mapping[str, str]) -> Iterator[str]:
    for finding in findings[:_MAX_PER_CHECK]:
        details = [error["text"] for error in finding.evidence.get("errors", [])[:1]]
        if finding.message != headline:
            details.insert(0, finding.message)
        why = f" ({why_new[finding.fingerprint]})" if finding.fingerprint in why_new else ""
        yield "    - " + ": ".join(filter(None, (_element_name(finding), *details))) + why
    if len(findings) > _MAX_PER_CHECK:
        yield f"    - and {len(findings) - _MAX_PER_CHECK} more"


def _element_name(finding: Finding) -> str | None:
    """Name a finding's element as its author knows it: by its text, or else by its name in the locator."""
    selector, snippet = finding.evidence.get("selector"), finding.evidence.get("html", "")
    if not selector or not snippet.startswith("<"):
        return selector
    name = finding.locator.split("|", 2)[-1]
    tag, _, text = snippet.rpartition('">') if '">' in snippet else snippet.partition(">")
    if not (text := one_line(text, _TEXT_LENGTH)):
        return name
    kind = name if re.fullmatch(r"#\S+", name) else tag[1:].partition(" ")[0]
    return f'{kind} "{text}"'


def _axe_fix(finding: Finding) -> str | None:
    """Return the first failures that axe names and its help link, or None if the check is not axe's."""
    if "helpUrl" not in (evidence := finding.evidence):
        return None
    # axe's summary is a heading, and under it the ways in which the element fails.
    failures = [line.strip() for line in evidence.get("summary", "").split("\n")[1:3]]
    return "; ".join([*filter(None, failures), f"see {evidence['helpUrl']}"])


def summary_lines(run: Run, comparison: Comparison | None) -> list[str]:
    """Summarise a run for the end of a test session: findings, changes, gaps and cases to review."""
    measured, asked = digest.visit_counts(run.record)
    lines = [f"{digest.findings_summary(run)}; {measured} of {asked} measured"]
    if comparison:
        by_kind = to_json(digest.counts_without_ignored(comparison, run))
        counts = ", ".join(f"{count} {kind}" for kind, count in by_kind.items())
        lines.append(f"Against the earlier run: {counts}")
        lines += filter(None, [digest.matches_by_component(comparison)])
    gaps = digest.skips_by_cause(run.record) | digest.caveats(run.record)
    lines += [f"{cause} ({counted(len(places), 'snapshot')})" for cause, places in gaps.items()]
    lines += [f"To review: {len(run.review)} that no check could decide"] if run.review else []
    return [printable(line) for line in lines]
