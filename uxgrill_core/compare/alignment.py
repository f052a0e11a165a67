"""Pairs each node of an old page tree with the node of a new tree that is the same thing.

The method is GumTree's. Nodes with a key that is unique on both pages are anchors. Containers that share most
of their anchors are likely pairs too. Then, from the root down, the children of each pair are paired: the
likely pairs first, and the rest in order by kind and likeness. Anchors only suggest, because data moves
words about, and a name that left one column may turn up in another.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import islice

from uxgrill_core.schema.page_tree import CONTROLS, FIELDS, GROUP, LINKS_AND_BUTTONS, PLAIN, Trait, TreeNode

_KINDS = {
    **dict.fromkeys(LINKS_AND_BUTTONS, "button"),
    **dict.fromkeys(FIELDS, "field"),
    **dict.fromkeys(("main", "navigation", "banner", "contentinfo", "complementary", "region"), GROUP),
    **dict.fromkeys(("form", "search", "article"), GROUP),
    **dict.fromkeys(("grid", "treegrid"), "table"),
    **dict.fromkeys(("gridcell", "columnheader", "rowheader"), "cell"),
}
_LEAST_SHARED = 0.5
_MOST_GROWTH = 20

Nodes = list[TreeNode]
_Key = Callable[[TreeNode, TreeNode | None], Hashable]


def kind_of(node: TreeNode) -> str:
    """The role, with one name for roles that replace each other."""
    return _KINDS.get(node.role, node.role)


def _words(node: TreeNode) -> str:
    """Its words, unless they are a lone number, which says nothing about which thing it is."""
    inner = node
    while len(inner.children) == 1:
        inner = inner.children[0]
    return "" if Trait.NUMBER in inner.traits and node.role not in LINKS_AND_BUTTONS else node.content


def _identity(node: TreeNode) -> Hashable:
    return kind_of(node), _words(node), node.name, node.address, node.icon, node.look, node.state, node.size


def _same_content(node: TreeNode, after: TreeNode | None) -> Hashable:
    """A pairing key for nodes with equal content. One without words must follow the same sibling too."""
    return _identity(node), None if _words(node) else after


def _may_have_moved(node: TreeNode) -> bool:
    """Whether a node may pair at any position. A control may not, unless it is in an item."""
    return node.is_item or bool(node.look and (node.item or node.role not in CONTROLS))


def _part_in_a_list(node: TreeNode, after: TreeNode | None) -> Hashable:
    """A pairing key that matches a list of `div`s with a real list, and their items with each other."""
    if node.is_item:
        return kind_of(node) in (GROUP, "listitem")
    return kind_of(node) in (GROUP, "list") and bool(node.items) and ("list", after)


def title_of(node: TreeNode) -> str:
    """The words of an item's heading. A lane of a board is known by them, whatever has moved in or out."""
    is_titled = node.is_item and node.children and node.children[0].role == "heading"
    return node.children[0].content if is_titled else ""


_ANCHOR_KEYS: tuple[Callable[[TreeNode], Hashable], ...] = (
    lambda node: node.id,
    title_of,
    lambda node: _words(node) and (kind_of(node), node.content),
    lambda node: node.name and (kind_of(node), node.name),
    lambda node: node.address and (kind_of(node), node.address),
)

# The rounds in which siblings are paired by a key, from the surest to the loosest. `after` is the paired
# sibling that a node follows. In the balanced rounds, as many must have a key on one side as on the other.
_BALANCED_ROUNDS: tuple[_Key, ...] = (
    lambda node, after: (kind_of(node), node.look, after),
    lambda node, after: (kind_of(node), after),
)
_LOOSE_ROUNDS: tuple[_Key, ...] = (
    lambda node, after: (_identity(node), after),
    lambda node, after: _identity(node),
    lambda node, after: node.content and (kind_of(node), node.content),
    lambda node, after: (kind_of(node), node.look, node.icon, after),
    lambda node, after: (kind_of(node), after),
    lambda node, after: _may_have_moved(node) and (kind_of(node), node.look),
    _part_in_a_list,
    # An icon button that has lost its role.
    lambda node, after: node.size == 1 and (node.name or node.icon) and (node.name, node.icon, after),
)


