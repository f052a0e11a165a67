"""Runs the checks on one visit, giving its findings, coverage and skips."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from attrs import Factory, define, evolve

from uxgrill_core.measures import catalogue_id, catalogue_of, requested_checks
from uxgrill_core.measures.android.screen_layout import ScreenLayout
from uxgrill_core.measures.check import Check, Defect, FullProfileReading, Judgement, ReadingSource
from uxgrill_core.measures.forms.questions import Questionnaire
from uxgrill_core.measures.page.readiness import notice_of
from uxgrill_core.measures.page.tree import TreeBuilder
from uxgrill_core.measures.story import why_not_checked, without_rules_off
from uxgrill_core.schema.coverage import CheckCoverage, CoverageState, Skip, SkipReason, VisitCoverage
from uxgrill_core.schema.decision import Decision
from uxgrill_core.schema.finding import ALL_AXE_RULES, Finding, Owner, make_finding
from uxgrill_core.schema.fingerprint import cut_locator, fingerprint
from uxgrill_core.schema.form import FormPage
from uxgrill_core.schema.native import NativePage, Views
from uxgrill_core.schema.observations import Missed, Page, Platform, RunHeader, Settings, Walk
from uxgrill_core.schema.readings import AxeResults, Gap
from uxgrill_core.schema.run import OverruledViolation, ReviewItem
from uxgrill_core.schema.visit import PlannedVisit, Visit, VisitKind

_VisitOutcome = Page | NativePage | FormPage | Walk | Missed

_NEVER_REACHED = Missed(SkipReason.ROUTE_UNREACHABLE, "the journey did not get there")
# The keys of the evidence that a review item keeps.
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
    """What the checks made of one visit."""

    coverage: VisitCoverage
    findings: list[Finding] = Factory(list)
    skips: list[Skip] = Factory(list)
    review: list[ReviewItem] = Factory(list)
    overruled: list[OverruledViolation] = Factory(list)


def assess_with_states(
    planned: PlannedVisit, outcome: _VisitOutcome, header: RunHeader
) -> Iterator[Assessment]:
    """Assess a visit, and then each audited state of a journey as a route of its own."""
    yield assess(planned, outcome, header)
    reached = {state.name: state.outcome for state in outcome.states} if isinstance(outcome, Walk) else {}
    for name in planned.states:
        visit = Visit(VisitKind.ROUTE, name, planned.visit.viewport)
        page = outcome if isinstance(outcome, Missed) else reached.get(name, _NEVER_REACHED)
        if page is not None:
            yield assess(planned, page, header, visit)


def assess(
    planned: PlannedVisit, outcome: _VisitOutcome, header: RunHeader, state: Visit | None = None
) -> Assessment:
    """Run the requested checks on what a visit observed. `state` is a journey's state to report it as."""
    visit, settings = state or planned.visit, header.settings
    platform = Platform.ANDROID if isinstance(outcome, NativePage) else settings.platform
    states = {
        check.id: CheckCoverage(CoverageState.NOT_REQUESTED, check.revision)
        for check in catalogue_of(settings, platform).values()
        if check.kind is visit.kind
    }
    readings = _readings(outcome)
    layout = readings.get(ReadingSource.VIEWS)
    conditions = None if isinstance(outcome, Missed) else outcome.conditions
    scrolling = layout.scrolling if isinstance(layout, ScreenLayout) else {}
    builder = _tree_builder(outcome, layout)
    result = Assessment(VisitCoverage(visit, conditions, states, scrolling, listed_by=planned.listed_by))
    add_element_facts = _element_facts_adder(outcome)
    decisions = {one.fingerprint: one for one in settings.decisions}
    decided: set[str] = set()
    for check in requested_checks(visit.kind, settings, platform):
        if isinstance(outcome, Missed):
            states[check.id] = CheckCoverage(CoverageState.FAILED, check.revision, detail=outcome.detail)
            result.skips.append(Skip(_skipped_what(visit, outcome), outcome.reason, outcome.detail))
            continue
        if isinstance(outcome, Page) and (why := why_not_checked(check, outcome.story)):
            states[check.id] = evolve(states[check.id], detail=why)
            continue
        judgement = _apply_decisions(_judge(check, readings, outcome), check, visit, decisions)
        judgement = builder.with_nodes(judgement, check) if builder else judgement
        states[check.id] = _coverage(check, judgement, visit)
        if why := _why_skipped(judgement, is_named=_is_named_in_only(check, settings.only, platform)):
            source = check.id if check.source is ReadingSource.OWN else check.source
            what = f"{visit.name}|{visit.viewport}|{source}"
            result.skips.append(Skip(what, SkipReason.MEASURE_FAILED, why))
        shared = _visit_evidence(planned, visit, outcome)
        owner = {"owner": Owner.APP.value} if platform is Platform.ANDROID else {}
        result.findings.extend(
            make_finding(
                check_id,
                locator,
                severity=defect.severity or check.severity,
                message=defect.message,
                evidence=add_element_facts(owner | defect.evidence | shared),
                build=header.build,
            )
            for defect, check_id, locator in _with_locators(judgement.defects, check, visit)
        )
        result.review.extend(_review_items(check, judgement, visit, shared, add_element_facts))
        result.overruled.extend(
            OverruledViolation(
                check_id, locator, one.evidence["selector"], one.evidence["summary"], one.message
            )
            for one, check_id, locator in _with_locators(judgement.overruled, check, visit)
        )
        decided.update(fingerprint(check_id, visit.locator(name)) for check_id, name in judgement.decides)
    if isinstance(outcome, Missed) and not (result.skips or header.locator_scheme):  # another tool's checks
        result.skips.append(Skip(skipped_as(visit), outcome.reason, outcome.detail))
    if isinstance(outcome, Missed) and outcome.empty_page:
        of_markup = assess(planned, outcome.empty_page, header)
        result = evolve(of_markup, coverage=result.coverage, skips=result.skips)
    result.review = [item for item in result.review if item.fingerprint not in decided]
    notice = notice_of(outcome.structure.content) if isinstance(outcome, Page) and outcome.structure else None
    result.coverage = evolve(result.coverage, notice=notice, tree=builder.tree() if builder else None)
    return result


