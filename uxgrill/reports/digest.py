"""Counts and groups that all reports of a run share: its findings, and all that was not fully measured."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from attrs import evolve

from uxgrill_core import Comparison, Finding, Run, Severity, to_json
from uxgrill_core.compare.finding_fields import selector_of, visit_names
from uxgrill_core.compare.ignores import Ignored, apply_ignores
from uxgrill_core.measures.forms import FORM_CHECKS
from uxgrill_core.measures.page.readiness import CLOSED_ROOTS_UNREAD, STILL_LOADING
from uxgrill_core.measures.story import TURNED_OFF
from uxgrill_core.schema import Conditions, CoverageState, RunRecord, Visit, VisitKind, VisitObservation, Walk
from uxgrill_core.schema.decision import Ignore
from uxgrill_core.schema.run import CompareCounts, ReviewItem
from uxgrill_core.sequences import group_by, group_pairs
from uxgrill_core.triage.grouping import FindingGroup
from uxgrill_core.triage.plain_text import counted

ADVICE = "This is no failure of WCAG at level AA, and fails a run only at --fail-on medium or low"


def by_check(findings: Iterable[Finding]) -> list[FindingGroup]:
    """Group findings by check alone. Faults come before advice, then the most severe, then the largest."""
    by_key = group_by(findings, lambda finding: (finding.check_id, finding.is_advice))
    groups = [FindingGroup(check_id, "", tuple(found)) for (check_id, _), found in by_key.items()]
    return sorted(groups, key=lambda g: (g.is_advice, g.severity.rank, -len(g.findings), g.check_id))


def severities(findings: Iterable[Finding]) -> dict[str, int]:
    """Count the faults at each severity, and any advice separately."""
    counts = Counter(map(level_of, findings))
    return {severity.value: 0 for severity in Severity} | dict(sorted(counts.items()))


def findings_summary(run: Run) -> str:
    """Summarise a run's findings by severity in one phrase. Ignored ones are counted only as ignored."""
    ignored = apply_ignores(run)
    kept = [finding for finding in run.findings if finding not in ignored]
    provisional = sum(finding.provisional for finding in kept)
    levels = ", ".join(f"{count:,} {level}" for level, count in severities(kept).items())
    within = f"; {provisional:,} provisional" if provisional else ""
    beside = f" and {len(ignored.by_fingerprint):,} ignored" if ignored.by_fingerprint else ""
    return f"{counted(len(kept), 'finding')} ({levels}{within}){beside}"


def counts_without_ignored(comparison: Comparison, run: Run) -> CompareCounts:
    """Return a comparison's counts without the findings that the newer `run` ignores."""
    ignored = apply_ignores(run)
    new = sum(finding not in ignored for finding in comparison.new)
    persisting = sum(finding not in ignored for finding in comparison.persisting)
    return evolve(comparison.counts, new=new, persisting=persisting)


def level_of(subject: Finding | FindingGroup) -> str:
    """Return the word that lists show for severity: high, medium, low or advice."""
    return "advice" if subject.is_advice else subject.severity.value


def likely_causes(comparison: Comparison | None) -> dict[str, list[str]]:
    """Map each request that failed on a page with new findings to those pages."""
    if not comparison:
        return {}
    failed = comparison.failed_requests
    pairs = ((request, place_of(f)) for f in comparison.new for request in failed.get(f.fingerprint, ()))
    return group_pairs(dict.fromkeys(pairs))


def matches_by_component(comparison: Comparison | None) -> str:
    """Say how many findings were matched by component instead of fingerprint. Empty if none was."""
    if not (count := len(comparison.matched_by_component) if comparison else 0):
        return ""
    return f"{counted(count, 'persisting finding')} matched by component: an accepted fault, on other data"


def place_of(finding: Finding) -> str:
    """Name where a finding is: its route and viewport, or its menu and form."""
    if finding.check_id in FORM_CHECKS:
        return " > ".join(filter(None, (finding.evidence.get("menu"), finding.evidence.get("form"))))
    return "{} ({})".format(*visit_names(finding))


