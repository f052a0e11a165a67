"""Turns a page's flat layout into a tree, and classifies its elements."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from uxgrill_core.evidence.facts import ControlFacts, Layout, LayoutNode, Style

HEADING_TAGS = {f"h{level}": level for level in range(1, 7)}
_BUTTON_TYPES = frozenset({"button", "submit", "reset", "image"})
_FIELD_ROLES = frozenset(
    {"textbox", "searchbox", "combobox", "listbox", "checkbox", "radio", "switch", "slider", "spinbutton"}
)
_CHOICE_ROLES = frozenset({"tab", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "treeitem"})
_LANDMARK_TAGS = {
    "header": "banner",
    "nav": "navigation",
    "main": "main",
    "footer": "contentinfo",
    "aside": "complementary",
    "search": "search",
}
_LANDMARK_ROLES = frozenset({*_LANDMARK_TAGS.values(), "region", "form"})
_NO_CONTROL = ControlFacts()

CLASSES_LENGTH = 120
LABEL_LENGTH = 80


class TreeElement:
    """One element of a page's layout, with its style, its parent and children, and what kind it is."""

    def __init__(
        self, index: int, node: LayoutNode, style: Style, parent: "TreeElement | None", fold: int
    ) -> None:
        self.index, self.node, self.style, self.parent = index, node, style, parent
        self.tag, self.box = node.tag, node.box
        self.control = node.control or _NO_CONTROL
        self.role = (node.role or "").strip().lower().partition(" ")[0]
        self.children: list[TreeElement] = []
        # Below the fold, a transparent element is usually one that fades in when it is scrolled to.
        stays_transparent = node.transparent and node.box.y < fold
        self.is_visible = not (node.hidden or node.visually_hidden or stays_transparent)
        self.is_announced = not (node.hidden or node.aria_hidden)
        self.starts_in_first_screen = node.box.y < fold and node.box.y + node.box.height > 0
        self.classes = node.classes[:CLASSES_LENGTH]

        tag, role = self.tag, self.role
        is_input_button = tag == "input" and self.control.type in _BUTTON_TYPES
        self.is_button = role == "button" or (role != "tab" and (tag == "button" or is_input_button))
        self.is_link = self.control.href is not None or role == "link"
        self.is_field = tag in ("input", "select", "textarea") and not is_input_button
        self.is_form_control = self.is_field or role in _FIELD_ROLES
        is_choice = role in _CHOICE_ROLES or tag == "summary"
        self.is_control = self.is_button or self.is_link or self.is_form_control or is_choice

    def class_contains(self, *parts: str) -> bool:
        classes = self.node.classes.lower()
        return any(part in classes for part in parts)

    def ancestors(self) -> Iterator["TreeElement"]:
        element = self.parent
        while element:
            yield element
            element = element.parent

    def descendants(self) -> Iterator["TreeElement"]:
        stack = self.children[::-1]
        while stack:
            yield (element := stack.pop())
            stack += element.children[::-1]

    @cached_property
    def own_text(self) -> str:
        """The text directly inside this element, without that of its children."""
        return " ".join((self.node.text + " ".join(child.node.tail for child in self.children)).split())

    @cached_property
    def text(self) -> str:
        return self.text_without(lambda _: False)

    def text_without(self, is_left_out: Callable[["TreeElement"], bool]) -> str:
        """Return the element's text in page order, leaving out the descendants that `is_left_out` picks."""
        pieces: list[str] = []
        stack: list[TreeElement | str] = [self]
        while stack:
            item = stack.pop()
            if isinstance(item, str):
                pieces.append(item)
            elif item is self or not is_left_out(item):
                gap = "" if item.style.display in ("inline", "contents") and item.tag != "br" else " "
                pieces += gap, item.node.text
                stack.append(gap)
                for child in reversed(item.children):
                    stack += child.node.tail, child
        return " ".join("".join(pieces).split())

    @property
    def label(self) -> str:
        """The element's visible text, or else its accessible name."""
        return (self.text or self.control.name)[:LABEL_LENGTH]

    @property
    def heading_level(self) -> int | None:
        if self.role == "heading" or (self.tag in HEADING_TAGS and not self.role):
            return max(self.node.level or 0, 0) or HEADING_TAGS.get(self.tag, 2)
        return None

    @property
    def landmark(self) -> str | None:
        """The element's landmark role, from its `role` attribute or its tag, or None."""
        if self.role:
            return self.role if self.role in _LANDMARK_ROLES else None
        return _LANDMARK_TAGS.get(self.tag)

    @property
    def is_call_to_action(self) -> bool:
        """Whether the element is a button, or a link whose class styles it as one."""
        # In "selectable" or "rectangle" the letters c, t, a mean nothing.
        is_cta = re.search(r"(?<![a-zA-Z])cta|Cta|CTA", self.node.classes) is not None
        return self.is_button or (self.is_link and (is_cta or self.class_contains("btn", "button")))

    @property
    def is_nav_item(self) -> bool:
        is_item = self.is_link or self.is_button
        return is_item and any(ancestor.landmark == "navigation" for ancestor in self.ancestors())


class LayoutTree:
    """A page's layout elements, linked as a tree. `announced` are those exposed to screen readers."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.elements: list[TreeElement] = []
        for index, node in enumerate(layout.nodes):
            parent = self.elements[node.parent] if node.parent >= 0 else None
            element = TreeElement(index, node, layout.styles[node.style], parent, layout.height)
            self.elements.append(element)
            if parent:
                parent.children.append(element)
        self.visible = [element for element in self.elements if element.is_visible]
        self.announced = [element for element in self.elements if element.is_announced]
