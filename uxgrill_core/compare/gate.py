"""Turns findings and coverage into the exit code that a CI job acts on."""

from collections.abc import Iterable
from enum import IntEnum

from attrs import evolve, frozen

from uxgrill_core.compare.baseline import Baseline, compare_with
from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.compare.runs import Comparison, compare_runs
from uxgrill_core.compare.skipping import held_to
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.severity import FailOn


class ExitCode(IntEnum):
    PASSED = 0
    FINDINGS = 1
    BAD_INPUT = 2
    INCOMPLETE = 3


def blocking(
    findings: Iterable[Finding], fail_on: FailOn, *, include_platform: bool = False
) -> tuple[Finding, ...]:
    """What only the platform's makers can mend counts on request, or the gate could never be passed.

    Advice breaks no rule of WCAG at level A or AA, and counts only for a team that fails on more than `high`.
    """
    heeds_advice = fail_on is not FailOn.HIGH
    counted = (
        f for f in findings if (include_platform or not f.is_platforms) and (heeds_advice or not f.is_advice)
    )
    return tuple(f for f in counted if not f.provisional and fail_on.is_reached_by(f.severity))


@frozen
class Gate:
    """What a run is held to. `comparison` may be with any earlier run; only a baseline excuses findings."""

    fail_on: FailOn = FailOn.HIGH
    comparison: Comparison | None = None
    has_baseline: bool = False
    include_platform: bool = False

    def counted(self, run: Run) -> tuple[Finding, ...]:
        return self.comparison.new if self.comparison and self.has_baseline else run.findings

    def blockers(self, run: Run) -> tuple[Finding, ...]:
        counted = self.counted(run)
        ignored = apply_ignores(evolve(run, findings=counted))
        heeded = (finding for finding in counted if finding not in ignored)
        return blocking(heeded, self.fail_on, include_platform=self.include_platform)

    def exit_code(self, run: Run) -> ExitCode:
        """A gap in the measuring outranks any finding."""
        has_changed_pages = self.has_baseline and self.comparison and self.comparison.changed_pages
        if has_changed_pages or not run.record.measured_everything:
            return ExitCode.INCOMPLETE
        return ExitCode.FINDINGS if self.blockers(run) else ExitCode.PASSED


@frozen
class GatePolicy:
    """What a team holds its runs to. With a baseline only new findings count."""

    baseline: Run | Baseline | None = None
    fail_on: FailOn = FailOn.HIGH
    include_platform: bool = False

    def gate(self, run: Run, previous: Run | None = None) -> Gate:
        """Without a baseline the run is compared with `previous`, which excuses nothing."""
        if self.baseline:
            return Gate(self.fail_on, compare_with(self.baseline, run), True, self.include_platform)
        comparison = compare_runs(previous, run, is_baseline=False) if previous else None
        return Gate(self.fail_on, comparison, False, self.include_platform)

    def hold(self, run: Run, previous: Run | None = None) -> tuple[Run, Gate]:
        """The run with what its pages have lost and a skip for each that is not whole, and the gate."""
        gate = self.gate(run, previous)
        if self.baseline and gate.comparison:
            run = held_to(self.baseline, run, gate.comparison)
        return run, gate


def compare_exit_code(
    comparison: Comparison, new_run: Run, fail_on: FailOn, *, include_platform: bool = False
) -> ExitCode:
    if fail_on is FailOn.NEVER:
        return ExitCode.PASSED
    if not comparison.comparable:
        return ExitCode.INCOMPLETE
    return Gate(fail_on, comparison, True, include_platform).exit_code(new_run)
