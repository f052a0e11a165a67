"""Pairs each node of an old page tree with the node of a new tree that is the same element.

The method is that of GumTree, which aligns syntax trees:

1. Nodes with a key that is unique on both pages (`_ANCHOR_KEYS`) are *anchors*, and are likely pairs.
2. Two containers of one kind that share most of their anchors are a likely pair too.
3. From the root down, the children of each pair are paired: the likely pairs first, and the rest in
   order, by ever looser keys (`_BALANCED_ROUNDS`, then `_LOOSE_ROUNDS`).
4. A likely pair that is still free has moved to another parent, and is paired last.

A likely pair is only a hint, because data moves words about: a name that left one column may turn up in
another.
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
_MIN_SHARED_ANCHORS = 0.5
_MAX_CONTAINER_GROWTH = 20

Nodes = list[TreeNode]
_Key = Callable[[TreeNode, TreeNode | None], Hashable]


def kind_of(node: TreeNode) -> str:
    """A node's role, with one name for roles that can replace each other, such as link and button."""
    return _KINDS.get(node.role, node.role)


def _identifying_words(node: TreeNode) -> str:
    """A node's words, or "" if they are a lone number, which does not tell one element from another."""
    inner = node
    while len(inner.children) == 1:
        inner = inner.children[0]
    return "" if Trait.NUMBER in inner.traits and node.role not in LINKS_AND_BUTTONS else node.content


def _identity(node: TreeNode) -> Hashable:
    """A pairing key that is equal for nodes which are alike in kind, content, class and size."""
    content = _identifying_words(node), node.name, node.address, node.icon
    return kind_of(node), content, node.look, node.state, node.size


def _same_content(node: TreeNode, after: TreeNode | None) -> Hashable:
    """A pairing key for nodes with equal content. One without words must follow the same sibling too."""
    return _identity(node), None if _identifying_words(node) else after


def _may_pair_anywhere(node: TreeNode) -> bool:
    """Whether a node may pair at any position among its siblings. A control outside a list item may not."""
    return node.is_item or bool(node.look and (node.item or node.role not in CONTROLS))


def _list_role(node: TreeNode, after: TreeNode | None) -> Hashable:
    """A pairing key that matches a list of `div`s with a real list, and their items with each other."""
    if node.is_item:
        return kind_of(node) in (GROUP, "listitem")
    return kind_of(node) in (GROUP, "list") and bool(node.items) and ("list", after)


def title_of(node: TreeNode) -> str:
    """The words of an item's heading, which identify it when its content changes, as with a kanban lane."""
    is_titled = node.is_item and node.children and node.children[0].role == "heading"
    return node.children[0].content if is_titled else ""


_ANCHOR_KEYS: tuple[Callable[[TreeNode], Hashable], ...] = (
    lambda node: node.id,
    title_of,
    lambda node: _identifying_words(node) and (kind_of(node), node.content),
    lambda node: node.name and (kind_of(node), node.name),
    lambda node: node.address and (kind_of(node), node.address),
)

