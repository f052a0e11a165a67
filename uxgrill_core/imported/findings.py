"""Makes a run of findings that another tool has found."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from uxgrill_core import schema
from uxgrill_core.measures import catalogue_id
from uxgrill_core.measures.assess import Assessment
from uxgrill_core.measures.evaluation import assemble_run
from uxgrill_core.schema import CheckCoverage, CoverageState, Finding, Run, RunHeader, Visit, to_json
from uxgrill_core.sequences import group_by


def run_from_findings(
    findings: Iterable[Finding],
    *,
    checks: Sequence[str] = (),
    pages: Sequence[str] = (),
    header: RunHeader | None = None,
) -> Run:
    """Makes a run of findings whose locators are `ROUTE|VIEWPORT|ELEMENT`. Raises `ValueError` for bad input.

    `checks` ran on every page, and `pages`, as `ROUTE|VIEWPORT`, were measured even if they have no finding.
    Apart from those, a check counts as measured only on a page where it found something.
    """
    if isinstance(checks, str) or isinstance(pages, str):
        raise ValueError("checks and pages must be lists, even of one name")
    by_visit = {_visit_in(page, "ROUTE|VIEWPORT"): list[Finding]() for page in pages}
    by_visit |= group_by(findings, lambda finding: _visit_in(finding.locator, "ROUTE|VIEWPORT|ELEMENT"))
    if not by_visit or not (checks or all(by_visit.values())):
        raise ValueError("a page without findings counts as measured only if you name both checks and pages")
    return run_of([_assess(visit, found, checks) for visit, found in by_visit.items()], header or RunHeader())


def _visit_in(text: str, form: str) -> Visit:
    """The visit that a locator or a page's name begins with."""
    parts = text.split("|")
    if len(parts) <= form.count("|") or not all(parts[:2]):
        raise ValueError(f"{text!r} does not have the form {form}")
    return Visit(schema.VisitKind.ROUTE, *parts[:2])


def _assess(visit: Visit, findings: list[Finding], checks: Sequence[str]) -> Assessment:
    for first, *twins in group_by(findings, lambda finding: finding.fingerprint).values():
        if twins:
            raise ValueError(f"two findings of {first.check_id} have the locator {first.locator!r}")
    ran = group_by(sorted({*checks, *(finding.check_id for finding in findings)}), catalogue_id)
    covered = {name: CheckCoverage(CoverageState.MEASURED, rules=tuple(ids)) for name, ids in ran.items()}
    place, start = {"visit": to_json(visit)}, len(visit.locator(""))
    placed = [evolve(f, evidence={"selector": f.locator[start:], **f.evidence, **place}) for f in findings]
    conditions = schema.Conditions("other", schema.Screen(0, 0))
    return Assessment(schema.VisitCoverage(visit, conditions, covered), placed)


def run_of(assessed: Sequence[Assessment], header: RunHeader) -> Run:
    """The run of these visits and their checks, with the header's other facts, such as its id and ignores."""
    checks = sorted({check for one in assessed for check in one.coverage.checks})
    planned = schema.plan_visits(one.coverage.visit for one in assessed)
    settings = evolve(header.settings, only=tuple(checks), browser=header.settings.browser or "another tool")
    return assemble_run(evolve(header, planned=planned, settings=settings), assessed, {})
