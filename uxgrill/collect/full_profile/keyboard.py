"""Walks a page with Tab and with Shift+Tab, looking at its stops and trying to get out of its traps."""

from typing import Any

from attrs import evolve

from uxgrill.collect.full_profile.escapes import Escapes
from uxgrill.collect.full_profile.focus_covers import CoverSurvey
from uxgrill.collect.full_profile.focus_looks import LookSurvey
from uxgrill.collect.full_profile.page import TrialPage
from uxgrill.collect.page.focus_walk import Ending
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.check import Trial
from uxgrill_core.measures.full.focus_obscured import FOCUS_COVERS, FocusCovers
from uxgrill_core.measures.full.focus_visible import FOCUS_LOOKS, FocusLooks
from uxgrill_core.measures.full.keyboard_trap import TAB_RUNS, TabRun, TabRuns
from uxgrill_core.schema.trials import Reach

SOURCES = (FOCUS_LOOKS, FOCUS_COVERS, TAB_RUNS)
MOST_STOPS = 1000


def read(page: TrialPage, wanted: set[Trial[Any]]) -> tuple[FocusLooks, FocusCovers, TabRuns]:
    page.ask(untyped_probe("note-carets"))
    with page.tabbing() as walk:
        looks, covers = LookSurvey(page, walk), CoverSurvey(page, walk)
        runs: list[TabRun] = []
        endings: list[Ending] = []
        reached: list[set[int]] = []
        frames: set[int] = set()
        for backwards in (False, True):
            budget = page.share(0.8 if backwards else 0.5)
            escapes = Escapes(page, walk)
            if walk.stops:  # what a page adds once it is scrolled, such as a back-to-top link, is then there
                page.ask(untyped_probe("scroll-as-at").given(number=[*walk.stops][-1]))
            walk.begin(backwards=backwards)
            while True:
                ending = walk.onward(MOST_STOPS, budget)
                # Now, because the keys that are tried in a trap may close what holds these stops.
                stops = [stop for stop in walk.stops.values() if stop.in_scope and not stop.in_frame]
                if FOCUS_LOOKS in wanted:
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
            looks.reading(evolve(Reach() if met else both_ways, frames=names)),
            covers.reading(evolve(both_ways, frames=names)),
            TabRuns(tuple(runs), both_ways),
        )


def _reach(runs: list[TabRun], endings: list[Ending]) -> Reach:
    if Ending.CUT_SHORT in endings:
        first, last = (run.stops for run in runs)
        limit = f"its limit of {MOST_STOPS} stops" if MOST_STOPS in (first, last) else "its time limit"
        return Reach(
            f"the walk reached {limit}: it saw the first {first} tab stops and the last {last}", True
        )
    return Reach(
        "" if all(run.got_through for run in runs) else "a trap kept the keyboard from part of the page"
    )
