"""Observations of a page that is written as HTML, for testing the core with no browser.

`fault="RULE"` makes an element fail that axe rule, with `colours` if it is one of contrast. `size` makes it a
target with that side, which is `crowded` or has room. `name` stands for a name that says something.
"""

import zlib
from collections import Counter
from html.parser import HTMLParser

from attrs import evolve

from tests.support.records import CONDITIONS, page
from uxgrill_core.schema import AxeNode, AxeResults, AxeRule, Box, Element, Target, Targets
from uxgrill_core.schema.structure import Content, Kind, Structure

RULES = ("button-name", "color-contrast", "image-alt", "label", "link-name")

_VOID = ("img", "input", "br")
_CONTROLS = ("a", "button")


def _digest(text):
    return zlib.crc32(text.encode()) if text else 0


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.nodes = [{"tag": "html", "parent": -1, "text": "", "own": "", "within": ()}]
        self._open = [0]

    def handle_starttag(self, tag, attrs):
        parent = self.nodes[self._open[-1]]
        facts = {"tag": tag, "parent": self._open[-1], "text": "", "own": ""}
        self.nodes.append(dict(attrs) | facts | {"within": (*parent["within"], parent["tag"])})
        if tag not in _VOID:
            self._open.append(len(self.nodes) - 1)

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        self.nodes[self._open[-1]]["own"] += data.strip()
        for number in reversed(self._open):
            if self.nodes[number]["tag"] == "button":
                break
            self.nodes[number]["text"] += data.strip()


def structure_of(markup):
    parser = _Parser()
    parser.feed(markup)
    nodes = parser.nodes

    def mark(node):
        is_in_main = node["tag"] == "main" or "main" in node["within"]
        is_content = node["own"] or node["tag"] in (*_CONTROLS, "img", "input")
        return "s" if not is_in_main or "nav" in node["within"] else "m" if is_content else "a"

    shown = [node for node in nodes if mark(node) == "m"]
    heading = next((node["own"] for node in shown if node["tag"] == "h1"), "")
    words = " ".join(node["own"] for node in shown if node["own"] and node["tag"] not in ("h1", "h2"))
    passwords = sum(node.get("type") == "password" for node in shown)
    content = Content(
        heading,
        words,
        len(words),
        pictures=sum(node["tag"] == "img" for node in shown),
        controls=sum(node["tag"] in _CONTROLS for node in shown),
        fields=sum(node["tag"] == "input" for node in shown) - passwords,
        passwords=passwords,
        has_alert=any(node.get("role") == "alert" for node in shown),
    )
    kinds = tuple(
        Kind(
            node["tag"],
            node.get("role", ""),
            tuple(node.get("class", "").split()),
            node.get("class", "").endswith(("toolbar", "menu")),
            node.get("type", "text") if node["tag"] == "input" else "",
        )
        for node in nodes
    )
    parents, digests = (
        tuple(f(node) for node in nodes) for f in (lambda n: n["parent"], lambda n: _digest(n["text"]))
    )
    marks = "".join(map(mark, nodes))
    return nodes, Structure(
        kinds, tuple(range(len(nodes))), parents, digests, marks, _digest(heading), content
    )


def page_of(markup, **conditions):
    nodes, structure = structure_of(markup if "<main" in markup else f"<main><h1>Shop</h1>{markup}</main>")
    twins, violations, incomplete, targets = Counter(), [], [], []
    for number, node in enumerate(nodes):
        words = node["own"] or node["text"]
        trait = f'[name="{node["name"]}"]' if "name" in node else f'[text="{words}"]' if words else ""
        twins[name := f"main {node['tag']}{trait}"] += 1
        name += f":nth({twins[name]})" if twins[name] > 1 else ""
        element = Element(name, f"#n{number}", f"<{node['tag']}>", node=(number,))
        for key, found in (("fault", violations), ("doubt", incomplete)):
            if rule := node.get(key):
                colours = f"foreground color: {node.get('colours', '#aaaaaa')}, background color: #ffffff"
                summary = f"Fix this:\n  {colours}" if rule == "color-contrast" else ""
                found.append(AxeRule(rule, rule, "", (), (AxeNode(element, "serious", summary),)))
        if "size" in node:
            side, style = float(node["size"]), _digest(node.get("style", "" if words else node["size"]) + "!")
            targets.append(
                Target(element, Box(0, 200 * number, side, side), words=_digest(words), style=style)
            )
            if "crowded" in node:
                targets.append(Target(Element(f"#by{number}", ""), Box(side, 200 * number, 60, 60)))
    readings = {
        "axe": AxeResults(RULES, tuple(violations), tuple(incomplete)),
        "targets": Targets(tuple(targets)),
    }
    return evolve(page(evolve(CONDITIONS, **conditions), **readings), structure=structure)
