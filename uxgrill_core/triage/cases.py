"""Groups the cases for review, so that one look can decide many."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import frozen

from uxgrill_core.schema import Finding, Severity, to_json
from uxgrill_core.schema.fingerprint import SCOPE, sha256
from uxgrill_core.schema.run import ReviewItem
from uxgrill_core.triage.grouping import component_of


@frozen
class CaseGroup:
    """The cases that one check left open for one reason, on one component."""

    check_id: str
    reason: str
    component: str
    cases: tuple[ReviewItem, ...]

    @property
    def id(self) -> str:
        """Of its very cases, so that it cannot stand for one that nobody has seen."""
        return "g" + sha256(self.reason + "".join(sorted(case.fingerprint for case in self.cases)))[:10]


def as_finding(case: ReviewItem) -> Finding:
    """Only to be grouped and pictured as a finding is."""
    evidence = {
        **({"selector": case.selector} if case.selector else {}),
        **case.evidence,
        "visit": to_json(case.visit),
    }
    return Finding(
        SCOPE, case.check_id, case.locator, Severity.LOW, False, case.fingerprint, case.reason, evidence
    )


def group_cases(cases: Iterable[ReviewItem]) -> list[CaseGroup]:
    """The largest first."""
    members: defaultdict[tuple[str, str, str], list[ReviewItem]] = defaultdict(list)
    for case in cases:
        members[case.check_id, case.reason, component_of(as_finding(case))].append(case)
    return sorted(
        (CaseGroup(*key, tuple(found)) for key, found in members.items()), key=lambda group: -len(group.cases)
    )