def address_of(finding: Finding) -> str:
    """Return a finding's locator for a reader. A form is given by name, and not by its `xmlns`."""
    if finding.check_id in FORM_CHECKS:
        return f"{place_of(finding)} > {selector_of(finding)}"
    return finding.locator


def reached_by(finding: Finding) -> list[str]:
    """Return the remark that names the test which showed a finding, if `uxgrill watch` saw it."""
    return [f"reached by {finding.evidence['test']}"] if "test" in finding.evidence else []


def decided_by(finding: Finding) -> list[str]:
    """Return the remark that a finding of an axe rule rests on uxgrill's own measurement, if it does."""
    return ["decided by uxgrill, not by axe"] if finding.evidence.get("decidedBy") == "uxgrill" else []


def stands_for(cases: Iterable[ReviewItem]) -> list[str]:
    """Return the remark that counts the repeats of some cases for review, if they have any."""
    count = sum(len(case.repeats) for case in cases)
    return [f"the same decision also holds for {count:,} more in other rows"] if count else []


def label_of(visit: Visit) -> str:
    return f"{visit.name} ({visit.viewport})"


def by_ignore(findings: Iterable[Finding], ignored: Ignored) -> dict[Ignore, list[Finding]]:
    """Group the ignored findings by the ignore that covers them."""
    return group_pairs((ignored.by_fingerprint[f.fingerprint], f) for f in findings if f in ignored)


def review_by_cause(run: Run) -> dict[tuple[str, str], list[ReviewItem]]:
    """Group the items to review by check and reason, the largest group first."""
    causes = group_by(run.review, lambda item: (item.check_id, item.reason))
    return dict(sorted(causes.items(), key=lambda cause: -len(cause[1])))


def limits(record: RunRecord) -> list[str]:
    """Say why a run is less than a full audit although nothing failed: a shard, checks that were off, etc."""
    header, choices = record.header, record.header.settings.choices
    lists = {
        "Only these checks ran": header.settings.only,
        "These checks were off": () if header.settings.only else choices.off,
        "Only these regions were measured": choices.regions.include,
        "These regions were left out": choices.regions.exclude,
    }
    checks = ((entry.visit, check) for entry in record.coverage for check in entry.checks.values())
    stories = {visit.name for visit, check in checks if TURNED_OFF in check.detail}
    return [
        *(["This run was interrupted"] if header.status != "complete" else []),
        *([f"This is only shard {header.shard}"] if header.shard else []),
        *carried_over(record),
        *(f"{words}: {', '.join(names)}" for words, names in lists.items() if names),
        *([f"Stories that turn accessibility checks off: {len(stories):,}"] if stories else []),
    ]


def carried_over(record: RunRecord) -> list[str]:
    """Say how many visits `--since` carried over, and when they were measured. Empty if none was."""
    times = sorted(time[:16].replace("T", " ") for time in record.header.carried_over.values())
    span = " to ".join(dict.fromkeys(times[:1] + times[-1:]))
    visits = f"{len(times):,} of {counted(len(record.header.planned), 'visit')}"
    return [f"Carried over unchanged: {visits}, measured {span} UTC"] if times else []


def visit_counts(record: RunRecord) -> tuple[int, int]:
    """Return how many visits were fully measured, and how many were asked for."""
    visits = (visit.checks.values() for visit in record.coverage)
    asked = [checks for checks in visits if any(c.state is not CoverageState.NOT_REQUESTED for c in checks)]
    incomplete = sum(any(c.state is CoverageState.FAILED or c.left_out for c in checks) for checks in asked)
    return len(asked) - incomplete, len(asked)


def visits_summary(record: RunRecord) -> str:
    """Say how many visits were measured, and how many more were measured by only some of their checks."""
    whole, asked = visit_counts(record)
    visits = (visit.checks.values() for visit in record.coverage)
    measured = (checks for checks in visits if any(c.state is CoverageState.MEASURED for c in checks))
    partly = sum(any(c.state is CoverageState.FAILED or c.left_out for c in checks) for checks in measured)
    if partly:
        return f"{counted(asked, 'visit')}: {whole} measured whole, {partly} only in part"
    return f"{whole} of {counted(asked, 'visit')} measured"


