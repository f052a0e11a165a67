"""Finds the elements that tell a screen reader less than they did in the baseline.

An element has lost semantics if it is still on the page, but has become a plain element, has left the tab
order, is hidden from screen readers, or no longer announces a state, a description or its changes.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from uxgrill_core.compare.alignment import Alignment, kind_of
from uxgrill_core.schema.page_tree import CONTROLS, FIELDS, GROUP, PLAIN, Trait, TreeNode

# The roles whose loss counts, each with what a person calls it.
_ROLE_NAMES = {
    **{role: role for role in (*CONTROLS, "heading", "list", "table", "grid", "dialog", "alertdialog")},
    **dict.fromkeys(("status", "alert", "log"), "live region"),
    "textbox": "field",
    "main": "main landmark",
}
_STATE_LOSSES = {
    Trait.EXPANDABLE: "no longer says whether it is expanded",
    Trait.PRESSABLE: "no longer says whether it is pressed",
    Trait.CHECKABLE: "no longer says whether it is checked",
    Trait.SELECTABLE: "no longer says whether it is selected",
    Trait.REQUIRED: "is no longer marked as required",
}
_TOGGLES = {Trait.PRESSABLE, Trait.CHECKABLE, Trait.SELECTABLE, Trait.CURRENT}
_ANNOUNCED = {*_STATE_LOSSES, Trait.TABBABLE, Trait.HIDDEN}
# Within these, the arrow keys reach what the Tab key does not, and one entry is chosen at a time.
_COMPOSITES = ("tablist", "toolbar", "menu", "menubar", "radiogroup", "listbox", "tree", "grid", "treegrid")

_Structure = frozenset[tuple[str, int]]


class LostSemanticsFinder:
    """Searches two aligned page trees for lost roles, states, tab stops and readable words."""

    def __init__(self, alignment: Alignment) -> None:
        self._old, self._new, self._partner = alignment.old, alignment.new, alignment.partner
        self._has_dialog = alignment.has_new_dialog
        self._shown = {node.words for node in self._new} - {""}
        self._read_out = {node.words for node in self._new if Trait.HIDDEN not in node.traits} - {""}
        self._tab_stops = {node.address for node in self._new if Trait.TABBABLE in node.traits} - {""}
        # Each of these reads a whole list, and may be asked about every one of its items.
        self._structures_in, self._traits_in = cache(_structures_in), cache(_traits_in)
        self._is_pager = cache(_is_pager)

    def find(self) -> dict[TreeNode, str]:
        """Maps each node of the new tree that has lost something to a sentence that says what."""
        found: dict[TreeNode, str] = {}
        for old in (old for old in self._old[1:] if Trait.HIDDEN not in old.traits):
            for node, loss in self._losses_of(old):
                if not any(self._is_like_another_old_item(item) for item in old.ancestors() if item.is_item):
                    found.setdefault(node, loss)
        return found

    def _losses_of(self, old: TreeNode) -> Iterator[tuple[TreeNode, str]]:
        """What one old node has lost, as pairs of the new node to report and a sentence."""
        node, name = self._partner.get(old), _ROLE_NAMES.get(old.role, old.role)
        is_main_lost = node and old.role == "main" and node.role != "main"
        if node is None or is_main_lost or (node.role in PLAIN and old.role not in PLAIN):
            if old.role in _ROLE_NAMES and (plain := self._plain_replacement(old)):
                yield plain, f"the {name} has become a plain element"
        elif Trait.HIDDEN in node.traits:
            outermost = [one for one in (node, *node.ancestors()) if Trait.HIDDEN in one.traits][-1]
            if node.words == old.words and self._should_be_read(node, outermost.parent or outermost):
                yield outermost, "visible words are hidden from screen readers"
        elif Trait.LIVE in old.traits and not any(Trait.LIVE in n.traits for n in (node, *node.ancestors())):
            yield node, f"the {name} no longer announces its changes"
        elif old.role in CONTROLS and Trait.DISABLED not in node.traits:
            yield from ((node, f"the {name} {loss}") for loss in self._losses_of_control(old, node))

    def _plain_replacement(self, old: TreeNode) -> TreeNode | None:
        """The plain node that now shows the words of an old node which had a role.

        None means that nothing was lost: the words are gone or have another role, or the node is a disabled
        control, the current page or part of a pager.
        """
        texts = [node for node in old.walk() if node.words]
        kept = [node for text in texts if (node := self._partner.get(text)) and node.words == text.words]
        node = self._partner.get(old) or (_common_ancestor(kept) if 2 * len(kept) > len(texts) else None)
        if old.role == "main":
            return None if any(other.role == "main" for other in self._new) else node or self._new[0]
        if node is None or (old not in self._partner and not self._is_plain_text_in_place_of(kept[0], old)):
            return None
        if old.role == "list" and not old.id and 2 * len(kept) <= len(texts):
            return None
        # The words of a checkbox have become the label of a native one.
        beside = (*node.children, *(node.parent or node).children) if old.role in FIELDS else ()
        if any(one.role in FIELDS and one not in self._partner for one in beside):
            return None
        entry = old.parent if old.parent and len(old.parent.children) == 1 else old
        is_off = Trait.DISABLED in node.traits or Trait.CURRENT in node.traits
        return None if old.role in CONTROLS and (is_off or self._is_pager(entry.parent or entry)) else node

    def _is_plain_text_in_place_of(self, text: TreeNode, old: TreeNode) -> bool:
        """Whether a text is still where an old node stood, with no new role around it."""
        for outer in text.ancestors():
            was = self._partner.get(outer)
            if was is None and outer.role in (*_ROLE_NAMES, "widget", "columnheader"):
                return False
            if was and not old.holds(was):
                return was.holds(old)
        return False

    def _should_be_read(self, text: TreeNode, holder: TreeNode) -> bool:
        """Whether hiding a text is a loss. It is not for decoration, or for words that are read elsewhere."""
        is_aside = Trait.ASIDE in text.traits or Trait.NUMBER in text.traits or self._has_dialog
        has_a_name = holder.role in (*CONTROLS, "img") and (holder.name or holder.content != text.content)
        # One text for the eye and a new one for the ear, such as "4.5" and "Rated 4.5 out of 5".
        pair = holder.children if len(holder.children) == 2 else ()
        has_a_replacement = any(one.words in self._read_out and one not in self._partner for one in pair)
        is_read_elsewhere = has_a_name or has_a_replacement or text.words in self._read_out
        return bool(text.words) and not (is_aside or is_read_elsewhere)

    def _losses_of_control(self, old: TreeNode, node: TreeNode) -> Iterator[str]:
        """Says what a control has lost: its tab stop, an announced state or its description."""
        lost, gained = set(old.traits) - set(node.traits), set(node.traits) - set(old.traits)
        composite = next((outer for outer in node.ancestors() if outer.role in _COMPOSITES), None)
        of_peers = self._traits_in(composite) if composite and lost else set()
        looks_the_same = (_wording(old), old.name) == (_wording(node), node.name)
        is_reached = Trait.TABBABLE in of_peers or node.address in self._tab_stops
        is_aside = Trait.ASIDE in node.traits or self._has_dialog
        if Trait.TABBABLE in lost and (looks_the_same or old.id) and not (is_reached or is_aside):
            yield "has left the tab order"
        # One kind of toggle may replace another, and some widgets mark only the entry that is chosen.
        lost -= _TOGGLES if gained & _TOGGLES else {Trait.SELECTABLE} & of_peers
        # Other words can take the place of some states, as "Unmute" or "(optional)" do.
        if not looks_the_same:
            lost &= {Trait.EXPANDABLE, Trait.SELECTABLE} if old.id else set()
        yield from (loss for trait, loss in _STATE_LOSSES.items() if trait in lost)
        if looks_the_same and old.description in self._shown and not node.description:
            yield "has lost its description, which is still on the page"

    def _is_like_another_old_item(self, item: TreeNode) -> bool:
        """Whether an item now has a structure that another old item had, so that data explains its loss.

        An example is a product that has sold out, and has no link, like the others that were sold out.
        """
        if not (now := self._partner.get(item)) or not (item.parent and now.parent):
            return False
        structure, was = _structure_of(now), _structure_of(item)
        for other, states in self._structures_in(item.parent).items():
            if now.content != item.content or (now.state != item.state and now.state in states):
                if was - structure and other.isdisjoint(was - structure):
                    return True
            elif other == structure != was:  # if no row is left as this one was, the template has changed
                return any(was <= kept for kept in self._structures_in(now.parent))
        return False


def _wording(control: TreeNode) -> list[str]:
    """A control's words without its numbers, so that a count beside its label may change."""
    return [node.words for node in control.walk() if node.words and Trait.NUMBER not in node.traits]


