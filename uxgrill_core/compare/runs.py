"""Compares two runs, and sorts their findings into new, persisting, fixed and unmeasured."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from attrs import Factory, evolve, frozen

from uxgrill_core.compare.decision_table import MatchResult
from uxgrill_core.compare.finding_fields import visit_of
from uxgrill_core.compare.page_changes import ChangedPage
from uxgrill_core.compare.visits import BaselineSection, VisitResults, compare_if_unchanged, compare_visit
from uxgrill_core.compare.watched_states import WatchedStates
from uxgrill_core.measures import journey
from uxgrill_core.measures.console_errors import new_errors
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.run import CompareCounts, Run, RunRecord
from uxgrill_core.schema.visit import Visit, VisitKind
from uxgrill_core.sequences import group_by

OUT_OF_DATE = (
    "the baseline has no page trees, so the gate sees less; one `uxgrill baseline` brings it up to date"
)


@frozen
class Comparison:
    """The findings of two runs, sorted into new, persisting, fixed and unmeasured.

    Each list is sorted by fingerprint, and the dictionaries have fingerprints as keys. `comparable` is false
    if the rubrics differ. `reasons` says why a finding is `unmeasured`, and `why_new` why one is `new`.
    `matched_by_component` are the fingerprints of the persisting findings that the old run did not have.
    `new_errors` has the errors that a persisting `console-errors` finding has gained, and `failed_requests`
    the requests that newly failed on the page of a new finding.
    """

    comparable: bool
    new: tuple[Finding, ...]
    persisting: tuple[Finding, ...] = ()
    fixed: tuple[Finding, ...] = ()
    unmeasured: tuple[Finding, ...] = ()
    reasons: dict[str, str] = Factory(dict)
    warnings: tuple[str, ...] = ()
    new_errors: dict[str, tuple[str, ...]] = Factory(dict)
    matched_by_component: tuple[str, ...] = ()
    failed_requests: dict[str, tuple[str, ...]] = Factory(dict)
    changed_pages: tuple[ChangedPage, ...] = ()
    why_new: dict[str, str] = Factory(dict)

    @property
    def counts(self) -> CompareCounts:
        return CompareCounts(len(self.new), len(self.persisting), len(self.fixed), len(self.unmeasured))


def compare_runs(old_run: Run, new_run: Run, *, is_baseline: bool = True) -> Comparison:
    """Compares two runs. A finding that is gone is `fixed` only when the new run proves it.

    With `is_baseline=False`, nobody has accepted the old run, so lost semantics and changed pages are not
    reported.
    """
    warnings = tuple(_warnings(old_run.record, new_run.record))
    visits = results_by_visit(old_run).values()
    sections = (BaselineSection(visit.coverage, tuple(visit.findings)) for visit in visits)
    comparison = compare_sections(sections, old_run.record.rubric_hash, new_run, is_baseline=is_baseline)
    return evolve(comparison, warnings=(*comparison.warnings, *warnings))


def compare_sections(
    sections: Iterable[BaselineSection], rubric_hash: str, run: Run, *, is_baseline: bool = True
) -> Comparison:
    """Compares a run, visit by visit, with old findings that were judged under `rubric_hash`."""
    if rubric_hash != run.record.rubric_hash:
        warning = "the runs were judged under different rubrics, so every finding counts as new"
        why_new = {finding.fingerprint: "the rubric has changed" for finding in run.findings}
        return Comparison(False, _sorted(run.findings), warnings=(warning,), why_new=why_new)
    old = sections_by_visit(sections)
    matches: list[MatchResult] = []
    gone: list[tuple[Finding, str | None]] = []
    changed = list(unlisted_pages(old, run.record)) if is_baseline else []
    failed_requests, warnings = dict[str, tuple[str, ...]](), set[str]()
    watched = WatchedStates(old, run)
    for visit, now in results_by_visit(run, also=old).items():
        earlier = old.get(visit, [])
        compared = compare_if_unchanged(earlier, now) or compare_visit(earlier, now, is_baseline=is_baseline)
        compared = watched.correct(compared)
        matches += compared.matches
        gone += compared.gone_unless_worse
        changed += filter(None, [compared.change])
        if failed := compared.failed_requests:
            failed_requests |= {one.finding.fingerprint: failed for one in compared.matches if one.why_new}
        if is_baseline and compared.lacks_an_old_tree:
            warnings.add(OUT_OF_DATE)
    persisting = _sorted(match.finding for match in matches if not match.why_new)
    known = {f.fingerprint for sections in old.values() for section in sections for f in section.findings}
    errors = {m.finding.fingerprint: new_errors(m.earlier, m.finding) for m in matches if m.earlier}
    return Comparison(
        comparable=True,
        new=_sorted(match.finding for match in matches if match.why_new),
        persisting=persisting,
        fixed=_sorted(finding for finding, reason in gone if not reason),
        unmeasured=_sorted(finding for finding, reason in gone if reason),
        reasons={finding.fingerprint: reason for finding, reason in gone if reason},
        warnings=tuple(warnings),
        new_errors={fingerprint: gained for fingerprint, gained in errors.items() if gained},
        matched_by_component=tuple(f.fingerprint for f in persisting if f.fingerprint not in known),
        failed_requests=failed_requests,
        changed_pages=tuple(changed),
        why_new={match.finding.fingerprint: match.why_new for match in matches if match.why_new},
    )


def sections_by_visit(sections: Iterable[BaselineSection]) -> dict[Visit, list[BaselineSection]]:
    return group_by(sections, lambda section: section.coverage.visit)


def results_by_visit(run: Run, also: Iterable[Visit] = ()) -> dict[Visit, VisitResults]:
    """Groups a run's coverage, findings and review items by visit.

    The visits in `also` get an entry even if the run lacks them. Findings that a comparison with a baseline
    added to the run are left out.
    """
    visits = {entry.visit: VisitResults(entry) for entry in run.record.coverage}

    def of(visit: Visit) -> VisitResults:
        return visits.get(visit) or visits.setdefault(visit, VisitResults(VisitCoverage(visit, None, {})))

    for finding in (finding for finding in run.findings if not finding.is_against_baseline):
        of(visit_of(finding)).findings.append(finding)
    for item in run.review:
        of(item.visit).review.extend((item, *item.repeats))
    for plan in (plan for plan in run.record.header.planned if plan.states):
        if any(finding.check_id == journey.FAILED.id for finding in of(plan.visit).findings):
            for name in plan.states:
                of(Visit(VisitKind.ROUTE, name, plan.visit.viewport)).why_not_fixed = "its journey failed"
    return {visit: of(visit) for visit in [*visits, *also]}


def unlisted_pages(old: dict[Visit, list[BaselineSection]], record: RunRecord) -> Iterator[ChangedPage]:
    """Yields the baseline's pages that their sitemap, folder or Storybook no longer lists."""
    planned = () if record.header.shard else record.header.planned
    lists = {(plan.listed_by, plan.visit.viewport) for plan in planned if plan.listed_by}
    named = {plan.visit for plan in planned if not plan.listed_by}
    listed = named | {entry.visit for entry in record.coverage if entry.listed_by}
    for visit, (section, *_) in old.items():
        if (section.coverage.listed_by, visit.viewport) in lists and visit not in listed:
            cause = f"{section.coverage.listed_by} no longer lists it as a page"
            yield ChangedPage(visit, cause, is_unlisted=True)


def _sorted(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=attrgetter("fingerprint")))


def _warnings(old: RunRecord, new: RunRecord) -> Iterator[str]:
    if old.header.manifest_hash != new.header.manifest_hash:
        yield "the runs used different manifests or URLs"
    if old.header.build != new.header.build:
        yield build_warning(old.header.build, new.header.build)


def build_warning(old: str, new: str) -> str:
    return f"the old run measured a {old} build and the new one a {new} build"
