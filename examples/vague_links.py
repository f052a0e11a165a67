"""An own check: `uxgrill audit URL --check examples/vague_links.py`."""

from collections.abc import Iterator
from typing import Any

from uxgrill import OwnCheck, Problem

VAGUE = {"click here", "here", "more", "read more", "link"}


def judge(links: list[dict[str, Any]]) -> Iterator[Problem]:
    for link in links:
        if link["words"].strip(" .").lower() in VAGUE:
            yield Problem(link["element"], f"the link says only {link['words']!r}", unsure=link["described"])


CHECK = OwnCheck(
    id="vague-link",
    probe="""(page) => page.select("a[href]").map((element) => ({
        element,
        words: element.ariaLabel ?? element.innerText,
        described: element.hasAttribute("aria-describedby"),
    }))""",
    judge=judge,
    measures="A link whose words do not say where it leads",
    fix="Name the destination in the link's text.",
    misses="Vague words in other languages than English.",
    wcag="2.4.9",
    severity="low",
)
