"""What every report says first: findings by check, and all that was not fully measured."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from uxgrill.reports.guidance import guidance_for
from uxgrill_core import Comparison, Finding, Run, Severity
from uxgrill_core.compare.element import selector_of, visit_of
from uxgrill_core.compare.ignores import Ignored, apply_ignores
from uxgrill_core.measures.forms import FORM_CHECKS
from uxgrill_core.measures.page.readiness import STILL_LOADING
from uxgrill_core.measures.story import TURNED_OFF
from uxgrill_core.schema import Conditions, CoverageState, RunRecord, Visit, VisitKind, VisitObservation, Walk
from uxgrill_core.schema.ignore import Ignore
from uxgrill_core.schema.run import CompareCounts, ReviewItem
from uxgrill_core.triage.grouping import Fix
from uxgrill_core.triage.plain_text import counted as counted

ADVICE = "This is no failure of WCAG at level AA, and fails a run only at --fail-on medium or low"


@frozen
class Group:
    """The findings of one check, under the worst of their severities."""

    check_id: str
    severity: Severity
    findings: tuple[Finding, ...]

    @property
    def headline(self) -> str:
        return guidance_for(self.findings[0]).headline

    @property
    def is_advice(self) -> bool:
        return self.findings[0].is_advice


def by_check(findings: Iterable[Finding]) -> list[Group]:
    """Faults before advice, the worst first, and then the largest."""
    members: defaultdict[tuple[str, bool], list[Finding]] = defaultdict(list)
    for finding in findings:
        members[finding.check_id, finding.is_advice].append(finding)
    groups = [
        Group(check_id, min((f.severity for f in found), key=lambda severity: severity.rank), tuple(found))
        for (check_id, _), found in members.items()
    ]
    return sorted(groups, key=lambda g: (g.is_advice, g.severity.rank, -len(g.findings), g.check_id))


def severities(findings: Iterable[Finding]) -> dict[str, int]:
    """The faults by their severity, and any advice apart from them."""
    counts = Counter("advice" if finding.is_advice else finding.severity.value for finding in findings)
    return {severity.value: 0 for severity in Severity} | dict(sorted(counts.items()))


def tally(findings: Iterable[Finding]) -> str:
    return ", ".join(f"{count:,} {kind}" for kind, count in severities(findings).items())


def headcount(run: Run) -> str:
    """Every report counts ignored findings apart, and in no other number."""
    ignored = apply_ignores(run)
    heeded = [finding for finding in run.findings if finding not in ignored]
    provisional = sum(finding.provisional for finding in heeded)
    within = f"; {provisional:,} provisional" if provisional else ""
    beside = f" and {len(ignored.by_fingerprint):,} ignored" if ignored.by_fingerprint else ""
    return f"{counted(len(heeded), 'finding')} ({tally(heeded)}{within}){beside}"


def heeded_counts(comparison: Comparison, run: Run | None) -> CompareCounts:
    """Without what the newer `run` ignores."""
    ignored = apply_ignores(run) if run else ()
    new, persisting = (
        sum(one not in ignored for one in part) for part in (comparison.new, comparison.persisting)
    )
    return evolve(comparison.counts, new=new, persisting=persisting)


def level_of(subject: Finding | Fix | Group) -> str:
    """What a list shows where a fault has its severity."""
    return "advice" if subject.is_advice else subject.severity.value


def likely_causes(comparison: Comparison | None) -> dict[str, list[str]]:
    """The requests that failed on pages with new findings, each with those pages."""
    causes: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for finding in comparison.new if comparison else ():
        for request in comparison.failed_requests.get(finding.fingerprint, ()) if comparison else ():
            causes[request][place_of(finding)] = None
    return {request: list(places) for request, places in causes.items()}


def matches_by_component(comparison: Comparison | None) -> str:
    """A sentence, or nothing where all were known by their fingerprints."""
    if not (count := len(comparison.matched_by_component) if comparison else 0):
        return ""
    return f"{counted(count, 'persisting finding')} matched by component: an accepted fault, on other data"


def by_owner(findings: Iterable[Finding]) -> tuple[list[Finding], list[Finding]]:
    """What the app's builder can mend, and what only the makers of CommCare or Android can."""
    found = list(findings)
    return [f for f in found if not f.is_platforms], [f for f in found if f.is_platforms]


def place_of(finding: Finding) -> str:
    if finding.check_id in FORM_CHECKS:
        return " > ".join(filter(None, (finding.evidence.get("menu"), finding.evidence.get("form"))))
    return "{} ({})".format(*visit_of(finding))


def address_of(finding: Finding) -> str:
    """Its locator, unless that names a form by its `xmlns`, which tells a reader nothing."""
    if finding.check_id in FORM_CHECKS:
        return f"{place_of(finding)} > {selector_of(finding)}"
    return finding.locator