def _tree_builder(outcome: _VisitOutcome, layout: object) -> TreeBuilder | None:
    if isinstance(outcome, Page) and outcome.structure and outcome.structure.keys:
        return TreeBuilder.of_page(outcome.structure)
    views = outcome.views if isinstance(outcome, NativePage) else None
    if isinstance(views, Views) and isinstance(layout, ScreenLayout):
        return TreeBuilder.of_screen(layout, views.hierarchy)
    return None


def defects_of(page: Page, settings: Settings) -> Iterator[tuple[str, Defect]]:
    """A page's sure and undecided defects with their check ids, for use while it is still open."""
    readings = _readings(page)
    for check in requested_checks(VisitKind.ROUTE, settings, Platform.WEB):
        judgement = _judge(check, readings, page)
        yield from ((one.check_id or check.id, one) for one in (*judgement.defects, *judgement.undecided))


def _judge(check: Check[Any], readings: dict[ReadingSource, object], outcome: _VisitOutcome) -> Judgement:
    reading = _reading_for(check, readings, outcome) or Gap("the observations do not hold this reading")
    judgement = Judgement(gap=reading) if isinstance(reading, Gap) else check.judge(reading)
    story = outcome.story if isinstance(outcome, Page) else None
    return without_rules_off(judgement, story) if story else judgement


def _apply_decisions(
    judgement: Judgement, check: Check[Any], visit: Visit, decisions: dict[str, Decision]
) -> Judgement:
    """Apply people's decisions to undecided defects: drop the passed, and make the failed sure."""
    undecided, failed = [], []
    for defect, check_id, locator in _with_locators(judgement.undecided, check, visit):
        decision = decisions.get(fingerprint(check_id, locator)) if decisions else None
        reason, appearance = defect.undecided_reason or defect.message, _appearance(defect)
        if decision is None or not decision.applies_to(reason, appearance):
            undecided.append(defect)
        elif not decision.passes:
            evidence = defect.evidence | {"decided": decision.reason, "appearance": appearance}
            message = defect.message or reason
            failed.append(evolve(defect, message=message, evidence=evidence, undecided_reason=""))
    return evolve(judgement, defects=(*judgement.defects, *failed), undecided=tuple(undecided))


def _appearance(defect: Defect) -> int:
    return defect.element.appearance if defect.element else 0


def _element_facts_adder(outcome: _VisitOutcome) -> Callable[[dict[str, Any]], dict[str, Any]]:
    """Make a function that adds an element's picture and component name to a defect's evidence.

    `box` lies on the element in `screenshotFull`, and is left out where no picture shows the element.
    """
    boxes = {one.selector: one for one in outcome.sightings} if isinstance(outcome, Page) else {}
    names = {one.selector: one.name for one in outcome.component_names} if isinstance(outcome, Page) else {}

    def add_element_facts(evidence: dict[str, Any]) -> dict[str, Any]:
        selector = evidence.get("selector", "")
        if (stored := boxes.get(selector)) and evidence.pop("box", None) and stored.box:
            evidence["box"] = stored.box.rounded
            if stored.picture:
                evidence["screenshotFull"] = stored.picture
        if selector in names:
            evidence["componentName"] = names[selector]
        return evidence

    return add_element_facts


def _why_skipped(judgement: Judgement, *, is_named: bool) -> str | None:
    """Why a check counts as skipped, if it does. An unsupported one does only if the user named it."""
    if gap := judgement.gap:
        return gap.gap if is_named or not gap.unsupported else None
    return judgement.left_out if judgement.ran_out else None