class Alignment:
    """Pairs the nodes of two page trees, given as lists in document order.

    `partner` maps each paired node, old or new, to its counterpart.
    """

    def __init__(self, old: Nodes, new: Nodes) -> None:
        self.old, self.new = old, new
        self.partner: dict[TreeNode, TreeNode] = {}
        self._waiting: list[tuple[TreeNode, TreeNode]] = []
        self._likely: dict[TreeNode, TreeNode] = {}
        self._content_at: dict[TreeNode, TreeNode] = {}  # where in the other tree a node's anchors lead
        self._summary = _summaries(old) | _summaries(new)
        if old and new:
            if self._summary[old[0]] != self._summary[new[0]]:
                self._find_anchors()
                self._find_likely_containers()
            self._align()
        # A dialog that has opened may rightly shut off the page behind it.
        self.has_new_dialog = any(node.role.endswith("dialog") and node not in self.partner for node in new)

    def container_for(self, node: TreeNode) -> TreeNode:
        """Where a node would stand in the other tree: the partner of its nearest paired ancestor."""
        return next(self.partner[outer] for outer in node.ancestors() if outer in self.partner)

    def _find_anchors(self) -> None:
        for key in _ANCHOR_KEYS:
            old, new = _by_unique_key(self.old, key), _by_unique_key(self.new, key)
            for one, other in ((old[value], new[value]) for value in old if value in new):
                self._suggest(one, other)

    def _suggest(self, one: TreeNode, other: TreeNode) -> None:
        if one not in self._likely and other not in self._likely and not _differ_for_sure(one, other):
            self._likely[one], self._likely[other] = other, one

    def _find_likely_containers(self) -> None:
        """Pairs containers by the share of their anchors that they have in common, the largest first."""
        old_anchors, new_anchors = ([n.number for n in s if n in self._likely] for s in (self.old, self.new))
        self._follow_anchors(self.new, new_anchors, self.old)
        candidates = []
        for node, targets in self._follow_anchors(self.old, old_anchors, self.new).items():
            # One that has most of them has the middle one, so only the ancestors of that are tried.
            for other in self._content_at[node].ancestors():
                if other.size > _MOST_GROWTH * node.size:
                    break
                share = 2 * len(_inside(other, targets)) / (len(targets) + len(_inside(other, new_anchors)))
                if share > _LEAST_SHARED and kind_of(other) == kind_of(node):
                    candidates.append((-share, abs(other.size - node.size), node.number, other.number))
        for *_, one, another in sorted(candidates):
            self._suggest(self.old[one], self.new[another])

    def _follow_anchors(self, own: Nodes, anchors: list[int], others: Nodes) -> dict[TreeNode, list[int]]:
        """For each container, the sorted numbers of the nodes that its anchors lead to."""
        found = {}
        for node in own:
            if node.children and (targets := [self._likely[own[n]].number for n in _inside(node, anchors)]):
                found[node] = sorted(targets)
                self._content_at[node] = others[found[node][len(targets) // 2]]
        return found

    def _align(self) -> None:
        self.partner = {self.old[0]: self.new[0], self.new[0]: self.old[0]}
        self._waiting.append((self.old[0], self.new[0]))
        for node in self.old:
            while self._waiting:
                self._pair_children(*self._waiting.pop())
            # Something that has moved elsewhere. The parts of an item move only with it.
            other = self._likely.get(node)
            if other and node.item in (None, node) and other.item in (None, other):
                self._pair(node, other)
        for node in reversed(self.old[1:]):
            # Containers that were opened on both sides, and are the same after all.
            other = self.partner.get(node)
            if other and node.parent and other.parent and kind_of(node.parent) == kind_of(other.parent):
                self._pair(node.parent, other.parent)

    def _pair(self, one: TreeNode, other: TreeNode) -> None:
        if one not in self.partner and other not in self.partner and not _differ_for_sure(one, other):
            self.partner[one], self.partner[other] = other, one
            self._waiting.append((one, other))

    def _pair_children(self, one: TreeNode, other: TreeNode) -> None:
        """Pairs the children of two paired nodes. An unpaired wrapper is replaced by its children."""
        if self._summary[one] == self._summary[other]:
            self._pair_in_order(one, other)
            return
        old_cells, new_cells = _cells_by_header(one), _cells_by_header(other)
        for header in (header for header in old_cells if header in new_cells):
            self._pair(old_cells[header], new_cells[header])
        old, new = self._without_wrappers(one, other), self._without_wrappers(other, one)
        siblings = set(new)
        for node in old:
            if (likely := self._likely.get(node)) in siblings:
                self._pair(node, likely)
        while all(any(node not in self.partner for node in side) for side in (old, new)):
            self._pair_by(_same_content, old, new, balanced=True)
            opened = self._around_the_same_words(old, new) | self._around_the_same_words(new, old)
            for key in () if opened else (*_BALANCED_ROUNDS, *_LOOSE_ROUNDS):
                self._pair_by(key, old, new, balanced=key in _BALANCED_ROUNDS)
            opened = opened or {n for n in (*old, *new) if _is_wrapper(n) and n not in self.partner}
            if not opened:
                return
            old, new = _with_children_for(opened, old), _with_children_for(opened, new)

    def _pair_in_order(self, one: TreeNode, other: TreeNode) -> None:
        """Pairs by position the descendants of two nodes that differ only in wrappers and classes."""
        places: list[dict[Hashable, TreeNode]] = [{}, {}]
        for found, top in zip(places, (one, other), strict=True):
            position = 0
            for node in islice(top.walk(), 1, None):
                found[position, len(self._summary[node]), _is_wrapper(node)] = node
                position += not _is_wrapper(node)
        for place, node in places[0].items():
            if (same := places[1].get(place)) and node not in self.partner and same not in self.partner:
                self.partner[node], self.partner[same] = same, node

    def _without_wrappers(self, parent: TreeNode, other: TreeNode) -> Nodes:
        """The children, with each one opened whose content lies in `other` while it has no partner there."""
        found, waiting = [], parent.children[::-1]
        while waiting:
            node = waiting.pop()
            likely, content = self._likely.get(node), self._content_at.get(node)
            has_partner = node in self.partner or (likely and likely is not other and other.holds(likely))
            if content and not has_partner and other.holds(content):
                waiting += reversed(node.children)
            else:
                found.append(node)
        return found

    def _around_the_same_words(self, own: Nodes, others: Nodes) -> set[TreeNode]:
        """Nodes whose words are now in a smaller thing of another kind, as with a link that became text."""
        theirs = {node.content: node for node in others if node.content and node not in self.partner}
        matches = ((n, theirs.get(n.content)) for n in own if n.children and n not in self.partner)
        return {n for n, other in matches if other and kind_of(other) != kind_of(n) and other.size <= n.size}

    def _pair_by(self, key: _Key, old: Nodes, new: Nodes, *, balanced: bool) -> None:
        """Pairs the siblings that have no partner yet and the same key, in their order."""
        groups: defaultdict[Hashable, tuple[Nodes, Nodes]] = defaultdict(lambda: ([], []))
        for side, nodes in enumerate((old, new)):
            after = None
            for node in nodes:
                if node in self.partner:
                    after = node if nodes is old else self.partner[node]
                elif value := key(node, after):
                    groups[value][side].append(node)
        for ones, others in groups.values():
            if len(ones) == len(others) or not balanced:
                for one, other in zip(ones, others, strict=False):
                    self._pair(one, other)


def _cells_by_header(row: TreeNode) -> dict[str, TreeNode]:
    """A row's cells by the words of their columns' headers, so that they follow a column that has moved."""
    headers = row.parent.children[0].children if row.role == "row" and row.parent else []
    cells = zip(headers, row.children, strict=True) if len(headers) == len(row.children) else ()
    return {head.content: cell for head, cell in cells if head.role == "columnheader" and head.content}


def _with_children_for(opened: set[TreeNode], nodes: Nodes) -> Nodes:
    return [inner for node in nodes for inner in (node.children if node in opened else [node])]


def _is_wrapper(node: TreeNode) -> bool:
    return bool(node.children) and kind_of(node) == GROUP


def _summaries(nodes: Nodes) -> dict[TreeNode, str]:
    """For each node, all that it is and holds apart from wrappers and classes."""
    found: dict[TreeNode, str] = {}
    for node in reversed(nodes):
        own = f"{node.role} {node.words}{node.name}{node.address}{node.id}{node.icon}"
        inside = "".join([found[child] for child in node.children])
        found[node] = inside if _is_wrapper(node) else f"{own}({inside})"
    return found


def _by_unique_key(nodes: Nodes, key: Callable[[TreeNode], Hashable]) -> dict[Hashable, TreeNode]:
    found: dict[Hashable, TreeNode | None] = {}
    for node in nodes:
        if value := key(node):
            found[value] = None if value in found else node
    return {value: node for value, node in found.items() if node}


def _inside(node: TreeNode, numbers: list[int]) -> list[int]:
    """Those of some sorted numbers of nodes that lie inside a node."""
    return numbers[bisect_left(numbers, node.number + 1) : bisect_left(numbers, node.number + node.size)]


def _differ_for_sure(one: TreeNode, other: TreeNode) -> bool:
    """Whether two nodes have different ids or field names. An id that a wrapper lent does not count."""
    if one.role in FIELDS and one.address and other.address and one.address != other.address:
        return True
    is_wrapped = one.role in PLAIN and one.content == other.content
    return bool(one.id and other.id and one.id != other.id and not is_wrapped)