# The rounds in which siblings are paired by a key, from the strictest to the loosest. `after` is the
# nearest paired sibling before a node.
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
    lambda node, after: _may_pair_anywhere(node) and (kind_of(node), node.look),
    _list_role,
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
        self._pending_pairs: list[tuple[TreeNode, TreeNode]] = []
        self._likely: dict[TreeNode, TreeNode] = {}
        self._median_anchor: dict[TreeNode, TreeNode] = {}  # the partner of a container's middle anchor
        self._summary = _content_summaries(old) | _content_summaries(new)
        if old and new:
            if self._summary[old[0]] != self._summary[new[0]]:
                self._find_anchors()
                self._find_likely_containers()
            self._align()
        # A dialog that has unwrapped may rightly shut off the page behind it.
        self.has_new_dialog = any(node.role.endswith("dialog") and node not in self.partner for node in new)

    def container_for(self, node: TreeNode) -> TreeNode:
        """The partner of a node's nearest paired ancestor: where it would stand in the other tree."""
        return next(self.partner[outer] for outer in node.ancestors() if outer in self.partner)

    def _find_anchors(self) -> None:
        """Marks as likely pairs the nodes whose key is unique in both trees."""
        for key in _ANCHOR_KEYS:
            old, new = _by_unique_key(self.old, key), _by_unique_key(self.new, key)
            for one, other in ((old[value], new[value]) for value in old if value in new):
                self._mark_likely(one, other)

    def _mark_likely(self, one: TreeNode, other: TreeNode) -> None:
        if one not in self._likely and other not in self._likely and not _have_conflicting_ids(one, other):
            self._likely[one], self._likely[other] = other, one

    def _find_likely_containers(self) -> None:
        """Marks as likely pairs the containers that share most of their anchors, the best match first."""
        old_anchors, new_anchors = ([n.number for n in s if n in self._likely] for s in (self.old, self.new))
        self._follow_anchors(self.new, new_anchors, self.old)
        candidates = []
        for node, targets in self._follow_anchors(self.old, old_anchors, self.new).items():
            # A container with most of these anchors holds the middle one, so only its ancestors are tried.
            for other in self._median_anchor[node].ancestors():
                if other.size > _MAX_CONTAINER_GROWTH * node.size:
                    break
                shared, in_other = _numbers_inside(other, targets), _numbers_inside(other, new_anchors)
                share = 2 * len(shared) / (len(targets) + len(in_other))
                if share > _MIN_SHARED_ANCHORS and kind_of(other) == kind_of(node):
                    candidates.append((-share, abs(other.size - node.size), node.number, other.number))
        for *_, one, another in sorted(candidates):
            self._mark_likely(self.old[one], self.new[another])

    def _follow_anchors(self, own: Nodes, anchors: list[int], others: Nodes) -> dict[TreeNode, list[int]]:
        """For each container in one tree, the sorted numbers of its anchors' partners in the other tree."""
        found = {}
        for node in (node for node in own if node.children):
            if targets := [self._likely[own[n]].number for n in _numbers_inside(node, anchors)]:
                found[node] = sorted(targets)
                self._median_anchor[node] = others[found[node][len(targets) // 2]]
        return found

    def _align(self) -> None:
        """Fills `partner`, from the root down."""
        self.partner = {self.old[0]: self.new[0], self.new[0]: self.old[0]}
        self._pending_pairs.append((self.old[0], self.new[0]))
        for node in self.old:
            while self._pending_pairs:
                self._pair_children(*self._pending_pairs.pop())
            # Pair what has moved to another parent. The parts of an item move only with the item.
            other = self._likely.get(node)
            if other and node.item in (None, node) and other.item in (None, other):
                self._pair(node, other)
        for node in reversed(self.old[1:]):
            # Pair the containers that were unwrapped on both sides, if their children became partners.
            other = self.partner.get(node)
            if other and node.parent and other.parent and kind_of(node.parent) == kind_of(other.parent):
                self._pair(node.parent, other.parent)

    def _pair(self, one: TreeNode, other: TreeNode) -> None:
        """Makes two free nodes partners, unless their ids conflict, and queues their children for pairing."""
        if one not in self.partner and other not in self.partner and not _have_conflicting_ids(one, other):
            self.partner[one], self.partner[other] = other, one
            self._pending_pairs.append((one, other))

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
            unwrapped = self._wrappers_of_same_words(old, new) | self._wrappers_of_same_words(new, old)
            for key in () if unwrapped else (*_BALANCED_ROUNDS, *_LOOSE_ROUNDS):
                self._pair_by(key, old, new, balanced=key in _BALANCED_ROUNDS)
            unwrapped = unwrapped or {n for n in (*old, *new) if _is_wrapper(n) and n not in self.partner}
            if not unwrapped:
                return
            old, new = _replace_with_children(unwrapped, old), _replace_with_children(unwrapped, new)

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
        """The children of `parent`, with each wrapper that `other` lacks replaced by its own children.

        Such a wrapper has no partner inside `other`, while its anchors do.
        """
        found, waiting = [], parent.children[::-1]
        while waiting:
            node = waiting.pop()
            likely, content = self._likely.get(node), self._median_anchor.get(node)
            has_partner = node in self.partner or (likely and likely is not other and other.holds(likely))
            if content and not has_partner and other.holds(content):
                waiting += reversed(node.children)
            else:
                found.append(node)
        return found

    def _wrappers_of_same_words(self, own: Nodes, others: Nodes) -> set[TreeNode]:
        """The unpaired containers in `own` whose words are, in `others`, a smaller node of another kind.

        An example is a link that has become plain text. Their children are paired in their place.
        """
        theirs = {node.content: node for node in others if node.content and node not in self.partner}
        matches = ((n, theirs.get(n.content)) for n in own if n.children and n not in self.partner)
        return {n for n, other in matches if other and kind_of(other) != kind_of(n) and other.size <= n.size}

    def _pair_by(self, key: _Key, old: Nodes, new: Nodes, *, balanced: bool) -> None:
        """Pairs, in order, the unpaired siblings that have the same key.

        With `balanced`, a key pairs only if as many nodes have it on one side as on the other.
        """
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


def _replace_with_children(unwrapped: set[TreeNode], nodes: Nodes) -> Nodes:
    return [inner for node in nodes for inner in (node.children if node in unwrapped else [node])]


def _is_wrapper(node: TreeNode) -> bool:
    return bool(node.children) and kind_of(node) == GROUP


def _content_summaries(nodes: Nodes) -> dict[TreeNode, str]:
    """For each node, a string that is equal for subtrees which differ only in wrappers and classes."""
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


def _numbers_inside(node: TreeNode, numbers: list[int]) -> list[int]:
    """The part of a sorted list of node numbers that belongs to a node's descendants."""
    return numbers[bisect_left(numbers, node.number + 1) : bisect_left(numbers, node.number + node.size)]


def _have_conflicting_ids(one: TreeNode, other: TreeNode) -> bool:
    """Whether two nodes have different ids or field names. An id taken over from a wrapper is ignored."""
    if one.role in FIELDS and one.address and other.address and one.address != other.address:
        return True
    is_wrapped = one.role in PLAIN and one.content == other.content
    return bool(one.id and other.id and one.id != other.id and not is_wrapped)
