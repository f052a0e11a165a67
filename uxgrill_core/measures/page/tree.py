"""Builds a visit's page tree by dropping the wrappers among its elements."""

from collections.abc import Collection, Mapping
from typing import Any

from attrs import evolve

from uxgrill_core.android import crashes, screen
from uxgrill_core.android.screen import is_system_package
from uxgrill_core.measures.android.screen_layout import ScreenLayout
from uxgrill_core.measures.axe import CONTRAST_RULES
from uxgrill_core.measures.check import Check, Defect, Judgement
from uxgrill_core.measures.page.elements import android_elements, web_elements
from uxgrill_core.measures.page.items import mark_items
from uxgrill_core.measures.page.readiness import notice_of
from uxgrill_core.schema import page_tree
from uxgrill_core.schema.hierarchy import Hierarchy
from uxgrill_core.schema.page_tree import CONTROLS, GROUP, TEXT, PageTree, Trait, TreeNode, digest
from uxgrill_core.schema.structure import Structure

_QUOTED_LENGTH = 80
_TEXT_TRAITS = {Trait.NUMBER, Trait.TIME, Trait.ERROR}
_INHERITED_TRAITS = {Trait.HIDDEN, Trait.INERT, Trait.ASIDE, Trait.DISABLED, Trait.CURRENT, Trait.MAIN}
_DROP_NON_TEXT_TRAITS = dict.fromkeys(map(ord, set(Trait) - _TEXT_TRAITS - _INHERITED_TRAITS))
_DROP_TEXT_TRAITS = dict.fromkeys(map(ord, _TEXT_TRAITS))


class TreeBuilder:
    """Builds the page tree of one page or screen, and finds the node that each defect lies on."""

    def __init__(self, elements: Mapping[Any, TreeNode], facts: PageTree) -> None:
        self._elements, self._facts = elements, facts
        self._kept: dict[TreeNode, TreeNode | None] = {}  # for each element, the node that stands for it
        self._texts: dict[TreeNode, TreeNode] = {}
        self.root = next(iter(elements.values()))
        self.root.role = "page"
        self._drop_wrappers(elements.values())
        headings = [node for node in elements.values() if node.tag == "h1" and node.role == "heading"]
        mark_items(self.root, headings if len(headings) <= 2 else [])  # some feeds give each article an h1
        for number, node in enumerate(self.root.walk()):
            node.number = number

    @classmethod
    def of_page(cls, structure: Structure) -> "TreeBuilder":
        content = structure.content
        said = " ".join(filter(None, (content.heading, content.words))) if notice_of(content) else ""
        says = said if len(said) <= _QUOTED_LENGTH else f"{said[:_QUOTED_LENGTH]}…"
        return cls(web_elements(structure), PageTree("0,page", digest(structure.heading), says=says))

    @classmethod
    def of_screen(cls, layout: ScreenLayout, hierarchy: Hierarchy) -> "TreeBuilder":
        window, fault = screen.main_window(hierarchy), ""
        if crashes.error_dialogs(hierarchy):
            fault = "Android's crash dialog was showing"
        elif is_system_package(window.package):
            fault = "a window of the system was in front"
        elif not any(n.is_shown and (n.own_label or n.is_target or n.is_web_view) for n in window.walk()):
            fault = "the screen was blank"
        return cls(android_elements(layout.views, window.package), PageTree("0,page", fault=fault))

    def _drop_wrappers(self, elements: Collection[TreeNode]) -> None:
        """Remove the wrappers from the leaves up, and make a text node of each element's words."""
        for element in reversed(list(elements)):
            children = element.children
            if element.words:
                traits = element.traits.translate(_DROP_NON_TEXT_TRAITS)
                text = TreeNode(TEXT, traits, element.look, element.words, selector=element.selector)
                children.append(self._texts.setdefault(element, text))
                element.words, element.traits = "", element.traits.translate(_DROP_TEXT_TRAITS)
            children.reverse()
            kept = self._kept[element] = self._simplified(element)
            if parent := element.parent:
                parent.children += reversed(children) if element.role == "rowgroup" else filter(None, [kept])
                if element.role == GROUP and parent.role in (GROUP, *CONTROLS):
                    parent.icon = parent.icon or element.icon

    def _simplified(self, element: TreeNode) -> TreeNode | None:
        """The node that stands for an element: itself, the only thing in it, or none."""
        children = element.children
        only = children[0] if len(children) == 1 else None
        if element.role == "rowgroup":
            return None
        if element.role != GROUP:
            if only and only.role == GROUP and only.children:
                element.children, element.state = only.children, digest(element.state + only.state)
                only.parent, only.role = element, ""  # with no role, it passes its defects to its parent
            return element
        if only is None:
            is_something = children or element.id or element.name or Trait.CLICKABLE in element.traits
            return element if is_something else None
        only.look, only.state = only.look or element.look, digest(element.state + only.state)
        if only.role in page_tree.PLAIN:
            only.id, only.name = only.id or element.id, only.name or element.name
        return only

    def with_nodes(self, judgement: Judgement, check: Check[Any]) -> Judgement:
        """Add the number of its tree node to the evidence of each defect in a judgement."""
        defects, undecided = (
            tuple(self._with_node(defect, check) for defect in group)
            for group in (judgement.defects, judgement.undecided)
        )
        return evolve(judgement, defects=defects, undecided=undecided)

    def _with_node(self, defect: Defect, check: Check[Any]) -> Defect:
        """Add its node's number to a defect, unless it is of the whole page or of a later element."""
        key = defect.element.node if defect.element else defect.evidence.get("selector")
        element = self._elements.get(key)
        if element is None or (defect.element and not defect.element.snippet.startswith(f"<{element.tag}")):
            return defect
        # A contrast fault lies on the text's own node, which a new wrapper or a badge beside it leaves alone.
        is_of_text = check.measures_contrast or defect.check_id in CONTRAST_RULES
        node = (is_of_text and self._texts.get(element)) or self._kept[element]
        while not (node and node.role):
            element = (node or element).parent or self.root
            node = self._kept[element]
        return evolve(defect, evidence=defect.evidence | {"node": node.number})

    def tree(self) -> PageTree:
        """The finished tree in its stored form."""
        nodes = list(self.root.walk())
        for node in nodes:
            node.state = node.state if Trait.ITEM in node.traits else ""
            node.icon = node.icon if node.role in CONTROLS or not node.children else ""
        return with_nodes(self._facts, self.root)


def with_nodes(tree: PageTree, root: TreeNode) -> PageTree:
    """A copy of a stored tree that has these nodes and their selectors."""
    lines = page_tree.write_nodes(root)
    steps = (
        _selector_step(node.parent.selector if node.parent else "", node.selector) for node in root.walk()
    )
    return evolve(tree, nodes=lines, selectors="\n".join(steps))


def _selector_step(outer: str, selector: str) -> str:
    """What a selector adds to its parent's, or all of it if it does not start with that."""
    return selector.removeprefix(outer) if f"{selector} ".startswith(f"{outer} ") else selector
