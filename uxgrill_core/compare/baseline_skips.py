"""Writes into a run what only its baseline shows: skips for changed pages, and lost semantics."""

import shlex

from attrs import evolve

from uxgrill_core.compare.baseline import Baseline, coverage_of
from uxgrill_core.compare.finding_fields import visit_of
from uxgrill_core.compare.page_changes import ChangedPage
from uxgrill_core.compare.runs import Comparison
from uxgrill_core.measures.assess import skipped_as
from uxgrill_core.measures.evaluation import counts_of, sort_findings
from uxgrill_core.measures.lost_semantics import SEMANTICS_LOST
from uxgrill_core.schema.coverage import CheckCoverage, CoverageState, Skip, SkipReason, VisitCoverage
from uxgrill_core.schema.run import Run


def apply_baseline(baseline: Run | Baseline, run: Run, comparison: Comparison) -> Run:
    """The run with a skip for each changed page, and with the findings that only the comparison found.

    The findings of a skipped page leave the run, and stay in its observations.
    """
    details = {page.visit: _skip_message(page, baseline) for page in comparison.changed_pages}
    own = (finding for finding in run.findings if not finding.is_against_baseline)
    found = [*own, *(f for f in (*comparison.new, *comparison.persisting) if f.is_against_baseline)]
    findings = sort_findings(f for f in found if not (details and visit_of(f) in details))
    earlier = coverage_of(baseline)
    coverage = {entry.visit: entry for entry in run.record.coverage}
    for visit, entry in coverage.items():
        check = entry.checks.get(SEMANTICS_LOST.id)
        if check and check.state is CoverageState.NOT_APPLICABLE and visit in earlier and earlier[visit].tree:
            measured = {SEMANTICS_LOST.id: CheckCoverage(CoverageState.MEASURED, check.revision)}
            coverage[visit] = evolve(entry, checks=entry.checks | measured)
    for visit, detail in details.items():
        coverage[visit] = _as_skipped(coverage.get(visit) or evolve(earlier[visit], listed_by=""), detail)
    skips = (Skip(skipped_as(visit), SkipReason.ROUTE_UNREACHABLE, why) for visit, why in details.items())
    record = evolve(
        run.record,
        skipped=tuple(dict.fromkeys((*run.record.skipped, *skips))),
        coverage=tuple(coverage.values()),
        review=tuple(item for item in run.review if item.visit not in details),
        counts_by_severity=counts_of(findings),
        provisional_count=sum(finding.provisional for finding in findings),
    )
    return Run(record, findings)


def _as_skipped(entry: VisitCoverage, detail: str) -> VisitCoverage:
    """A visit's coverage with every requested check marked as failed."""
    checks = dict(entry.checks)
    for check_id, check in entry.checks.items():
        if check.state is not CoverageState.NOT_REQUESTED:
            checks[check_id] = CheckCoverage(CoverageState.FAILED, check.revision, detail=detail)
    return VisitCoverage(entry.visit, None, checks, listed_by=entry.listed_by)


def _skip_message(page: ChangedPage, baseline: Run | Baseline) -> str:
    """Says why a changed page is skipped, and how to accept the change if it may be intended."""
    if page.has_failed:
        return f"it is not whole: {page.cause}"
    advice = "audit without --baseline and take that run as the baseline"
    if isinstance(baseline, Baseline):
        options = [] if page.is_unlisted else ["--redesigned", page.visit.name]
        options += ["--file", baseline.file] if baseline.file else []
        advice = f"accept it with `{shlex.join(['uxgrill', 'baseline', *options])}`"
    if page.is_unlisted:
        return f"{page.cause}. If it was removed on purpose, {advice}"
    return f"it is no longer the page it was: {page.cause}. If that is a redesign, {advice}"
