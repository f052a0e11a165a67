"""Says what has become of each earlier finding, and which of a run's findings are new."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import Factory, define, frozen

from uxgrill_core.compare import proof
from uxgrill_core.compare.matching import Matching
from uxgrill_core.compare.page_change import what_changed
from uxgrill_core.measures.page.components import family_of
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.visit import Visit, VisitKind

WORSENED = "it has become worse, and is among the new findings"
CHANGED = "the page is no longer the one it was"

VisitKey = tuple[str, str, str]

_UNKNOWN = VisitCoverage(Visit(VisitKind.ROUTE, "", ""), None, {})


@frozen
class Section:
    """Findings of one visit that were measured alike. A visit has several when an update kept older ones."""

    coverage: VisitCoverage
    findings: tuple[Finding, ...]


@frozen
class Fate:
    """An earlier finding with its `match` in the new run; without either that or a `doubt`, it is fixed."""

    finding: Finding
    coverage: VisitCoverage
    match: Finding | None = None
    doubt: str | None = None


@define
class Sorting:
    """`covered` are further rows with an accepted fault. `changed` says how a page is not what it was."""

    fates: list[Fate] = Factory(list)
    new: list[Finding] = Factory(list)
    covered: list[Finding] = Factory(list)
    changed: dict[Visit, str] = Factory(dict)


def sort_findings(sections: Iterable[Section], run: Run) -> Sorting:
    result = Sorting()
    visits = {key_of(entry.visit): entry for entry in run.record.coverage}
    old: defaultdict[tuple[VisitKey, str], list[Finding]] = defaultdict(list)
    new: defaultdict[tuple[VisitKey, str], list[Finding]] = defaultdict(list)
    measured_under: dict[int, VisitCoverage] = {}
    for section in sections:
        earlier = section.coverage
        if (later := visits.get(key_of(earlier.visit))) and (change := what_changed(earlier, later)):
            result.changed[earlier.visit] = change
        for finding in section.findings:
            old[visit_key(finding), family_of(finding.check_id)].append(finding)
            measured_under[id(finding)] = earlier
    for finding in run.findings:
        new[visit_key(finding), family_of(finding.check_id)].append(finding)

    for key in dict.fromkeys([*old, *new]):
        later = visits.get(key[0])
        matching = Matching(old[key], new[key], later.census if later else None)
        for entry in matching.old:
            earlier = measured_under[id(entry.finding)]
            if entry.partner:
                result.fates.append(Fate(entry.finding, earlier, entry.partner.finding))
                continue
            doubt = (
                (CHANGED if later and later.visit in result.changed else None)
                or (WORSENED if entry.worsened else None)
                or proof.doubt(entry, matching, earlier, later)
            )
            result.fates.append(Fate(entry.finding, earlier, doubt=doubt))
        for entry in matching.new:
            if not entry.partner:
                (result.covered if entry.covered else result.new).append(entry.finding)
    return result


def sections_of(run: Run) -> list[Section]:
    """One for each visit, and one more for any findings of a visit that the record does not have."""
    by_visit: defaultdict[VisitKey, list[Finding]] = defaultdict(list)
    for finding in run.findings:
        by_visit[visit_key(finding)].append(finding)
    known = [Section(entry, tuple(by_visit.pop(key_of(entry.visit), ()))) for entry in run.record.coverage]
    return [*known, *(Section(_UNKNOWN, tuple(findings)) for findings in by_visit.values())]


def key_of(visit: Visit) -> VisitKey:
    return visit.kind.value, visit.name, visit.viewport


def visit_key(finding: Finding) -> VisitKey:
    """From the evidence, never the locator, which can be cut short and can hold `|`."""
    match finding.evidence.get("visit"):
        case {"kind": str(kind), "name": str(name), "viewport": str(viewport)}:
            return kind, name, viewport
    return "", "", ""
