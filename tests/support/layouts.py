"""Builds the layout of a tiny page in memory, as the layout probe would report it."""

from attrs import fields_dict

from uxgrill_core.evidence.derive.tree import LayoutTree
from uxgrill_core.evidence.facts import ControlFacts, ImageFacts, Layout, LayoutNode, Style
from uxgrill_core.schema import Box


def element(tag, *content, at=(0, 0, 200, 50), **facts):
    """`content` is an optional text and then children. `facts` are fields of the node, its style or its control."""
    style, control = (
        {name: facts.pop(name) for name in fields_dict(kind) if name in facts}
        for kind in (Style, ControlFacts)
    )
    text = "".join(part for part in content if isinstance(part, str))
    node = {
        "tag": tag,
        "text": text,
        "box": Box(*at),
        "control": ControlFacts(**control) if control else None,
    }
    return node | facts, Style(**style), [part for part in content if not isinstance(part, str)]


def link(text="Menu", href="/menu", **facts):
    return element("a", text, href=href, **facts)


def image(src="/rye.png", alt=None, width=200, *, finished=True, **facts):
    return element("img", picture=ImageFacts(src, alt, width, width // 2, finished), **facts)


def tree(*elements, **layout):
    """A desktop page with these elements at its top level."""
    nodes, styles = [], []

    def add(parent, node, style, children):
        index = len(nodes)
        nodes.append(LayoutNode(parent=parent, style=index, **node))
        styles.append(style)
        for child in children:
            add(index, *child)

    for top in elements:
        add(-1, *top)
    return LayoutTree(Layout(nodes=tuple(nodes), styles=tuple(styles), width=1440, height=900, **layout))


def texts(elements):
    return [each.text for each in elements]
