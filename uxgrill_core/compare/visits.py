"""Compares one visit of a run with the same visit in the baseline.

`compare_visit` takes these steps in order:

1. `alignment.py` pairs the nodes of the two page trees.
2. `page_changes.py` asks whether this is still the whole of the same page. If not, the visit is skipped.
3. `decision_table.py` says which of the visit's findings are new.
4. `lost_semantics.py` adds a finding for each element that tells a screen reader less than it did.
5. An old finding without a match is fixed, unless `comparability.py` or the table has a reason against it.
"""

import re
from collections.abc import Hashable, Iterator, Sequence

from attrs import Factory, asdict, define, evolve, frozen

from uxgrill_core.compare import comparability
from uxgrill_core.compare.alignment import Alignment
from uxgrill_core.compare.decision_table import DecisionTable, MatchResult
from uxgrill_core.compare.faults import Fault, family_of
from uxgrill_core.compare.finding_fields import is_tag_only, node_in
from uxgrill_core.compare.lost_semantics import LostSemanticsFinder
from uxgrill_core.compare.page_changes import (
    ChangedPage,
    detect_page_change,
    newly_failed_requests,
    shows_the_same_part,
)
from uxgrill_core.measures.full import rendered_contrast
from uxgrill_core.measures.lost_semantics import SEMANTICS_LOST
from uxgrill_core.measures.text_contrast import AXE_RULE
from uxgrill_core.schema.coverage import CoverageState, VisitCoverage
from uxgrill_core.schema.finding import AXE_PREFIX, Finding, make_finding
from uxgrill_core.schema.page_tree import TreeNode
from uxgrill_core.schema.run import ReviewItem

CHANGED = "the page is no longer the one it was"


@frozen
class BaselineSection:
    """A baseline's findings for one visit, with the coverage under which they were measured.

    A visit has several sections if an update kept findings that were measured under other conditions.
    """

    coverage: VisitCoverage
    findings: tuple[Finding, ...]


@define
class VisitResults:
    """The coverage, findings and review items that a run has for one visit.

    `why_not_fixed` is set if something outside the visit, such as a failed journey, keeps it from proving any
    fix.
    """

    coverage: VisitCoverage
    findings: list[Finding] = Factory(list)
    review: list[ReviewItem] = Factory(list)
    why_not_fixed: str | None = None


@frozen
class VisitComparison:
    """The result of comparing one visit with its baseline.

    `matches` has the visit's findings. `gone` has the old findings without a match, each with why it is
    unmeasured, or with None if it is fixed. `change` is set if the page is no longer the same page.
    """

    old: VisitCoverage
    new: VisitCoverage
    alignment: Alignment
    change: ChangedPage | None
    matches: list[MatchResult] = Factory(list)
    gone: list[tuple[Finding, str | None]] = Factory(list)

    @property
    def failed_requests(self) -> tuple[str, ...]:
        """The requests that failed now, and not before."""
        return newly_failed_requests(self.old.conditions, self.new.conditions) if self.new.conditions else ()

    @property
    def gone_unless_worse(self) -> list[tuple[Finding, str | None]]:
        """`gone`, without each finding whose element now has a new finding of the same kind in its place.

        The two have no match if another check now reports the fault, as when a text is put on a gradient.
        """
        new = (match.finding for match in self.matches if match.why_new and not match.earlier)
        failing = {_fault_of_element(finding) for finding in new if not is_tag_only(finding.locator)}
        # What the page trees prove fixed stays so: its locator has passed to another element.
        return [
            (finding, reason)
            for finding, reason in self.gone
            if _fault_of_element(finding) not in failing or (not reason and "node" in finding.evidence)
        ]

    @property
    def lacks_an_old_tree(self) -> bool:
        return bool(self.old.conditions and self.new.tree and not self.old.tree)


def _fault_of_element(finding: Finding) -> tuple[str, str]:
    is_text_contrast = finding.check_id in (AXE_PREFIX + AXE_RULE, rendered_contrast.CHECK.id)
    return AXE_RULE if is_text_contrast else family_of(finding.check_id), finding.locator


def compare_if_unchanged(sections: Sequence[BaselineSection], now: VisitResults) -> VisitComparison | None:
    """A fast `compare_visit` for a visit whose tree and faults are exactly the old ones, or else None."""
    if len(sections) != 1 or len(sections[0].findings) != len(now.findings):
        return None
    was, today = sections[0].coverage, now.coverage
    is_same_page = was.tree and today.tree and was.tree.nodes == today.tree.nodes
    if not (is_same_page and was.conditions == today.conditions and was.notice == today.notice):
        return None
    old = {_exact_key(finding): finding for finding in sections[0].findings}
    matches = [MatchResult(finding, old.get(_exact_key(finding))) for finding in now.findings]
    is_same = all(match.earlier for match in matches)
    return VisitComparison(was, today, Alignment([], []), None, matches) if is_same else None


