"""Runs the checks on one visit, giving its findings, coverage and skips."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from attrs import Factory, define, evolve

from uxgrill_core.measures import catalogue_id, catalogue_of, requested_checks
from uxgrill_core.measures.android.scene import Scene
from uxgrill_core.measures.check import Check, Defect, Judgement, Source, Trial
from uxgrill_core.measures.forms.questions import Questionnaire
from uxgrill_core.measures.page.readiness import notice_of
from uxgrill_core.measures.page.tree import TreeBuilder
from uxgrill_core.measures.story import why_not_checked, without_rules_off
from uxgrill_core.schema.coverage import CheckCoverage, CoverageState, VisitCoverage
from uxgrill_core.schema.decision import Decision
from uxgrill_core.schema.finding import ALL_AXE_RULES, Finding, Owner, make_finding
from uxgrill_core.schema.fingerprint import cut_locator, fingerprint
from uxgrill_core.schema.form import FormPage
from uxgrill_core.schema.native import NativePage, Views
from uxgrill_core.schema.observations import Missed, Page, Platform, RunHeader, Settings, Walk
from uxgrill_core.schema.readings import AxeResults, Gap
from uxgrill_core.schema.run import ReviewItem
from uxgrill_core.schema.skip import Skip, SkipReason
from uxgrill_core.schema.visit import PlannedVisit, Visit, VisitKind

Outcome = Page | NativePage | FormPage | Walk | Missed

_NEVER_REACHED = Missed(SkipReason.ROUTE_UNREACHABLE, "the journey did not get there")
_SHOWN_FOR_REVIEW = (
    "selector",
    "html",
    "class",
    "box",
    "bounds",
    "density",
    "text",
    "owner",
    "unreached",
    "helpUrl",
    "tags",
    "screenshotFull",
    "screenshotFold",
    "foldAt",
    "node",
    "ratio",
)


@define
class Assessment:
    coverage: VisitCoverage
    findings: list[Finding] = Factory(list)
    skips: list[Skip] = Factory(list)
    review: list[ReviewItem] = Factory(list)


def assess_with_states(planned: PlannedVisit, outcome: Outcome, header: RunHeader) -> Iterator[Assessment]:
    """The visit itself, and then each state of a journey as a route of its own."""
    yield assess(planned, outcome, header)
    reached = {state.name: state.outcome for state in outcome.states} if isinstance(outcome, Walk) else {}
    for name in planned.states:
        visit = Visit(VisitKind.ROUTE, name, planned.visit.viewport)
        page = outcome if isinstance(outcome, Missed) else reached.get(name, _NEVER_REACHED)
        if page is not None:
            yield assess(planned, page, header, visit)


def assess(
    planned: PlannedVisit, outcome: Outcome, header: RunHeader, state: Visit | None = None
) -> Assessment:
    visit, settings = state or planned.visit, header.settings
    platform = Platform.ANDROID if isinstance(outcome, NativePage) else settings.platform
    states = {
        check.id: CheckCoverage(CoverageState.NOT_REQUESTED, check.revision)
        for check in catalogue_of(settings, platform).values()
        if check.kind is visit.kind
    }
    readings = _readings(outcome)
    scene = readings.get(Source.VIEWS)
    conditions = None if isinstance(outcome, Missed) else outcome.conditions
    scrolling, builder = scene.scrolling if isinstance(scene, Scene) else {}, _tree_builder(outcome, scene)
    result = Assessment(VisitCoverage(visit, conditions, states, scrolling, listed_by=planned.listed_by))
    completed, decisions = _element_facts(outcome), {one.fingerprint: one for one in settings.decisions}
    settled: set[str] = set()
    for check in requested_checks(visit.kind, settings, platform):
        if isinstance(outcome, Missed):
            states[check.id] = CheckCoverage(CoverageState.FAILED, check.revision, detail=outcome.detail)
            result.skips.append(Skip(_missed_what(visit, outcome), outcome.reason, outcome.detail))
            continue
        if isinstance(outcome, Page) and (why := why_not_checked(check, outcome.story)):
            states[check.id] = evolve(states[check.id], detail=why)
            continue
        judgement = _as_decided(_judge(check, readings, outcome), check, visit, decisions)
        judgement = builder.placed(judgement, check.id) if builder else judgement
        states[check.id] = _coverage(check, judgement, visit)
        if shortfall := _shortfall(judgement, is_named=_is_named(check, settings.only, platform)):
            what = f"{visit.name}|{visit.viewport}|{check.id if check.source is Source.OWN else check.source}"
            result.skips.append(Skip(what, SkipReason.MEASURE_FAILED, shortfall))
        shared = _visit_evidence(planned, visit, outcome)
        owner = {"owner": Owner.APP.value} if platform is Platform.ANDROID else {}
        result.findings.extend(
            make_finding(
                check_id,
                locator,
                severity=check.severity,
                message=defect.message,
                evidence=completed(owner | defect.evidence | shared),
                build=header.build,
            )
            for defect, check_id, locator in _identify(judgement.defects, check, visit)
        )
        result.review.extend(_for_review(check, judgement, visit, shared, completed))
        settled.update(fingerprint(check_id, visit.locator(name)) for check_id, name in judgement.settles)
    result.review = [item for item in result.review if item.fingerprint not in settled]
    notice = notice_of(outcome.structure.content) if isinstance(outcome, Page) and outcome.structure else None
    result.coverage = evolve(result.coverage, notice=notice, tree=builder.tree() if builder else None)
    return result


def _tree_builder(outcome: Outcome, scene: object) -> TreeBuilder | None:
    if isinstance(outcome, Page) and outcome.structure and outcome.structure.keys:
        return TreeBuilder.of_page(outcome.structure)
    if isinstance(outcome, NativePage) and isinstance(outcome.views, Views) and isinstance(scene, Scene):
        return TreeBuilder.of_screen(scene, outcome.views.hierarchy)
    return None


def defects_of(page: Page, settings: Settings) -> Iterator[tuple[str, Defect]]:
    """Sure and undecided ones, with their check ids, for those who still have the page open."""
    readings = _readings(page)
    for check in requested_checks(VisitKind.ROUTE, settings, Platform.WEB):
        judgement = _judge(check, readings, page)
        yield from ((one.check_id or check.id, one) for one in (*judgement.defects, *judgement.undecided))


def _judge(check: Check[Any], readings: dict[Source, object], outcome: Outcome) -> Judgement:
    reading = _reading_for(check, readings, outcome) or Gap("the observations do not hold this reading")
    judgement = Judgement(gap=reading) if isinstance(reading, Gap) else check.judge(reading)
    story = outcome.story if isinstance(outcome, Page) else None
    return without_rules_off(judgement, story) if story else judgement


def _as_decided(
    judgement: Judgement, check: Check[Any], visit: Visit, decisions: dict[str, Decision]
) -> Judgement:
    """A case that a person has passed is gone, and one that they have failed is a defect."""
    undecided, failed = [], []
    for defect, check_id, locator in _identify(judgement.undecided, check, visit):
        decision = decisions.get(fingerprint(check_id, locator)) if decisions else None
        if decision is None or not decision.applies_to(defect.doubt or defect.message, _appearance(defect)):
            undecided.append(defect)
        elif not decision.passes:
            evidence = defect.evidence | {"decided": decision.reason, "appearance": _appearance(defect)}
            failed.append(evolve(defect, message=defect.message or defect.doubt, evidence=evidence, doubt=""))
    return evolve(judgement, defects=(*judgement.defects, *failed), undecided=tuple(undecided))


def _appearance(defect: Defect) -> int:
    return defect.element.appearance if defect.element else 0


def _element_facts(outcome: Outcome) -> Callable[[dict[str, Any]], dict[str, Any]]:
    """Makes a function that adds to a defect's evidence what was learnt of its element afterwards.

    `box` lies on the element in `screenshotFull`, and is left out where no picture shows the element.
    """
    sightings = {one.selector: one for one in outcome.sightings} if isinstance(outcome, Page) else {}
    names = {one.selector: one.name for one in outcome.component_names} if isinstance(outcome, Page) else {}

    def completed(evidence: dict[str, Any]) -> dict[str, Any]:
        selector = evidence.get("selector", "")
        if (sighting := sightings.get(selector)) and evidence.pop("box", None) and sighting.box:
            evidence["box"] = sighting.box.rounded
            if sighting.picture:
                evidence["screenshotFull"] = sighting.picture
        if selector in names:
            evidence["componentName"] = names[selector]
        return evidence

    return completed


def _shortfall(judgement: Judgement, *, is_named: bool) -> str | None:
    """What a driver cannot do is a skip only where the user asked for that very check."""
    if gap := judgement.gap:
        return gap.gap if is_named or not gap.unsupported else None
    return judgement.left_out if judgement.ran_out else None


def _for_review(
    check: Check[Any],
    judgement: Judgement,
    visit: Visit,
    shared: dict[str, Any],
    completed: Callable[[dict[str, Any]], dict[str, Any]],
) -> Iterator[ReviewItem]:
    if visit.kind is VisitKind.JOURNEY:  # the length of a failed walk is nothing to look at
        return
    rest = (
        (Defect("document", evidence={"unreached": True}, doubt=judgement.left_out),)
        if judgement.left_out
        else ()
    )
    for defect, check_id, locator in _identify((*judgement.undecided, *rest), check, visit):
        reason, selector = defect.doubt or defect.message, defect.evidence.get("selector")
        shown = {key: value for key, value in (defect.evidence | shared).items() if key in _SHOWN_FOR_REVIEW}
        yield ReviewItem(
            check_id,
            cut_locator(locator),
            fingerprint(check_id, locator),
            reason,
            visit,
            selector,
            completed(shown),
            _appearance(defect),
        )


def _is_named(check: Check[Any], only: tuple[str, ...], platform: Platform) -> bool:
    """On Android, axe-violations asks for a group of checks, as far as the input supports them."""
    names = (name for name in only if platform is Platform.WEB or name != ALL_AXE_RULES)
    return check.id in map(catalogue_id, names)


def _reading_for(check: Check[Any], readings: dict[Source, object], outcome: Outcome) -> object:
    if isinstance(check.source, Trial):
        return check.source.among(outcome.trials) if isinstance(outcome, Page) else None
    return outcome if check.source is Source.TREE else readings.get(check.source)


def _readings(outcome: Outcome) -> dict[Source, object]:
    if isinstance(outcome, Page):
        return {
            Source.OWN: outcome.own,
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
    if isinstance(outcome, FormPage):
        return {Source.FORM: Questionnaire(outcome)}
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
    if gap := judgement.gap:
        state = CoverageState.UNSUPPORTED if gap.unsupported else CoverageState.FAILED
        return CheckCoverage(state, check.revision, detail=gap.gap)
    undecided = _identify(judgement.undecided, check, visit)
    return CheckCoverage(
        state=CoverageState.MEASURED if judgement.applicable else CoverageState.NOT_APPLICABLE,
        revision=check.revision,
        parameters=judgement.parameters,
        frames_left_out=judgement.frames_left_out,
        rules=judgement.rules,
        undecided=tuple(sorted(fingerprint(check_id, locator) for _, check_id, locator in undecided)),
        detail=judgement.detail,
        left_out=judgement.left_out,
    )


def _visit_evidence(
    planned: PlannedVisit, visit: Visit, outcome: Page | NativePage | FormPage | Walk
) -> dict[str, Any]:
    evidence: dict[str, Any] = {
        "visit": {"kind": visit.kind.value, "name": visit.name, "viewport": visit.viewport},
        "measures": planned.measures_path,
    }
    if isinstance(outcome, Page):
        files = {
            "axe": planned.axe_path
            if isinstance(outcome.axe, AxeResults) and visit == planned.visit
            else None,
            "screenshotFull": outcome.screenshot_full,
            "screenshotFold": outcome.screenshot_fold,
        }
        if outcome.fold_at and outcome.screenshot_fold:
            evidence["foldAt"] = [round(offset) for offset in outcome.fold_at]
        evidence |= {key: path for key, path in files.items() if path}
    if isinstance(outcome, NativePage) and outcome.picture:
        evidence["screenshotFull"] = outcome.picture.path
    return evidence


def _missed_what(visit: Visit, missed: Missed) -> str:
    if missed.of_viewport:
        call = "|eval:viewport-width" if missed.reason is SkipReason.MEASURE_FAILED else ""
        return f"viewport:{visit.viewport}{call}"
    return skipped_as(visit)


def skipped_as(visit: Visit) -> str:
    if visit.kind is VisitKind.JOURNEY:
        return f"journey:{visit.name}"
    return f"route:{visit.name}|{visit.viewport}"
