"""WCAG 2.5.8's exception for a small target that has room around it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from uxgrill_core.schema.readings import Box, Target

_CELL_PX = 256
_MOST_CELLS = 64


class Neighbourhood:
    """A small target is spaced if a circle on its middle touches no other target, nor another such circle."""

    def __init__(self, targets: Sequence[Target], boxes: Sequence[Box], diameter: float) -> None:
        self._targets = targets
        self._boxes = boxes
        self._diameter = diameter
        self._cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        self._vast: list[int] = []
        for index, box in enumerate(boxes):
            if (box.width / _CELL_PX + 1) * (box.height / _CELL_PX + 1) > _MOST_CELLS:
                self._vast.append(index)
                continue
            for cell in self._cells_near(box):
                self._cells[cell].append(index)

    def is_spaced(self, index: int) -> bool:
        x, y = _middle(self._boxes[index])
        near = (*self._cells.get((int(x // _CELL_PX), int(y // _CELL_PX)), ()), *self._vast)
        return not any(
            self._touches(x, y, self._boxes[other]) for other in near if self._may_crowd(index, other)
        )

    def _may_crowd(self, index: int, other: int) -> bool:
        """A tap that lands on a neighbour with the same action does no harm."""
        one, neighbour = self._targets[index], self._targets[other]
        does_the_same = bool(one.action) and one.action == neighbour.action
        return other != index and one.layer == neighbour.layer and not does_the_same

    def _cells_near(self, box: Box) -> Iterator[tuple[int, int]]:
        def span(start: float, length: float) -> range:
            reach = self._diameter
            return range(int((start - reach) // _CELL_PX), int((start + length + reach) // _CELL_PX) + 1)

        return ((column, row) for column in span(box.x, box.width) for row in span(box.y, box.height))

    def _touches(self, x: float, y: float, box: Box) -> bool:
        nearest = min(max(x, box.x), box.x + box.width), min(max(y, box.y), box.y + box.height)
        is_small = min(box.width, box.height) < self._diameter
        return math.dist((x, y), nearest) < self._diameter / 2 or (
            is_small and math.dist((x, y), _middle(box)) < self._diameter
        )


def _middle(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2
