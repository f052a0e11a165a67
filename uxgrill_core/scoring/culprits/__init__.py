"""The elements behind each fault of a scorecard."""

from uxgrill_core.evidence.derive.tree import Tree
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.scoring.culprits.culprit import Culprits
from uxgrill_core.scoring.culprits.in_bundle import IN_BUNDLE
from uxgrill_core.scoring.culprits.in_layout import IN_LAYOUT
from uxgrill_core.scoring.records import Scorecard, Status

__all__ = ["Culprits", "culprits_of", "faults_of", "is_of_whole_page"]


def faults_of(card: Scorecard) -> dict[str, str]:
    """The path of each deduction's evidence by its rule, and then those of the patterns found."""
    deductions = {found.rule: found.path for pillar in card.pillars.values() for found in pillar.deductions}
    found = (result for result in card.patterns.results if result.status is Status.FAULT)
    return deductions | {f"pattern-{result.number}": result.path for result in found}


def is_of_whole_page(rule: str) -> bool:
    return rule not in IN_BUNDLE and rule not in IN_LAYOUT


def culprits_of(rule: str, path: str, bundle: Bundle, tree: Tree | None = None) -> Culprits | None:
    """None for a fault of the whole page, and for one whose elements only the missing layout could name."""
    if rule in IN_BUNDLE:
        viewport = path.split(".")[1] if path.startswith("viewports.") else "desktop"
        found = IN_BUNDLE[rule](bundle, viewport)
    elif rule in IN_LAYOUT and tree:
        found = Culprits.of("desktop", IN_LAYOUT[rule](tree))
    else:
        return None
    return found if found.elements else None
