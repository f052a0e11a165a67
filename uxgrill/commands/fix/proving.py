"""Measures every visit with the rules, and drops each rule that adds a finding or removes none."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from uxgrill.commands.fix.pages import Pages
from uxgrill.reports.digest import label_of
from uxgrill.support import log
from uxgrill_core.css.selectors import replace_syntax
from uxgrill_core.driver import Probe
from uxgrill_core.fixes.overrides import Override
from uxgrill_core.fixes.proof import Harm, VisitResult, first_harmful
from uxgrill_core.schema import Visit

_NO_EFFECT = "a change was tried, and the finding stayed"

_ANY_MATCH = Probe("any-match", list[bool])


class Proof:
    """Tries rules on every visit, and drops the useless and the harmful until none is left to drop.

    In the end, each visit's last measurement was under the very rules that are kept for it. `reasons` say,
    by fingerprint, why a finding stays if its rule is dropped.
    """

    def __init__(self, pages: Pages, before: Mapping[Visit, VisitResult], rules: Sequence[Override]) -> None:
        self._pages, self._before = pages, before
        self._after: dict[Visit, VisitResult] = {}
        self._applied: dict[Visit, list[Override]] = {}
        self._unrelated: dict[Visit, set[Harm]] = {visit: set() for visit in before}  # seen with no rules
        self._rules = list(rules)
        self._worsened_by: dict[Override, set[str]] = {}  # the checks for which a rule was dropped
        self.reasons = {fingerprint: _NO_EFFECT for rule in rules for fingerprint in rule.targeted}

    def _removed(self) -> set[str]:
        """The fingerprints of the findings that were gone when their visits were last measured."""
        measured = (visit for visit in self._pages.visits if visit in self._after and self._applied[visit])
        return {key for visit in measured for key in self._before[visit].removed_in(self._after[visit])}

    def run(self) -> list[Override]:
        """Returns the rules that are kept. Each targets only the findings that were seen to go."""
        stale = self._pages.visits
        while stale and self._rules:
            log.info("proving", rules=len(self._rules), visits=len(stale))
            self._pages.each(stale, self._measure)
            removed = self._removed()
            self._rules = [rule for rule in self._rules if rule.targeted & removed]
            for visit in stale:
                if visit in self._after and self._has_unexplained_harm(visit):
                    self._pages.each([visit], self._drop_harmful)
            kept = set(self._rules)
            stale = [visit for visit in self._pages.visits if not kept.issuperset(self._applied[visit])]
        removed = self._removed()
        return [evolve(one, targeted=one.targeted & removed) for one in self._rules if one.targeted & removed]

    def _measure(self, visit: Visit) -> None:
        selectors = [rule.selector.replace("::placeholder", "") for rule in self._rules]
        with self._pages.open(visit, self._rules) as page:
            hits = page.context.ask(_ANY_MATCH, selectors=selectors)
        self._after[visit] = page.result
        # A rule for the focus selects nothing until a key is pressed.
        pairs = zip(self._rules, hits, strict=True)
        self._applied[visit] = [
            rule for rule, hit in pairs if hit or replace_syntax(rule.selector, ":focus") != rule.selector
        ]

    def _harms(self, visit: Visit, after: VisitResult) -> set[Harm]:
        return self._before[visit].harms_in(after) - self._unrelated[visit]

    def _has_unexplained_harm(self, visit: Visit) -> bool:
        """Whether a check got worse that no dropped rule accounts for. If one does, the next round tells."""
        explained = {check for rule in self._applied[visit] for check in self._worsened_by.get(rule, ())}
        return any(check not in explained for check, _ in self._harms(visit, self._after[visit]))

    def _drop_harmful(self, visit: Visit) -> None:
        """Finds by bisection the rules that worsen a visit, running only the checks that got worse."""
        harms = self._harms(visit, self._after[visit])
        checks = sorted({check_id for check_id, _ in harms})

        def harms_under(rules: Sequence[Override]) -> set[Harm]:
            with self._pages.open(visit, rules, checks) as page:
                return self._harms(visit, page.result)

        def suspects() -> list[Override]:
            return [rule for rule in self._applied[visit] if rule in self._rules]

        if not (left := harms_under(suspects())) and suspects() == self._applied[visit]:
            checks.clear()  # it may take all of the checks to bring it about
            left = harms_under(suspects())
        if not left:
            return
        self._unrelated[visit] |= harms_under(())
        while (left := left - self._unrelated[visit]) and suspects():
            harmful, harms = first_harmful(suspects(), left, harms_under)
            self._worsened_by[harmful] = {check for check, _ in harms}
            check_id = min(harms)[0]
            log.info("taking a rule out", selector=harmful.selector, visit=label_of(visit), check=check_id)
            change = f"{harmful.selectors[0]} {{ {harmful.change} }}"
            reason = f"{change} would worsen {check_id} on {label_of(visit)}"
            self.reasons |= dict.fromkeys(harmful.targeted, reason)
            self._rules.remove(harmful)
            left = harms_under(suspects())
