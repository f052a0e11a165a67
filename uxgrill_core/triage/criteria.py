"""Sorts a run's findings, cases for review and coverage by WCAG success criterion.

No outcome says that a criterion is met, because every criterion has a part that only a person can judge.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from attrs import Factory, define, frozen

from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.measures import built_in_check, target_size
from uxgrill_core.schema.choices import OwnCheckEntry
from uxgrill_core.schema.coverage import CoverageState, VisitCoverage
from uxgrill_core.schema.finding import ALL_AXE_RULES, AXE_PREFIX, Finding
from uxgrill_core.schema.run import ReviewItem, Run
from uxgrill_core.schema.visit import VisitKind

_NUMBER = re.compile(r"\d\.\d\.\d+")
_TAG = re.compile(r"wcag(\d)(\d)(\d+)")


@frozen
class CriteriaLookup:
    """Finds the criteria of checks and findings. `axe_tags` has the tags of axe's rules, by rule id."""

    axe_tags: Mapping[str, Sequence[str]]
    own: Iterable[OwnCheckEntry] = ()

    def of_check(self, check_id: str) -> tuple[str, ...]:
        check = built_in_check(check_id) or next((one for one in self.own if one.id == check_id), None)
        if check:
            return tuple(_NUMBER.findall(check.wcag or ""))
        return _in_tags(self.axe_tags.get(check_id.removeprefix(AXE_PREFIX), ()))

    def of(self, subject: Finding | ReviewItem) -> tuple[str, ...]:
        """The criteria in the `tags` of a finding's or case's evidence, or else those of its check."""
        return _in_tags(subject.evidence.get("tags", ())) or self.of_check(subject.check_id)


def _in_tags(tags: Iterable[object]) -> tuple[str, ...]:
    return tuple(".".join(found.groups()) for tag in tags if (found := _TAG.fullmatch(str(tag))))


class FindingKind(StrEnum):
    """What a finding says about its criteria."""

    FAILURE = "failure"
    POSSIBLE = "possible failure"
    ADVICE = "advice"
    IGNORED = "ignored"
    OTHER = "outside these criteria"


class CriterionOutcome(StrEnum):
    FAILED = "failed"
    TO_REVIEW = "to review"
    INCOMPLETE = "incomplete"
    NOTHING_FOUND = "nothing found"
    NOT_CHECKED = "not checked"


@define
class CriterionResult:
    """What a run says about one criterion.

    `kinds` are what its findings say, the ignored ones too: an ignore excuses a fault, and does not fix it.
    `ran` counts the visits that each check measured whole. `missed` counts those on which one of its checks
    could not be completed, or none of them ran.
    """

    findings: dict[FindingKind, list[Finding]] = Factory(lambda: {kind: [] for kind in FindingKind})
    kinds: set[FindingKind] = Factory(set)
    cases: list[ReviewItem] = Factory(list)
    ran: Counter[str] = Factory(Counter)
    missed: int = 0

    @property
    def outcome(self) -> CriterionOutcome:
        if FindingKind.FAILURE in self.kinds:
            return CriterionOutcome.FAILED
        if FindingKind.POSSIBLE in self.kinds or self.cases:
            return CriterionOutcome.TO_REVIEW
        if not self.ran:
            return CriterionOutcome.NOT_CHECKED
        return CriterionOutcome.INCOMPLETE if self.missed else CriterionOutcome.NOTHING_FOUND


@frozen
class CriteriaResults:
    """A run by criterion. `totals` counts each finding once, and `visits` counts the pages or screens."""

    by_number: dict[str, CriterionResult]
    totals: Counter[FindingKind]
    visits: int


def by_criterion(run: Run, numbers: Iterable[str], lookup: CriteriaLookup) -> CriteriaResults:
    """Sort a run's results under the criteria with these `numbers`. A finding may stand under several."""
    results = {number: CriterionResult() for number in numbers}
    ignored, totals = apply_ignores(run), Counter[FindingKind]()

    def among(criteria: Iterable[str]) -> list[CriterionResult]:
        return [results[number] for number in set(criteria) if number in results]

    for finding in run.findings:
        criteria = lookup.of(finding)
        kind = _kind_of(finding, criteria) if among(criteria) or finding.is_advice else FindingKind.OTHER
        listed_as = FindingKind.IGNORED if finding in ignored else kind
        totals[listed_as] += 1
        for result in among(criteria):
            result.kinds.add(kind)
            result.findings[listed_as].append(finding)
    for case in run.review:
        for result in among(lookup.of(case)):
            result.cases.append(case)
    visits = [entry for entry in run.record.coverage if entry.visit.kind is VisitKind.ROUTE]
    for entry in visits:
        ran, failed = _checks_of(entry, lookup)
        for check_id in ran:
            for result in among(lookup.of_check(check_id)):
                result.ran[check_id] += 1
        checked, incomplete = ({n for one in ids for n in lookup.of_check(one)} for ids in (ran, failed))
        for result in among(results.keys() - (checked - incomplete)):
            result.missed += 1
    return CriteriaResults(results, totals, len(visits))


def _kind_of(finding: Finding, criteria: Sequence[str]) -> FindingKind:
    if finding.is_advice:
        return FindingKind.ADVICE
    # A violation fails all of its axe rule's criteria. Other checks list all that a finding may fail.
    is_one_of_several = len(criteria) > 1 and not finding.check_id.startswith(AXE_PREFIX)
    # Android's targets are judged without WCAG's exception for those with enough room around them.
    may_be_exempt = finding.check_id == target_size.FLOOR.id and "owner" in finding.evidence
    is_unsure = is_one_of_several or may_be_exempt or finding.provisional
    return FindingKind.POSSIBLE if is_unsure else FindingKind.FAILURE


def _checks_of(entry: VisitCoverage, lookup: CriteriaLookup) -> tuple[list[str], list[str]]:
    """The checks and axe rules that measured a visit whole, and those that could not be completed."""
    ran, failed = list[str](), list[str]()
    for check_id, check in entry.checks.items():
        if check.left_out or check.state in (CoverageState.FAILED, CoverageState.UNSUPPORTED):
            # When axe fails, the run does not record which rules it would have run.
            every_rule = (AXE_PREFIX + rule for rule in lookup.axe_tags)
            failed += every_rule if check_id == ALL_AXE_RULES else [check_id]
        elif check.is_measured:
            ran += check.rules or [check_id]
    return ran, failed
