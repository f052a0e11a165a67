"""Observations of a page that is written as HTML, for testing the core with no browser.

`fault="RULE"` makes an element fail that axe rule, and `doubt="RULE"` leaves it undecided; `ratio` is its
contrast. `size` makes it a target with that side, which is `crowded` or has room. `traits` adds to those that
its other attributes give.
"""

import re
import zlib
from collections import Counter
from html.parser import HTMLParser

from attrs import evolve

from tests.support.records import CONDITIONS, page
from uxgrill_core.measures.page.wording import ALARM, EMPTY
from uxgrill_core.schema import AxeNode, AxeResults, AxeRule, Box, Element, Target, Targets
from uxgrill_core.schema.structure import ElementKeys, ElementKind, MainContent, Structure

RULES = ("button-name", "color-contrast", "image-alt", "label", "link-name")

_VOID = ("img", "input", "br")
_CONTROLS = ("a", "button")
_TRAIT_OF_ATTRIBUTE = {
    "aria-expanded": "expandable",
    "aria-pressed": "pressable",
    "aria-checked": "checkable",
    "aria-selected": "selectable",
    "aria-live": "live",
    "aria-current": "current",
    "required": "required",
    "checked": "checked",
}
_INHERITED_TRAITS = {"aria-hidden": {"hidden"}, "inert": {"hidden", "inert"}, "disabled": {"disabled"}}


def _digest(text):
    return zlib.crc32(text.encode()) if text else 0


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.nodes = [{"tag": "html", "parent": -1, "text": "", "own": "", "within": (), "inherited": set()}]
        self._open = [0]

    def handle_starttag(self, tag, attrs):
        parent, node = self.nodes[self._open[-1]], dict(attrs)
        inherited = parent["inherited"].union(*(_INHERITED_TRAITS.get(name, ()) for name in node))
        facts = {"tag": tag, "parent": self._open[-1], "text": "", "own": "", "inherited": inherited}
        self.nodes.append(node | facts | {"within": (*parent["within"], parent["tag"])})
        if tag not in _VOID:
            self._open.append(len(self.nodes) - 1)

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        self.nodes[self._open[-1]]["own"] += data.strip()
        for number in self._open:
            self.nodes[number]["text"] += data.strip()


def _traits_of(node):
    words, is_control = node["own"], node["tag"] in (*_CONTROLS, "input")
    is_error = (" " in words and ALARM.search(words)) or node.get("role") == "alert"
    facts = {
        "linked": node["tag"] == "a",
        "tabbable": int(node.get("tabindex", 0 if is_control else -1)) >= 0,
        "number": words and not re.search("[a-zA-Z]", words),
        "time": words.endswith(" ago"),
        "error": words and is_error and not EMPTY.search(words),
    }
    given = {trait for name, trait in _TRAIT_OF_ATTRIBUTE.items() if name in node}
    return tuple({*node["inherited"], *given, *filter(facts.get, facts), *node.get("traits", "").split()})


def _keys_of(nodes):
    ids = {node["id"]: node["own"] for node in nodes if "id" in node}

    def key(read):
        return {number: _digest(text) for number, node in enumerate(nodes) if (text := read(node))}

    return ElementKeys(
        id=key(lambda node: node.get("id")),
        name=key(lambda node: node.get("aria-label")),
        address=key(lambda node: node.get("href") or node.get("name")),
        folder=key(lambda node: node.get("href", "").rpartition("/")[0]),
        icon=key(lambda node: node.get("icon")),
        description=key(lambda node: ids.get(node.get("aria-describedby"))),
    )


def _is_in_main(node):
    tags = {node["tag"], *node["within"]}
    return bool(tags & {"main", "body"}) and "nav" not in tags


def _content_of(nodes):
    shown = [n for n in nodes if _is_in_main(n) and (n["own"] or n["tag"] in (*_CONTROLS, "img", "input"))]
    texts = [node for node in shown if node["own"] and node["tag"] not in ("h1", "h2")]
    passwords = sum(node.get("type") == "password" for node in shown)
    return MainContent(
        next((node["own"] for node in shown if node["tag"] == "h1"), ""),
        " ".join(node["own"] for node in texts if not {"li", "tbody"} & {node["tag"], *node["within"]}),
        sum(len(node["own"]) for node in texts),
        pictures=sum(node["tag"] == "img" for node in shown),
        controls=sum(node["tag"] in _CONTROLS for node in shown),
        fields=sum(node["tag"] == "input" for node in shown) - passwords,
        passwords=passwords,
        has_alert=any(node.get("role") == "alert" for node in shown),
    )


def structure_of(markup):
    parser = _Parser()
    parser.feed(markup)
    nodes = parser.nodes
    kinds = tuple(
        ElementKind(
            node["tag"],
            node.get("role", ""),
            tuple(node.get("class", "").split()),
            input=node.get("type", "text") if node["tag"] == "input" else "",
            traits=_traits_of(node),
            state=_digest(node.get("class", "")),
        )
        for node in nodes
    )
    content = _content_of(nodes)
    return nodes, Structure(
        kinds,
        tuple(range(len(nodes))),
        tuple(node["parent"] for node in nodes),
        tuple(_digest(node["own"]) for node in nodes),
        "".join("m" if _is_in_main(node) else "s" for node in nodes),
        _digest(content.heading),
        content,
        keys=_keys_of(nodes),
        selectors="\n".join(f"#{node.get('id', f'n{number}')}" for number, node in enumerate(nodes)),
    )


def page_of(markup, **conditions):
    is_whole = "<main" in markup or "<body" in markup
    nodes, structure = structure_of(markup if is_whole else f"<main><h1>Shop</h1>{markup}</main>")
    twins, violations, incomplete, targets = Counter(), [], [], []
    for number, node in enumerate(nodes):
        words = node["own"] or node["text"]
        trait = f'[name="{node["name"]}"]' if "name" in node else f'[text="{words}"]' if words else ""
        twins[name := f"main {node['tag']}{trait}"] += 1
        name += f":nth({twins[name]})" if twins[name] > 1 else ""
        element = Element(name, f"#n{number}", f"<{node['tag']}>", node=(number,))
        for key, found in (("fault", violations), ("doubt", incomplete)):
            if rule := node.get(key):
                ratio = float(node.get("ratio", 2.3 * (key == "fault"))) if rule == "color-contrast" else 0
                found.append(AxeRule(rule, rule, "", (), (AxeNode(element, "serious", "", ratio),)))
        if "size" in node:
            side, style = float(node["size"]), _digest(node.get("style", "" if words else node["size"]) + "!")
            targets.append(Target(element, Box(0, 200 * number, side, side), style=style))
            if "crowded" in node:
                targets.append(Target(Element(f"#by{number}", ""), Box(side, 200 * number, 60, 60)))
    readings = {
        "axe": AxeResults(RULES, tuple(violations), tuple(incomplete)),
        "targets": Targets(tuple(targets)),
    }
    return evolve(page(evolve(CONDITIONS, **conditions), **readings), structure=structure)
