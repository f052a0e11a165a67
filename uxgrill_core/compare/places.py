"""Compares a node with the same place in the other items of its list, so that other data is no new fault."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache

from attrs import frozen

from uxgrill_core.compare.alignment import Alignment, kind_of, title_of
from uxgrill_core.compare.faults import Fault
from uxgrill_core.schema.page_tree import GROUP, Trait, TreeNode

NO_COLUMN = -1


class ItemChange(Enum):
    NONE = auto()
    RESTYLED = auto()  # it has other classes, as have all the items of its list
    MORE_WORDS = auto()  # it still has all that it had
    OTHER_DATA = auto()  # other words or another state, or it has no partner at all


@frozen
class Place:
    """A position within the items of one list. `roles` are a node's own and that of what holds it."""

    list: TreeNode
    column: int
    roles: tuple[str, str]
    check: str


def places_of(node: TreeNode | None, check: str = "") -> Iterator[tuple[TreeNode, Place]]:
    """Each item that a node lies in, the innermost first, with the node's place in it.

    A reply is in the list that its whole thread is in.
    """
    if node is None or node.item is None:
        return
    holder = next(outer for outer in node.ancestors() if outer.role != GROUP)
    column, item = NO_COLUMN, None
    for outer in (node, *node.ancestors()):
        if outer.is_item and outer.parent:
            item = item or outer
            if Trait.REPLY not in outer.traits:
                # A row may be a `div` or an `li`, but a term is not in the place of a definition.
                is_inside = item.holds(holder) and (holder is not item or holder.role == "term")
                roles = kind_of(node), kind_of(holder) if is_inside else ""
                yield item, Place(outer.parent, column if outer.role == "row" else NO_COLUMN, roles, check)
                item = None
        column = outer.index


