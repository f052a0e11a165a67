"""Puts a run's results by WCAG criterion into words, for the HTML report, the dossier and OpenACR."""

from collections.abc import Iterator

from attrs import frozen

from uxgrill.reports.digest import by_check
from uxgrill.reports.guidance import criteria_lookup, wording
from uxgrill_core import Run
from uxgrill_core.sequences import group_by
from uxgrill_core.triage.criteria import CriterionOutcome, CriterionResult, FindingKind, by_criterion
from uxgrill_core.triage.grouping import FindingGroup
from uxgrill_core.triage.plain_text import counted


@frozen
class WcagCriterion:
    """A success criterion with a run's `result`, out of `visits`. `by_hand` is what a person has to judge."""

    number: str
    name: str
    level: str
    by_hand: str
    result: CriterionResult
    visits: int

    @property
    def counts(self) -> str:
        """What was found and what was missed, such as "2 failures, 1 case to review". It may be empty."""
        result = self.result
        parts = [_counted(len(found), kind) for kind, found in result.findings.items() if found]
        if platforms := sum(finding.is_platforms for found in result.findings.values() for finding in found):
            parts[-1] += f" (the platform draws {platforms:,} of these)"
        if result.cases:
            parts.append(f"{counted(len(result.cases), 'case')} to review")
        if result.ran and result.missed:
            parts.append(f"not fully checked on {result.missed:,} of {counted(self.visits, 'visit')}")
        return ", ".join(parts)

    @property
    def has_findings(self) -> bool:
        """Whether it has findings that are not ignored."""
        return any(found for kind, found in self.result.findings.items() if kind is not FindingKind.IGNORED)

    @property
    def failures(self) -> list[FindingGroup]:
        return by_check(self.result.findings[FindingKind.FAILURE])

    @property
    def checks(self) -> Iterator[str]:
        """Sentences that say which checks ran on how many visits."""
        ran = self.result.ran
        for count, names in sorted(group_by(sorted(ran), ran.__getitem__).items(), reverse=True):
            yield f"Ran on {count:,} of {counted(self.visits, 'visit')}: {', '.join(names)}."
        if not ran:
            yield "No check measured it."


class CriteriaView:
    """A run by WCAG 2.2's criteria at levels A and AA."""

    def __init__(self, run: Run) -> None:
        texts = wording("criteria")
        results = by_criterion(run, texts, criteria_lookup(run.record.header.settings.choices.own))
        self._totals = results.totals
        self.criteria = [
            WcagCriterion(number, **texts[number], result=result, visits=results.visits)
            for number, result in results.by_number.items()
        ]

    @property
    def by_outcome(self) -> dict[CriterionOutcome, list[WcagCriterion]]:
        """The criteria of each outcome that occurs, the worst first."""
        found = group_by(self.criteria, lambda criterion: criterion.result.outcome)
        return {outcome: found[outcome] for outcome in CriterionOutcome if outcome in found}

    @property
    def summary(self) -> str:
        """Sentences that count the criteria by outcome, and account for every finding once."""
        outcomes = ", ".join(f"{len(found)} {outcome}" for outcome, found in self.by_outcome.items())
        totals = self._totals
        kinds = ", ".join(_counted(totals[kind], kind) for kind in FindingKind if totals[kind])
        sentences = [f"Of WCAG 2.2's {len(self.criteria)} criteria at levels A and AA: {outcomes}."]
        if kinds:
            sentences.append(f"Findings: {kinds}. One finding can count under several criteria.")
        if totals[FindingKind.POSSIBLE]:
            sentences.append("A person has to say whether a possible failure fails its criterion.")
        return " ".join(sentences)


def _counted(number: int, kind: FindingKind) -> str:
    is_noun = kind in (FindingKind.FAILURE, FindingKind.POSSIBLE)
    return counted(number, kind) if is_noun else f"{number:,} {kind}"
