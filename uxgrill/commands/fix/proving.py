"""Measures every visit with the rules, and takes out each one that adds a finding or removes none."""

from collections.abc import Mapping, Sequence

from uxgrill.commands.fix.pages import Pages
from uxgrill.reports.digest import label_of
from uxgrill.support.log import log
from uxgrill_core.driver import Probe
from uxgrill_core.fixes.overrides import Override
from uxgrill_core.fixes.proof import Harm, VisitResult, first_harmful
from uxgrill_core.schema import Visit

NO_EFFECT = "a change was tried, and the finding stayed"

_ANY_MATCH = Probe("any-match", list[bool])


class Proof:
    """When `run` ends, each visit's last measurement was under the very rules that are left for it."""

    def __init__(self, pages: Pages, before: Mapping[Visit, VisitResult], rules: Sequence[Override]) -> None:
        self._pages, self._before = pages, before
        self._after: dict[Visit, VisitResult] = {}
        self._applied: dict[Visit, list[Override]] = {}
        self._by_chance: dict[Visit, set[Harm]] = {visit: set() for visit in before}
        self.rules = list(rules)
        self.reasons = {fingerprint: NO_EFFECT for rule in rules for fingerprint in rule.targeted}

    @property
    def removed(self) -> set[str]:
        measured = (visit for visit in self._pages.visits if visit in self._after and self._applied[visit])
        return {key for visit in measured for key in self._before[visit].removed_in(self._after[visit])}

    def run(self) -> None:
        stale = self._pages.visits
        while stale and self.rules:
            log.info("proving", rules=len(self.rules), visits=len(stale))
            self._pages.each(stale, self._measure)
            removed = self.removed
            self.rules = [rule for rule in self.rules if rule.targeted & removed]
            for visit in stale:
                if visit in self._after and self._harms(visit, self._after[visit]):
                    self._pages.each([visit], self._take_out_culprits)
            kept = set(self.rules)
            stale = [visit for visit in self._pages.visits if not kept.issuperset(self._applied[visit])]

    def _measure(self, visit: Visit) -> None:
        with self._pages.open(visit, self.rules) as page:
            hits = page.context.ask(_ANY_MATCH, selectors=[rule.selector for rule in self.rules])
        self._after[visit] = page.outcome
        # A rule for the focus selects nothing until a key is pressed.
        self._applied[visit] = [
            rule for rule, hit in zip(self.rules, hits, strict=True) if hit or ":focus" in rule.selector
        ]

    def _harms(self, visit: Visit, after: VisitResult) -> set[Harm]:
        return self._before[visit].harms_in(after) - self._by_chance[visit]

    def _take_out_culprits(self, visit: Visit) -> None:
        """Only the checks that complain are run. What also comes with no rules at all is the page's own."""
        harms = self._harms(visit, self._after[visit])
        checks = sorted({check_id for check_id, _ in harms})

        def harms_under(rules: Sequence[Override]) -> set[Harm]:
            with self._pages.open(visit, rules, checks) as page:
                return self._harms(visit, page.outcome)

        def suspects() -> list[Override]:
            return [rule for rule in self._applied[visit] if rule in self.rules]

        if not (left := harms_under(suspects())) and suspects() == self._applied[visit]:
            checks.clear()  # it may take all of the checks to bring it about
            left = harms_under(suspects())
        if not left:
            return
        self._by_chance[visit] |= harms_under(())
        while (left := left - self._by_chance[visit]) and suspects():
            culprit, harms = first_harmful(suspects(), left, harms_under)
            check_id = min(harms)[0]
            log.info("taking a rule out", selector=culprit.selector, visit=label_of(visit), check=check_id)
            reason = (
                f"{culprit.selectors[0]} {{ {culprit.change} }} would worsen {check_id} on {label_of(visit)}"
            )
            self.reasons |= dict.fromkeys(culprit.targeted, reason)
            self.rules.remove(culprit)
            left = harms_under(suspects())
