"""What a finding's evidence says about its place and its element."""

import re

from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.fingerprint import make_locator
from uxgrill_core.schema.outline import Component

_TAG = re.compile(r"<([^\s>]+)")
_CLASS = re.compile(r' class="([^"]*)"')


def visit_of(finding: Finding) -> tuple[str, str]:
    """The name of the route or journey, and of the viewport."""
    visit = finding.evidence.get("visit") or {}
    return str(visit.get("name", "?")), str(visit.get("viewport", "?"))


def kind_of(finding: Finding) -> str:
    """Whether it was found on a route or by a journey."""
    return str((finding.evidence.get("visit") or {}).get("kind", "?"))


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


def component_in(finding: Finding) -> Component | None:
    """None for a fault of a whole page, and for one that was stored before findings had components."""
    return Component.from_evidence(finding.evidence.get("component"))
