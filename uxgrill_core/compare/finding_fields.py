"""Reads a finding's visit, element and page tree node out of its evidence and locator."""

import re
from collections.abc import Sequence

from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.fingerprint import make_locator
from uxgrill_core.schema.page_tree import TreeNode
from uxgrill_core.schema.run import ReviewItem
from uxgrill_core.schema.visit import Visit, VisitKind

_TAG = re.compile(r"<([^\s>]+)")
_CLASS = re.compile(r' class="([^"]*)"')
_POSITION = r"(:(nth|twin)\(\d+\))"
_TAG_ONLY = re.compile(rf'[ |][^ |#\[\]"]+(\[(type|role)="[^"]*"\]|\[masked\])?{_POSITION}*$')


def visit_names(finding: Finding) -> tuple[str, str]:
    """The names of the route or journey and of the viewport that a finding was found in."""
    visit = finding.evidence.get("visit") or {}
    return visit.get("name", "?"), visit.get("viewport", "?")


def visit_of(finding: Finding) -> Visit:
    """The `Visit` of a finding. It comes from the evidence, as the locator may be cut short or hold `|`."""
    is_journey = (finding.evidence.get("visit") or {}).get("kind") == "journey"
    return Visit(VisitKind.JOURNEY if is_journey else VisitKind.ROUTE, *visit_names(finding))


def name_of(finding: Finding) -> str:
    """The stable name of a finding's element, which is its locator without the route and viewport."""
    start = make_locator(*visit_names(finding), "")
    return finding.locator.removeprefix(start) if finding.locator.startswith(start) else ""


def selector_of(finding: Finding) -> str:
    return str(finding.evidence.get("selector", ""))


def tag_of(finding: Finding) -> str:
    found = _TAG.match(str(finding.evidence.get("html", "")))
    return found[1] if found else ""


def classes_of(finding: Finding) -> list[str]:
    """The CSS classes in a finding's HTML snippet, without one that the snippet cut short."""
    found = _CLASS.search(str(finding.evidence.get("html", "")))
    return [name for name in found[1].split() if not name.endswith("…")] if found else []


def node_in(nodes: Sequence[TreeNode], subject: Finding | ReviewItem) -> TreeNode | None:
    """The node of a finding or review item in its visit's page tree. One about a whole page has none."""
    number = subject.evidence.get("node")
    return nodes[number] if isinstance(number, int) and 0 <= number < len(nodes) else None


def is_about_an_element(finding: Finding) -> bool:
    return name_of(finding) not in ("", "document", "console", "title")


def is_tag_only(locator: str) -> bool:
    """Whether a locator names its element by no more than a tag, a type or role, and a position."""
    return bool(_TAG_ONLY.search(locator))


def without_position(locator: str) -> str:
    """A locator without the final `:nth(N)` or `:twin(N)` that tells identical elements apart."""
    return re.sub(f"{_POSITION}+$", "", locator)
