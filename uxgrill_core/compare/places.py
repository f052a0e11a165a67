"""Decides whether a change of data, and not of code, explains a fault in a row or card of a list.

Lists show data, so their items come, go and change between runs. All items of a list come from one template.
So if the baseline accepts a fault at some *place* in one item, such as a pale date in the third column, the
same fault at that place in a new or changed item is no regression. It is one if the item has not changed, or
if every item has gained it, because then the template has changed.
"""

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
    """How an item of a list differs from its partner in the other tree."""

    NONE = auto()
    RESTYLED = auto()  # it has other classes, as have all the items of its list
    MORE_WORDS = auto()  # it still has all that it had
    OTHER_DATA = auto()  # other words or another state, or it has no partner at all


@frozen
class ItemPlace:
    """A position that all items of one list share, together with a check that fails there.

    `column` is set only in tables. `roles` are those of the node and of its parent within the item. The
    position among siblings is left out, since items have optional parts.
    """

    list: TreeNode
    column: int
    roles: tuple[str, str]
    check: str


def places_of(node: TreeNode | None, check: str = "") -> Iterator[tuple[TreeNode, ItemPlace]]:
    """Yields each item that a node lies in, the innermost first, with the node's place in it.

    A nested reply counts as an item of the list that its whole thread is in.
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
                column = column if outer.role == "row" else NO_COLUMN
                yield item, ItemPlace(outer.parent, column, roles, check)
                item = None
        column = outer.index


class ItemFaults:
    """The faults of each list's items by place, in both trees. It says which new ones data explains.

    Record all accepted and present faults first, and then ask `is_explained_by_data` once for each new fault,
    since it counts those that it excuses. A place belongs to one tree; `_old_place` leads from new to old.
    """

    def __init__(self, alignment: Alignment) -> None:
        self._partner = alignment.partner
        # For each place: the items that had each accepted fault, by the element's class and icon.
        self._accepted: defaultdict[ItemPlace, dict[tuple[Fault, str], set[TreeNode]]] = defaultdict(dict)
        # For each place and item: how many faults are accepted, are there now, and are excused as data.
        self._accepted_counts: defaultdict[ItemPlace, Counter[TreeNode]] = defaultdict(Counter)
        self._present_counts: defaultdict[ItemPlace, Counter[TreeNode]] = defaultdict(Counter)
        self._excused_counts: defaultdict[ItemPlace, Counter[TreeNode]] = defaultdict(Counter)
        # Each of these reads a whole item or list, and is asked for every finding in it.
        self.change_of, self._old_column = cache(self._change_of), cache(self._find_old_column)
        self._is_restyled = cache(self._has_other_classes)
        self._width = cache(lambda table: max(len(row.children) for row in table.children))
        self._length = cache(lambda parent: len(parent.items))
        self._max_per_item, self._all_gained = cache(self._find_max_per_item), cache(self._have_all_gained)

    def record_accepted(self, node: TreeNode | None, fault: Fault) -> None:
        """Records a fault of the old tree, or one that persists in the new tree, with its old values."""
        for item, place in places_of(node, fault.check):
            self._accepted[place].setdefault((fault, _appearance(node)), set()).add(item)
            self._accepted_counts[place][item] += 1

    def record_present(self, node: TreeNode | None, fault: Fault) -> None:
        """Records a fault of the new tree."""
        for item, place in places_of(node, fault.check):
            self._present_counts[place][item] += 1

    def has_changed(self, item: TreeNode, fault: Fault) -> bool:
        """Whether an item's data or state changed. For contrast, so does a move to the other zebra stripe."""
        other = self._partner.get(item)
        has_other_stripe = other and fault.contrast and (item.index - other.index) % 2
        return bool(has_other_stripe) or self.change_of(item) not in (ItemChange.NONE, ItemChange.RESTYLED)

    def is_explained_by_data(self, node: TreeNode, fault: Fault) -> bool:
        """Whether a fault is in a new or changed item, and was accepted at its place in another item."""
        for item, place in places_of(node, fault.check):
            may_be_data = self._may_be_data(node, item, place, fault)
            if may_be_data and self._is_accepted_elsewhere(node, item, place, fault):
                self._excused_counts[place][item] += 1
                return True
            if self._is_the_same_section(place.list.item) and self._has_spread_to_all(place):
                break  # faults in other sections' lists do not excuse a change to this list's template
        return False

    def _is_accepted_elsewhere(self, node: TreeNode, item: TreeNode, place: ItemPlace, fault: Fault) -> bool:
        """Whether some other item has an accepted fault at this place that is at least as bad."""
        is_paired = node in self._partner
        own = {item, self._partner.get(item)} if is_paired else set()
        # An added element is data only if it looks like an accepted one, as a second tag does.
        any_look = is_paired or not self._has_gained(item, place)
        return any(
            not (items <= own or fault.why_worse_than(accepted, same_words=False))
            for known in filter(None, (place, self._old_place(place)))
            for (accepted, look), items in self._accepted[known].items()
            if any_look or look == _appearance(node)
        )

    def _may_be_data(self, node: TreeNode, item: TreeNode, place: ItemPlace, fault: Fault) -> bool:
        """Whether data could have caused a fault. Not if its item is unchanged, or all items gained it."""
        usual_count = self._max_per_item(place)
        if node in self._partner:
            return self.has_changed(item, fault) and self._present_counts[place][item] <= usual_count
        all_items_gained_it = self._has_gained(item, place) and self._all_gained(place)
        is_within_usual_count = item not in self._partner and self._excused_counts[place][item] < usual_count
        return (is_within_usual_count or not all_items_gained_it) and not self.is_in_a_new_column(item, place)

    def _is_the_same_section(self, item: TreeNode | None) -> bool:
        """Whether an item has the heading, the state and the position that it had."""
        if not (item and title_of(item) and (old := self._partner.get(item))):
            return False
        return (title_of(item), item.state, item.index) == (title_of(old), old.state, old.index)

    def _has_spread_to_all(self, place: ItemPlace) -> bool:
        """Whether all of a list's items have a fault, where it had several items and none had it."""
        old = self._old_place(place)
        if old is None or self._accepted_counts[old] or self._length(old.list) < 2:
            return False
        return len(self._present_counts[place]) >= max(self._length(place.list), 2)

    def is_in_a_new_column(self, item: TreeNode, place: ItemPlace) -> bool:
        """Whether the place is a cell that an old row has gained, in a table that has become wider."""
        old = self._partner.get(item)
        is_new_cell = place.column != NO_COLUMN and item.children[place.column] not in self._partner
        return bool(is_new_cell and old and old.parent and self._width(place.list) > self._width(old.parent))

    def _old_place(self, place: ItemPlace) -> ItemPlace | None:
        """The old tree's place for a place of the new tree, or None if its list or column is new."""
        found = self._old_column(place.list, place.column)
        return found and ItemPlace(*found, place.roles, place.check)

    def _find_old_column(self, parent: TreeNode, column: int) -> tuple[TreeNode, int] | None:
        """The old list and column that most of this column's cells are paired with."""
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
        """Whether all of a list's item states were renamed one for one, as a new build does to classes."""
        pairs = [(item, self._partner[item]) for item in parent.items if item in self._partner]
        states, other_states = ({item.state for item in (one.parent or one).items} for one in pairs[0])
        swaps = {(item.state, other.state) for item, other in pairs}
        is_one_for_one = len({state for swap in swaps for state in swap}) == 2 * len(swaps)
        return len(pairs) > 1 and is_one_for_one and states.isdisjoint(other_states)

    def _find_max_per_item(self, place: ItemPlace) -> int:
        """The largest number of accepted faults that any one item has at a place."""
        old = self._old_place(place)
        old_counts = self._accepted_counts[old].values() if old else ()
        return max([0, *self._accepted_counts[place].values(), *old_counts])

    def _has_gained(self, item: TreeNode, place: ItemPlace) -> bool:
        """Whether an item has more faults at a place than it had, or with other data, than any item had."""
        if self.change_of(item) is ItemChange.OTHER_DATA:
            return self._present_counts[place][item] > self._max_per_item(place)
        old = self._old_place(place)
        had = self._accepted_counts[old][self._partner[item]] if old else 0
        return self._present_counts[place][item] > max(had, self._accepted_counts[place][item])

    def _have_all_gained(self, place: ItemPlace) -> bool:
        return all(self._has_gained(node, place) for node in place.list.items)


def _appearance(node: TreeNode | None) -> str:
    return node.look + node.icon if node else ""


def _data_of(item: TreeNode) -> list[str]:
    """An item's words and checked boxes. Times are left out, as they change while the record does not."""
    nodes = (node for node in item.walk() if Trait.TIME not in node.traits)
    return [node.words or Trait.CHECKED for node in nodes if node.words or Trait.CHECKED in node.traits]
