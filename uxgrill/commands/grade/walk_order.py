"""Puts a journey's rows of the capture manifest in the order in which they were walked."""

import re
from collections.abc import Sequence

from uxgrill.store.capture_reader import Row
from uxgrill_core.grading.recipes import frame_name
from uxgrill_core.schema.captures import JourneyScript, MoveKind

# Maestro names these itself, after a command that failed or was skipped, and they are listed in no order.
_MAESTROS_OWN = re.compile(
    r"screenshot-(?:shard-\d+-)?\W+-\d{10,}|step-\d{3,4}-(?:[a-z]+[A-Z]|swipe|scroll|repeat|retry)"
)


def in_walk_order(rows: Sequence[Row], script: JourneyScript) -> list[Row]:
    """A duplicate that stands apart goes where the recipe takes it, and is left out if it never does."""
    places = {move.words: at for at, move in enumerate(script.moves) if move.kind is MoveKind.FRAME}

    def place_of(row: Row) -> int | None:
        return places.get(frame_name(row.step))

    named = [row for row in rows if place_of(row) is not None or not _MAESTROS_OWN.match(row.step)]
    ordered = [row for row in named if not row.is_apart]
    for row in named:
        if row.is_apart and (place := place_of(row)) is not None:
            earlier = (
                at for at, own in enumerate(map(place_of, ordered), 1) if own is not None and own < place
            )
            ordered.insert(max(earlier, default=0), row)
    return ordered
