"""Turns findings and coverage into the exit code that a CI job acts on."""

from collections.abc import Iterable
from enum import IntEnum

from attrs import evolve, frozen

from uxgrill_core.compare.baseline import Baseline, compare_with
from uxgrill_core.compare.baseline_skips import apply_baseline
from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.compare.runs import Comparison, compare_runs
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.severity import FailOn


class ExitCode(IntEnum):
    """What a command exits with. `INCOMPLETE` means that something could not be measured."""

    PASSED = 0
    FINDINGS = 1
    BAD_INPUT = 2
    INCOMPLETE = 3


def blocking(
    findings: Iterable[Finding], fail_on: FailOn, *, include_platform: bool = False
) -> tuple[Finding, ...]:
    """The findings that fail a run: those at or above the `fail_on` severity that are not provisional.

    A finding that only the makers of CommCare or Android can fix counts only with `include_platform`, or the
    gate could never pass. Advice, which breaks no WCAG rule at level A or AA, does not count when `fail_on`
    is `high`.
    """
    counted = (f for f in findings if include_platform or not f.is_platforms)
    counted = (f for f in counted if fail_on is not FailOn.HIGH or not f.is_advice)
    return tuple(f for f in counted if not f.provisional and fail_on.is_reached_by(f.severity))


@frozen
class Gate:
    """Decides whether one run passes, and which of its findings block it.

    `comparison` may be with any earlier run, but old findings are excused only if that `has_baseline`.
    """

    fail_on: FailOn = FailOn.HIGH
    comparison: Comparison | None = None
    has_baseline: bool = False
    include_platform: bool = False

    def counted(self, run: Run) -> tuple[Finding, ...]:
        """The findings that the gate looks at: the new ones against a baseline, and otherwise all."""
        return self.comparison.new if self.comparison and self.has_baseline else run.findings

    def blockers(self, run: Run) -> tuple[Finding, ...]:
        """The counted findings that are not ignored and are severe enough to fail the run."""
        counted = self.counted(run)
        ignored = apply_ignores(evolve(run, findings=counted))
        not_ignored = (finding for finding in counted if finding not in ignored)
        return blocking(not_ignored, self.fail_on, include_platform=self.include_platform)

    def exit_code(self, run: Run) -> ExitCode:
        """The run's exit code. If anything went unmeasured it is `INCOMPLETE`, whatever was found."""
        has_changed_pages = self.has_baseline and self.comparison and self.comparison.changed_pages
        if has_changed_pages or not run.record.measured_everything:
            return ExitCode.INCOMPLETE
        return ExitCode.FINDINGS if self.blockers(run) else ExitCode.PASSED


@frozen
class GatePolicy:
    """A team's settings for the gate, from which each run gets its `Gate`."""

    baseline: Run | Baseline | None = None
    fail_on: FailOn = FailOn.HIGH
    include_platform: bool = False

    def gate(self, run: Run, previous: Run | None = None) -> Gate:
        """The gate for a run. With no baseline it is compared with `previous`, which excuses nothing."""
        if self.baseline:
            return Gate(self.fail_on, compare_with(self.baseline, run), True, self.include_platform)
        comparison = compare_runs(previous, run, is_baseline=False) if previous else None
        return Gate(self.fail_on, comparison, False, self.include_platform)

    def hold(self, run: Run, previous: Run | None = None) -> tuple[Run, Gate]:
        """Like `gate`, but also returns the run to store, with the skips and findings that the gate adds."""
        gate = self.gate(run, previous)
        if self.baseline and gate.comparison:
            run = apply_baseline(self.baseline, run, gate.comparison)
        return run, gate


def compare_exit_code(
    comparison: Comparison, new_run: Run, fail_on: FailOn, *, include_platform: bool = False
) -> ExitCode:
    """The exit code of `uxgrill compare`, which treats the old run as a baseline."""
    if fail_on is FailOn.NEVER:
        return ExitCode.PASSED
    if not comparison.comparable:
        return ExitCode.INCOMPLETE
    return Gate(fail_on, comparison, True, include_platform).exit_code(new_run)
