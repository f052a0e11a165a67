"""Finds the items of a page tree: the similar children of a list, table, grid or feed, which show data.

Markup declares some, as with `li` and `tr`. The others are guessed: siblings with one role and first class
that hold much the same kinds of node. Either sort is an item only if it shows data.
"""

from collections import Counter
from collections.abc import Iterator

from uxgrill_core.schema.page_tree import CHOICES, FIELDS, GROUP, TEXT, Trait, TreeNode
from uxgrill_core.sequences import group_pairs

_ITEM_ROLES = ("listitem", "term", "row", "option", "treeitem", "tab")
_LIST_ROLES = ("list", "feed", "listbox")
_BAR_ROLES = ("toolbar", "menubar")
_MAY_BE_ITEMS = (GROUP, "article", "link", "button", "img", TEXT, *CHOICES)

# Siblings that no markup calls items must share this much of the kinds of node that they hold.
_MIN_SIMILARITY = 0.6
_SMALL_ITEM_NODES = 3


def mark_items(root: TreeNode, main_headings: list[TreeNode]) -> None:
    """Give each item the trait `ITEM`. A node that holds a main heading or the main landmark is never one."""
    bits: dict[tuple[str, str], int] = {}
    kinds: dict[TreeNode, int] = {}  # a set of the kinds that each node holds, as the bits of a number
    holds_page = set(main_headings)
    for node in reversed(list(root.walk())):
        kinds[node] = 0 if node.role == GROUP else bits.setdefault((node.role, node.look), 1 << len(bits))
        for child in node.children:
            kinds[node] |= kinds[child]
        if node.role == "main" or not holds_page.isdisjoint(node.children):
            holds_page.add(node)
        if node.role in _BAR_ROLES or not node.children:
            continue
        children = [child for child in node.children if child not in holds_page]
        declared = [child for child in children if child.role in _ITEM_ROLES or node.role in _LIST_ROLES]
        if declared:
            for item in _showing_data(declared, is_declared=True):
                item.traits += Trait.ITEM
            continue
        for similar in _similar_siblings(children, kinds, len(node.children)):
            for item in _showing_data(similar, is_declared=False):
                item.traits += Trait.ITEM + Trait.GUESSED
                item.state = item.state if item.children else ""  # or restyling a text would count as data
    _mark_replies(root, kinds)


def _mark_replies(root: TreeNode, kinds: dict[TreeNode, int]) -> None:
    """Mark nested items, such as replies to a comment, which resemble the item that they lie in."""
    within: dict[TreeNode, TreeNode | None] = {root: None}
    for node in (node for node in root.walk() if node.children):
        item = within[node]
        may_be_one = len(node.children) > 1 and (node.look or node.role != GROUP)
        is_of_its_kind = may_be_one and item and (item.role, item.look) == (node.role, node.look)
        if item and is_of_its_kind and _are_similar(kinds[item], kinds[node]):
            node.traits += Trait.REPLY + Trait.ITEM * (Trait.ITEM not in node.traits)
        within |= dict.fromkeys(node.children, node if Trait.ITEM in node.traits else item)


def _similar_siblings(
    siblings: list[TreeNode], kinds: dict[TreeNode, int], count: int
) -> Iterator[list[TreeNode]]:
    """The sets of siblings that have one role and first class, and hold much the same kinds of node."""
    by_look = group_pairs(((node.role, node.look), node) for node in siblings if node.role in _MAY_BE_ITEMS)
    for (role, look), group in by_look.items():
        # Two texts of one class are tags or chips only if nothing else is beside them.
        if len(group) < 2 or (role == TEXT and not (look and len(group) == count)):
            continue
        sets = [kinds[node] for node in group]
        # Comparing each with all would take too long, so the first and the neighbours stand for the rest.
        others = [{0, at - 1, at + 1} - {-1, at, len(group)} for at in range(len(group))]
        yield [
            one for at, one in enumerate(group) if any(_are_similar(sets[at], sets[n]) for n in others[at])
        ]


def _are_similar(one: int, other: int) -> bool:
    """Whether two sets of node kinds, given as bit masks, mostly overlap."""
    return (one & other).bit_count() >= _MIN_SIMILARITY * (one | other).bit_count()


def _showing_data(siblings: list[TreeNode], *, is_declared: bool) -> Iterator[TreeNode]:
    """The siblings that show data: words of their own, or an address under the same path as another's.

    A form's fields are no items, unless they are options of one question or repeat with their row.
    """
    parts = {node: list(node.walk()) for node in siblings}
    fields = {node: frozenset(p.address for p in parts[node] if p.role in FIELDS) for node in siblings}
    folders = Counter(folder for node in siblings for folder in {p.folder for p in parts[node] if p.folder})
    same_fields = Counter(fields.values())
    headers = [n for n in siblings if n.children and all(c.role == "columnheader" for c in n.children)]
    for node in (node for node in siblings if node not in headers):
        # A lone button is a tool, but one that holds a whole card holds data.
        tools = (p for p in parts[node] if p.role == "button" and len(p.children) < _SMALL_ITEM_NODES)
        in_tools = sum(inner.role == TEXT for tool in tools for inner in tool.walk())
        has_words = sum(part.role == TEXT for part in parts[node]) > (0 if is_declared else in_tools)
        has_address = any(folders[part.folder] >= min(len(siblings), 2) for part in parts[node])
        if not fields[node]:
            is_item = has_words or has_address
        else:
            is_choice = all(part.role in CHOICES for part in parts[node] if part.role in FIELDS)
            repeats = same_fields[fields[node]] > 1 and (is_declared or is_choice or any(fields[node]))
            is_item = repeats or (is_declared and (bool(headers) or has_address))
        if is_item:
            yield node
