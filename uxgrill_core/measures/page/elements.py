"""Makes a tree node of each element of a web page or view of an Android screen, wrappers included."""

import functools

from uxgrill_core.android.layout import View
from uxgrill_core.schema.page_tree import GROUP, Trait, TreeNode, digest
from uxgrill_core.schema.structure import ElementKeys, ElementKind, Structure

_TAGS_BY_ROLE = {
    "banner": "header",
    "button": "button summary",
    "cell": "td",
    "columnheader": "th",
    "combobox": "select",
    "complementary": "aside",
    "contentinfo": "footer",
    "frame": "iframe frame",
    "heading": "h1 h2 h3 h4 h5 h6",
    "img": "img canvas video audio object embed",
    "list": "ul ol dl menu",
    "listitem": "li dd",
    "navigation": "nav",
    "progressbar": "progress meter",
    "row": "tr",
    "rowgroup": "thead tbody tfoot",
    "status": "output",
    "term": "dt",
    "textbox": "textarea input",
    **{tag: tag for tag in ("article", "dialog", "form", "main", "search", "table")},
}
_ROLE_OF_TAG = {tag: role for role, tags in _TAGS_BY_ROLE.items() for tag in tags.split()}
_ROLE_OF_INPUT = {"checkbox": "checkbox", "radio": "radio"} | dict.fromkeys(
    ("button", "submit", "reset", "image"), "button"
)
_TRAITS = {trait.name.lower(): trait for trait in Trait}
_NO_ROLE = ("none", "presentation", "generic", "paragraph", "text")
_LIVE_ROLES = ("status", "alert", "log")
_ANDROID_LISTS = ("RecyclerView", "ListView", "GridView")


def web_elements(structure: Structure, frames: tuple[int, ...] = ()) -> dict[tuple[int, ...], TreeNode]:
    """A node for each element, in document order and by `Element.node`. Frames go under their hosts."""
    keys, nodes = structure.keys or ElementKeys(), list[TreeNode]()
    kinds = [(kind.tag, *_read_kind(kind)) for kind in structure.kinds]
    steps = structure.selectors.split("\n") + [""] * len(structure.marks)
    for kind, parent, words, mark, step in zip(
        structure.kind_of, structure.parent_of, structure.words, structure.marks, steps, strict=False
    ):
        tag, role, traits, look, state = kinds[kind]
        traits += Trait.MAIN * (mark == "m" and not frames)
        node = TreeNode(GROUP if mark == "h" else role, traits, look, digest(words), state=state, tag=tag)
        node.selector = nodes[parent].selector + step if nodes and step.startswith(" ") else step
        if nodes:
            node.parent = nodes[parent]
        nodes.append(node)
    for name in ("id", "name", "address", "folder", "icon", "description"):
        for number, value in getattr(keys, name).items():
            if 0 <= number < len(nodes):
                setattr(nodes[number], name, digest(value))
    found = {(*frames, number): node for number, node in enumerate(nodes)}
    for host, inner in structure.frames:
        for number, node in web_elements(inner, (*frames, host)).items():
            node.parent = node.parent or nodes[host]
            node.selector = f"{nodes[host].selector} >>> {node.selector}"
            found[number] = node
    return found


@functools.lru_cache(1 << 12)
def _read_kind(kind: ElementKind) -> tuple[str, str, str, str]:
    """The role, traits, look and state of the elements of a kind."""
    names = {*kind.traits, "live"} if kind.role in _LIVE_ROLES or kind.tag == "output" else set(kind.traits)
    role = kind.role or _ROLE_OF_INPUT.get(kind.input) or _ROLE_OF_TAG.get(kind.tag, GROUP)
    if role in (GROUP, *_NO_ROLE):
        # A custom element may have a role that only the browser knows.
        fallback = "widget" if "-" in kind.tag and "tabbable" in names else GROUP
        role = "link" if "linked" in names else "status" if "live" in names else fallback
    traits = "".join(trait for name, trait in _TRAITS.items() if name in names)
    return role, traits, digest("".join(kind.classes[:1])), digest(kind.state)


def android_elements(views: tuple[View, ...], package: str) -> dict[str, TreeNode]:
    """A node for each view, in document order and by selector, under a root that names the app."""
    found = {"": TreeNode(GROUP, id=digest(package))}
    parents: dict[int, TreeNode] = {}
    for view in views:
        own = view.node
        node = found[view.selector] = TreeNode(GROUP, selector=view.selector)
        node.parent = parents.get(id(own), found[""])
        parents |= dict.fromkeys(map(id, own.children), node)
        if own.is_shown:
            text = "" if own.is_text_field else own.text.strip()
            traits = {
                Trait.CHECKABLE: own.checkable,
                Trait.CHECKED: own.checked,
                Trait.DISABLED: not own.enabled,
                Trait.NUMBER: text and not any(map(str.isalpha, text)),
            }
            node.role, node.traits = _android_role(view), "".join(key for key in traits if traits[key])
            node.words, node.name = digest(text), digest(own.description or own.hint)
            node.id, node.state = digest(own.id), digest(own.selected)
            node.look = digest(own.short_class + own.id)
    return found


def _android_role(view: View) -> str:
    own = view.node
    if own.is_text_field or own.checkable:
        return "textbox" if own.is_text_field else "checkbox"
    if own.class_name.endswith(_ANDROID_LISTS):
        return "list"
    return "button" if view.is_control else "img" if "Image" in own.short_class else GROUP
