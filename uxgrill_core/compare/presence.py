"""What a visit's census says was on the page."""

import functools
from collections import Counter
from collections.abc import Iterable

from uxgrill_core.measures.page.components import outcome_key
from uxgrill_core.measures.page.shapes import census_key
from uxgrill_core.schema.outline import Census, Component, Row


class Presence:
    """For one check on one visit. `failing` are the components of that check's findings."""

    def __init__(self, census: Census | None, check_id: str, failing: Iterable[Component]) -> None:
        self._census = census or Census()
        self._check_id = check_id
        self._failing = Counter(component.shape for component in failing)

    def undecided(self, shape: str) -> int:
        return self._census.undecided.count(outcome_key(self._check_id, shape))

    def passing(self, shape: str) -> int:
        seen = _counts(self._census.shapes).get(census_key(shape), 0)
        return max(seen - self._failing[shape] - self.undecided(shape), 0)

    def newly_passing(self, old: Component) -> int:
        """How many more of this shape pass than did. The number of rows is data, and says nothing."""
        if old.row:
            return 0 if old.passing or self._failing[old.shape] else self.passing(old.shape)
        return max(self.passing(old.shape) - old.passing, 0)

    def has_row(self, row: Row) -> bool:
        return bool(row.words) and row.words in self._census.rows

    def has_rows_like(self, row: Row) -> bool:
        return row.like in self._census.lists.split()


@functools.lru_cache(8)
def _counts(shapes: str) -> dict[str, int]:
    entries = (entry.partition(":") for entry in shapes.split())
    return {key: int(count) for key, _, count in entries if count.isdecimal()}
