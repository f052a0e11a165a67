"""The shape of each element: its region, tags, roles and hand-written classes, with no text or position."""

import functools
import zlib
from collections import Counter

from attrs import frozen

from uxgrill_core.measures.page.rows import find_rows
from uxgrill_core.measures.page.tree import Tree
from uxgrill_core.schema.outline import Row
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.structure import Kind, Structure

_REGIONS = {
    "main": "main",
    "nav": "navigation",
    "header": "banner",
    "footer": "contentinfo",
    "aside": "complementary",
    "search": "search",
    "dialog": "dialog",
    "iframe": "iframe",
}
_REGION_ROLES = {*_REGIONS.values(), "alertdialog"}
_WRAPPERS = {"div", "span", "html", "body", "slot"}
_ICONS = {"svg", "i", "img", "use"}
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

CLASS_LENGTH, ANCESTOR_LENGTH = 3, 2
_MOST_CLASSES = 6


@functools.lru_cache(1 << 14)
def digest(value: str | int, length: int = 4) -> str:
    """Short, since baselines hold many, and too short to give a word away."""
    number = zlib.crc32(str(value).encode(errors="replace"))
    return "".join(_DIGITS[number // 36**place % 36] for place in range(length))


def census_key(shape: str) -> str:
    return digest(shape, 5)


@frozen
class Shape:
    """A `Component.shape`, taken apart."""

    kind: str
    classes: frozenset[str]
    around: frozenset[str]

    @classmethod
    @functools.lru_cache(1 << 12)
    def of(cls, shape: str) -> "Shape":
        kind, classes, around, *_ = *shape.split("."), "", ""
        return cls(kind, frozenset(pieces(classes, CLASS_LENGTH)), frozenset(pieces(around, ANCESTOR_LENGTH)))


def pieces(joined: str, length: int) -> list[str]:
    return [joined[start : start + length] for start in range(0, len(joined), length)]


class Shapes:
    """`regions`, `of` and `rows_of` have an item for each element of the tree; -1 is no row."""

    def __init__(self, structure: Structure) -> None:
        self.tree = tree = Tree(structure)
        self.rows = find_rows(tree)
        self.regions: list[str] = []
        self.of: list[str] = []
        self.rows_of: list[int] = []
        inside: list[tuple[str, str]] = []
        for node, (kind, parent) in enumerate(zip(tree.kinds, tree.parents, strict=True)):
            region, around = inside[parent] if parent >= 0 else ("", "")
            self.regions.append(region)
            self.of.append(_shape(kind, region, around, self._icon(node)))
            self.rows_of.append(node if node in self.rows else self.rows_of[parent] if parent >= 0 else -1)
            inside.append(_inside(kind, region, around))
        self.counts = Counter(shape for shape, mark in zip(self.of, tree.marks, strict=True) if mark != "h")
        self.lists = Counter(self.row_at(row).like for row in self.rows)

    def find(self, element: Element) -> int | None:
        """None for an element that came after the structure was read."""
        node = self.tree.find(element.node)
        is_it = node is not None and element.snippet.startswith(f"<{self.tree.kinds[node].tag}")
        return node if is_it else None

    def row_at(self, row: int) -> Row:
        tree = self.tree
        container = self.of[tree.parents[row]]
        build = ",".join(tree.kinds[child].tag for child in tree.children[row])
        words = digest(f"{container} {tree.words[row]}", 5) if tree.words[row] else ""
        return Row(f"{digest(container)}.{digest(build, 2)}", words, row)

    def _icon(self, node: int) -> str:
        kinds = self.tree.kinds
        children = self.tree.children[node]
        icon = next((kinds[child] for child in children[:2] if kinds[child].tag in _ICONS), None)
        return digest("".join(icon.classes), 2) if icon and icon.classes else ""


@functools.lru_cache(1 << 14)
def _shape(kind: Kind, region: str, around: str, icon: str) -> str:
    own = digest(f"{region} {kind.tag} {kind.role} {kind.input}")
    classes = "".join(sorted(digest(name, CLASS_LENGTH) for name in kind.classes[:_MOST_CLASSES]))
    return f"{own}.{classes}.{around}.{icon}".rstrip(".")


@functools.lru_cache(1 << 14)
def _inside(kind: Kind, region: str, around: str) -> tuple[str, str]:
    """The region and the ancestors of what lies in an element. Its first class says what it is."""
    role = kind.role or _REGIONS.get(kind.tag)
    if role in _REGION_ROLES:
        return f"{region}/{role}", ""
    what = kind.role or ("" if kind.tag in _WRAPPERS else kind.tag)
    # The classes of the root and of the body tell a theme, a state or the route.
    names = (what, *(() if kind.tag in ("html", "body") else kind.classes[:1]))
    known = pieces(around, ANCESTOR_LENGTH)
    added = (digest(name, ANCESTOR_LENGTH) for name in names if name)
    return region, around + "".join(mark for mark in added if mark not in known)
