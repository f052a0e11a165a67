"""Sorts the findings of two runs by fingerprint."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from attrs import Factory, frozen

from uxgrill_core.compare.proof import FixProver
from uxgrill_core.measures import console_errors
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.run import CompareCounts, Run, RunRecord


@frozen
class Comparison:
    """Each list is sorted by fingerprint. `reasons` says, by fingerprint, why a finding is `unmeasured`.

    `new_errors` has, by fingerprint, the errors that a persisting `console-errors` finding has gained.
    """

    comparable: bool
    new: tuple[Finding, ...]
    persisting: tuple[Finding, ...] = ()
    fixed: tuple[Finding, ...] = ()
    unmeasured: tuple[Finding, ...] = ()
    reasons: dict[str, str] = Factory(dict)
    warnings: tuple[str, ...] = ()
    new_errors: dict[str, tuple[str, ...]] = Factory(dict)

    @property
    def counts(self) -> CompareCounts:
        return CompareCounts(len(self.new), len(self.persisting), len(self.fixed), len(self.unmeasured))


def compare_runs(old_run: Run, new_run: Run) -> Comparison:
    """A finding that is gone is `fixed` only when the new run's coverage proves it."""
    old = {finding.fingerprint: finding for finding in old_run.findings}
    new = {finding.fingerprint: finding for finding in _sorted(new_run.findings)}
    warnings = tuple(_warnings(old_run.record, new_run.record))
    if old_run.record.rubric_hash != new_run.record.rubric_hash:
        return Comparison(comparable=False, new=tuple(new.values()), warnings=warnings)

    prover = FixProver(old_run.record.coverage, new_run.record.coverage)
    gone = _sorted(finding for key, finding in old.items() if key not in new)
    reasons = {finding.fingerprint: doubt for finding in gone if (doubt := prover.doubt(finding))}
    return Comparison(
        comparable=True,
        new=tuple(finding for key, finding in new.items() if key not in old),
        persisting=tuple(finding for key, finding in new.items() if key in old),
        fixed=tuple(finding for finding in gone if finding.fingerprint not in reasons),
        unmeasured=tuple(finding for finding in gone if finding.fingerprint in reasons),
        reasons=reasons,
        warnings=warnings,
        new_errors={
            key: gained
            for key, finding in new.items()
            if finding.check_id == console_errors.CHECK.id
            and key in old
            and (gained := console_errors.new_errors(old[key], finding))
        },
    )


def _sorted(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=attrgetter("fingerprint"))


def _warnings(old: RunRecord, new: RunRecord) -> Iterator[str]:
    if old.rubric_hash != new.rubric_hash:
        yield "the runs were judged under different rubrics, so every finding counts as new"
    if old.header.manifest_hash != new.header.manifest_hash:
        yield "the runs used different manifests or URLs"
    if old.header.build != new.header.build:
        yield f"the old run measured a {old.header.build} build and the new one a {new.header.build} build"
