"""The baseline, which holds the findings that a team has accepted, and the comparison of a run with it."""

from attrs import evolve, field, frozen

from uxgrill_core.compare.runs import Comparison, build_warning, compare_runs, compare_sections
from uxgrill_core.compare.visits import BaselineSection
from uxgrill_core.measures.rubric import rubric_hash
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.finding import Build, Finding
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.visit import Visit


@frozen
class Rubric:
    """Identifies the rules that a run was judged by. Runs with different hashes cannot be compared."""

    hash: str
    axe_version: str
    locator_scheme: int

    @classmethod
    def of(cls, run: Run) -> "Rubric":
        header = run.record.header
        return cls(run.record.rubric_hash, header.axe_version, header.locator_scheme)


@frozen
class Baseline:
    """The accepted findings with their pages' trees.

    `file` is its path, if that is not the default one. `is_watched` tells that `uxgrill watch` measured them.
    """

    rubric: Rubric
    build: Build
    sections: tuple[BaselineSection, ...]
    file: str = field(default="", eq=False)
    is_watched: bool = False

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for section in self.sections for finding in section.findings)


def is_watched(run: Run) -> bool:
    """Whether `uxgrill watch` made a run."""
    return any(entry.tests for entry in run.record.coverage)


def command_mismatch(baseline: Baseline, run: Run) -> str | None:
    """Returns a message if only one of the baseline and the run is from `uxgrill watch`, or else None."""
    if not (baseline.sections and run.record.coverage) or baseline.is_watched == is_watched(run):
        return None
    which, other = ("baseline", "run") if baseline.is_watched else ("run", "baseline")
    return f"the {which} is from `uxgrill watch` and the {other} is not; keep a baseline file for each"


def coverage_of(baseline: Run | Baseline | None) -> dict[Visit, VisitCoverage]:
    """How each visit of a baseline was measured, with its page tree. A `Run` may serve as the baseline."""
    if isinstance(baseline, Run):
        return {entry.visit: entry for entry in baseline.record.coverage}
    return {one.coverage.visit: one.coverage for one in reversed(baseline.sections if baseline else ())}


def compare_with(old: Run | Baseline, run: Run) -> Comparison:
    """Compares a run with a baseline or an earlier run. If the rubric differs, a warning says how."""
    if isinstance(old, Run):
        rubric, comparison = Rubric.of(old), compare_runs(old, run)
    else:
        rubric, comparison = old.rubric, compare_sections(old.sections, old.rubric.hash, run)
        if old.build != (build := run.record.header.build):
            comparison = evolve(comparison, warnings=(*comparison.warnings, build_warning(old.build, build)))
        if mismatch := command_mismatch(old, run):
            comparison = evolve(comparison, warnings=(*comparison.warnings, mismatch))
    if comparison.comparable:
        return comparison
    return evolve(comparison, warnings=(*comparison.warnings, rubric_warning(rubric, Rubric.of(run))))


def rubric_warning(old: Rubric, new: Rubric) -> str:
    """The message that says how two rubrics differ, and how to make a new baseline."""
    changes = []
    if old.axe_version != new.axe_version:
        changes.append(f"axe-core went from {old.axe_version} to {new.axe_version}")
    if old.locator_scheme != new.locator_scheme:
        schemes = f"{old.locator_scheme} to {new.locator_scheme}"
        changes.append(f"the naming of elements went from scheme {schemes}")
    if not changes or not all(map(_has_current_checks, (old, new))):
        changes.append("thresholds, severities or axe's tags changed")
    return (
        f"the rubric is not the earlier one: {'; '.join(changes)}. For a new baseline, audit a version "
        "of the app that you accept, and run `uxgrill baseline --reset`"
    )


def _has_current_checks(rubric: Rubric) -> bool:
    return rubric.hash == rubric_hash(axe_version=rubric.axe_version, locator_scheme=rubric.locator_scheme)
