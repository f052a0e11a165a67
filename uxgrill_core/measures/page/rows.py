"""Which elements are rows: the like-shaped items of a list, table, grid or feed of data.

The items of a toolbar, a menu, a navigation or a form are none.
"""

from collections import defaultdict
from collections.abc import Iterator

from uxgrill_core.measures.page.tree import Tree
from uxgrill_core.schema.structure import Kind

_ITEMS = {"li", "tr", "listitem", "row", "option", "treeitem"}
_NEVER_ITEMS = {
    "td",
    "th",
    "cell",
    "gridcell",
    "columnheader",
    "thead",
    "tfoot",
    "button",
    "img",
    "svg",
    "br",
}
_BARS = {"nav", "navigation", "toolbar", "menu", "menubar", "tablist", "banner", "contentinfo"}
_DATA = {"table", "grid", "treegrid", "feed", "listbox", "tree", "main", "tabpanel", "dialog"}
_THE_PAGE = {"main", "h1"}
_CONTROLS = {"a", "link", "button"}
_NOT_FOR_TEXT = {"checkbox", "radio", "submit", "button", "reset", "image", "hidden"}

# A class such as `menu` may also name a wrapper of the whole page, so it counts only near the items.
_REACH_OF_A_CLASS = 3
_DEPTH_LOOKED_AT = 4
_LEAST_LIKENESS = 0.5


def find_rows(tree: Tree) -> set[int]:
    holds_the_page = _holding_the_page(tree)
    reach = _reach_of_bars(tree)
    return {
        item
        for parent, children in enumerate(tree.children)
        if children and (reach[parent] == 0 or _what(tree.kinds[children[0]]) == "tr")
        for item in _items_among(tree, children)
        if item not in holds_the_page and _is_data(tree, item)
    }


def _what(kind: Kind) -> str:
    return kind.role if kind.role not in ("", "none", "presentation") else kind.tag


def _holding_the_page(tree: Tree) -> set[int]:
    found: set[int] = set()
    for node, kind in enumerate(tree.kinds):
        # Some feeds give each of their articles a first-level heading.
        if _what(kind) in _THE_PAGE and (not found or _what(kind) == "main"):
            while node >= 0 and node not in found:
                found.add(node)
                node = tree.parents[node]
    return found


def _reach_of_bars(tree: Tree) -> list[int]:
    """For each element, for how many more levels it lies in a bar."""
    reach: list[int] = []
    for kind, parent in zip(tree.kinds, tree.parents, strict=True):
        what, inherited = _what(kind), max(reach[parent] - 1, 0) if parent >= 0 else 0
        if what in _BARS:
            inherited = len(tree.kinds)
        elif what in _DATA:
            inherited = 0
        elif kind.is_bar:
            inherited = max(inherited, _REACH_OF_A_CLASS)
        reach.append(inherited)
    return reach


def _items_among(tree: Tree, siblings: list[int]) -> Iterator[int]:
    """Markup may say that they are items. Others must come in twos at least, and be built alike."""
    groups: defaultdict[tuple[str, tuple[str, ...]], list[int]] = defaultdict(list)
    for node in siblings:
        kind = tree.kinds[node]
        if _what(kind) in _ITEMS:
            yield node
        elif len(siblings) > 1 and _what(kind) not in _NEVER_ITEMS:
            groups[_what(kind), kind.classes[:1]].append(node)
    for (what, classes), group in groups.items():
        is_alone, is_named = len(group) == len(siblings), bool(classes) or what == "article" or "-" in what
        if len(group) < 2 or not (is_alone or is_named):
            continue
        builds = [_build(tree, node) for node in group]
        for index, (node, build) in enumerate(zip(group, builds, strict=True)):
            if len(build) > 1:
                others = (builds[other] for other in {0, index - 1, index + 1} - {-1, index, len(group)})
                if any(len(build & other) >= _LEAST_LIKENESS * len(build | other) for other in others):
                    yield node
            # Tags, chips and tiles are too plain to compare, and fill their container.
            elif is_alone and (is_named or what == "a") and (tree.words[node] or build):
                yield node


def _build(tree: Tree, item: int) -> set[tuple[str, tuple[str, ...]]]:
    return {(tree.kinds[node].tag, tree.kinds[node].classes[:1]) for node in tree.within(item, 3)}


def _is_data(tree: Tree, item: int) -> bool:
    nodes = [item, *tree.within(item, _DEPTH_LOOKED_AT)]
    kinds = [tree.kinds[node] for node in nodes]
    whats = [_what(kind) for kind in kinds]
    cells = [_what(tree.kinds[cell]) for cell in tree.children[item]]
    if cells and all(cell in ("th", "columnheader") for cell in cells):
        return False
    has_field = any(
        kind.tag in ("select", "textarea") or (kind.tag == "input" and kind.input not in _NOT_FOR_TEXT)
        for kind in kinds
    )
    if has_field and not {"a", "img"} & set(whats) and (whats[0] != "tr" or len(cells) <= 2):
        return False
    # A lone button, or an icon that leads somewhere, is a tool. A button's words do not count as its row's.
    controls = [node for node, what in zip(nodes, whats, strict=True) if what in _CONTROLS]
    return bool(tree.words[item]) or not controls or "img" in whats or "input" in whats
