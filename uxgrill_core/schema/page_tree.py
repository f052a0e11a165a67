"""The page tree: the visible things on a page that mean something, with their words only as digests."""

import base64
import functools
import re
import zlib
from collections.abc import Iterator
from enum import StrEnum
from operator import attrgetter

from attrs import Factory, define, field, frozen

PLAIN = GROUP, TEXT = "group", "text"
LINKS_AND_BUTTONS = ("link", "button", "tab", "menuitem")
CHOICES = ("checkbox", "radio", "switch")
FIELDS = ("textbox", "searchbox", "combobox", "spinbutton", "slider", *CHOICES)
CONTROLS = (*LINKS_AND_BUTTONS, *FIELDS)

# A node's line has its depth and then these, with commas between them.
_stored_fields = attrgetter(
    "role", "traits", "look", "words", "address", "name", "id", "icon", "state", "description"
)
_COLUMNS = 11  # an older tree may have one more, a contrast that was left for review
_LINE = r",[a-z-]+(?:,[\w-]*){0,9}(?:,\d{0,4})?"
_LINES = re.compile(rf"0{_LINE}(?:\n[1-9]\d{{0,5}}{_LINE})*+", re.ASCII)


class Trait(StrEnum):
    """A fact about a node, as the letter that is stored for it."""

    TABBABLE = "t"
    EXPANDABLE = "e"  # it says whether it is expanded
    PRESSABLE = "p"
    CHECKABLE = "c"
    SELECTABLE = "s"
    REQUIRED = "r"
    LIVE = "l"
    CHECKED = "k"
    CURRENT = "u"
    DISABLED = "d"
    HIDDEN = "h"  # from screen readers
    INERT = "i"
    ASIDE = "o"  # rightly hidden or out of the tab order, as an inactive slide or an icon font's word is
    CLICKABLE = "a"  # an icon that only a pointer can use
    NUMBER = "n"  # its text has no letter
    TIME = "w"  # its text tells a time
    ERROR = "x"  # its text speaks of an error
    MAIN = "m"  # it lies in the main area
    ITEM = "I"  # one of the similar children of a list, table, grid or feed
    GUESSED = "G"  # an item that no markup declares
    REPLY = "R"  # an item within an item of its own kind, as in a thread of comments


@define(eq=False)
class TreeNode:
    """A node of the page tree: a control, heading, picture, text, landmark, list, item or group.

    The fields from `look` to `description` are digests. `look` is that of its first class, and an item's
    `state` that of all its classes and attributes. Only a text has `words`. A field's `address` is its name.
    """

    role: str
    traits: str = ""
    look: str = ""
    words: str = ""
    address: str = ""
    name: str = ""
    id: str = ""
    icon: str = ""
    state: str = ""
    description: str = ""
    selector: str = ""
    tag: str = ""  # only while the tree is built
    folder: str = ""  # only while the tree is built: a digest of the path above its address
    children: "list[TreeNode]" = field(default=Factory(list), repr=False)
    parent: "TreeNode | None" = field(default=None, repr=False)
    item: "TreeNode | None" = field(default=None, repr=False)  # the nearest item that it is or lies in
    index: int = 0  # among its siblings
    number: int = 0  # in document order
    size: int = 1  # with its descendants
    content: str = ""  # the `words` of all its texts, each followed by a space

    @property
    def is_item(self) -> bool:
        return self.item is self

    @property
    def items(self) -> "list[TreeNode]":
        """The children that are items, such as a table's rows without its header."""
        return [child for child in self.children if child.is_item]

    def holds(self, other: "TreeNode") -> bool:
        """Whether a node of the same tree is this one or lies in it."""
        return self.number <= other.number < self.number + self.size

    def ancestors(self) -> Iterator["TreeNode"]:
        node = self
        while node.parent:
            yield (node := node.parent)

    def walk(self) -> Iterator["TreeNode"]:
        """This node and its descendants, in document order."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            if node.children:
                waiting += node.children[::-1]


@frozen
class PageTree:
    """A visit's tree as it is stored, with one line of `nodes` for each node in document order.

    `heading` is a digest of the main heading, and `fault` says why an Android screen shows no app. `says` is
    how a notice begins. `selectors` has a line for each node: a whole selector, or what it adds to its
    parent's. A baseline leaves out the last two.
    """

    nodes: str = field()
    heading: str = ""
    fault: str = ""
    says: str = ""
    selectors: str = ""

    @nodes.validator
    def _check(self, _: object, nodes: str) -> None:
        if not _LINES.fullmatch(nodes):
            raise ValueError("expected the lines of a page tree")

    def parse(self) -> list[TreeNode]:
        """The nodes in document order, linked to each other."""
        nodes: list[TreeNode] = []
        path: list[TreeNode] = []
        steps = iter(self.selectors.split("\n"))
        for line in self.nodes.split("\n"):
            depth, *stored = line.split(",")[:_COLUMNS]
            node = TreeNode(*stored, selector=next(steps, ""), number=len(nodes))  # type: ignore[arg-type,misc]
            del path[int(depth) :]
            if path:
                node.parent, node.index = path[-1], len(path[-1].children)
                node.item = node if Trait.ITEM in node.traits else path[-1].item
                node.selector = path[-1].selector * (node.selector[:1] in " ") + node.selector
                path[-1].children.append(node)
            path.append(node)
            nodes.append(node)
        for node in reversed(nodes):
            node.size += sum(child.size for child in node.children)
            node.content = f"{node.words} " if node.words else "".join(c.content for c in node.children)
        return nodes


def write_nodes(root: TreeNode) -> str:
    """Serialise a tree for `PageTree.nodes`, setting each node's `number` and `parent` on the way."""
    lines: list[str] = []
    depths = {root: 0}
    for node in root.walk():
        node.number, depth = len(lines), depths[node]
        lines.append(f"{depth},{','.join(_stored_fields(node)).rstrip(',')}")
        for child in node.children:
            child.parent, depths[child] = node, depth + 1
    return "\n".join(lines)


@functools.lru_cache(1 << 14)
def digest(value: str | int) -> str:
    """A four-character hash of a value, or "" for none. It is short to keep baselines small."""
    number = zlib.crc32(str(value).encode(errors="replace"))
    return base64.urlsafe_b64encode(number.to_bytes(4)[:3]).decode() if value else ""
