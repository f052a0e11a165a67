"""Compares one visit of a run with what the baseline has for it."""

import re
from collections.abc import Hashable, Iterator, Sequence

from attrs import Factory, asdict, define, evolve, frozen

from uxgrill_core.compare import proof
from uxgrill_core.compare.alignment import Alignment
from uxgrill_core.compare.element import node_in
from uxgrill_core.compare.faults import Fault, family_of
from uxgrill_core.compare.lost_semantics import LostSemantics
from uxgrill_core.compare.table import Table, Verdict
from uxgrill_core.compare.wholeness import (
    ChangedPage,
    newly_failed_requests,
    page_change,
    shows_the_same_part,
)
from uxgrill_core.measures.lost_semantics import SEMANTICS_LOST
from uxgrill_core.measures.unjudged_text import CONTRAST_HELP
from uxgrill_core.schema.coverage import CoverageState, VisitCoverage
from uxgrill_core.schema.finding import Finding, make_finding
from uxgrill_core.schema.page_tree import Trait
from uxgrill_core.schema.run import ReviewItem
from uxgrill_core.schema.visit import Visit

CHANGED = "the page is no longer the one it was"


@frozen
class Section:
    """Findings of one visit that were measured alike. A visit has several when an update kept older ones."""

    coverage: VisitCoverage
    findings: tuple[Finding, ...]


@define
class PresentVisit:
    """What the new run has for a visit. `doubt` is a reason outside it for which it proves nothing fixed."""

    coverage: VisitCoverage
    findings: list[Finding] = Factory(list)
    review: list[ReviewItem] = Factory(list)
    doubt: str | None = None


@frozen
class VisitComparison:
    """The result of comparing one visit with its baseline.

    `gone` has the old findings without a match, each with why it is not fixed, or None.
    """

    old: VisitCoverage
    new: VisitCoverage
    alignment: Alignment
    change: ChangedPage | None
    verdicts: list[Verdict] = Factory(list)
    gone: list[tuple[Finding, str | None]] = Factory(list)

    @property
    def failed_requests(self) -> tuple[str, ...]:
        """The requests that failed now, and not before."""
        return newly_failed_requests(self.old.conditions, self.new.conditions) if self.new.conditions else ()

    @property
    def lacks_an_old_tree(self) -> bool:
        return bool(self.old.conditions and self.new.tree and not self.old.tree)


def if_unchanged(sections: Sequence[Section], now: PresentVisit) -> VisitComparison | None:
    """The comparison of a visit with the same tree and the same faults, which needs no alignment."""
    if len(sections) != 1 or len(sections[0].findings) != len(now.findings):
        return None
    was, today = sections[0].coverage, now.coverage
    is_same_page = was.tree and today.tree and was.tree.nodes == today.tree.nodes
    if not (is_same_page and was.conditions == today.conditions and was.notice == today.notice):
        return None
    old = {_measured(finding): finding for finding in sections[0].findings}
    verdicts = [Verdict(finding, old.get(_measured(finding))) for finding in now.findings]
    is_same = all(verdict.earlier for verdict in verdicts)
    return VisitComparison(was, today, Alignment([], []), None, verdicts) if is_same else None


def _measured(finding: Finding) -> Hashable:
    return finding.fingerprint, finding.evidence.get("node"), Fault.of(finding)


def compare_visit(sections: Sequence[Section], now: PresentVisit, *, is_baseline: bool) -> VisitComparison:
    """Compares a visit with its old sections, of which the first has the page tree.

    Only against a baseline is a loss a finding, or a changed page a skip.
    """
    was = sections[0].coverage if sections else VisitCoverage(now.coverage.visit, None, {})
    old = [finding for section in sections for finding in section.findings]
    trees = (one.tree if now.coverage.conditions else None for one in (was, now.coverage))
    alignment = Alignment(*(tree.parse() if tree else [] for tree in trees))
    result = VisitComparison(was, now.coverage, alignment, page_change(was, now.coverage, alignment))
    if result.change and is_baseline:
        return evolve(result, gone=[(finding, CHANGED) for finding in old])

    table, faded = Table(alignment), _faded_texts(now.review, alignment) if is_baseline else ()
    for verdict in table.judge(old, [*now.findings, *faded]):
        if verdict.why_new:
            verdict.why_new = proof.other_measuring(verdict.finding, was, now.coverage) or verdict.why_new
        if verdict.why_new or not verdict.finding.is_against_baseline:
            result.verdicts.append(verdict)
    if is_baseline and shows_the_same_part(was, now.coverage):
        result.verdicts.extend(_semantics_lost(now.coverage, alignment))

    matched = {id(verdict.earlier) for verdict in result.verdicts}
    undecided = {(node_in(alignment.new, item), family_of(item.check_id)) for item in now.review}
    for section in sections:
        for finding in (finding for finding in section.findings if id(finding) not in matched):
            node = (old_node := node_in(alignment.old, finding)) and alignment.partner.get(old_node)
            doubt = (
                (CHANGED if result.change else None)
                or proof.doubt(finding, section.coverage, now.coverage, is_seen=bool(node))
                or (proof.UNDECIDED if node and (node, family_of(finding.check_id)) in undecided else None)
                or now.doubt
                or table.why_unproved(finding)
            )
            result.gone.append((finding, doubt))
    return result


def _faded_texts(review: Sequence[ReviewItem], alignment: Alignment) -> Iterator[Finding]:
    """Findings for the texts with too little contrast that axe leaves to a person, if the baseline has them.

    One character, or a text in the colour of its background, may not be meant to be read. The table drops
    these again unless they could be read before.
    """
    for item in review:
        node = node_in(alignment.new, item)
        if not (node and node.contrast and "ratio" in item.evidence) or Trait.HIDDEN in node.traits:
            continue
        old = alignment.partner.get(node)
        is_in_a_known_place = old or (node.item and node.item.parent in alignment.partner)
        if (old and old.content == node.content) or (is_in_a_known_place and item.evidence["ratio"] <= 1):
            evidence = item.evidence | {"impact": "serious"} | _gate_evidence(item.visit)
            finding = make_finding(item.check_id, item.locator, message=CONTRAST_HELP, evidence=evidence)
            yield evolve(finding, fingerprint=item.fingerprint)


def _semantics_lost(now: VisitCoverage, alignment: Alignment) -> Iterator[Verdict]:
    check = now.checks.get(SEMANTICS_LOST.id)
    if not (check and alignment.partner) or check.state is CoverageState.NOT_REQUESTED:
        return
    is_android = bool(alignment.new[0].id)
    owner = {"owner": "app"} if is_android else {}
    losses = {node.selector: loss for node, loss in LostSemantics(alignment).find().items()}
    for short, loss in losses.items():
        selector = short if is_android else re.sub(r"(?<=\w)(?=\(\d+\))", ":nth-of-type", short)
        evidence = {**_gate_evidence(now.visit), "selector": selector, **owner}
        locator, level = now.visit.locator(selector), SEMANTICS_LOST.severity
        finding = make_finding(SEMANTICS_LOST.id, locator, severity=level, message=loss, evidence=evidence)
        yield Verdict(finding, why_new=loss)


def _gate_evidence(visit: Visit) -> dict[str, object]:
    return {"visit": asdict(visit) | {"kind": visit.kind.value}, "againstBaseline": True}
