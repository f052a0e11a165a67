"""Makes a baseline from a run, or brings one up to date with as small a diff as will do."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from attrs import evolve, frozen

from uxgrill_core.compare.baseline import Baseline, Rubric, rubric_change
from uxgrill_core.compare.element import component_in
from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.compare.page_change import has_drifted
from uxgrill_core.compare.proof import REVISED
from uxgrill_core.compare.sorting import WORSENED, Section, key_of, sort_findings, visit_key
from uxgrill_core.measures import catalogue_id
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.outline import Outline
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.visit import Visit


@frozen
class BaselineUpdate:
    """`removed` are fixed. `kept` are gone from the run, which does not prove them fixed.

    `dropped` are not known to be fixed, and have no more use: their page was redesigned, their check has
    been revised, or a worse finding has taken their place. `changed_pages` were left as they were.
    """

    baseline: Baseline
    added: tuple[Finding, ...]
    removed: tuple[Finding, ...]
    kept: tuple[Finding, ...]
    is_from_whole_run: bool
    dropped: tuple[Finding, ...] = ()
    changed_pages: tuple[Visit, ...] = ()


def take_baseline(run: Run) -> BaselineUpdate:
    return update_baseline(Baseline(Rubric.of(run), run.record.header.build, ()), run)


def update_baseline(
    old: Baseline, run: Run, *, add_new: bool = True, redesigned: Collection[str] = ()
) -> BaselineUpdate:
    """A page that is no longer the page it was is taken only if its route is among the `redesigned`.

    Ignored findings are not added, or the expiry of their ignore would change nothing.
    """
    if old.rubric.hash != run.record.rubric_hash:
        raise ValueError(rubric_change(old.rubric, Rubric.of(run)))
    visits = {key_of(entry.visit): entry for entry in run.record.coverage if entry.conditions}
    replaced = {entry.visit for entry in visits.values() if entry.visit.name in redesigned}
    staying = [section for section in old.sections if section.coverage.visit not in replaced]
    sorting, ignored = sort_findings(staying, run), apply_ignores(run)
    sound = {key: entry for key, entry in visits.items() if entry.visit not in sorting.changed}

    added = [f for f in sorting.new if add_new and f not in ignored and visit_key(f) in sound]
    entries = [(sound[visit_key(finding)], finding) for finding in added]
    removed, kept = [], []
    dropped = [f for section in old.sections if section.coverage.visit in replaced for f in section.findings]
    for fate in sorting.fates:
        later = sound.get(visit_key(fate.finding))
        if fate.match and later and not _is_unsettled(later):
            entries.append((later, fate.match if _has_changed(fate.finding, fate.match) else fate.finding))
        elif fate.doubt == REVISED or (fate.doubt == WORSENED and add_new):
            dropped.append(fate.finding)
        elif fate.match or fate.doubt:
            entries.append((fate.coverage, fate.finding))
            kept += [] if fate.match else [fate.finding]
        else:
            removed.append(fate.finding)

    outlined = {section.coverage.visit: section.coverage for section in staying if section.coverage.outline}
    for later in sound.values():
        earlier = outlined.get(later.visit)
        if (outline := _outline_to_keep(earlier, later)) is not None:
            outlined[later.visit] = evolve(later, outline=outline)
    return BaselineUpdate(
        Baseline(old.rubric, run.record.header.build, _sections(outlined.values(), entries)),
        tuple(added),
        tuple(removed),
        tuple(kept),
        run.record.measured_everything and not sorting.changed,
        tuple(dropped),
        tuple(sorting.changed),
    )


def _is_unsettled(coverage: VisitCoverage) -> bool:
    return bool(coverage.conditions and coverage.conditions.unsettled)


def _has_changed(old: Finding, new: Finding) -> bool:
    """Not in what data changes: its name, its words and its row."""

    def gist(finding: Finding) -> tuple[object, ...]:
        facts = (finding.check_id, finding.severity, finding.provisional, finding.is_advice)
        if (component := component_in(finding)) is None:
            return *facts, id(finding)
        row = component.row and (component.row.like, component.row.faults)
        return *facts, component.shape, component.way, component.passing, component.style, row

    return gist(old) != gist(new)


def _outline_to_keep(earlier: VisitCoverage | None, later: VisitCoverage) -> Outline | None:
    """None leaves the earlier one, with its conditions. A page that had not settled is no model."""
    was, now = earlier and earlier.outline, later.outline
    if now is None or (was and _is_unsettled(later)):
        return None
    return was if was and not has_drifted(was, now) else now


def _sections(
    outlined: Iterable[VisitCoverage], entries: Iterable[tuple[VisitCoverage, Finding]]
) -> tuple[Section, ...]:
    """Joined where measured alike, and sorted, so that an update which learns nothing changes nothing."""
    by_coverage: dict[int, tuple[VisitCoverage, list[Finding]]] = {}
    for coverage, finding in entries:
        by_coverage.setdefault(id(coverage), (coverage, []))[1].append(finding)
    by_visit: defaultdict[Visit, list[Section]] = defaultdict(list)
    for coverage in outlined:
        by_visit[coverage.visit].append(_slim(coverage, ()))
    for coverage, findings in by_coverage.values():
        section = _slim(evolve(coverage, outline=None), findings)
        peers = by_visit[coverage.visit]
        for index, peer in enumerate(peers):
            if _measured_alike(peer.coverage, section.coverage):
                joined = evolve(peer.coverage, checks=peer.coverage.checks | section.coverage.checks)
                peers[index] = _slim(joined, peer.findings + section.findings)
                break
        else:
            peers.append(section)
    visits = sorted(by_visit, key=lambda visit: (visit.name, visit.viewport, visit.kind))
    return tuple(section for visit in visits for section in by_visit[visit])


def _slim(coverage: VisitCoverage, findings: Collection[Finding]) -> Section:
    """Without what only the newer of two runs has to tell."""
    used = {catalogue_id(finding.check_id) for finding in findings}
    checks = {
        check_id: evolve(check, rules=(), undecided=(), detail="")
        for check_id, check in sorted(coverage.checks.items())
        if check_id in used
    }
    in_order = sorted(findings, key=lambda f: (f.locator, f.check_id, f.fingerprint))
    return Section(evolve(coverage, checks=checks, scrolling={}, census=None), tuple(in_order))


def _measured_alike(one: VisitCoverage, other: VisitCoverage) -> bool:
    shared = one.checks.keys() & other.checks.keys()
    return one.conditions == other.conditions and all(one.checks[key] == other.checks[key] for key in shared)
