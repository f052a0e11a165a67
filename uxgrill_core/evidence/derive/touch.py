"""Counts the targets that are too small for a finger, with the audit's own measure of size and spacing."""

from collections.abc import Iterable, Sequence

from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.facts import Touchables, TouchTarget
from uxgrill_core.evidence.records.viewports import SmallTarget, TargetGroup, TouchTargets
from uxgrill_core.measures.target_spacing import (
    FLOOR_PX,
    TARGET_PX,
    TargetGeometry,
    centre,
    distance,
    shorter_side,
)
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
        small.append((target, box))
        if _is_hard_to_hit(box, geometry.neighbours(index)):
            hard.append((target, box))
        if shorter_side(box) < FLOOR_PX and not (geometry.is_spaced(index) or geometry.has_equivalent(index)):
            cramped.append((target, box))
    return TouchTargets(
        total_interactive=len(targets),
        undersized=len(small),
        issues=_listed(small),
        smallest_side=short_number(shorter_side(everything.boxes[judged[0]])) if judged else None,
        judged=len(judged),
        hard_to_hit=TargetGroup(len(hard), _listed(hard)),
        cramped=TargetGroup(len(cramped), _listed(cramped)),
    )


def _is_hard_to_hit(box: Box, neighbours: Iterable[Box]) -> bool:
    """Whether a target is tiny both ways, or a 44 px finger on it covers too much of its neighbours."""
    x, y = centre(box)
    finger = Box(x - TARGET_PX / 2, y - TARGET_PX / 2, TARGET_PX, TARGET_PX)
    stray = sum(_shared_area(finger, other) for other in neighbours if distance(x, y, other) > 0)
    return max(box.width, box.height) < FLOOR_PX or stray > _MAX_STRAY_SHARE * _shared_area(finger, box)


def _listed(targets: Sequence[tuple[TouchTarget, Box]]) -> tuple[SmallTarget, ...]:
    return tuple(
        SmallTarget(
            t.tag,
            t.text[:_TEXT_LENGTH],
            short_number(box.width),
            short_number(box.height),
            t.element.selector,
        )
        for t, box in targets[:_MAX_LISTED]
    )


def _shared_area(one: Box, other: Box) -> float:
    width = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    height = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return max(width, 0) * max(height, 0)
