"""Counts the targets that are too small for a finger, with the audit's own measure of size and spacing."""

from collections.abc import Iterable

from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.facts import Touchables
from uxgrill_core.evidence.records.viewports import SmallTarget, TargetGroup, TouchTargets
from uxgrill_core.measures import target_spacing
from uxgrill_core.measures.target_spacing import FLOOR_PX, TARGET_PX, TargetGeometry, shorter_side
from uxgrill_core.schema import Box

_MAX_LISTED = 20
_TEXT_LENGTH = 40
_MAX_STRAY_SHARE = 1 / 3


def touch_targets(found: Touchables) -> TouchTargets:
    """Sorts a page's targets into undersized, hard to hit and cramped, each with the smallest first.

    A control is undersized if the audit reports its size, and cramped if that finding is more than advice.
    """
    targets = sorted(found.targets, key=lambda target: target.is_scripted)
    # The audit does not know the elements that only have a click handler, so they crowd no control.
    controls, everything = TargetGeometry([t for t in targets if not t.is_scripted]), TargetGeometry(targets)
    judged = [index for index, target in enumerate(targets) if not (target.in_sentence or target.obscured)]
    judged.sort(key=lambda index: shorter_side(everything.boxes[index]))
    small, hard, cramped = [], [], []
    for index in judged:
        target, box = targets[index], everything.boxes[index]
        geometry = everything if target.is_scripted else controls
        if shorter_side(box) >= TARGET_PX:
            break
        width, height = short_number(box.width), short_number(box.height)
        entry = SmallTarget(target.tag, target.text[:_TEXT_LENGTH], width, height, target.element.selector)
        small.append(entry)
        if _is_hard_to_hit(box, geometry.neighbours(index)):
            hard.append(entry)
        if shorter_side(box) < FLOOR_PX and not (geometry.is_spaced(index) or geometry.has_equivalent(index)):
            cramped.append(entry)
    return TouchTargets(
        total_interactive=len(targets),
        undersized=len(small),
        issues=tuple(small[:_MAX_LISTED]),
        smallest_side=short_number(shorter_side(everything.boxes[judged[0]])) if judged else None,
        judged=len(judged),
        hard_to_hit=TargetGroup(len(hard), tuple(hard[:_MAX_LISTED])),
        cramped=TargetGroup(len(cramped), tuple(cramped[:_MAX_LISTED])),
    )


def _is_hard_to_hit(box: Box, neighbours: Iterable[Box]) -> bool:
    """Whether a target is tiny both ways, or a 44 px finger on it covers too much of its neighbours."""
    x, y = target_spacing.centre(box)
    finger = Box(x - TARGET_PX / 2, y - TARGET_PX / 2, TARGET_PX, TARGET_PX)
    stray = sum(
        _shared_area(finger, other) for other in neighbours if target_spacing.distance(x, y, other) > 0
    )
    return max(box.width, box.height) < FLOOR_PX or stray > _MAX_STRAY_SHARE * _shared_area(finger, box)


def _shared_area(one: Box, other: Box) -> float:
    width = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    height = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return max(width, 0) * max(height, 0)
