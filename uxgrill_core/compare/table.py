"""Judges each node of two aligned trees by one table, which docs/comparison.md explains.

    In the baseline   Now                                               Result
    fails             fails no worse                                    persisting
    anything          fails no worse than its place did in another      persisting
                      item, and its own is new or has other data
    fails             fails worse                                       new
    passes, absent    fails                                             new
    fails             passes, with its item's data and state the same   fixed
    fails             is gone, and was in no item                       fixed
    fails             anything else                                     unmeasured

A finding with no node, such as one of the whole page or of a baseline without trees, goes by its fingerprint.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from attrs import define, evolve

from uxgrill_core.compare.alignment import Alignment
from uxgrill_core.compare.element import is_bare, node_in, without_rank
from uxgrill_core.compare.faults import Fault, family_of
from uxgrill_core.compare.places import ItemChange, Items, places_of
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.page_tree import CONTROLS, PLAIN, Trait, TreeNode

OTHER_DATA = "its row now has other data or another state"

_MOST_NODES_OF_ONE_THING = 3


@define
class Verdict:
    """A finding of the new visit, with the baseline's for the same node. With no `why_new`, it persists.

    `has_improved`: it is so much less bad that the baseline should not let it fall back.
    """

    finding: Finding
    earlier: Finding | None = None
    why_new: str = ""
    has_improved: bool = False


class Table:
    """The decision table above, applied to the findings of one visit."""

    def __init__(self, alignment: Alignment) -> None:
        self._old, self._new, self._partner = alignment.old, alignment.new, alignment.partner
        self._items = Items(alignment)

    def judge(self, old: Sequence[Finding], new: Sequence[Finding]) -> list[Verdict]:
        """Decides for each finding in `new` whether it is new, or persists from `old`."""
        accepted = [(node_in(self._old, was), Fault.of(was)) for was in old]
        accepted += ((node, Fault.of_doubtful_text(node)) for node in self._old if node.contrast)
        for node, fault in accepted:
            self._items.note_accepted(node, fault)
        verdicts = self._paired(old, new)
        for verdict in verdicts:
            self._judge_by_itself(verdict)
        if not self._old:
            self._note_renumbered(old, new)
        # Only now is it known what the other items have.
        kept = {node_in(self._new, v.finding): v.finding for v in verdicts if v.earlier and not v.why_new}
        for verdict in (verdict for verdict in verdicts if verdict.why_new):
            node, fault = node_in(self._new, verdict.finding), Fault.of(verdict.finding)
            if node and (self._is_split_off(node, fault, kept) or self._items.is_known(node, fault)):
                verdict.why_new = ""
        return verdicts

    def _note_renumbered(self, old: Sequence[Finding], new: Sequence[Finding]) -> None:
        """Accepts the faults of a format-1 baseline on elements whose locator differs only in its `:nth`."""
        faults: defaultdict[tuple[str, str], set[Fault]] = defaultdict(set)
        for was in (was for was in old if not is_bare(was.locator)):
            faults[was.check_id, without_rank(was.locator)].add(Fault.of(was))
        for now in new:
            for fault in faults[now.check_id, without_rank(now.locator)]:
                self._items.note_accepted(node_in(self._new, now), fault)

    def _paired(self, old: Sequence[Finding], new: Sequence[Finding]) -> list[Verdict]:
        """Each new finding with the old one of its check on the same node, or else of its fingerprint."""
        by_node: defaultdict[tuple[TreeNode | None, str], list[Finding]] = defaultdict(list)
        for was in reversed(old):
            if (node := node_in(self._old, was)) and node in self._partner:
                by_node[self._partner[node], family_of(was.check_id)].append(was)
        verdicts = []
        for now in new:
            waiting = by_node[node_in(self._new, now), family_of(now.check_id)]
            verdicts.append(Verdict(now, waiting.pop() if waiting else None))
        taken = {id(verdict.earlier) for verdict in verdicts}
        by_fingerprint = {was.fingerprint: was for was in old if id(was) not in taken}
        for verdict in (verdict for verdict in verdicts if not verdict.earlier):
            same, node = by_fingerprint.get(verdict.finding.fingerprint), node_in(self._new, verdict.finding)
            # Where the trees know both nodes they decide, and any element can take over a bare name.
            if same and not (node and self._old and (node_in(self._old, same) or is_bare(same.locator))):
                verdict.earlier = same
        return verdicts

    def _judge_by_itself(self, verdict: Verdict) -> None:
        node, fault = node_in(self._new, verdict.finding), Fault.of(verdict.finding)
        old = self._partner.get(node) if node else None
        accepted = Fault.of(verdict.earlier) if verdict.earlier else None
        if old and old.contrast and fault.contrast:
            accepted = accepted or Fault.of_doubtful_text(old)
        self._items.note_present(node, fault)
        if accepted is None:
            verdict.why_new = self._how_it_came(node)
        elif node and old and fault != accepted and not self._is_crowded_by_data(node, accepted, fault):
            same_words = (old.content, old.name) == (node.content, node.name)
            verdict.why_new = fault.worsening(accepted, same_words=same_words)
            is_data = node.item and self._items.has_changed(node.item, fault)
            verdict.has_improved = bool(accepted.worsening(fault, same_words=same_words)) and not is_data
        elif fault.contrast and not old:
            verdict.why_new = fault.worsening(accepted, same_words=True)
        if verdict.has_improved and verdict.earlier and verdict.earlier.check_id != verdict.finding.check_id:
            verdict.earlier = None  # it now passes the stricter size check, so that finding is fixed
        if accepted and not verdict.why_new:  # the old tree may not have known that this is an item
            self._items.note_accepted(node, accepted if old or accepted.contrast else fault)

    def _is_split_off(self, node: TreeNode, fault: Fault, kept: dict[TreeNode | None, Finding]) -> bool:
        """Whether it is a few words of an accepted text that now have a tag of their own, such as `b`."""
        outer = node.parent
        if not (outer and node.words) or node in self._partner or outer in self._partner:
            return False
        around = outer.children[0]  # an element's own words come first, and have its selector
        return around in kept and around.selector == outer.selector and Fault.of(kept[around]) == fault

    def _is_crowded_by_data(self, node: TreeNode, accepted: Fault, fault: Fault) -> bool:
        """Whether a target has only gained or lost room, in a list that has gained or lost items."""
        lists = ((place.list, self._partner.get(place.list, node)) for _, place in places_of(node))
        has_other_items = any(len(now.children) != len(was.children) for now, was in lists)
        return has_other_items and evolve(fault, grade=accepted.grade) == accepted

    def _how_it_came(self, node: TreeNode | None) -> str:
        if node is None or not self._old:
            return "it was not found before"
        for item, place in places_of(node):
            if self._items.change_of(item) is ItemChange.OTHER_DATA and place.list in self._partner:
                return "other data shows a fault that no row had before"
            if self._items.is_in_a_new_column(item, place):
                return "in a new column"
        if node in self._partner:
            return "passed before"
        added = [one for one in (node, *node.ancestors()) if one not in self._partner]
        if added[-1].size > _MOST_NODES_OF_ONE_THING:
            return "in a new section"
        return f"on a new {next((one.role for one in added if one.role not in PLAIN), 'text')}"

    def why_unproved(self, was: Finding) -> str | None:
        """Why the trees do not show an old finding without a match to be fixed. None if they do."""
        if (old := node_in(self._old, was)) is None:
            return None
        node = self._partner.get(old)
        is_plain = node.role in PLAIN if node else any(inner in self._partner for inner in old.walk())
        if is_plain and old.role not in PLAIN:
            return "it has lost its role"
        if node is None:
            return self._why_it_may_return(old)
        if any(trait in node.traits and trait not in old.traits for trait in (Trait.HIDDEN, Trait.DISABLED)):
            return "it is now disabled, or hidden from screen readers"
        for item, _ in places_of(old):
            fault, change = Fault.of(was), self._items.change_of(item)
            # Words that it has gained itself are what mends a missing name.
            is_mended = node.content != old.content and change is ItemChange.MORE_WORDS
            # All the rows may have been marked as read, which changes their colours and nothing else.
            may_be_a_state = fault.contrast and change is ItemChange.RESTYLED
            if (self._items.has_changed(item, fault) or may_be_a_state) and not is_mended:
                return OTHER_DATA
        return None

    def _why_it_may_return(self, old: TreeNode) -> str | None:
        """Why a missing node may only be out of sight for now, or None if it was removed."""
        gone = [one for one in (old, *old.ancestors()) if one not in self._partner]
        # The headers of a table come and go with its rows.
        if old.item or any(row.item for table in gone if table.role == "table" for row in table.children):
            return "its row has left the list"
        above = (one.parent.children[one.index - 1] for one in gone if one.parent and one.index)
        toggles = (node for one in above if one in self._partner for node in islice(one.walk(), 2))
        is_a_panel = gone[-1].role not in CONTROLS and any(Trait.EXPANDABLE in one.traits for one in toggles)
        return "its panel may only be closed" if is_a_panel else None
