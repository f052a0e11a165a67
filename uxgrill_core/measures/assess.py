"""Runs the checks on one visit, giving its findings, coverage and skips."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import Factory, define

from uxgrill_core.measures import CHECKS, catalogue_id, requested_checks
from uxgrill_core.measures.check import Check, Defect, Judgement, Source
from uxgrill_core.schema.coverage import CheckCoverage, CoverageState, VisitCoverage
from uxgrill_core.schema.finding import Finding, make_finding
from uxgrill_core.schema.fingerprint import fingerprint
from uxgrill_core.schema.observations import Missed, Page, RunHeader, Walk
from uxgrill_core.schema.readings import AxeResults, Gap
from uxgrill_core.schema.skip import Skip, SkipReason
from uxgrill_core.schema.visit import PlannedVisit, Visit, VisitKind


@define
class Assessment:
    coverage: VisitCoverage
    findings: list[Finding] = Factory(list)
    skips: list[Skip] = Factory(list)


def assess(planned: PlannedVisit, outcome: Page | Walk | Missed, header: RunHeader) -> Assessment:
    visit, only = planned.visit, header.settings.only
    states = {
        check.id: CheckCoverage(CoverageState.NOT_REQUESTED, check.revision)
        for check in CHECKS.values()
        if check.kind is visit.kind
    }
    result = Assessment(
        VisitCoverage(visit, None if isinstance(outcome, Missed) else outcome.conditions, states)
    )
    for check in requested_checks(visit.kind, only):
        if isinstance(outcome, Missed):
            states[check.id] = CheckCoverage(CoverageState.FAILED, check.revision, detail=outcome.detail)
            result.skips.append(Skip(_missed_what(visit, outcome), outcome.reason, outcome.detail))
        elif isinstance(reading := _reading(outcome, check.source), Gap):
            state = CoverageState.UNSUPPORTED if reading.unsupported else CoverageState.FAILED
            states[check.id] = CheckCoverage(state, check.revision, detail=reading.gap)
            if state is CoverageState.FAILED or check.id in map(catalogue_id, only):
                what = f"{visit.name}|{visit.viewport}|{check.source}"
                result.skips.append(Skip(what, SkipReason.MEASURE_FAILED, reading.gap))
        else:
            judgement = check.judge(reading)
            states[check.id] = _coverage(check, judgement, visit)
            shared = _visit_evidence(planned, outcome)
            result.findings.extend(
                make_finding(
                    check_id,
                    locator,
                    message=defect.message,
                    evidence=defect.evidence | shared,
                    build=header.build,
                )
                for defect, check_id, locator in _identify(judgement.defects, check, visit)
            )
    return result


def _reading(outcome: Page | Walk, source: Source) -> object:
    readings: dict[Source, object] = {Source.WALK: outcome}
    if isinstance(outcome, Page):
        readings = {
            Source.AXE: outcome.axe,
            Source.TARGETS: outcome.targets,
            Source.WIDTHS: outcome.widths,
            Source.TITLE: outcome.title,
            Source.ERRORS: outcome.errors,
        }
    return readings.get(source) or Gap("the observations do not hold this reading")


def _identify(
    defects: tuple[Defect, ...], check: Check[Any], visit: Visit
) -> Iterator[tuple[Defect, str, str]]:
    """Names are unique on their page, but hiding a secret in two of them can make them equal."""
    seen: Counter[tuple[str, str]] = Counter()
    for defect in defects:
        identity = check_id, locator = defect.check_id or check.id, visit.locator(defect.subject)
        seen[identity] += 1
        yield defect, check_id, locator if seen[identity] == 1 else f"{locator}:twin({seen[identity]})"


def _coverage(check: Check[Any], judgement: Judgement, visit: Visit) -> CheckCoverage:
    undecided = _identify(judgement.undecided, check, visit)
    return CheckCoverage(
        state=CoverageState.MEASURED if judgement.applicable else CoverageState.NOT_APPLICABLE,
        revision=check.revision,
        parameters=judgement.parameters,
        frames_left_out=judgement.frames_left_out,
        rules=judgement.rules,
        undecided=tuple(sorted(fingerprint(check_id, locator) for _, check_id, locator in undecided)),
        detail=judgement.detail,
    )


def _visit_evidence(planned: PlannedVisit, outcome: Page | Walk) -> dict[str, Any]:
    visit = planned.visit
    evidence: dict[str, Any] = {
        "visit": {"kind": visit.kind.value, "name": visit.name, "viewport": visit.viewport},
        "measures": planned.measures_path,
    }
    if isinstance(outcome, Page):
        files = {
            "axe": planned.axe_path if isinstance(outcome.axe, AxeResults) else None,
            "screenshotFull": outcome.screenshot_full,
            "screenshotFold": outcome.screenshot_fold,
        }
        evidence |= {key: path for key, path in files.items() if path}
    return evidence


def _missed_what(visit: Visit, missed: Missed) -> str:
    if missed.of_viewport:
        call = "|eval:viewport-width" if missed.reason is SkipReason.MEASURE_FAILED else ""
        return f"viewport:{visit.viewport}{call}"
    if visit.kind is VisitKind.JOURNEY:
        return f"journey:{visit.name}"
    return f"route:{visit.name}|{visit.viewport}"
