"""Adds to a visit's results what a later run needs in order to know its page and its faults again."""

from collections.abc import Sequence

from attrs import evolve

from uxgrill_core.measures.check import Defect
from uxgrill_core.measures.page.components import components_of, outcome_key
from uxgrill_core.measures.page.outline import census_of, outline_of, outline_of_screen
from uxgrill_core.measures.page.shapes import Shapes
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.native import NativePage, Views
from uxgrill_core.schema.observations import Page

Faults = Sequence[tuple[str, Defect]]
"""Defects with their check ids."""


def recognisable(
    outcome: object, coverage: VisitCoverage, findings: list[Finding], faults: Faults, undecided: Faults
) -> tuple[VisitCoverage, list[Finding]]:
    """`findings` were made of `faults`, in their order."""
    if isinstance(outcome, NativePage) and isinstance(outcome.views, Views):
        return evolve(coverage, outline=outline_of_screen(outcome.views.hierarchy)), findings
    if not isinstance(outcome, Page) or (structure := outcome.structure) is None:
        return coverage, findings
    shapes = Shapes(structure)
    doubts = [
        outcome_key(check_id, shapes.of[node])
        for check_id, defect in undecided
        if defect.element and (node := shapes.find(defect.element)) is not None
    ]
    known = [
        evolve(finding, evidence=finding.evidence | {"component": component.as_evidence()})
        if component
        else finding
        for finding, component in zip(findings, components_of(shapes, faults, doubts), strict=True)
    ]
    outline, census = outline_of(structure, shapes), census_of(structure, shapes, doubts)
    return evolve(coverage, outline=outline, census=census), known
