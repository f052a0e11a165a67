"""Keeps the order of a suite's tests from making an accepted fault new or fixed.

`uxgrill watch` measures only some of the elements of each kind, and which ones depends on the order of the
tests. A new test may also reach a state that the baseline lacks, with the same header and rows as others.
So a finding that the decision table calls new persists if the baseline accepts it, no worse, here:

    The finding's element                       Where the baseline has to accept the fault
    was in this state, with the same words      on an element of its kind with these words, in this state
    was not                                     on an element of its kind, in a state of this view
    is in a state that the baseline lacks       on an element of its kind, in any state
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property

from attrs import evolve

from uxgrill_core.compare.faults import Fault, family_of
from uxgrill_core.compare.finding_fields import node_in
from uxgrill_core.compare.visits import BaselineSection, VisitComparison
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.page_tree import FIELDS, GROUP, TreeNode
from uxgrill_core.schema.visit import Visit
from uxgrill_core.states import view_of


class KnownFaults:
    """The faults that a baseline accepts, by where they are and by the kind of their element."""

    def __init__(self, sections: Mapping[Visit, Sequence[BaselineSection]]) -> None:
        self._sections = sections

    @cached_property
    def _accepted(self) -> dict[tuple[Hashable, str], set[Fault]]:
        accepted = defaultdict(set)
        for visit, sections in self._sections.items():
            for section in sections:
                nodes = section.coverage.tree.parse() if section.coverage.tree else []
                for finding in section.findings:
                    fault = Fault.of(finding)
                    for place in (finding.fingerprint, *_places(visit, node_in(nodes, finding))):
                        accepted[place, fault.check].add(fault)
                for node in (node for node in nodes if node.contrast):
                    fault = Fault.of_undecided_text(node)
                    for place in _places(visit, node):
                        accepted[place, fault.check].add(fault)
        return accepted

    def correct(self, compared: VisitComparison) -> VisitComparison:
        """Returns the comparison of a watched state without what the order of the tests explains."""
        if not compared.new.tests:
            return compared
        self._excuse(compared)
        return evolve(compared, gone=list(_really_gone(compared)))

    def _excuse(self, compared: VisitComparison) -> None:
        """Marks as persisting the new findings that the module's table excuses."""
        for match in (match for match in compared.matches if match.why_new):
            node, fault = node_in(compared.alignment.new, match.finding), Fault.of(match.finding)
            in_state, in_view, anywhere = _places(compared.new.visit, node)
            if not compared.old.conditions:
                place = anywhere if node else in_view
            else:
                old = node and compared.alignment.partner.get(node)
                place = in_view if node and not (old and old.content == node.content) else in_state
            known = (self._accepted.get((one, fault.check), ()) for one in (place, match.finding.fingerprint))
            if any(not fault.why_worse_than(was, same_words=True) for faults in known for was in faults):
                match.why_new = ""


def _really_gone(compared: VisitComparison) -> Iterator[tuple[Finding, str | None]]:
    """The old findings that the run lacks. One is not fixed if only another of its kind was measured."""
    alignment, present = compared.alignment, {match.finding.fingerprint: match for match in compared.matches}
    nodes = ((node_in(alignment.new, match.finding), match.finding) for match in compared.matches)
    failing = {(_kind_of(node), family_of(finding.check_id)) for node, finding in nodes if node}
    for finding, reason in compared.gone:
        old = node_in(alignment.old, finding)
        now = old and alignment.partner.get(old)
        # A state's tree may have an element once for each form that it took, and its finding only once.
        if match := present.get(finding.fingerprint):
            match.earlier = match.earlier or finding
        elif old and not (now and now.content == old.content):
            is_left_out = (_kind_of(old), family_of(finding.check_id)) in failing
            yield (
                finding,
                reason or ("another of its kind was measured in its place" if is_left_out else None),
            )
        else:
            yield finding, reason


def _places(visit: Visit, node: TreeNode | None) -> tuple[Hashable, Hashable, Hashable]:
    """The keys of a node for the three rows of the table. A fault of the whole page has no node."""
    kind = node and _kind_of(node)
    return (visit, kind, node and node.content), (view_of(visit.name), visit.viewport, kind), kind


def _kind_of(node: TreeNode) -> Hashable:
    """What a node is and what it lies in, without its data. A field has its name too."""
    outer = next((one for one in node.ancestors() if one.role != GROUP or one.look), node)
    name = node.address if node.role in FIELDS else ""
    return node.role, node.look, node.icon, outer.role, outer.look, None if node.item else (node.id, name)