class Items:
    """Decides whether a change of data explains a fault in an item, from the faults of the other items."""

    def __init__(self, alignment: Alignment) -> None:
        self._partner = alignment.partner
        # For each place: the items that had each accepted fault with each look.
        self._accepted: defaultdict[Place, dict[tuple[Fault, str], set[TreeNode]]] = defaultdict(dict)
        # For each place and item: how many faults are accepted, are there now, and are put down to data.
        self._counts: defaultdict[Place, Counter[TreeNode]] = defaultdict(Counter)
        self._present: defaultdict[Place, Counter[TreeNode]] = defaultdict(Counter)
        self._excused: defaultdict[Place, Counter[TreeNode]] = defaultdict(Counter)
        # Each of these reads a whole item or list, and is asked for every finding in it.
        self.change_of, self._old_column = cache(self._change_of), cache(self._find_old_column)
        self._is_restyled = cache(self._has_other_classes)
        self._width = cache(lambda table: max(len(row.children) for row in table.children))
        self._length = cache(lambda parent: len(parent.items))
        self._most, self._all_gained = cache(self._most_in_one_item), cache(self._have_all_gained)

    def note_accepted(self, node: TreeNode | None, fault: Fault) -> None:
        """Notes a fault of the old tree, or one that persists in the new tree with its accepted values."""
        for item, place in places_of(node, fault.check):
            self._accepted[place].setdefault((fault, _looks(node)), set()).add(item)
            self._counts[place][item] += 1

    def note_present(self, node: TreeNode | None, fault: Fault) -> None:
        for item, place in places_of(node, fault.check):
            self._present[place][item] += 1

    def has_changed(self, item: TreeNode, fault: Fault) -> bool:
        """Whether an item's data or state is another. For contrast, the other stripe is a state too."""
        other = self._partner.get(item)
        is_restriped = other and fault.contrast and (item.index - other.index) % 2
        return bool(is_restriped) or self.change_of(item) not in (ItemChange.NONE, ItemChange.RESTYLED)

    def is_known(self, node: TreeNode, fault: Fault) -> bool:
        """Whether data accounts for a fault of the new tree: its place had it, no less badly, in an item."""
        for item, place in places_of(node, fault.check):
            if self._may_be_data(node, item, place, fault) and self._has_precedent(node, item, place, fault):
                self._excused[place][item] += 1
                return True
            if self._is_the_same_section(place.list.item) and self._has_spread_to_all(place):
                break  # what the lists of other sections have is no excuse
        return False

    def _has_precedent(self, node: TreeNode, item: TreeNode, place: Place, fault: Fault) -> bool:
        is_paired = node in self._partner
        own = {item, self._partner.get(item)} if is_paired else set()
        # One more in an item is data only if it is one more of the same, as a second tag is.
        any_look = is_paired or not self._has_gained(item, place)
        return any(
            not (items <= own or fault.worsening(accepted, same_words=False))
            for known in filter(None, (place, self._old_place(place)))
            for (accepted, look), items in self._accepted[known].items()
            if any_look or look == _looks(node)
        )

    def _may_be_data(self, node: TreeNode, item: TreeNode, place: Place, fault: Fault) -> bool:
        """Whether data could have caused a fault. Not if its item is unchanged, or all items gained it."""
        if node in self._partner:
            return self.has_changed(item, fault) and self._present[place][item] <= self._most(place)
        is_in_all = self._has_gained(item, place) and self._all_gained(place)
        is_usual = item not in self._partner and self._excused[place][item] < self._most(place)
        return (is_usual or not is_in_all) and not self.is_in_a_new_column(item, place)

    def _is_the_same_section(self, item: TreeNode | None) -> bool:
        """Whether an item has the heading, the state and the position that it had."""
        if not (item and title_of(item) and (old := self._partner.get(item))):
            return False
        return (title_of(item), item.state, item.index) == (title_of(old), old.state, old.index)

    def _has_spread_to_all(self, place: Place) -> bool:
        """Whether all of a list's items have a fault, where it had several items and none had it."""
        old = self._old_place(place)
        if old is None or self._counts[old] or self._length(old.list) < 2:
            return False
        return len(self._present[place]) >= max(self._length(place.list), 2)

    def is_in_a_new_column(self, item: TreeNode, place: Place) -> bool:
        """Whether the place is a cell that an old row has gained, in a table that has become wider."""
        old = self._partner.get(item)
        is_new_cell = place.column != NO_COLUMN and item.children[place.column] not in self._partner
        return bool(is_new_cell and old and old.parent and self._width(place.list) > self._width(old.parent))

    def _old_place(self, place: Place) -> Place | None:
        """The same place in the old tree, by the partners of its list's items. None for a new one."""
        found = self._old_column(place.list, place.column)
        return found and Place(*found, place.roles, place.check)

    def _find_old_column(self, parent: TreeNode, column: int) -> tuple[TreeNode, int] | None:
        rows = [row for row in parent.children if row in self._partner]
        if not rows:
            return (self._partner[parent], column) if parent in self._partner else None
        votes: Counter[tuple[TreeNode, int]] = Counter()
        for row in rows:
            cells = [row] if column == NO_COLUMN else row.children[column : column + 1]
            if (old_list := self._partner[row].parent) and cells and cells[0] in self._partner:
                votes[old_list, column if column == NO_COLUMN else self._partner[cells[0]].index] += 1
        return votes.most_common(1)[0][0] if votes else None

    def _change_of(self, item: TreeNode) -> ItemChange:
        other = self._partner.get(item)
        if other is None or self._partner.get(item.parent or item, other.parent) is not other.parent:
            return ItemChange.OTHER_DATA
        has_other_state = Trait.ITEM in other.traits and other.state != item.state
        if has_other_state and not self._is_restyled(item.parent):
            return ItemChange.OTHER_DATA
        fewer, more = sorted((_data_of(item), _data_of(other)), key=len)
        if fewer == more:
            return ItemChange.RESTYLED if has_other_state else ItemChange.NONE
        is_more = len(fewer) < len(more) and set(fewer) <= set(more)
        return ItemChange.MORE_WORDS if is_more else ItemChange.OTHER_DATA

    def _has_other_classes(self, parent: TreeNode) -> bool:
        """Whether each state of a list's items has been swapped for one that none had, as by a new build."""
        pairs = [(item, self._partner[item]) for item in parent.items if item in self._partner]
        ours, theirs = ({item.state for item in (one.parent or one).items} for one in pairs[0])
        swaps = {(item.state, other.state) for item, other in pairs}
        is_one_for_one = len({state for swap in swaps for state in swap}) == 2 * len(swaps)
        return len(pairs) > 1 and is_one_for_one and ours.isdisjoint(theirs)

    def _most_in_one_item(self, place: Place) -> int:
        old = self._old_place(place)
        return max([0, *self._counts[place].values(), *(self._counts[old].values() if old else ())])

    def _has_gained(self, item: TreeNode, place: Place) -> bool:
        """Whether it has a fault more often than it had, or with other data, more often than any item had."""
        if self.change_of(item) is ItemChange.OTHER_DATA:
            return self._present[place][item] > self._most(place)
        old = self._old_place(place)
        had = max(self._counts[place][item], self._counts[old][self._partner[item]] if old else 0)
        return self._present[place][item] > had

    def _have_all_gained(self, place: Place) -> bool:
        return all(self._has_gained(node, place) for node in place.list.items)


def _looks(node: TreeNode | None) -> str:
    return node.look + node.icon if node else ""


def _data_of(item: TreeNode) -> list[str]:
    """An item's words and ticks. Its times are left out, because they pass with no change to the record."""
    nodes = (node for node in item.walk() if Trait.TIME not in node.traits)
    return [node.words or Trait.CHECKED for node in nodes if node.words or Trait.CHECKED in node.traits]
