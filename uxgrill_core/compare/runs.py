"""Two runs side by side: the findings sorted into new, persisting, fixed and unmeasured."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from attrs import Factory, evolve, frozen

from uxgrill_core.compare.sorting import Section, key_of, sections_of, sort_findings, visit_key
from uxgrill_core.measures import console_errors
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.run import CompareCounts, Run, RunRecord
from uxgrill_core.schema.visit import Visit


@frozen
class ChangedPage:
    """A visit that did not show the page it was. `cause` says what it showed."""

    visit: Visit
    cause: str


@frozen
class Comparison:
    """Each list is sorted by fingerprint. `reasons` says, by fingerprint, why a finding is `unmeasured`.

    `matched_by_component` are the fingerprints of the persisting findings that the old run did not have.
    `new_errors` has the errors that a persisting `console-errors` finding has gained, and
    `failed_requests` the requests that failed on the page of a new finding, both by fingerprint.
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

    @property
    def counts(self) -> CompareCounts:
        return CompareCounts(len(self.new), len(self.persisting), len(self.fixed), len(self.unmeasured))


def compare_runs(old_run: Run, new_run: Run) -> Comparison:
    """A finding that is gone is `fixed` only when the new run proves it."""
    warnings = tuple(_warnings(old_run.record, new_run.record))
    comparison = compare_sections(sections_of(old_run), old_run.record.rubric_hash, new_run)
    return evolve(comparison, warnings=(*comparison.warnings, *warnings))


def compare_sections(sections: Iterable[Section], rubric_hash: str, run: Run) -> Comparison:
    if rubric_hash != run.record.rubric_hash:
        warning = "the runs were judged under different rubrics, so every finding counts as new"
        return Comparison(comparable=False, new=_sorted(run.findings), warnings=(warning,))
    sorting = sort_findings(sections, run)
    pairs = [(fate.finding, fate.match) for fate in sorting.fates if fate.match]
    gone = [fate for fate in sorting.fates if not fate.match]
    persisting, new = _sorted([*(match for _, match in pairs), *sorting.covered]), _sorted(sorting.new)
    known = {fate.finding.fingerprint for fate in sorting.fates}
    failures = {
        key_of(entry.visit): entry.conditions.failed_requests
        for entry in run.record.coverage
        if entry.conditions
    }
    return Comparison(
        comparable=True,
        new=new,
        persisting=persisting,
        fixed=_sorted(fate.finding for fate in gone if not fate.doubt),
        unmeasured=_sorted(fate.finding for fate in gone if fate.doubt),
        reasons={fate.finding.fingerprint: fate.doubt for fate in gone if fate.doubt},
        new_errors={
            match.fingerprint: gained
            for old, match in pairs
            if match.check_id == console_errors.CHECK.id and (gained := console_errors.new_errors(old, match))
        },
        matched_by_component=tuple(f.fingerprint for f in persisting if f.fingerprint not in known),
        failed_requests={f.fingerprint: failed for f in new if (failed := failures.get(visit_key(f)))},
        changed_pages=tuple(ChangedPage(*change) for change in sorting.changed.items()),
    )


def _sorted(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=attrgetter("fingerprint")))


def _warnings(old: RunRecord, new: RunRecord) -> Iterator[str]:
    if old.header.manifest_hash != new.header.manifest_hash:
        yield "the runs used different manifests or URLs"
    if old.header.build != new.header.build:
        yield other_build(old.header.build, new.header.build)


def other_build(old: str, new: str) -> str:
    return f"the old run measured a {old} build and the new one a {new} build"
