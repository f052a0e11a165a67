"""Keeps the order of a suite's tests from making an accepted fault new.

`uxgrill watch` measures only some of the elements of each kind, and which ones depends on the order of the
tests. A new test may also reach a state that the baseline lacks, with the same header and rows as others.
So a finding that the decision table calls new persists if the baseline accepts it, no worse, here:

    The finding's element                       Where the baseline has to accept the fault
    was in this state, with the same words      on an element of its kind with these words, in this state
    was not                                     on an element of its kind, in a state of this view
    is in a state that the baseline lacks       on an element of its kind, in any state
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property

from uxgrill_core.compare.faults import Fault
from uxgrill_core.compare.finding_fields import node_in
from uxgrill_core.compare.visits import BaselineSection, VisitComparison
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

    def excuse(self, compared: VisitComparison) -> None:
        """Marks as persisting the new findings of a watched state that the module's table excuses."""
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


def _places(visit: Visit, node: TreeNode | None) -> tuple[Hashable, Hashable, Hashable]:
    """The keys of a node for the three rows of the table. A fault of the whole page has no node."""
    kind = node and _kind_of(node)
    return (visit, kind, node and node.content), (view_of(visit.name), visit.viewport, kind), kind


def _kind_of(node: TreeNode) -> Hashable:
    """What a node is and what it lies in, without its data. A field has its name too."""
    outer = next((one for one in node.ancestors() if one.role != GROUP or one.look), node)
    name = node.address if node.role in FIELDS else ""
    return node.role, node.look, node.icon, outer.role, outer.look, None if node.item else (node.id, name)
