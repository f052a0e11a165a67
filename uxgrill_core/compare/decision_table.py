"""Sorts one visit's findings into new, persisting, fixed and unmeasured, by this table of aligned nodes.

    In the baseline   Now                                                 Result
    fails             fails no worse                                      persisting
    anything          is in a new or changed item, and fails no worse     persisting
                      than the same place did in another item
    fails             fails worse                                         new
    passes, absent    fails                                               new
    fails             passes, with its item's data and state the same     fixed
    fails             is gone, and was in no item                         fixed
    fails             anything else                                       unmeasured

The first row that fits decides. An *item* is a row or card of a list; `places.py` explains the second row. A
finding with no node, such as one about the whole page or from a baseline without trees, is matched by its
markup if it was imported, and else by its fingerprint.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from attrs import define, evolve

from uxgrill_core.compare.alignment import Alignment
from uxgrill_core.compare.faults import Fault, family_of
from uxgrill_core.compare.finding_fields import is_tag_only, node_in, without_position
from uxgrill_core.compare.places import ItemChange, ItemFaults, places_of
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.page_tree import CONTROLS, PLAIN, Trait, TreeNode
from uxgrill_core.sequences import group_by

OTHER_DATA = "its row now has other data or another state"

_MAX_NODES_OF_ONE_ELEMENT = 3


@define
class MatchResult:
    """A finding of the new visit, with its match in the baseline (`earlier`) if it has one.

    It is new if `why_new` has a reason, and otherwise persists. `has_improved` means that it is so much less
    bad that an updated baseline should store the better value.
    """

    finding: Finding
    earlier: Finding | None = None
    why_new: str = ""
    has_improved: bool = False


def _match_by_markup(old: Sequence[Finding], matches: list[MatchResult]) -> None:
    """Matches imported axe findings by markup, since axe's selectors change with the rest of the page."""
    waiting = group_by(old, lambda was: (was.check_id, was.evidence.get("markup")))
    known = {(was.fingerprint, was.evidence.get("markup")) for was in old}
    marked = [(match, match.finding, match.finding.evidence.get("markup")) for match in matches]
    # Of identical elements, those that kept their selector choose first.
    for match, now, markup in sorted(marked, key=lambda one: (one[1].fingerprint, one[2]) not in known):
        if markup and (alike := waiting.get((now.check_id, markup))):
            match.earlier = next((was for was in alike if was.fingerprint == now.fingerprint), alike[0])
            alike.remove(match.earlier)


