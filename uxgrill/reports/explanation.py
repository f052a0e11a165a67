"""Plain text for a test run: what is wrong, where, and how to fix it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from uxgrill.reports import digest
from uxgrill.reports.guidance import guidance_for
from uxgrill_core import Comparison, Finding, Run, to_json
from uxgrill_core.triage.plain_text import one_line, printable

_PER_CHECK = 10
_TEXT_LENGTH = 60


def explain(heading: str, findings: Sequence[Finding], run: Run, comparison: Comparison | None) -> str:
    """`findings` are those that fail the test."""
    lines = [heading, *(f"  not measured: {skip.what}: {skip.detail}" for skip in run.record.skipped)]
    why_new = comparison.why_new if comparison else {}
    for group in digest.by_check(findings):
        lines += [
            "",
            f"  {group.check_id} ({digest.level_of(group)}): {group.headline}",
            *_members(group, why_new),
        ]
        lines.append(f"    To fix it: {_advice(group)}")
    advice = sum(finding.is_advice for finding in run.findings) - sum(
        finding.is_advice for finding in findings
    )
    asides = [
        *(f"The likely cause: {cause}" for cause in digest.likely_causes(comparison) if findings),
        *([f"Not counted: {digest.counted(advice, 'finding')} of advice"] if advice else []),
        *filter(None, [digest.matches_by_component(comparison)]),
    ]
    lines += ["", *(f"  {aside}" for aside in asides)] if asides else []
    return "\n".join(map(printable, lines))


def _members(group: digest.Group, why_new: Mapping[str, str]) -> Iterator[str]:
    for finding in group.findings[:_PER_CHECK]:
        details = [error["text"] for error in finding.evidence.get("errors", [])[:1]]
        if finding.message != group.headline:
            details.insert(0, finding.message)
        why = f" ({why_new[finding.fingerprint]})" if finding.fingerprint in why_new else ""
        yield "    - " + ": ".join(filter(None, (_element(finding), *details))) + why
    if len(group.findings) > _PER_CHECK:
        yield f"    - and {len(group.findings) - _PER_CHECK} more"


def _element(finding: Finding) -> str | None:
    """As its author knows it: by its words, and else by its name in the locator."""
    selector, snippet = finding.evidence.get("selector"), finding.evidence.get("html", "")
    if not selector or not snippet.startswith("<"):
        return selector
    name = finding.locator.split("|", 2)[-1]
    tag, _, text = snippet.rpartition('">') if '">' in snippet else snippet.partition(">")
    if not (text := one_line(text, _TEXT_LENGTH)):
        return name
    kind = name if re.fullmatch(r"#\S+", name) else tag[1:].partition(" ")[0]
    return f'{kind} "{text}"'


def _advice(group: digest.Group) -> str:
    evidence = group.findings[0].evidence
    if "helpUrl" not in evidence:
        return guidance_for(group.findings[0]).fix
    # axe's summary is a heading, and under it the ways in which the element fails.
    ways = [line.strip() for line in evidence.get("summary", "").split("\n")[1:3]]
    return "; ".join([*filter(None, ways), f"see {evidence['helpUrl']}"])


def summary_lines(run: Run, comparison: Comparison | None) -> list[str]:
    measured, asked = digest.visit_counts(run.record)
    lines = [f"{digest.headcount(run)}; {measured} of {asked} measured"]
    if comparison:
        heeded = to_json(digest.heeded_counts(comparison, run))
        counts = ", ".join(f"{count} {kind}" for kind, count in heeded.items())
        lines.append(f"Against the earlier run: {counts}")
        lines += filter(None, [digest.matches_by_component(comparison)])
    gaps = digest.skips_by_cause(run.record) | digest.caveats(run.record)
    lines += [f"{cause} ({digest.counted(len(places), 'snapshot')})" for cause, places in gaps.items()]
    lines += [f"To review: {len(run.review)} that no check could decide"] if run.review else []
    return [printable(line) for line in lines]