def _exact_key(finding: Finding) -> Hashable:
    return finding.fingerprint, finding.evidence.get("node"), Fault.of(finding)


def compare_visit(
    sections: Sequence[BaselineSection], now: VisitResults, *, is_baseline: bool
) -> VisitComparison:
    """Compares a visit with its old sections, of which the first has the page tree.

    Lost semantics are findings, and a changed page ends the comparison, only if `is_baseline`.
    """
    was = sections[0].coverage if sections else VisitCoverage(now.coverage.visit, None, {})
    old = [finding for section in sections for finding in section.findings]
    trees = (one.tree if now.coverage.conditions else None for one in (was, now.coverage))
    alignment = Alignment(*(tree.parse() if tree else [] for tree in trees))
    result = VisitComparison(was, now.coverage, alignment, detect_page_change(was, now.coverage, alignment))
    if result.change and is_baseline:
        return evolve(result, gone=[(finding, CHANGED) for finding in old])

    table = DecisionTable(alignment)
    for match in table.judge(old, now.findings):
        # A fault that has grown worse keeps that reason, unless it is now measured in another way.
        if match.why_new and (not match.earlier or "decidedBy" in match.finding.evidence):
            newly_measured = comparability.why_newly_measured(match.finding, was, now.coverage)
            match.why_new = newly_measured or match.why_new
        result.matches.append(match)
    if is_baseline and shows_the_same_part(was, now.coverage):
        result.matches.extend(_semantics_lost(now.coverage, alignment))

    matched = {id(match.earlier) for match in result.matches}
    undecided = {
        (node_in(alignment.new, item) or item.evidence.get("markup"), family_of(item.check_id))
        for item in now.review
    }
    for section in sections:
        for finding in (finding for finding in section.findings if id(finding) not in matched):
            node = (old_node := node_in(alignment.old, finding)) and alignment.partner.get(old_node)
            element = node or finding.evidence.get("markup")
            is_undecided = element and (element, family_of(finding.check_id)) in undecided
            is_revised = comparability.is_revised(finding, section.coverage, now.coverage)
            reason = (
                (CHANGED if result.change else None)
                or comparability.why_not_fixed(finding, section.coverage, now.coverage, is_seen=bool(node))
                or (comparability.UNDECIDED if is_undecided else None)
                or now.why_not_fixed
                or table.why_not_fixed(finding)
                # Last, because an update of the baseline drops the findings that have no other reason.
                or (comparability.REVISED if is_revised else None)
            )
            result.gone.append((finding, reason))
    return result


def _semantics_lost(now: VisitCoverage, alignment: Alignment) -> Iterator[MatchResult]:
    """Yields a new `semantics-lost` finding for each element that has lost a role, state or tab stop."""
    check = now.checks.get(SEMANTICS_LOST.id)
    if not (check and alignment.partner) or check.state is CoverageState.NOT_REQUESTED:
        return
    is_android = bool(alignment.new[0].id)
    owner = {"owner": "app"} if is_android else {}
    found = LostSemanticsFinder(alignment).find()
    if now.tests:  # a watched state's tree may hold both forms of an element, and then neither is a loss
        forms = set(map(_form_of, alignment.old))
        found = {node: loss for node, loss in found.items() if _form_of(node) not in forms}
    losses = {node.selector: loss for node, loss in found.items()}
    for path, loss in losses.items():
        selector = path if is_android else re.sub(r"(?<=\w)(?=\(\d+\))", ":nth-of-type", path)
        evidence = {**_gate_evidence(now), "selector": selector, **owner}
        locator, level = now.visit.locator(selector), SEMANTICS_LOST.severity
        finding = make_finding(SEMANTICS_LOST.id, locator, severity=level, message=loss, evidence=evidence)
        yield MatchResult(finding, why_new=loss)


def _form_of(node: TreeNode) -> Hashable:
    """All that a screen reader is told of a node, with its words."""
    return node.role, node.traits, node.look, node.content, node.description, node.parent and node.parent.role


def _gate_evidence(coverage: VisitCoverage) -> dict[str, object]:
    visit = asdict(coverage.visit) | {"kind": coverage.visit.kind.value}
    return {"visit": visit, "againstBaseline": True} | ({"test": coverage.tests[0]} if coverage.tests else {})
