"""From a run's observations to its findings and its record."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter

from attrs import evolve

from uxgrill_core.measures.assess import Assessment, assess_with_states
from uxgrill_core.measures.rubric import rubric_hash
from uxgrill_core.measures.samples import assess_samples
from uxgrill_core.schema.coverage import Skip, SkipReason
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.manifest import DesignCoverage
from uxgrill_core.schema.observations import Missed, Observations, RunHeader, Walk
from uxgrill_core.schema.run import CompareCounts, FailedStep, ReviewItem, Run, RunRecord
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.visit import Visit, VisitKind, plan_visits
from uxgrill_core.sequences import group_by

_NEVER_VISITED = Missed(SkipReason.MEASURE_FAILED, "the run holds no observations of this visit")
_NO_DESIGN = DesignCoverage(problem="no design frames were available")
_RANK = re.compile(r":nth-of-type\(\d+\)")


def listed_files(observations: Observations) -> set[Visit]:
    """The visits that proved to be files and not pages, which are dropped without a skip.

    If a whole run consists of them, none is dropped: it has measured nothing, and must not pass.
    """
    header, visits = observations.header, observations.visits
    files = {seen.visit for seen in visits if isinstance(seen.outcome, Missed) and seen.outcome.is_file}
    return files if header.shard or len(files) < len(header.planned) else set()


def evaluate(observations: Observations) -> Run:
    """Judge the observations. The same observations, in any order, always give the same run."""
    outcomes = {seen.visit: seen.outcome for seen in observations.visits}
    header = evolve(observations.header, planned=observations.header.planned or plan_visits(outcomes))
    watched = {seen.visit: seen for seen in observations.visits if seen.test}
    files = listed_files(observations)
    assessed = [
        result
        for plan in header.planned
        if plan.visit not in files
        for result in (
            [assess_samples(plan, watched[plan.visit], header)]
            if plan.visit in watched
            else assess_with_states(plan, outcomes.get(plan.visit, _NEVER_VISITED), header)
        )
    ]
    return assemble_run(header, assessed, outcomes)


def assemble_run(header: RunHeader, assessed: Sequence[Assessment], outcomes: Mapping[Visit, object]) -> Run:
    """Joins what the checks made of each visit into a run."""
    findings = sort_findings(finding for result in assessed for finding in result.findings)
    skips = [skip for result in assessed for skip in result.skips]
    design = header.settings.design or _NO_DESIGN
    if header.settings.pencil_file and design.problem:
        skips.append(Skip("pencil", SkipReason.PENCIL_UNAVAILABLE, design.problem))
    ran = [result.coverage.visit for result in assessed if result.coverage.conditions]

    record = RunRecord(
        header=header,
        rubric_hash=rubric_hash(axe_version=header.axe_version, locator_scheme=header.locator_scheme),
        viewports=tuple(dict.fromkeys(visit.viewport for visit in ran)),
        routes=tuple(dict.fromkeys(visit.name for visit in ran if visit.kind is VisitKind.ROUTE)),
        counts_by_severity=counts_of(findings),
        provisional_count=sum(finding.provisional for finding in findings),
        skipped=tuple({(skip.what, skip.reason): skip for skip in skips}.values()),
        coverage=tuple(result.coverage for result in assessed),
        failed_steps=tuple(
            FailedStep(visit, step.index, step.verb, step.error)
            for visit in ran
            if isinstance(walk := outcomes.get(visit), Walk)
            for step in walk.steps
            if step.error
        ),
        review=tuple(item for result in assessed for item in _without_repeats(result.review)),
        overruled=tuple(one for result in assessed for one in result.overruled),
        compare=CompareCounts(new=len(findings)),
        pencil_coverage=design.routes,
    )
    return Run(record, findings)


def _without_repeats(items: Iterable[ReviewItem]) -> Iterator[ReviewItem]:
    """Keeps one case for each doubt of a visit, with the others in its `repeats`."""

    def doubt_of(item: ReviewItem) -> Hashable:
        place = _RANK.sub("", item.selector) if item.selector else item.fingerprint
        return item.check_id, item.reason, item.appearance, place

    for first, *others in group_by(items, doubt_of).values():
        yield evolve(first, repeats=tuple(others))


def sort_findings(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Sort findings as a run stores them."""
    return tuple(sorted(findings, key=attrgetter("locator", "check_id", "fingerprint")))


def counts_of(findings: Sequence[Finding]) -> dict[str, int]:
    """The number of findings of each severity."""
    counts = Counter(finding.severity for finding in findings)
    return {severity.value: counts[severity] for severity in Severity}
