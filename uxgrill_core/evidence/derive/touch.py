"""Which of a phone's targets are too small for a finger."""

from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.facts import Touchables, TouchTarget
from uxgrill_core.evidence.records.viewports import SmallTarget, TouchTargets
from uxgrill_core.measures.target_size import TARGET_PX

_TAGS = frozenset({"a", "button", "input", "select", "textarea"})
_LISTED = 20
_TEXT_LENGTH = 40


def touch_targets(found: Touchables) -> TouchTargets:
    targets = [t for t in found.targets if t.tag in _TAGS or t.role in ("button", "link") or t.onclick]
    sized = sorted((_sized(target) for target in targets if not target.in_sentence), key=_least_side)
    small = [target for target in sized if _least_side(target) < TARGET_PX]
    return TouchTargets(
        total_interactive=len(targets),
        undersized=len(small),
        issues=tuple(small[:_LISTED]),
        smallest_side=_least_side(sized[0]) if sized else None,
    )


def _sized(target: TouchTarget) -> SmallTarget:
    """A label activates its field, so the larger of the two counts."""
    box = max(target.boxes, key=lambda box: min(box.width, box.height))
    return SmallTarget(
        target.tag, target.text[:_TEXT_LENGTH], short_number(box.width), short_number(box.height)
    )


def _least_side(target: SmallTarget) -> float:
    return min(target.width, target.height)
