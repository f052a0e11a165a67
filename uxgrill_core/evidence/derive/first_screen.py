"""What competes for attention when a page opens."""

import re
from collections import defaultdict

from uxgrill_core.evidence.derive.tree import Tree, TreeElement

_SIDEBAR_SHARE, _SIDEBAR_ROWS = 1 / 3, 3
_TELLS_THE_PLACE = re.compile("bread-?crumb|paginat|pager", re.IGNORECASE)
_TRAIL_MARKS = frozenset("»›>→")  # what follows a step of a breadcrumb trail  # noqa: RUF001


def competitors(tree: Tree) -> tuple[list[TreeElement], list[TreeElement]]:
    """The calls to action, and the navigation items."""
    controls = [e for e in tree.visible if e.is_link or e.is_button]
    sidebars = _sidebars([e for e in controls if e.is_nav_item], tree.layout.width)
    rivals = [
        element
        for element in controls
        if element.starts_in_first_screen
        and element.box.x < tree.layout.width
        and _has_words(element)
        and element.node.tail.strip() not in _TRAIL_MARKS
        and not any(outer in sidebars or _is_read_as_one(outer) for outer in (element, *element.ancestors()))
    ]
    # What only unfolds a section or a menu asks for no decision.
    calls = [e for e in rivals if e.is_call_to_action and not (e.control.expanded or e.control.haspopup)]
    return calls, [element for element in rivals if element.is_nav_item]


def _sidebars(items: list[TreeElement], page_width: float) -> set[TreeElement]:
    """A narrow column of links, such as a table of contents, is scanned as one list however long it is."""
    by_nav: defaultdict[TreeElement, list[TreeElement]] = defaultdict(list)
    for item in items:
        for outer in item.ancestors():
            if outer.landmark == "navigation":
                by_nav[outer].append(item)

    def is_column(links: list[TreeElement]) -> bool:
        starts = [link.box.x for link in links]
        rows = {round(link.box.y / 10) for link in links}
        is_stacked = len(rows) >= max(_SIDEBAR_ROWS, len(links) / 2)
        return is_stacked and max(starts) - min(starts) <= _SIDEBAR_SHARE * page_width

    return {nav for nav, links in by_nav.items() if is_column(links)}


def _is_read_as_one(element: TreeElement) -> bool:
    """Breadcrumbs, page numbers, a toolbar, a table's rows and the footer."""
    if element.tag in ("html", "body"):
        return False
    tells_the_place = _TELLS_THE_PLACE.search(f"{element.node.classes} {element.node.label}") is not None
    is_data = element.tag == "table" and any(child.tag == "thead" for child in element.children)
    is_footer = element.landmark == "contentinfo"
    return tells_the_place or is_data or is_footer or element.role in ("toolbar", "grid")


def _has_words(element: TreeElement) -> bool:
    """A toolbar's icons are tools, and call nobody to anything."""
    shown = element.text_without(lambda inner: not inner.is_visible)
    return element.tag == "input" or element.node.masked or any(map(str.isalpha, shown))
