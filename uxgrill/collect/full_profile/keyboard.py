"""Walks a page with Tab and with Shift+Tab, for the checks of focus indicators, covers and traps."""

from typing import Any

from attrs import evolve

from uxgrill.collect.full_profile.focus_covers import CoverReader
from uxgrill.collect.full_profile.focus_indicators import IndicatorReader
from uxgrill.collect.full_profile.traps import TrapReader
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import Ending, tabbing
from uxgrill_core.driver import Session
from uxgrill_core.measures.check import FullProfileReading
from uxgrill_core.measures.full.focus_obscured import FOCUS_COVERS, FocusCovers
from uxgrill_core.measures.full.focus_visible import FOCUS_INDICATORS, FocusIndicators
from uxgrill_core.measures.full.keyboard_trap import TAB_RUNS, TabRun, TabRuns
from uxgrill_core.schema.readings import ReadingExtent

SOURCES = (FOCUS_INDICATORS, FOCUS_COVERS, TAB_RUNS)
MAX_STOPS = 1000


def read(
    page: PageContext[Session], wanted: set[FullProfileReading[Any]]
) -> tuple[FocusIndicators, FocusCovers, TabRuns]:
    """Walks the page in both directions, and returns the readings of `SOURCES`."""
    page.ask("note-carets")
    page.fence()
    with tabbing(page) as walk:
        indicators, covers = IndicatorReader(page, walk), CoverReader(page, walk)
        runs: list[TabRun] = []
        endings: list[Ending] = []
        reached: list[set[int]] = []
        frames: set[int] = set()
        for backwards in (False, True):
            budget = page.budget(0.8 if backwards else 0.5)
            traps = TrapReader(page, walk)
            if walk.stops:  # what a page adds once it is scrolled, such as a back-to-top link, is then there
                page.ask("restore-scroll-at-stop", number=[*walk.stops][-1])
            walk.begin(backwards=backwards)
            while True:
                ending = walk.onward(MAX_STOPS, budget)
                # Now, because the keys that are tried in a trap may close what holds these stops.
                stops = [stop for stop in walk.stops.values() if stop.in_scope and not stop.in_frame]
                if FOCUS_INDICATORS in wanted:
                    indicators.add(stops)
                if FOCUS_COVERS in wanted:
                    covers.add(stops, backwards=backwards)
                if ending not in (Ending.STUCK, Ending.LOST) or not traps.try_next_key(ending):
                    break
            runs.append(TabRun(backwards, len(walk.stops), ending is Ending.THROUGH, traps.found(ending)))
            endings.append(ending)
            reached.append(set(walk.stops))
            frames.update(number for number, stop in walk.stops.items() if stop.in_frame)

        both_ways = _extent_of(runs, endings)
        # Two walks that met have seen every stop between them.
        saw_all = Ending.THROUGH in endings or (both_ways.ran_out and not reached[0].isdisjoint(reached[1]))
        names = tuple(dict.fromkeys(frame.element.name for frame in walk.describe(sorted(frames))))
        return (
            indicators.reading(evolve(ReadingExtent() if saw_all else both_ways, frames=names)),
            covers.reading(evolve(both_ways, frames=names)),
            TabRuns(tuple(runs), both_ways),
        )


def _extent_of(runs: list[TabRun], endings: list[Ending]) -> ReadingExtent:
    """Says what kept the two walks from part of the page, if anything did."""
    if Ending.CUT_SHORT in endings:
        first, last = (run.stops for run in runs)
        limit = f"its limit of {MAX_STOPS} stops" if MAX_STOPS in (first, last) else "its time limit"
        note = f"the walk reached {limit}: it saw the first {first} tab stops and the last {last}"
        return ReadingExtent(note, ran_out=True)
    is_complete = all(run.got_through for run in runs)
    return ReadingExtent("" if is_complete else "a trap kept the keyboard from part of the page")