def label_of(visit: Visit) -> str:
    return f"{visit.name} ({visit.viewport})"


def by_ignore(findings: Iterable[Finding], ignored: Ignored) -> dict[Ignore, list[Finding]]:
    covered: defaultdict[Ignore, list[Finding]] = defaultdict(list)
    for finding in findings:
        if ignore := ignored.by_fingerprint.get(finding.fingerprint):
            covered[ignore].append(finding)
    return dict(covered)


def review_by_cause(run: Run) -> dict[tuple[str, str], list[ReviewItem]]:
    """By check and reason, the largest first."""
    causes: defaultdict[tuple[str, str], list[ReviewItem]] = defaultdict(list)
    for item in run.review:
        causes[item.check_id, item.reason].append(item)
    return dict(sorted(causes.items(), key=lambda cause: -len(cause[1])))


def limits(record: RunRecord) -> list[str]:
    """What makes a run less than a whole audit, though no measurement failed."""
    header, choices = record.header, record.header.settings.choices
    lists = {
        "Only these checks ran": header.settings.only,
        "These checks were off": () if header.settings.only else choices.off,
        "Only these regions were measured": choices.regions.include,
        "These regions were left out": choices.regions.exclude,
    }
    stories = {
        v.visit.name for v in record.coverage if any(TURNED_OFF in c.detail for c in v.checks.values())
    }
    return [
        *(["This run was interrupted"] if header.status != "complete" else []),
        *([f"This is only shard {header.shard}"] if header.shard else []),
        *(f"{words}: {', '.join(names)}" for words, names in lists.items() if names),
        *([f"Stories that turn accessibility checks off: {len(stories):,}"] if stories else []),
    ]


def visit_counts(record: RunRecord) -> tuple[int, int]:
    """How many visits were measured whole, and how many were asked for."""
    visits = (visit.checks.values() for visit in record.coverage)
    asked = [
        checks for checks in visits if any(one.state is not CoverageState.NOT_REQUESTED for one in checks)
    ]
    short = sum(any(one.state is CoverageState.FAILED or one.left_out for one in checks) for checks in asked)
    return len(asked) - short, len(asked)


def skips_by_cause(record: RunRecord) -> dict[str, list[str]]:
    """One outage skips many visits, and should be told once."""
    causes: defaultdict[str, list[str]] = defaultdict(list)
    for skip in record.skipped:
        causes[f"{skip.reason}: {skip.detail}" if skip.detail else str(skip.reason)].append(skip.what)
    return dict(causes)


def unmeasured_by_cause(comparison: Comparison) -> dict[str, list[Finding]]:
    causes: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in comparison.unmeasured:
        causes[comparison.reasons[finding.fingerprint]].append(finding)
    return dict(causes)


def caveats(record: RunRecord) -> dict[str, list[str]]:
    """What is no skip, and yet less than a whole measurement, each with the visits that it concerns."""
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for visit, caveat in _caveats(record):
        found[caveat][label_of(visit)] = None
    return {caveat: list(places) for caveat, places in found.items()}


def _of_the_page(conditions: Conditions) -> Iterator[str]:
    if conditions.unsettled:
        yield f"measured before the page had settled: {conditions.unsettled}"
    if STILL_LOADING in conditions.obstacles:
        yield f"measured while {STILL_LOADING}"
    if conditions.style_sheets[1] and not conditions.style_sheets[0]:
        yield "measured without its style sheet, which did not load"
    yield from (f"not reached: {part}" for part in conditions.unreached)


def _caveats(record: RunRecord) -> Iterator[tuple[Visit, str]]:
    for entry in record.coverage:
        if entry.conditions:
            yield from ((entry.visit, caveat) for caveat in _of_the_page(entry.conditions))
        for check_id, check in entry.checks.items():
            if check.state is CoverageState.UNSUPPORTED:
                yield entry.visit, f"{check_id} is unsupported: {check.detail}"
            if check.state is CoverageState.MEASURED and check.detail:
                yield entry.visit, check.detail
            if check.left_out:
                yield entry.visit, f"{check_id} is incomplete: {check.left_out}"
            for frame in check.frames_left_out:
                yield entry.visit, f"a frame was left out: {frame}"
    for step in record.failed_steps:
        yield step.visit, f"step {step.index} ({step.verb}) failed: {step.error}"


def with_states(visits: Iterable[VisitObservation]) -> Iterator[VisitObservation]:
    """After each journey, the states that it audited, as the routes that they count as."""
    for seen in visits:
        yield seen
        for state in seen.outcome.states if isinstance(seen.outcome, Walk) else ():
            if state.outcome is not None:
                yield VisitObservation(Visit(VisitKind.ROUTE, state.name, seen.visit.viewport), state.outcome)
