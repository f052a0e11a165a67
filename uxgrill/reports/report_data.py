"""The facts about a run that every report format shows, each computed once."""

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
from uxgrill_core.schema.fixes import Fix, FixResult
from uxgrill_core.schema.run import ReviewItem
from uxgrill_core.triage.grouping import FindingGroup, group_findings
from uxgrill_core.triage.plain_text import counted
from uxgrill_core.triage.trend import TrendPoint

_VERDICTS = {ExitCode.PASSED: "Passed", ExitCode.FINDINGS: "Failed", ExitCode.INCOMPLETE: "Incomplete"}


@frozen
class ReportData:
    """A run with its gate, its trend and any results of `uxgrill fix`: the input of every report format."""

    run: Run
    gate: Gate = Factory(Gate)
    trend: tuple[TrendPoint, ...] = ()
    fix_results: FixResult | None = None

    @property
    def comparison(self) -> Comparison | None:
        return self.gate.comparison

    @cached_property
    def ignored(self) -> Ignored:
        return apply_ignores(self.run)

    @cached_property
    def not_ignored(self) -> list[Finding]:
        return [finding for finding in self.run.findings if finding not in self.ignored]

    @cached_property
    def new(self) -> frozenset[str]:
        """The fingerprints of the findings that are new and not ignored. Empty without an earlier run."""
        found = self.comparison.new if self.comparison else ()
        return frozenset(finding.fingerprint for finding in found if finding not in self.ignored)

    @cached_property
    def fingerprints(self) -> frozenset[str]:
        return frozenset(finding.fingerprint for finding in self.run.findings)

    @cached_property
    def matched_by_component(self) -> frozenset[str]:
        return frozenset(self.comparison.matched_by_component if self.comparison else ())

    @cached_property
    def groups(self) -> list[FindingGroup]:
        return group_findings(self.not_ignored)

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
        """The name of what this run is compared with."""
        return "the baseline" if self.gate.has_baseline else "the last run"

    @property
    def reason(self) -> str:
        """Say why the run passed, failed or is incomplete, such as "2 new findings of high severity"."""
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
        excused = [f for f in gate.counted(self.run) if gate.fail_on.is_reached_by(f.severity)]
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
    def proved_fix_of(self) -> dict[str, Fix]:
        """The proved CSS change that removes each finding, by fingerprint."""
        return self.fix_results.by_fingerprint if self.fix_results else {}

    @cached_property
    def _why_not_fixed(self) -> dict[str, str]:
        left = self.fix_results.unmended if self.fix_results else ()
        return {fingerprint: each.reason for each in left for fingerprint in each.fingerprints}

    def proved_fixes_for(self, findings: Iterable[Finding]) -> list[tuple[Fix, int]]:
        """Return the proved CSS changes that remove any of these findings, each with how many, most first."""
        keys = {finding.fingerprint for finding in findings}
        if not self.fix_results or keys.isdisjoint(self.proved_fix_of):
            return []
        counts = ((proved, len(keys.intersection(proved.removes))) for proved in self.fix_results.mends)
        return sorted((pair for pair in counts if pair[1]), key=lambda pair: -pair[1])

    def reasons_not_fixed(self, findings: Iterable[Finding]) -> list[tuple[str, int]]:
        """Return why `uxgrill fix` could not fix some of these findings, with a count for each reason."""
        return Counter(filter(None, (self._why_not_fixed.get(f.fingerprint) for f in findings))).most_common()

    def state_of(self, finding: Finding) -> str:
        """Return "ignored", "new" or "persisting", or else "" if there is no earlier run."""
        if finding in self.ignored:
            return "ignored"
        return "new" if finding.fingerprint in self.new else "persisting" if self.comparison else ""

    def new_among(self, findings: Iterable[Finding]) -> list[Finding]:
        return [finding for finding in findings if finding.fingerprint in self.new]

    @cached_property
    def _cases(self) -> dict[str, ReviewItem]:
        return {case.fingerprint: case for case in self.run.review}

    def cases_of(self, findings: Iterable[Finding]) -> list[ReviewItem]:
        """Return the cases for review that `as_finding` made these of."""
        return [self._cases[one.fingerprint] for one in findings if one.fingerprint in self._cases]

    def why_new(self, findings: Iterable[Finding]) -> list[str]:
        """Return the reasons why these findings count as new, the commonest first."""
        reasons = self.comparison.why_new if self.comparison else {}
        found = Counter(reasons.get(one.fingerprint) for one in self.new_among(findings))
        return [reason for reason, _ in found.most_common() if reason]

    def notes_on(self, finding: Finding) -> list[str]:
        """Return the remarks that lists show beside a finding: advice, why it is new, and likely causes."""
        failed = self.comparison.failed_requests.get(finding.fingerprint, ()) if self.comparison else ()
        return [
            *["advice"] * finding.is_advice,
            *self.why_new([finding]),
            *["matched by component"] * (finding.fingerprint in self.matched_by_component),
            *digest.reached_by(finding),
            *digest.decided_by(finding),
            *(f"likely because {request}" for request in failed[:3]),
        ]
