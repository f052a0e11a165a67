"""Lists a page's controls and landmarks, and its fake controls: plain elements that look clickable."""

from uxgrill_core.evidence.derive.tree import LayoutTree, TreeElement
from uxgrill_core.evidence.records.passes import InteractiveElement, NonSemanticClickable, Rect

_MAX_FAKE_CONTROLS = 30
_FAKE_CONTROL, _LANDMARK = "non-semantic-clickable", "landmark"


def ref_map(tree: LayoutTree) -> list[InteractiveElement]:
    """List all visible controls, fake controls and landmarks in page order, with the ids r0, r1 and so on."""
    found = ((element, category) for element in tree.visible if (category := _category(element)))
    return [
        InteractiveElement(
            ref=f"r{number}",
            tag=element.tag,
            text=element.label,
            classes=element.classes,
            role=element.node.role,
            selector=element.node.selector,
            rect=Rect.of(element.box),
            is_semantic_interactive=category not in (_FAKE_CONTROL, _LANDMARK),
            category=category,
            non_semantic_reason=", ".join(_clickable_signs(element)) if category == _FAKE_CONTROL else None,
            aria_expanded=element.control.expanded,
            aria_controls=element.control.controls,
            aria_haspopup=element.control.haspopup,
        )
        for number, (element, category) in enumerate(found)
    ]


def non_semantic_clickables(tree: LayoutTree) -> tuple[NonSemanticClickable, ...]:
    return tuple(
        NonSemanticClickable(e.tag, e.classes, e.style.cursor, e.control.onclick, bool(e.role), e.label)
        for e in fake_controls(tree)[:_MAX_FAKE_CONTROLS]
    )


def fake_controls(tree: LayoutTree) -> list[TreeElement]:
    """Return the visible elements that have a pointer cursor or an `onclick`, but are no real control."""
    return [element for element in tree.visible if _clickable_signs(element)]


def _category(element: TreeElement) -> str | None:
    """Name the kind of control or landmark that an element is, or return None if it is neither."""
    if element.role == "tab":
        return "tab-trigger"
    if element.is_form_control:
        return "form-input"
    if element.is_link and not element.is_button:
        return "nav-item" if element.is_nav_item else "link"
    if element.is_control:
        return "button"
    if _clickable_signs(element):
        return _FAKE_CONTROL
    return _LANDMARK if element.landmark else None


def _clickable_signs(element: TreeElement) -> list[str]:
    """Return the signs by which a plain element passes for a control. An inherited cursor does not count."""
    inherits = element.parent is not None and element.parent.style.cursor == "pointer"
    signs = {
        "cursor:pointer": element.style.cursor == "pointer" and not inherits,
        "onclick": element.control.onclick,
    }
    if not any(signs.values()) or element.tag in ("html", "body"):
        return []
    if not (element.text or element.node.masked):
        return []
    if any(other.is_control or other.tag == "label" for other in (element, *element.ancestors())):
        return []
    only_wraps_controls = not (element.node.masked or element.text_without(lambda inner: inner.is_control))
    if only_wraps_controls and not element.control.onclick:
        return []
    return [name for name, holds in signs.items() if holds]
