"""What a finding's evidence says about its place and its element."""

import re
from collections.abc import Sequence

from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.fingerprint import make_locator
from uxgrill_core.schema.page_tree import TreeNode
from uxgrill_core.schema.run import ReviewItem
from uxgrill_core.schema.visit import Visit, VisitKind

_TAG = re.compile(r"<([^\s>]+)")
_CLASS = re.compile(r' class="([^"]*)"')
_RANK = r"(:(nth|twin)\(\d+\))"
_BARE = re.compile(rf'[ |][^ |#\[\]"]+(\[(type|role)="[^"]*"\]|\[masked\])?{_RANK}*$')


def visit_of(finding: Finding) -> tuple[str, str]:
    """The name of the route or journey, and of the viewport."""
    visit = finding.evidence.get("visit") or {}
    return str(visit.get("name", "?")), str(visit.get("viewport", "?"))


def kind_of(finding: Finding) -> str:
    """Whether it was found on a route or by a journey."""
    return str((finding.evidence.get("visit") or {}).get("kind", "?"))


def visit_in(finding: Finding) -> Visit:
    """Read from the evidence, never the locator, which can be cut short and can hold `|`."""
    return Visit(VisitKind.JOURNEY if kind_of(finding) == "journey" else VisitKind.ROUTE, *visit_of(finding))


def name_of(finding: Finding) -> str:
    """The element's lasting name: what follows the known route and viewport in the locator."""
    start = make_locator(*visit_of(finding), "")
    return finding.locator.removeprefix(start) if finding.locator.startswith(start) else ""


def selector_of(finding: Finding) -> str:
    return str(finding.evidence.get("selector", ""))


def tag_of(finding: Finding) -> str:
    found = _TAG.match(str(finding.evidence.get("html", "")))
    return found[1] if found else ""


def classes_of(finding: Finding) -> list[str]:
    """Without the last one if the snippet cut it short."""
    found = _CLASS.search(str(finding.evidence.get("html", "")))
    return [name for name in found[1].split() if not name.endswith("…")] if found else []


def node_in(nodes: Sequence[TreeNode], subject: Finding | ReviewItem) -> TreeNode | None:
    """Its node among those of its visit's tree. A fault of a whole page has none."""
    number = subject.evidence.get("node")
    return nodes[number] if isinstance(number, int) and 0 <= number < len(nodes) else None


def is_of_an_element(finding: Finding) -> bool:
    return name_of(finding) not in ("", "document", "console", "title")


def is_bare(locator: str) -> bool:
    """Whether a name says no more than a tag and a rank."""
    return bool(_BARE.search(locator))


def without_rank(locator: str) -> str:
    """A name without the number that tells it from its twins."""
    return re.sub(f"{_RANK}+$", "", locator)
