"""Finds the tab stops that something hides while they have the focus."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import Stop, TabWalk
from uxgrill_core.driver import Session
from uxgrill_core.measures.full.focus_obscured import FocusCover, FocusCovers
from uxgrill_core.schema import Element, from_json
from uxgrill_core.schema.readings import ReadingExtent

_SCRIPTS_REACT_MS = 100


class CoverReader:
    """Looks again, once the page has settled, at the stops that were covered as a Tab walk went by."""

    def __init__(self, page: PageContext[Session], walk: TabWalk) -> None:
        self._page = page
        self._walk = walk
        self._seen: set[tuple[int, bool]] = set()  # each stop's number, with the walk's direction
        self._confirmed: dict[int | None, FocusCover] = {}  # by the cover's number
        self._covered: list[tuple[Stop, FocusCover]] = []

    def add(self, stops: Sequence[Stop], *, backwards: bool) -> None:
        """Records the new covered stops. A cover that stays over one is taken to stay over the others."""
        stops = [one for one in stops if one.cover is not None and (one.number, backwards) not in self._seen]
        self._seen.update((stop.number, backwards) for stop in stops)
        for stop, described in zip(stops, self._walk.describe([stop.number for stop in stops]), strict=True):
            element = described.element
            is_new = stop.cover not in self._confirmed
            if is_new and (found := self._page.ask("cover-when-focused", number=stop.number)):
                cover = from_json(found["cover"], Element)
                self._confirmed[stop.cover] = FocusCover(element, cover, found["opacity"], backwards)
            if known := self._confirmed.get(stop.cover):
                self._covered.append((stop, evolve(known, element=element, backwards=backwards)))

    def reading(self, extent: ReadingExtent) -> FocusCovers:
        """Tries whether Escape removes each cover, and gives the reading. Call it after both walks."""
        outcomes: dict[int | None, dict[str, Any]] = {}
        for stop, _ in reversed(self._covered):
            if stop.cover not in outcomes:
                self._page.ask("cover-when-focused", number=stop.number)  # this focuses the stop
                blocked_before = self._page.blocked_data()
                self._page.press("Escape")
                is_covered = self._page.ask("is-still-covered", number=stop.number, wait=_SCRIPTS_REACT_MS)
                outcomes[stop.cover] = {
                    "dismissed_by_escape": not is_covered,
                    "was_fenced": self._page.blocked_data() > blocked_before,
                }
        covers = (evolve(found, **outcomes[stop.cover]) for stop, found in self._covered)
        return FocusCovers(tuple(covers), extent)
