"""Names each view by its id or its place in the tree, never by its text, its bounds or its `index`.

A change that renames views must raise the `revision` of the checks, or old findings would read as fixed.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from uxgrill_core.schema.hierarchy import Hierarchy, Node

# Compose test tags are free text, and must not read as a path or as a position.
_SYNTAX = re.compile(r"[\\#>:]|[^\S ]")


def selectors(hierarchy: Hierarchy) -> list[str]:
    """A unique selector for each view, in document order: its id if that is unique, and else its path.

    `uiautomator dump` leaves out the views that are not displayed and Appium may list them, so they have no
    bearing on the names of the others.
    """
    uses = Counter(node.id for node in hierarchy.walk() if node.displayed)

    def name(siblings: Sequence[Node], parent: str) -> Iterator[str]:
        for node, step in zip(siblings, _steps(siblings), strict=True):
            is_anchor = node.id and node.displayed and uses[node.id] == 1
            selector = f"{parent}>{step}" if parent and not is_anchor else step
            yield selector
            yield from name(node.children, selector)

    return list(name(hierarchy.windows, ""))


def _steps(siblings: Sequence[Node]) -> Iterator[str]:
    """Each sibling's part of a path, numbered where several have the same name."""
    names = [_step_name(node) for node in siblings]
    totals, seen = Counter(names), Counter[str]()
    for name in names:
        seen[name] += 1
        yield f"{name}:{seen[name]}" if totals[name] > 1 else name


def _step_name(node: Node) -> str:
    name = f"#{_escaped(node.id)}" if node.id else _escaped(node.short_class or "View")
    return name if node.displayed else f"{name}:hidden"


def _escaped(text: str) -> str:
    return _SYNTAX.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
