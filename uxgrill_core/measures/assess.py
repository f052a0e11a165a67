"""Runs the checks on one visit, giving its findings, coverage and skips."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import Factory, define

from uxgrill_core.measures import CATALOGUES, catalogue_id, requested_checks
from uxgrill_core.measures.android.scene import Scene
from uxgrill_core.measures.check import Check, Defect, Judgement, Source
from uxgrill_core.schema.coverage import CheckCoverage, CoverageState, VisitCoverage
from uxgrill_core.schema.finding import ALL_AXE_RULES, Finding, Owner, make_finding
from uxgrill_core.schema.fingerprint import fingerprint
from uxgrill_core.schema.native import NativePage
from uxgrill_core.schema.observations import Missed, Page, Platform, RunHeader, Walk
from uxgrill_core.schema.readings import AxeResults, Gap
from uxgrill_core.schema.skip import Skip, SkipReason
from uxgrill_core.schema.visit import PlannedVisit, Visit, VisitKind


@define
class Assessment:
    coverage: VisitCoverage
    findings: list[Finding] = Factory(list)
    skips: list[Skip] = Factory(list)


def assess(
    planned: PlannedVisit, outcome: Page | NativePage | Walk | Missed, header: RunHeader
) -> Assessment:
    visit, only = planned.visit, header.settings.only
    platform = Platform.ANDROID if isinstance(outcome, NativePage) else header.settings.platform
    states = {
        check.id: CheckCoverage(CoverageState.NOT_REQUESTED, check.revision)
        for check in CATALOGUES[platform].values()
        if check.kind is visit.kind
    }
    readings = _readings(outcome)
    scene = readings.get(Source.VIEWS)
    conditions = None if isinstance(outcome, Missed) else outcome.conditions
    result = Assessment(
        VisitCoverage(visit, conditions, states, scene.scrolling if isinstance(scene, Scene) else {})
    )
    for check in requested_checks(visit.kind, only, platform):
        if isinstance(outcome, Missed):
            states[check.id] = CheckCoverage(CoverageState.FAILED, check.revision, detail=outcome.detail)
            result.skips.append(Skip(_missed_what(visit, outcome), outcome.reason, outcome.detail))
            continue
        reading = readings.get(check.source) or Gap("the observations do not hold this reading")
        judgement = Judgement(gap=reading) if isinstance(reading, Gap) else check.judge(reading)
        if gap := judgement.gap:
            state = CoverageState.UNSUPPORTED if gap.unsupported else CoverageState.FAILED
            states[check.id] = CheckCoverage(state, check.revision, detail=gap.gap)
            if state is CoverageState.FAILED or _is_named(check, only, platform):
                what = f"{visit.name}|{visit.viewport}|{check.source}"
                result.skips.append(Skip(what, SkipReason.MEASURE_FAILED, gap.gap))
            continue
        states[check.id] = _coverage(check, judgement, visit)
        shared = _visit_evidence(planned, outcome)
        owner = {"owner": Owner.APP.value} if platform is Platform.ANDROID else {}
        result.findings.extend(
            make_finding(
                check_id,
                locator,
                severity=check.severity,
                message=defect.message,
                evidence=owner | defect.evidence | shared,
                build=header.build,
            )
            for defect, check_id, locator in _identify(judgement.defects, check, visit)
        )
    return result


def _is_named(check: Check[Any], only: tuple[str, ...], platform: Platform) -> bool:
    """On Android, axe-violations asks for a group of checks, as far as the input supports them."""
    names = (name for name in only if platform is Platform.WEB or name != ALL_AXE_RULES)
    return check.id in map(catalogue_id, names)


def _readings(outcome: Page | NativePage | Walk | Missed) -> dict[Source, object]:
    if isinstance(outcome, Page):
        return {
            Source.AXE: outcome.axe,
            Source.TARGETS: outcome.targets,
            Source.WIDTHS: outcome.widths,
            Source.TITLE: outcome.title,
            Source.ERRORS: outcome.errors,
        }
    if isinstance(outcome, NativePage):
        views = outcome.views
        return {
            Source.VIEWS: views if isinstance(views, Gap) else Scene.of(outcome, views),
            Source.TITLE: outcome.title,
            Source.ERRORS: outcome.crashes,
        }
    return {Source.WALK: outcome}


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


def _visit_evidence(planned: PlannedVisit, outcome: Page | NativePage | Walk) -> dict[str, Any]:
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
    if isinstance(outcome, NativePage) and outcome.picture:
        evidence["screenshotFull"] = outcome.picture.path
    return evidence


def _missed_what(visit: Visit, missed: Missed) -> str:
    if missed.of_viewport:
        call = "|eval:viewport-width" if missed.reason is SkipReason.MEASURE_FAILED else ""
        return f"viewport:{visit.viewport}{call}"
    if visit.kind is VisitKind.JOURNEY:
        return f"journey:{visit.name}"
    return f"route:{visit.name}|{visit.viewport}"
