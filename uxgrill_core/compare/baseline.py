"""The findings that a team has accepted, with just enough about their pages to prove them fixed."""

from attrs import evolve, field, frozen

from uxgrill_core.compare.runs import Comparison, compare_runs, compare_sections, other_build
from uxgrill_core.compare.visits import Section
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
class Baseline:
    """Accepted findings with their pages' trees. `file` is where it was read from, if not the usual place."""

    rubric: Rubric
    build: Build
    sections: tuple[Section, ...]
    file: str = field(default="", eq=False)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for section in self.sections for finding in section.findings)


def coverage_of(baseline: Run | Baseline | None) -> dict[Visit, VisitCoverage]:
    """How each visit of either kind of baseline was measured, with its page tree."""
    if isinstance(baseline, Run):
        return {entry.visit: entry for entry in baseline.record.coverage}
    return {one.coverage.visit: one.coverage for one in reversed(baseline.sections if baseline else ())}


def compare_with(old: Run | Baseline, run: Run) -> Comparison:
    """`compare_runs` for either kind of baseline. Under another rubric, a warning says what changed."""
    if isinstance(old, Run):
        rubric, comparison = Rubric.of(old), compare_runs(old, run)
    else:
        rubric, comparison = old.rubric, compare_sections(old.sections, old.rubric.hash, run)
        if old.build != (build := run.record.header.build):
            comparison = evolve(comparison, warnings=(*comparison.warnings, other_build(old.build, build)))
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
