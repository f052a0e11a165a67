"""Walks a page with Tab and with Shift+Tab, looking at its stops and trying to get out of its traps."""

from typing import Any

from attrs import Factory, define, evolve

from uxgrill.collect.full_profile.focus_covers import CoverSurvey
from uxgrill.collect.full_profile.focus_looks import LookSurvey
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import NOWHERE, Ending, Stop, TabWalk, tabbing
from uxgrill_core.driver import Session, probes
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.check import FullProfileReading
from uxgrill_core.measures.full.focus_obscured import FOCUS_COVERS, FocusCovers
from uxgrill_core.measures.full.focus_visible import FOCUS_INDICATORS, FocusIndicators
from uxgrill_core.measures.full.keyboard_trap import (
    STANDARD_EXIT_KEYS,
    TAB_RUNS,
    KeyboardTrap,
    TabRun,
    TabRuns,
    has_unread_help,
    help_keys,
)
from uxgrill_core.schema.readings import ReadingExtent

SOURCES = (FOCUS_INDICATORS, FOCUS_COVERS, TAB_RUNS)
MOST_STOPS = 1000

_NOTE_CARETS = untyped_probe("note-carets")
_SCROLL_AS_AT = untyped_probe("scroll-as-at")

_MOST_STOPS_TRIED = 25

_FIRST_IN_DOCUMENT = untyped_probe("first-in-document")


def read(
    page: PageContext[Session], wanted: set[FullProfileReading[Any]]
) -> tuple[FocusIndicators, FocusCovers, TabRuns]:
    page.ask(_NOTE_CARETS)
    page.fence()
    with tabbing(page) as walk:
        looks, covers = LookSurvey(page, walk), CoverSurvey(page, walk)
        runs: list[TabRun] = []
        endings: list[Ending] = []
        reached: list[set[int]] = []
        frames: set[int] = set()
        for backwards in (False, True):
            budget = page.budget(0.8 if backwards else 0.5)
            escapes = Escapes(page, walk)
            if walk.stops:  # what a page adds once it is scrolled, such as a back-to-top link, is then there
                page.ask(_SCROLL_AS_AT, number=[*walk.stops][-1])
            walk.begin(backwards=backwards)
            while True:
                ending = walk.onward(MOST_STOPS, budget)
                # Now, because the keys that are tried in a trap may close what holds these stops.
                stops = [stop for stop in walk.stops.values() if stop.in_scope and not stop.in_frame]
                if FOCUS_INDICATORS in wanted:
                    looks.add(stops)
                if FOCUS_COVERS in wanted:
                    covers.add(stops, backwards=backwards)
                if ending not in (Ending.STUCK, Ending.LOST) or not escapes.try_next_key(ending):
                    break
            runs.append(TabRun(backwards, len(walk.stops), ending is Ending.THROUGH, escapes.traps(ending)))
            endings.append(ending)
            reached.append(set(walk.stops))
            frames.update(number for number, stop in walk.stops.items() if stop.in_frame)

        both_ways = _reach(runs, endings)
        # Two walks that met have seen every stop between them.
        met = Ending.THROUGH in endings or (both_ways.ran_out and not reached[0].isdisjoint(reached[1]))
        names = tuple(dict.fromkeys(frame.element.name for frame in walk.describe(sorted(frames))))
        return (
            looks.reading(evolve(ReadingExtent() if met else both_ways, frames=names)),
            covers.reading(evolve(both_ways, frames=names)),
            TabRuns(tuple(runs), both_ways),
        )


def _reach(runs: list[TabRun], endings: list[Ending]) -> ReadingExtent:
    if Ending.CUT_SHORT in endings:
        first, last = (run.stops for run in runs)
        limit = f"its limit of {MOST_STOPS} stops" if MOST_STOPS in (first, last) else "its time limit"
        return ReadingExtent(
            f"the walk reached {limit}: it saw the first {first} tab stops and the last {last}", True
        )
    return ReadingExtent(
        "" if all(run.got_through for run in runs) else "a trap kept the keyboard from part of the page"
    )


@define
class _Siege:
    """The page's help is read after the standard keys have been tried, because one may have opened it."""

    members: set[int]
    trap: KeyboardTrap
    in_scope: bool
    untried: list[str] = Factory(lambda: list(STANDARD_EXIT_KEYS))
    has_read_help: bool = False


class Escapes:
    """Tries one key after another to get out of the traps of one walk."""

    def __init__(self, page: PageContext[Session], walk: TabWalk) -> None:
        self._page = page
        self._walk = walk
        self._sieges: list[_Siege] = []
        self._current: _Siege | None = None

    def try_next_key(self, ending: Ending) -> bool:
        """For the cycle that the walk has just ended in. False when no key is left."""
        stops = [stop for stop in self._walk.cycle if stop.number != NOWHERE]
        if not stops:
            return False
        siege = self._current = self._siege_of(stops, is_unseen=ending is Ending.LOST)
        if not siege.untried and not siege.has_read_help:
            text = self._page.ask(probes.VISIBLE_TEXT)
            keys = tuple(
                key for key in help_keys(text) if key not in (*STANDARD_EXIT_KEYS, "Tab", "Shift+Tab")
            )
            siege.untried, siege.has_read_help = list(keys), True
            siege.trap = evolve(siege.trap, help_keys=keys, unread_help=has_unread_help(text))
        key = siege.untried.pop(0) if siege.untried else None
        siege.trap = evolve(siege.trap, way_out=key)
        if key:
            earlier_stops = self._page.blocked_data()
            self._page.needs_reload = True
            self._walk.return_to(stops[0])
            self._walk.try_at_each(key, _MOST_STOPS_TRIED)
            if self._page.blocked_data() > earlier_stops:
                siege.trap = evolve(siege.trap, was_fenced=True)
        return key is not None

    def traps(self, ending: Ending) -> tuple[KeyboardTrap, ...]:
        """A trap that the time ran out in has shown neither a way out nor that it has none."""
        unfinished = self._current if ending is Ending.CUT_SHORT else None
        return tuple(siege.trap for siege in self._sieges if siege.in_scope and siege is not unfinished)

    def _siege_of(self, stops: list[Stop], *, is_unseen: bool) -> _Siege:
        """A key may open more stops inside a trap, or take some away. It is still the same trap."""
        numbers = [stop.number for stop in stops]
        for siege in self._sieges:
            if not siege.members.isdisjoint(numbers):
                siege.members.update(numbers)
                return siege
        first = self._page.ask(_FIRST_IN_DOCUMENT, numbers=numbers)
        element = self._walk.describe([first["number"]])[0].element
        trap = KeyboardTrap(element, len(numbers), is_editor=first["is_editor"], is_unseen=is_unseen)
        siege = _Siege(set(numbers), trap, any(stop.in_scope for stop in stops))
        if is_unseen:  # the focus could not be put back where it was in there
            siege.untried, siege.has_read_help = [], True
        self._sieges.append(siege)
        return siege