def _structure_of(item: TreeNode) -> _Structure:
    """The roles and announced traits in an item, as a countable set. A third link is `("button", 2)`."""
    nodes = [node for node in item.walk() if node.role != GROUP]
    traits = (trait for node in nodes for trait in node.traits if trait in _ANNOUNCED)
    described = ("description" for node in nodes if node.description)
    counts = Counter([*map(kind_of, nodes), *traits, *described])
    return frozenset((key, rank) for key, count in counts.items() for rank in range(count))


def _structures_in(parent: TreeNode) -> dict[_Structure, set[str]]:
    """Maps each structure among a list's items to the item states that have it."""
    found: dict[_Structure, set[str]] = {}
    for item in parent.items:
        found.setdefault(_structure_of(item), set()).add(item.state)
    return found


def _traits_in(node: TreeNode) -> set[str]:
    return {trait for inner in node.walk() for trait in inner.traits}


def _is_pager(parent: TreeNode) -> bool:
    """Whether a node is a pager, which rightly shows its current page or "Next" as plain text."""
    entries = (one for one in parent.children if not any(n.icon or len(n.children) > 1 for n in one.walk()))
    return parent.role != "row" and sum(Trait.NUMBER in _traits_in(entry) for entry in entries) >= 2


def _common_ancestor(nodes: list[TreeNode]) -> TreeNode:
    first, last = min(nodes, key=lambda node: node.number), max(nodes, key=lambda node: node.number)
    return next(outer for outer in (first, *first.ancestors()) if outer.holds(last))
