"""The size and spacing of a page's targets, as WCAG 2.5.8 measures them, for the audit and the bundle."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from uxgrill_core.schema.readings import Box, Target

FLOOR_PX = 24
TARGET_PX = 44

# Browsers report boxes in single precision, so a transform or a fractional offset can turn 24 into
# 23.99998. Layout itself moves in steps of 1/64 px, which this is far below.
_FLOAT_NOISE_DIGITS = 3

# Boxes are indexed by the cells of a grid. One that would fill too many cells is near every other.
_CELL_PX, _MAX_CELLS = 256, 64
_EVERYWHERE = None


def sides(box: Box) -> tuple[float, float]:
    return round(box.width, _FLOAT_NOISE_DIGITS), round(box.height, _FLOAT_NOISE_DIGITS)


def shorter_side(box: Box) -> float:
    return min(sides(box))


def centre(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2


def distance(x: float, y: float, box: Box) -> float:
    """How far a point is from the nearest edge of a box, or 0 if it lies inside."""
    return math.hypot(max(box.x - x, 0, x - box.x - box.width), max(box.y - y, 0, y - box.y - box.height))


class TargetGeometry:
    """Answers questions about the size and spacing of a page's targets, each given by its index.

    `boxes` has the box that counts for each: the largest of its own, its labels' and its other tap areas.
    """

    def __init__(self, targets: Sequence[Target]) -> None:
        self._targets = targets
        self.boxes = [max((t.box, *t.labels, *t.areas), key=shorter_side) for t in targets]

    def is_spaced(self, index: int) -> bool:
        """Whether a 24 px circle on a target's centre touches no neighbour, nor a small one's circle."""
        x, y = centre(self.boxes[index])
        return not any(
            distance(x, y, box) < FLOOR_PX / 2
            or (min(box.width, box.height) < FLOOR_PX and math.dist((x, y), centre(box)) < FLOOR_PX)
            for box in self.neighbours(index)
        )

    def has_equivalent(self, index: int) -> bool:
        """Whether a target of at least 24 px does the same, such as a larger link to the same address."""
        return self._targets[index].action in self._actions_of_large_targets

    def neighbours(self, index: int) -> Iterator[Box]:
        """The boxes near a target that a stray tap could hit. Those that do the same as it do no harm."""
        target, (x, y) = self._targets[index], centre(self.boxes[index])
        for near in (*self._grid[int(x // _CELL_PX), int(y // _CELL_PX)], *self._grid[_EVERYWHERE]):
            other = self._targets[near]
            does_the_same = target.action and target.action == other.action
            if near != index and target.layer == other.layer and not does_the_same:
                yield self.boxes[near]

    @cached_property
    def _actions_of_large_targets(self) -> set[int]:
        pairs = zip(self._targets, self.boxes, strict=True)
        return {target.action for target, box in pairs if target.action and shorter_side(box) >= FLOOR_PX}

    @cached_property
    def _grid(self) -> defaultdict[tuple[int, int] | None, list[int]]:
        def span(start: float, length: float) -> range:
            first, last = (start - FLOOR_PX) // _CELL_PX, (start + length + FLOOR_PX) // _CELL_PX
            return range(int(first), int(last) + 1)

        grid: defaultdict[tuple[int, int] | None, list[int]] = defaultdict(list)
        for index, box in enumerate(self.boxes):
            is_huge = (box.width / _CELL_PX + 1) * (box.height / _CELL_PX + 1) > _MAX_CELLS
            cells = ((column, row) for column in span(box.x, box.width) for row in span(box.y, box.height))
            for cell in [_EVERYWHERE] if is_huge else cells:
                grid[cell].append(index)
        return grid