class DecisionTable:
    """Applies the module's decision table to the findings of one visit, given its aligned page trees."""

    def __init__(self, alignment: Alignment) -> None:
        self._old, self._new, self._partner = alignment.old, alignment.new, alignment.partner
        self._items = ItemFaults(alignment)

    def judge(self, old: Sequence[Finding], new: Sequence[Finding]) -> list[MatchResult]:
        """Decides for each finding in `new` whether it is new, or persists from `old`."""
        for was in old:
            self._items.record_accepted(node_in(self._old, was), Fault.of(was))
        matches = self._match(old, new)
        for match in matches:
            self._compare_with_own_past(match)
        if not self._old:
            self._accept_renumbered(old, new)
        # A second pass, because excusing a fault as data needs the faults of all the other items.
        kept = {node_in(self._new, m.finding): m.finding for m in matches if m.earlier and not m.why_new}
        for match in (match for match in matches if match.why_new):
            node, fault = node_in(self._new, match.finding), Fault.of(match.finding)
            is_split_off = node and self._is_split_off(node, fault, kept)
            if node and (is_split_off or self._items.is_explained_by_data(node, fault)):
                match.why_new = ""
        return matches

    def _accept_renumbered(self, old: Sequence[Finding], new: Sequence[Finding]) -> None:
        """Accepts the faults of a format-1 baseline on elements whose locator differs only in its `:nth`."""
        faults: defaultdict[tuple[str, str], set[Fault]] = defaultdict(set)
        for was in (was for was in old if not is_tag_only(was.locator)):
            faults[was.check_id, without_position(was.locator)].add(Fault.of(was))
        for now in new:
            for fault in faults[now.check_id, without_position(now.locator)]:
                self._items.record_accepted(node_in(self._new, now), fault)

    def _match(self, old: Sequence[Finding], new: Sequence[Finding]) -> list[MatchResult]:
        """Matches each new finding with the old one of the same check and node, or else fingerprint."""
        by_node: defaultdict[tuple[TreeNode | None, str], list[Finding]] = defaultdict(list)
        for was in reversed(old):
            if (node := node_in(self._old, was)) and node in self._partner:
                by_node[self._partner[node], family_of(was.check_id)].append(was)
        matches = []
        for now in new:
            waiting = by_node[node_in(self._new, now), family_of(now.check_id)]
            matches.append(MatchResult(now, waiting.pop() if waiting else None))
        _match_by_markup(old, matches)
        taken = {id(match.earlier) for match in matches}
        by_fingerprint = {was.fingerprint: was for was in old if id(was) not in taken}
        for match in (match for match in matches if not match.earlier):
            same, node = by_fingerprint.get(match.finding.fingerprint), node_in(self._new, match.finding)
            # A fingerprint is no match if the trees have both nodes, or if its locator fits any element.
            if same and not (node and self._old and (node_in(self._old, same) or is_tag_only(same.locator))):
                match.earlier = same
        return matches

    def _compare_with_own_past(self, match: MatchResult) -> None:
        """Marks a finding as new if its own node did not have the fault before, or had it less badly.

        It also records the fault in `ItemFaults`, for the second pass.
        """
        node, now = node_in(self._new, match.finding), Fault.of(match.finding)
        old_node = self._partner.get(node) if node else None
        before = Fault.of(match.earlier) if match.earlier else None
        self._items.record_present(node, now)
        if before is None:
            match.why_new = self._why_new(node)
            return
        if node and old_node and now != before and not self._is_crowded_by_data(node, before, now):
            same_words = (old_node.content, old_node.name) == (node.content, node.name)
            match.why_new = now.why_worse_than(before, same_words=same_words)
            is_data = node.item and self._items.has_changed(node.item, now)
            match.has_improved = bool(before.why_worse_than(now, same_words=same_words)) and not is_data
        elif now.contrast and not old_node:
            match.why_new = now.why_worse_than(before, same_words=True)
        if not node and match.earlier and match.finding.severity.rank < match.earlier.severity.rank:
            match.why_new = match.why_new or f"was of {match.earlier.severity} severity before"
        if match.has_improved and match.earlier and match.earlier.check_id != match.finding.check_id:
            match.earlier = None  # it now passes the stricter size check, so that finding is fixed
        if not match.why_new:  # the old tree may not have known that this is an item
            self._items.record_accepted(node, before if old_node or before.contrast else now)

    def _is_split_off(self, node: TreeNode, fault: Fault, kept: dict[TreeNode | None, Finding]) -> bool:
        """Whether a node is a few words of an accepted text that now have their own tag, such as `b`."""
        outer = node.parent
        if not (outer and node.words) or node in self._partner or outer in self._partner:
            return False
        around = outer.children[0]  # an element's own words come first, and have its selector
        return around in kept and around.selector == outer.selector and Fault.of(kept[around]) == fault

    def _is_crowded_by_data(self, node: TreeNode, accepted: Fault, fault: Fault) -> bool:
        """Whether a target's size is unchanged, and only its spacing changed as its list grew or shrank."""
        lists = ((place.list, self._partner.get(place.list, node)) for _, place in places_of(node))
        has_other_items = any(len(now.children) != len(was.children) for now, was in lists)
        return has_other_items and evolve(fault, grade=accepted.grade) == accepted

    def _why_new(self, node: TreeNode | None) -> str:
        """Says where a finding without a match appeared, such as "in a new column", for the report."""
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
        if added[-1].size > _MAX_NODES_OF_ONE_ELEMENT:
            return "in a new section"
        return f"on a new {next((one.role for one in added if one.role not in PLAIN), 'text')}"

    def why_not_fixed(self, was: Finding) -> str | None:
        """Why the page trees do not prove an unmatched old finding fixed, or None if they do."""
        if (old := node_in(self._old, was)) is None:
            return None
        node = self._partner.get(old)
        is_plain = node.role in PLAIN if node else any(inner in self._partner for inner in old.walk())
        if is_plain and old.role not in PLAIN:
            return "it has lost its role"
        if node is None:
            return self._why_maybe_hidden(old)
        if any(trait in node.traits and trait not in old.traits for trait in (Trait.HIDDEN, Trait.DISABLED)):
            return "it is now disabled, or hidden from screen readers"
        for item, _ in places_of(old):
            fault, change = Fault.of(was), self._items.change_of(item)
            # New words in the element itself are how a missing name is fixed, so they are no change of data.
            has_gained_a_name = node.content != old.content and change is ItemChange.MORE_WORDS
            # All the rows may have been marked as read, which changes their colours and nothing else.
            may_be_a_state = fault.contrast and change is ItemChange.RESTYLED
            if (self._items.has_changed(item, fault) or may_be_a_state) and not has_gained_a_name:
                return OTHER_DATA
        return None

    def _why_maybe_hidden(self, old: TreeNode) -> str | None:
        """Why a missing node may come back with other data or a click, or None if it was removed."""
        gone = [one for one in (old, *old.ancestors()) if one not in self._partner]
        # The headers of a table come and go with its rows.
        if old.item or any(row.item for table in gone if table.role == "table" for row in table.children):
            return "its row has left the list"
        above = (one.parent.children[one.index - 1] for one in gone if one.parent and one.index)
        toggles = (node for one in above if one in self._partner for node in islice(one.walk(), 2))
        is_a_panel = gone[-1].role not in CONTROLS and any(Trait.EXPANDABLE in one.traits for one in toggles)
        return "its panel may only be closed" if is_a_panel else None
