"""All that a report says about a run, worked out once for every format."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from attrs import Factory, frozen

from uxgrill.reports import digest
from uxgrill.reports.guidance import Guidance, guidance_for
from uxgrill_core import Comparison, Finding, Run
from uxgrill_core.compare.gate import ExitCode, Gate
from uxgrill_core.compare.ignores import Ignored, apply_ignores
from uxgrill_core.schema import FailOn
from uxgrill_core.schema.mends import Mend, Mending
from uxgrill_core.triage.grouping import Fix, group_findings
from uxgrill_core.triage.plain_text import counted
from uxgrill_core.triage.trend import TrendPoint

_VERDICTS = {ExitCode.PASSED: "Passed", ExitCode.FINDINGS: "Failed", ExitCode.INCOMPLETE: "Incomplete"}


@frozen
class ReportData:
    run: Run
    gate: Gate = Factory(Gate)
    trend: tuple[TrendPoint, ...] = ()
    mending: Mending | None = None

    @property
    def comparison(self) -> Comparison | None:
        return self.gate.comparison

    @cached_property
    def ignored(self) -> Ignored:
        return apply_ignores(self.run)

    @cached_property
    def heeded(self) -> list[Finding]:
        return [finding for finding in self.run.findings if finding not in self.ignored]

    @cached_property
    def new(self) -> frozenset[str]:
        """By fingerprint. An ignored finding is no news, and with no earlier run nothing is."""
        found = self.comparison.new if self.comparison else ()
        return frozenset(finding.fingerprint for finding in found if finding not in self.ignored)

    @cached_property
    def present(self) -> frozenset[str]:
        return frozenset(finding.fingerprint for finding in self.run.findings)

    @cached_property
    def by_component(self) -> frozenset[str]:
        return frozenset(self.comparison.matched_by_component if self.comparison else ())

    @cached_property
    def fixes(self) -> list[Fix]:
        return group_findings(self.heeded)

    @cached_property
    def new_fixes(self) -> list[Fix]:
        """Of the new findings alone, so that a new fault is not lost among its older kin."""
        return group_findings(finding for finding in self.heeded if finding.fingerprint in self.new)

    @cached_property
    def blockers(self) -> tuple[Finding, ...]:
        return self.gate.blockers(self.run)

    @cached_property
    def exit_code(self) -> ExitCode:
        return self.gate.exit_code(self.run)

    @property
    def verdict(self) -> str:
        return _VERDICTS[self.exit_code]

    @property
    def earlier(self) -> str:
        return "the baseline" if self.gate.has_baseline else "the last run"

    @property
    def reason(self) -> str:
        gate, (measured, asked) = self.gate, digest.visit_counts(self.run.record)
        noun = "new finding" if gate.has_baseline else "finding"
        level = "of high severity" if gate.fail_on is FailOn.HIGH else f"at {gate.fail_on} or above"
        if self.exit_code is ExitCode.INCOMPLETE:
            gap = f"{asked - measured} of {counted(asked, 'visit')} could not be measured whole"
            gap = gap if measured < asked else "a check that was asked for could not be completed"
            return f"{counted(len(self.blockers), noun)} {level}, and {gap}" if self.blockers else gap
        if gate.fail_on is FailOn.NEVER:
            return "every visit was measured, and no finding is set to fail the run"
        if self.blockers:
            return f"{counted(len(self.blockers), noun)} {level}"
        excused = [
            finding for finding in gate.counted(self.run) if gate.fail_on.is_reached_by(finding.severity)
        ]
        kinds = ["advice"] * any(finding.is_advice for finding in excused)
        kinds += ["ignored, provisional or platform ones"] * any(not finding.is_advice for finding in excused)
        return f"no {noun} {level}" + (f", apart from {' and '.join(kinds)}" if kinds else "")

    @property
    def limits(self) -> list[str]:
        return digest.limits(self.run.record)

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*(self.comparison.warnings if self.comparison else ()), *self.ignored.warnings)

    def guidance(self, finding: Finding) -> Guidance:
        return guidance_for(finding, self.run.record.header.settings.choices.own)

    @cached_property
    def mend_of(self) -> dict[str, Mend]:
        """By fingerprint."""
        return self.mending.by_fingerprint if self.mending else {}

    @cached_property
    def _why_unmended(self) -> dict[str, str]:
        left = self.mending.unmended if self.mending else ()
        return {fingerprint: one.reason for one in left for fingerprint in one.fingerprints}

    def mends_for(self, findings: Iterable[Finding]) -> list[tuple[Mend, int]]:
        """The proved changes, each with how many of these findings it removes."""
        keys = {finding.fingerprint for finding in findings}
        mends = self.mending.mends if self.mending and not keys.isdisjoint(self.mend_of) else ()
        counts = ((mend, len(keys.intersection(mend.removes))) for mend in mends)
        return sorted((pair for pair in counts if pair[1]), key=lambda pair: -pair[1])

    def unmended_of(self, findings: Iterable[Finding]) -> list[tuple[str, int]]:
        return Counter(
            filter(None, (self._why_unmended.get(one.fingerprint) for one in findings))
        ).most_common()

    def state_of(self, finding: Finding) -> str:
        """Empty where there was no earlier run to tell by."""
        if finding in self.ignored:
            return "ignored"
        return "new" if finding.fingerprint in self.new else "persisting" if self.comparison else ""

    def why_new(self, findings: Iterable[Finding]) -> list[str]:
        """The reasons for which these findings are new, the commonest first."""
        reasons = self.comparison.why_new if self.comparison else {}
        found = Counter(reasons.get(one.fingerprint) for one in findings if one.fingerprint in self.new)
        return [reason for reason, _ in found.most_common() if reason]

    def notes_on(self, finding: Finding) -> list[str]:
        """What a list of single findings says beside the state."""
        failed = self.comparison.failed_requests.get(finding.fingerprint, ()) if self.comparison else ()
        return [
            *["advice"] * finding.is_advice,
            *self.why_new([finding]),
            *["matched by component"] * (finding.fingerprint in self.by_component),
            *(f"likely because {request}" for request in failed[:3]),
        ]