def _review_items(
    check: Check[Any],
    judgement: Judgement,
    visit: Visit,
    shared: dict[str, Any],
    add_element_facts: Callable[[dict[str, Any]], dict[str, Any]],
) -> Iterator[ReviewItem]:
    """The review items for a check's undecided defects, and for any part that it did not get to."""
    defects = list(judgement.undecided)
    if visit.kind is VisitKind.JOURNEY:
        # A person has nothing to decide about what a failed journey left open.
        defects = [defect for defect in defects if defect.undecided_reason]
    elif judgement.left_out:
        defects.append(Defect("document", evidence={"unreached": True}, undecided_reason=judgement.left_out))
    for defect, check_id, locator in _with_locators(defects, check, visit):
        reason, selector = defect.undecided_reason or defect.message, defect.evidence.get("selector")
        shown = {key: value for key, value in (defect.evidence | shared).items() if key in _SHOWN_FOR_REVIEW}
        yield ReviewItem(
            check_id,
            cut_locator(locator),
            fingerprint(check_id, locator),
            reason,
            visit,
            selector,
            add_element_facts(shown),
            _appearance(defect),
        )


def _is_named_in_only(check: Check[Any], only: tuple[str, ...], platform: Platform) -> bool:
    """Whether `only` names this very check. On Android, axe-violations names a group and not a check."""
    names = (name for name in only if platform is Platform.WEB or name != ALL_AXE_RULES)
    return check.id in map(catalogue_id, names)


def _reading_for(check: Check[Any], readings: dict[ReadingSource, object], outcome: _VisitOutcome) -> object:
    if isinstance(check.source, FullProfileReading):
        return check.source.read_from(outcome.trials) if isinstance(outcome, Page) else None
    return outcome if check.source is ReadingSource.TREE else readings.get(check.source)


def _readings(outcome: _VisitOutcome) -> dict[ReadingSource, object]:
    if isinstance(outcome, Page):
        return {
            ReadingSource.OWN: outcome.own,
            ReadingSource.AXE: outcome.axe,
            ReadingSource.TARGETS: outcome.targets,
            ReadingSource.WIDTHS: outcome.widths,
            ReadingSource.TITLE: outcome.title,
            ReadingSource.ERRORS: outcome.errors,
        }
    if isinstance(outcome, NativePage):
        views = outcome.views
        return {
            ReadingSource.VIEWS: views if isinstance(views, Gap) else ScreenLayout.of(outcome, views),
            ReadingSource.TITLE: outcome.title,
            ReadingSource.ERRORS: outcome.crashes,
        }
    if isinstance(outcome, FormPage):
        return {ReadingSource.FORM: Questionnaire(outcome)}
    return {ReadingSource.WALK: outcome}


def _with_locators(
    defects: Iterable[Defect], check: Check[Any], visit: Visit
) -> Iterator[tuple[Defect, str, str]]:
    """Pair each defect with its check id and a unique locator.

    Names are unique on their page, but hiding a secret in two of them can make them equal.
    """
    seen: Counter[tuple[str, str]] = Counter()
    for defect in defects:
        identity = check_id, locator = defect.check_id or check.id, visit.locator(defect.subject)
        seen[identity] += 1
        yield defect, check_id, locator if seen[identity] == 1 else f"{locator}:twin({seen[identity]})"


def _coverage(check: Check[Any], judgement: Judgement, visit: Visit) -> CheckCoverage:
    if gap := judgement.gap:
        state = CoverageState.UNSUPPORTED if gap.unsupported else CoverageState.FAILED
        return CheckCoverage(state, check.revision, detail=gap.gap)
    undecided = _with_locators(judgement.undecided, check, visit)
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
    """The evidence that all findings of a visit share: the visit, and the paths of its files."""
    evidence: dict[str, Any] = {
        "visit": {"kind": visit.kind.value, "name": visit.name, "viewport": visit.viewport},
        "measures": planned.measures_path,
    }
    if isinstance(outcome, Page):
        has_axe_file = isinstance(outcome.axe, AxeResults) and visit == planned.visit
        files = {
            "axe": planned.axe_path if has_axe_file else None,
            "screenshotFull": outcome.screenshot_full,
            "screenshotFold": outcome.screenshot_fold,
        }
        if outcome.fold_at and outcome.screenshot_fold:
            evidence["foldAt"] = [round(offset) for offset in outcome.fold_at]
        evidence |= {key: path for key, path in files.items() if path}
    if isinstance(outcome, NativePage) and outcome.picture:
        evidence["screenshotFull"] = outcome.picture.path
    return evidence


def _skipped_what(visit: Visit, missed: Missed) -> str:
    """The `what` of the skip for a missed visit: its viewport if that is at fault, or else the visit."""
    if missed.of_viewport:
        call = "|eval:viewport-width" if missed.reason is SkipReason.MEASURE_FAILED else ""
        return f"viewport:{visit.viewport}{call}"
    return skipped_as(visit)


def skipped_as(visit: Visit) -> str:
    """The name under which a skip lists a whole visit."""
    if visit.kind is VisitKind.JOURNEY:
        return f"journey:{visit.name}"
    return f"route:{visit.name}|{visit.viewport}"
