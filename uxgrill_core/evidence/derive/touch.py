"""Which targets are too small for a finger, and which of those lack the room to make up for it."""

import math
from collections import defaultdict
from collections.abc import Sequence

from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.facts import Touchables, TouchTarget
from uxgrill_core.evidence.records.viewports import SmallTarget, TargetGroup, TouchTargets
from uxgrill_core.measures.target_size import TARGET_PX
from uxgrill_core.schema import Box

TINY_PX = 24
_TAGS = frozenset({"a", "button", "input", "select", "textarea"})
_LISTED = 20
_TEXT_LENGTH = 40
_STRAY_SHARE = 1 / 3
_BAND_PX, _MOST_BANDS = 100, 100


def touch_targets(found: Touchables) -> TouchTargets:
    targets = [t for t in found.targets if t.tag in _TAGS or t.role in ("button", "link") or t.onclick]
    judged = sorted((t for t in targets if not t.in_sentence), key=lambda t: _least_side(_box(t)))
    small = [target for target in judged if _least_side(_box(target)) < TARGET_PX]
    near = _Neighbours([*map(_box, judged)])
    hard = [t for t in small if _is_hard_to_hit(_box(t), near.of(_box(t)))]
    cramped = [t for t in small if _is_cramped(_box(t), near.of(_box(t)))]
    return TouchTargets(
        total_interactive=len(targets),
        undersized=len(small),
        issues=_listed(small),
        smallest_side=_least_side(_box(judged[0])) if judged else None,
        judged=len(judged),
        hard_to_hit=TargetGroup(len(hard), _listed(hard)),
        cramped=TargetGroup(len(cramped), _listed(cramped)),
    )


class _Neighbours:
    def __init__(self, boxes: Sequence[Box]) -> None:
        self._bands: defaultdict[int, list[Box]] = defaultdict(list)
        for box in boxes:
            first, last = (int(y // _BAND_PX) for y in (box.y - TARGET_PX, box.y + box.height + TARGET_PX))
            for band in range(first, min(last, first + _MOST_BANDS) + 1):
                self._bands[band].append(box)

    def of(self, box: Box) -> list[Box]:
        """What lies around a target, or in a layer above or below it, is no neighbour."""
        x, y = _centre(box)
        return [other for other in self._bands[int(y // _BAND_PX)] if _distance(x, y, other) > 0]


def _is_hard_to_hit(box: Box, neighbours: Sequence[Box]) -> bool:
    x, y = _centre(box)
    finger = Box(x - TARGET_PX / 2, y - TARGET_PX / 2, TARGET_PX, TARGET_PX)
    stray = sum(_shared_area(finger, other) for other in neighbours)
    return max(box.width, box.height) < TINY_PX or stray > _STRAY_SHARE * _shared_area(finger, box)


def _is_cramped(box: Box, neighbours: Sequence[Box]) -> bool:
    """A circle on its centre meets another target, or the circle of another tiny one."""
    x, y = _centre(box)
    return _least_side(box) < TINY_PX and any(
        round(_distance(x, y, other), 1) < TINY_PX / 2
        or (_least_side(other) < TINY_PX and round(math.dist((x, y), _centre(other)), 1) < TINY_PX)
        for other in neighbours
    )


def _box(target: TouchTarget) -> Box:
    """A label activates its field, so the larger of the two counts."""
    return max(target.boxes, key=_least_side)


def _listed(targets: Sequence[TouchTarget]) -> tuple[SmallTarget, ...]:
    return tuple(
        SmallTarget(
            t.tag, t.text[:_TEXT_LENGTH], short_number(box.width), short_number(box.height), t.selector
        )
        for t in targets[:_LISTED]
        for box in [_box(t)]
    )


def _least_side(box: Box) -> float:
    return short_number(min(box.width, box.height))


def _centre(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2


def _distance(x: float, y: float, box: Box) -> float:
    return math.hypot(max(box.x - x, 0, x - box.x - box.width), max(box.y - y, 0, y - box.y - box.height))


def _shared_area(one: Box, other: Box) -> float:
    width = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    height = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return max(width, 0) * max(height, 0)
