"""Looks again, with the page at rest, at the tab stops that something covered as the walk went by."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import Stop, TabWalk
from uxgrill_core.driver import Session
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.full.focus_obscured import FocusCover, FocusCovers
from uxgrill_core.schema import Element, from_json
from uxgrill_core.schema.readings import ReadingExtent

_SCRIPTS_REACT_MS = 100

_COVER_WHEN_FOCUSED = untyped_probe("cover-when-focused")
_IS_STILL_COVERED = untyped_probe("is-still-covered")


class CoverSurvey:
    def __init__(self, page: PageContext[Session], walk: TabWalk) -> None:
        self._page = page
        self._walk = walk
        self._seen: set[tuple[int, bool]] = set()
        self._confirmed: dict[int, FocusCover] = {}
        self._covered: list[tuple[Stop, FocusCover]] = []

    def add(self, stops: Sequence[Stop], *, backwards: bool) -> None:
        """A cover that has stayed over one stop is taken to stay over the others."""
        stops = [
            stop for stop in stops if stop.cover is not None and (stop.number, backwards) not in self._seen
        ]
        self._seen.update((stop.number, backwards) for stop in stops)
        for stop, described in zip(stops, self._walk.describe([stop.number for stop in stops]), strict=True):
            assert stop.cover is not None
            if stop.cover not in self._confirmed and (found := self._cover_of(stop)):
                cover = from_json(found["cover"], Element)
                self._confirmed[stop.cover] = FocusCover(
                    described.element, cover, found["opacity"], backwards
                )
            if known := self._confirmed.get(stop.cover):
                self._covered.append((stop, evolve(known, element=described.element, backwards=backwards)))

    def reading(self, reach: ReadingExtent) -> FocusCovers:
        """Presses Escape under each cover, so it comes after both walks."""
        outcomes: dict[int | None, dict[str, Any]] = {}
        for stop, _ in reversed(self._covered):
            if stop.cover not in outcomes:
                self._cover_of(stop)
                earlier_stops = self._page.blocked_data()
                self._page.press("Escape")
                is_covered = self._page.ask(_IS_STILL_COVERED, number=stop.number, wait=_SCRIPTS_REACT_MS)
                outcomes[stop.cover] = {
                    "dismissed_by_escape": not is_covered,
                    "was_fenced": self._page.blocked_data() > earlier_stops,
                }
        covers = (evolve(found, **outcomes[stop.cover]) for stop, found in self._covered)
        return FocusCovers(tuple(covers), reach)

    def _cover_of(self, stop: Stop) -> Any:
        return self._page.ask(_COVER_WHEN_FOCUSED, number=stop.number)