def skips_by_cause(record: RunRecord) -> dict[str, list[str]]:
    """Group what was skipped by its cause, so that one outage is reported once."""
    return group_pairs((": ".join(filter(None, (s.reason, s.detail))), s.what) for s in record.skipped)


def unmeasured_by_cause(comparison: Comparison | None) -> dict[str, list[Finding]]:
    """Group the earlier findings that this run could not measure again by the reason."""
    if not comparison:
        return {}
    return group_by(comparison.unmeasured, lambda old: comparison.reasons[old.fingerprint])


def caveats(record: RunRecord) -> dict[str, list[str]]:
    """Map each caveat (a reason why a measurement is partial, short of a skip) to the visits that have it."""
    missed = {
        f"a page was not looked at: {why}": [*tests] for why, tests in record.header.missed_looks.items()
    }
    return missed | group_pairs(
        dict.fromkeys((one, label_of(visit)) for visit, one in _visit_caveats(record))
    )


def _page_caveats(conditions: Conditions) -> Iterator[str]:
    if conditions.unsettled:
        yield f"measured before the page had settled: {conditions.unsettled}"
    if CLOSED_ROOTS_UNREAD in conditions.obstacles:
        yield CLOSED_ROOTS_UNREAD
    if STILL_LOADING in conditions.obstacles:
        yield f"measured while {STILL_LOADING}"
    if conditions.style_sheets[1] and not conditions.style_sheets[0]:
        yield "measured without its style sheet, which did not load"
    yield from (f"not reached: {part}" for part in conditions.unreached)


def _visit_caveats(record: RunRecord) -> Iterator[tuple[Visit, str]]:
    """Yield every caveat of a run with its visit: about the page, a check's coverage or a failed step."""
    for entry in record.coverage:
        if entry.conditions:
            yield from ((entry.visit, caveat) for caveat in _page_caveats(entry.conditions))
        for check_id, check in entry.checks.items():
            if check.state is CoverageState.UNSUPPORTED:
                yield entry.visit, f"{check_id} is unsupported: {check.detail}"
            if check.state is CoverageState.MEASURED and check.detail:
                yield entry.visit, check.detail
            if check.left_out:
                yield entry.visit, f"{check_id} is incomplete: {check.left_out}"
            for frame in check.frames_left_out:
                yield entry.visit, f"a frame was left out: {frame}"
    for step in record.failed_steps:
        yield step.visit, f"step {step.index} ({step.verb}) failed: {step.error}"


def with_states(visits: Iterable[VisitObservation]) -> Iterator[VisitObservation]:
    """Yield each visit and, after a journey, each state that it audited as if that were a route."""
    for observation in visits:
        yield observation
        for state in observation.outcome.states if isinstance(observation.outcome, Walk) else ():
            if state.outcome is not None:
                route = Visit(VisitKind.ROUTE, state.name, observation.visit.viewport)
                yield VisitObservation(route, state.outcome)


def run_summary(folder: Path, run: Run, comparison: Comparison | None = None) -> dict[str, Any]:
    """Return the summary of a run that commands print as JSON."""
    record = to_json(run.record)
    return {
        "folder": str(folder),
        **{key: record[key] for key in ("run_id", "status", "rubric_hash", "carried_over")},
        **{key: record[key] for key in ("counts_by_severity", "provisional_count", "compare", "skipped")},
        "platform_count": sum(finding.is_platforms for finding in run.findings),
        "advice_count": sum(finding.is_advice for finding in run.findings),
        "ignored": {key: ignore.reason for key, ignore in apply_ignores(run).by_fingerprint.items()},
        "review_count": len(run.review),
        "caveats": caveats(run.record),
        "findings": [to_json(finding) for finding in run.findings],
        "comparison": comparison and to_json(comparison),
    }
