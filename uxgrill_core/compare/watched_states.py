"""Keeps the order of a suite's tests from making an accepted fault new or fixed.

`uxgrill watch` measures only some of the elements of each kind, and which ones depends on the order of the
tests. So may what shows, as when one test leaves a sidebar open for the next. A new test may also reach a
state that the baseline lacks, with the same header and rows as others. So a finding that the decision table
calls new persists if the baseline accepts it, no worse, here:

    The finding's element                     The baseline has the fault on an element of its kind
    was in this state, with the same words    with these words, in this state
    was not                                   in a state of this view, or with these words in any state
    is in a state that the baseline lacks     in any state
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import evolve, frozen

from uxgrill_core.compare.faults import Fault, family_of
from uxgrill_core.compare.finding_fields import name_of, node_in
from uxgrill_core.compare.visits import BaselineSection, VisitComparison
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.page_tree import FIELDS, GROUP, TreeNode
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.visit import Visit
from uxgrill_core.states import view_of

_LEFT_OUT = "it may not have been measured, and others like it still have the fault"


class _Keys(NamedTuple):
    """The keys under which a node's fault is looked up. A fault of the whole page has no node."""

    in_state: Hashable
    in_view: Hashable
    with_words: Hashable
    anywhere: Hashable

    @classmethod
    def of(cls, visit: Visit, node: TreeNode | None) -> "_Keys":
        kind, words = (_kind_of(node), node.content) if node else (None, None)
        return cls((visit, kind, words), (view_of(visit.name), visit.viewport, kind), (kind, words), kind)


@frozen(slots=False)
class WatchedStates:
    """Corrects the comparison of each watched state of a run, by what its other states and samples show."""

    _baseline: Mapping[Visit, Sequence[BaselineSection]]
    _run: Run

    def correct(self, compared: VisitComparison) -> VisitComparison:
        """Returns a visit's comparison without what the order of the tests explains, if it was watched."""
        if not compared.new.tests:
            return compared
        self._excuse(compared)
        return evolve(compared, gone=list(self._really_gone(compared)))

    @cached_property
    def _accepted(self) -> dict[tuple[Hashable, str], set[Fault]]:
        """The baseline's faults, by each of their keys and their check."""
        accepted = defaultdict(set)
        for visit, section in ((visit, one) for visit, ones in self._baseline.items() for one in ones):
            nodes = section.coverage.tree.parse() if section.coverage.tree else []
            for finding in section.findings:
                fault = Fault.of(finding)
                for key in (finding.fingerprint, *_Keys.of(visit, node_in(nodes, finding))):
                    accepted[key, fault.check].add(fault)
        return accepted

    def _excuse(self, compared: VisitComparison) -> None:
        """Marks a new finding as persisting if the baseline accepts that fault on a similar element."""
        for match in (match for match in compared.matches if match.why_new):
            node, fault = node_in(compared.alignment.new, match.finding), Fault.of(match.finding)
            keys, old = _Keys.of(compared.new.visit, node), node and compared.alignment.partner.get(node)
            if not compared.old.conditions:
                wanted = [keys.anywhere if node else keys.in_view]
            elif node and not (old and old.content == node.content):
                wanted = [keys.in_view, keys.with_words]
            else:
                wanted = [keys.in_state]
            known = (
                self._accepted.get((key, fault.check), ()) for key in (*wanted, match.finding.fingerprint)
            )
            if any(not fault.why_worse_than(was, same_words=True) for faults in known for was in faults):
                match.why_new = ""

    @cached_property
    def _failing_elements(self) -> set[tuple[Hashable, str]]:
        return {(name_of(finding), family_of(finding.check_id)) for finding in self._run.findings}

    def _really_gone(self, compared: VisitComparison) -> Iterator[tuple[Finding, str | None]]:
        """The old findings that the run lacks. One is not fixed just because others showed in its place."""
        alignment, present = compared.alignment, {one.finding.fingerprint: one for one in compared.matches}
        nodes = ((node_in(alignment.new, one.finding), one.finding.check_id) for one in compared.matches)
        failing_kinds = {(_kind_of(node), family_of(check_id)) for node, check_id in nodes if node}
        for finding, reason in compared.gone:
            old, check = node_in(alignment.old, finding), family_of(finding.check_id)
            now = old and alignment.partner.get(old)
            # A state's tree may have an element once for each form that it took, and its finding only once.
            if match := present.get(finding.fingerprint):
                match.earlier = match.earlier or finding
            elif old and not reason and (old.item or not (now and now.content == old.content)):
                fails_elsewhere = not now and (name_of(finding), check) in self._failing_elements
                yield (
                    finding,
                    _LEFT_OUT if fails_elsewhere or (_kind_of(old), check) in failing_kinds else None,
                )
            else:
                yield finding, reason


def _kind_of(node: TreeNode) -> Hashable:
    """What a node is and what it lies in, without its data. A field has its name too."""
    outer = next((one for one in node.ancestors() if one.role != GROUP or one.look), node)
    name = node.address if node.role in FIELDS else ""
    return node.role, node.look, node.icon, outer.role, outer.look, None if node.item else (node.id, name)
