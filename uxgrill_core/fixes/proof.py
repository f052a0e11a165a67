"""Compares a visit with and without new CSS rules. What was not measured again is not removed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from uxgrill_core.compare.gate import blocking
from uxgrill_core.measures.assess import assess
from uxgrill_core.measures.target_size import FLOOR, TARGET
from uxgrill_core.schema import FailOn, Finding, Page, PlannedVisit, RunHeader, Targets

T = TypeVar("T")

# The checks whose findings `uxgrill fix` can remove, by the kind of change that does it.
CONTRAST = ("axe-color-contrast", "text-contrast-rendered")
SIZE = (FLOOR.id, TARGET.id)
FOCUS = ("focus-not-visible",)
OVERFLOW = ("horizontal-overflow", "reflow-320")
KINDS = {"contrast": CONTRAST, "target-size": SIZE, "focus": FOCUS, "overflow": OVERFLOW}

Harm = tuple[str, str]
"""A check's id, with a new finding's fingerprint or the name of a control that is no longer visible."""


def worth_fixing(findings: Sequence[Finding], fail_on: FailOn, *, is_named_kind: bool) -> list[Finding]:
    """The findings that would block a production build, and every fault of a kind that was named."""
    level = FailOn.HIGH if fail_on is FailOn.NEVER else fail_on
    blockers = {one.fingerprint for one in blocking((evolve(f, provisional=False) for f in findings), level)}
    return [one for one in findings if one.fingerprint in blockers or (is_named_kind and not one.is_advice)]


@frozen
class VisitResult:
    """The result of one visit under some CSS, with findings and undecided cases by fingerprint.

    `controls` are the names of the visible controls, if they were read. `gaps` say what could not be
    measured.
    """

    findings: dict[str, Finding]
    undecided: frozenset[str]
    controls: frozenset[str] | None
    gaps: tuple[str, ...]

    @classmethod
    def of(cls, planned: PlannedVisit, page: Page, header: RunHeader) -> "VisitResult":
        result = assess(planned, page, header)
        targets = page.targets.targets if isinstance(page.targets, Targets) else None
        return cls(
            {finding.fingerprint: finding for finding in result.findings},
            frozenset(item.fingerprint for item in result.review),
            None if targets is None else frozenset(one.element.name for one in targets),
            tuple(skip.detail or skip.what for skip in result.skips),
        )

    def removed_in(self, after: "VisitResult") -> set[str]:
        """The fingerprints of the findings that are gone afterwards, and not merely undecided."""
        return self.findings.keys() - after.findings.keys() - after.undecided

    def harms_in(self, after: "VisitResult") -> set[Harm]:
        """What is worse afterwards: new findings, advice that has become a fault, and lost controls.

        A control that has grown to 24 px gets the advice to grow to 44 px, which is no harm.
        """
        were_smaller = {one.locator for one in self.findings.values() if one.check_id == FLOOR.id}
        harms = {
            (one.check_id, key)
            for key, one in after.findings.items()
            if key not in self.findings or self.findings[key].is_advice > one.is_advice
            if one.check_id != TARGET.id or one.locator not in were_smaller
        }
        if self.controls is not None and after.controls is not None:
            harms |= {(FLOOR.id, name) for name in self.controls - after.controls}
        return harms


def first_harmful(
    rules: Sequence[T], harms: set[Harm], harms_under: Callable[[Sequence[T]], set[Harm]]
) -> tuple[T, set[Harm]]:
    """Bisect rules that together cause `harms`. Return the first that causes any, and those harms."""
    harmless, harmful = 0, len(rules)
    while harmful - harmless > 1:
        middle = (harmless + harmful) // 2
        if found := harms_under(rules[:middle]):
            harmful, harms = middle, found
        else:
            harmless = middle
    return rules[harmless], harms
