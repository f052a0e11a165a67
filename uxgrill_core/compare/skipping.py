"""Turns the visits that did not show their baseline's page into skips."""

import shlex

from attrs import evolve

from uxgrill_core.compare.baseline import Baseline
from uxgrill_core.compare.runs import ChangedPage
from uxgrill_core.compare.sorting import key_of, visit_key
from uxgrill_core.measures.assess import skipped_as
from uxgrill_core.measures.evaluation import counts_of
from uxgrill_core.schema.coverage import CheckCoverage, CoverageState, VisitCoverage
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.skip import Skip, SkipReason


def with_skips(run: Run, pages: tuple[ChangedPage, ...], baseline: Run | Baseline) -> Run:
    """What was found there belongs to an error page, and leaves the run. Its observations keep it."""
    details = {key_of(page.visit): _detail(page, baseline) for page in pages}
    findings = tuple(finding for finding in run.findings if visit_key(finding) not in details)
    skips = (Skip(skipped_as(p.visit), SkipReason.ROUTE_UNREACHABLE, details[key_of(p.visit)]) for p in pages)
    record = evolve(
        run.record,
        skipped=(*run.record.skipped, *skips),
        coverage=tuple(_failed(entry, details.get(key_of(entry.visit))) for entry in run.record.coverage),
        review=tuple(item for item in run.review if key_of(item.visit) not in details),
        counts_by_severity=counts_of(findings),
        provisional_count=sum(finding.provisional for finding in findings),
    )
    return Run(record, findings)


def _failed(entry: VisitCoverage, detail: str | None) -> VisitCoverage:
    if detail is None:
        return entry
    checks = {
        check_id: check
        if check.state is CoverageState.NOT_REQUESTED
        else CheckCoverage(CoverageState.FAILED, check.revision, detail=detail)
        for check_id, check in entry.checks.items()
    }
    return VisitCoverage(entry.visit, None, checks)


def _detail(page: ChangedPage, baseline: Run | Baseline) -> str:
    way = "audit without --baseline and take that run as the baseline"
    if isinstance(baseline, Baseline):
        file = ["--file", baseline.file] if baseline.file else []
        way = f"accept it with `uxgrill baseline {shlex.join(['--redesigned', page.visit.name, *file])}`"
    return f"it is no longer the page it was: {page.cause}. If that is a redesign, {way}"
