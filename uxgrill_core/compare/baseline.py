"""The findings that a team has accepted, with just enough about their measuring to prove them fixed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from uxgrill_core.compare.element import kind_of, visit_of
from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.compare.runs import Comparison, compare_runs
from uxgrill_core.measures import catalogue_id
from uxgrill_core.measures.rubric import rubric_hash
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.finding import Build, Finding
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.visit import Visit


@frozen
class Rubric:
    hash: str
    axe_version: str
    locator_scheme: int

    @classmethod
    def of(cls, run: Run) -> "Rubric":
        header = run.record.header
        return cls(run.record.rubric_hash, header.axe_version, header.locator_scheme)


@frozen
class Section:
    """Findings of one visit that were measured alike. A visit has several when an update kept older ones."""

    coverage: VisitCoverage
    findings: tuple[Finding, ...]


@frozen
class Baseline:
    rubric: Rubric
    build: Build
    sections: tuple[Section, ...]

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for section in self.sections for finding in section.findings)


@frozen
class BaselineUpdate:
    """`kept` are gone from the run, which does not prove them fixed."""

    baseline: Baseline
    added: tuple[Finding, ...]
    removed: tuple[Finding, ...]
    kept: tuple[Finding, ...]
    is_from_whole_run: bool


def take_baseline(run: Run) -> BaselineUpdate:
    return update_baseline(Baseline(Rubric.of(run), run.record.header.build, ()), run)


def update_baseline(old: Baseline, run: Run, *, add_new: bool = True) -> BaselineUpdate:
    """An entry leaves only when the run proves it fixed.

    Ignored findings are not added, or the expiry of their ignore would change nothing.
    """
    comparison = compare_with(old, run)
    if not comparison.comparable:
        raise ValueError(rubric_change(old.rubric, Rubric.of(run)))
    ignored = apply_ignores(run)
    added = tuple(finding for finding in comparison.new if add_new and finding not in ignored)
    # What a troubled visit found again keeps the conditions of the sound one, which alone can prove it fixed.
    found_again = list(_sections(run, comparison.persisting))
    troubled = {f.fingerprint for part in found_again if _was_troubled(part.coverage) for f in part.findings}
    staying = troubled | comparison.reasons.keys()
    sections = [
        *(
            Section(s.coverage, tuple(f for f in s.findings if f.fingerprint in staying))
            for s in old.sections
        ),
        *(section for section in found_again if not _was_troubled(section.coverage)),
        *_sections(run, added),
    ]
    baseline = Baseline(old.rubric, run.record.header.build, _tidied(sections))
    return BaselineUpdate(
        baseline, added, comparison.fixed, comparison.unmeasured, run.record.measured_everything
    )


def compare_with(old: Run | Baseline, run: Run) -> Comparison:
    """`compare_runs` for either kind of baseline. Under another rubric, a warning says what changed."""
    if isinstance(old, Run):
        rubric, comparison = Rubric.of(old), compare_runs(old, run)
    else:
        rubric, comparison = old.rubric, _joined([compare_runs(layer, run) for layer in _layers(old, run)])
    if comparison.comparable:
        return comparison
    return evolve(comparison, warnings=(*comparison.warnings, rubric_change(rubric, Rubric.of(run))))


def rubric_change(old: Rubric, new: Rubric) -> str:
    changes = []
    if old.axe_version != new.axe_version:
        changes.append(f"axe-core went from {old.axe_version} to {new.axe_version}")
    if old.locator_scheme != new.locator_scheme:
        changes.append(
            f"the naming of elements went from scheme {old.locator_scheme} to {new.locator_scheme}"
        )
    if not changes or not all(map(_has_todays_checks, (old, new))):
        changes.append("thresholds, severities or axe's tags changed")
    return (
        f"the rubric is not the earlier one: {'; '.join(changes)}. For a new baseline, audit a version "
        "of the app that you accept, and run `uxgrill baseline --reset`"
    )


def _has_todays_checks(rubric: Rubric) -> bool:
    return rubric.hash == rubric_hash(axe_version=rubric.axe_version, locator_scheme=rubric.locator_scheme)


def _was_troubled(coverage: VisitCoverage) -> bool:
    return bool(coverage.conditions and (coverage.conditions.unsettled or coverage.conditions.obstacles))


def _sections(run: Run, findings: Iterable[Finding]) -> Iterator[Section]:
    by_visit: defaultdict[tuple[str, ...], list[Finding]] = defaultdict(list)
    for finding in findings:
        by_visit[(kind_of(finding), *visit_of(finding))].append(finding)
    for entry in run.record.coverage:
        yield Section(entry, tuple(by_visit[entry.visit.kind.value, entry.visit.name, entry.visit.viewport]))


def _tidied(sections: Iterable[Section]) -> tuple[Section, ...]:
    """Joined where measured alike, and sorted, so that an update which learns nothing changes nothing."""
    by_visit: defaultdict[Visit, list[Section]] = defaultdict(list)
    for section in (_slim(section) for section in sections if section.findings):
        peers = by_visit[section.coverage.visit]
        for index, peer in enumerate(peers):
            if _measured_alike(peer.coverage, section.coverage):
                coverage = evolve(peer.coverage, checks=peer.coverage.checks | section.coverage.checks)
                peers[index] = _slim(Section(coverage, peer.findings + section.findings))
                break
        else:
            peers.append(section)
    visits = sorted(by_visit, key=lambda visit: (visit.name, visit.viewport, visit.kind))
    return tuple(section for visit in visits for section in by_visit[visit])


def _slim(section: Section) -> Section:
    """Without what only the newer of two runs has to tell."""
    coverage = section.coverage
    used = {catalogue_id(finding.check_id) for finding in section.findings}
    checks = {
        check_id: evolve(check, rules=(), undecided=(), detail="")
        for check_id, check in sorted(coverage.checks.items())
        if check_id in used
    }
    findings = sorted(section.findings, key=lambda f: (f.locator, f.check_id, f.fingerprint))
    return Section(evolve(coverage, checks=checks, scrolling={}), tuple(findings))


def _measured_alike(one: VisitCoverage, other: VisitCoverage) -> bool:
    shared = one.checks.keys() & other.checks.keys()
    return one.conditions == other.conditions and all(one.checks[key] == other.checks[key] for key in shared)


def _layers(baseline: Baseline, like: Run) -> list[Run]:
    """The baseline as runs, which hold each visit once. There is nearly always just one."""
    depth: Counter[Visit] = Counter()
    layers: defaultdict[int, list[Section]] = defaultdict(list, {0: []})
    for section in baseline.sections:
        layers[depth[section.coverage.visit]].append(section)
        depth[section.coverage.visit] += 1
    header = evolve(like.record.header, build=baseline.build)
    record = evolve(like.record, header=header, rubric_hash=baseline.rubric.hash)
    return [
        Run(
            evolve(record, coverage=tuple(section.coverage for section in sections)),
            tuple(finding for section in sections for finding in section.findings),
        )
        for sections in layers.values()
    ]


def _joined(parts: list[Comparison]) -> Comparison:
    def sorted_once(lists: Iterable[tuple[Finding, ...]]) -> tuple[Finding, ...]:
        found = {finding.fingerprint: finding for findings in lists for finding in findings}
        return tuple(found[key] for key in sorted(found))

    if len(parts) == 1:
        return parts[0]
    known = {finding.fingerprint for part in parts for finding in part.persisting}
    return evolve(
        parts[0],
        new=tuple(finding for finding in parts[0].new if finding.fingerprint not in known),
        persisting=sorted_once(part.persisting for part in parts),
        fixed=sorted_once(part.fixed for part in parts),
        unmeasured=sorted_once(part.unmeasured for part in parts),
        reasons={key: reason for part in parts for key, reason in part.reasons.items()},
    )
