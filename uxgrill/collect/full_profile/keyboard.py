"""Walks a page with Tab and Shift+Tab, for the checks of focus indicators, covers, traps and skip links."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import define, evolve, field

from uxgrill.collect.full_profile.focus_indicators import IndicatorReader
from uxgrill.collect.full_profile.graphics import read_graphics
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import NOWHERE, Ending, Stop, TabWalk, tabbing
from uxgrill_core.driver import DriverError, Probe, Session, probes
from uxgrill_core.measures.check import FullProfileReading
from uxgrill_core.measures.full.focus_obscured import FOCUS_COVERS, FocusCover, FocusCovers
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
from uxgrill_core.measures.full.non_text_contrast import GRAPHICS, Graphics
from uxgrill_core.measures.full.skip_link import FIRST_STOPS, SkipLink, SkipLinks
from uxgrill_core.schema import Element, from_json
from uxgrill_core.schema.readings import ReadingExtent

TAB_STOP_SOURCES = (FOCUS_INDICATORS, FOCUS_COVERS, TAB_RUNS, GRAPHICS)
MAX_STOPS = 1000

_MAX_STOPS_TRIED_IN_A_TRAP = 25
_SCRIPTS_REACT_MS = 100

_LEADING_BLOCK = Probe("leading-block", SkipLinks)


def read_tab_stops(
    page: PageContext[Session], wanted: set[FullProfileReading[Any]]
) -> tuple[FocusIndicators, FocusCovers, TabRuns, Graphics]:
    """Walks the page in both directions, and returns the readings of `TAB_STOP_SOURCES`."""
    graphics = read_graphics(page) if GRAPHICS in wanted else ()  # before the walk opens or restyles anything
    page.ask("note-carets")
    page.fence()
    with tabbing(page) as walk:
        indicators = IndicatorReader(page, walk, with_contrast=GRAPHICS in wanted)
        covers = _CoverReader(page, walk)
        runs: list[TabRun] = []
        endings: list[Ending] = []
        reached: list[set[int]] = []
        frames: set[int] = set()
        for backwards in (False, True):
            budget = page.budget(0.8 if backwards else 0.5)
            traps = _TrapReader(page, walk)
            if walk.stops:  # what a page adds once it is scrolled, such as a back-to-top link, is then there
                page.ask("restore-scroll-at-stop", number=[*walk.stops][-1])
            walk.begin(backwards=backwards)
            while True:
                ending = walk.onward(MAX_STOPS, budget)
                # Now, because the keys that are tried in a trap may close what holds these stops.
                stops = [stop for stop in walk.stops.values() if stop.in_scope and not stop.in_frame]
                if FOCUS_INDICATORS in wanted or GRAPHICS in wanted:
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
        looks = indicators.reading(evolve(ReadingExtent() if saw_all else both_ways, frames=names))
        return (
            looks,
            covers.reading(evolve(both_ways, frames=names)),
            TabRuns(tuple(runs), both_ways),
            Graphics(graphics, indicators.maybe_faint(), evolve(looks.reach, frames=page.frames_left_out)),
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


class _CoverReader:
    """Finds the stops that something hides while they have the focus, by a second look after the walk."""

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


@define
class _TrapState:
    trap: KeyboardTrap
    members: set[int]  # the numbers of its stops
    in_scope: bool
    untried_keys: Iterator[str] = field(init=False)


class _TrapReader:
    """Tries one key after another in the traps of one walk, and records the key that led out of each."""

    def __init__(self, page: PageContext[Session], walk: TabWalk) -> None:
        self._page = page
        self._walk = walk
        self._states: list[_TrapState] = []
        self._current: _TrapState | None = None

    def try_next_key(self, ending: Ending) -> bool:
        """Presses another key in the cycle that the walk has just ended in. False when no key is left."""
        stops = [stop for stop in self._walk.cycle if stop.number != NOWHERE]
        if not stops:
            return False
        state = self._current = self._state_of(stops, is_unseen=ending is Ending.LOST)
        key = next(state.untried_keys, None)
        state.trap = evolve(state.trap, way_out=key)
        if key:
            blocked_before = self._page.blocked_data()
            self._page.needs_reload = True
            self._walk.return_to(stops[0].number)
            self._walk.try_at_each(key, _MAX_STOPS_TRIED_IN_A_TRAP)
            if self._page.blocked_data() > blocked_before:
                state.trap = evolve(state.trap, was_fenced=True)
        return key is not None

    def found(self, ending: Ending) -> tuple[KeyboardTrap, ...]:
        """The traps in scope, without one that the time ran out in: it may or may not have a way out."""
        unfinished = self._current if ending is Ending.CUT_SHORT else None
        return tuple(state.trap for state in self._states if state.in_scope and state is not unfinished)

    def _state_of(self, stops: list[Stop], *, is_unseen: bool) -> _TrapState:
        """Finds or creates the record of the keyboard trap that holds these tab stops.

        One shared stop is enough for a match, since pressing a key may add or remove stops.
        """
        numbers = [stop.number for stop in stops]
        for state in self._states:
            if not state.members.isdisjoint(numbers):
                state.members.update(numbers)
                return state
        first = self._page.ask("first-in-document", numbers=numbers)
        element = self._walk.describe([first["number"]])[0].element
        trap = KeyboardTrap(element, len(numbers), is_editor=first["is_editor"], is_unseen=is_unseen)
        state = _TrapState(trap, set(numbers), any(stop.in_scope for stop in stops))
        # In a frame of another origin, the focus could not be put back where it was.
        state.untried_keys = iter(()) if is_unseen else self._keys_for(state)
        self._states.append(state)
        return state

    def _keys_for(self, state: _TrapState) -> Iterator[str]:
        """Yields the standard keys, and then those in the page's help, which one of them may have opened."""
        yield from STANDARD_EXIT_KEYS
        text = self._page.ask(probes.VISIBLE_TEXT)
        keys = tuple(key for key in help_keys(text) if key not in (*STANDARD_EXIT_KEYS, "Tab", "Shift+Tab"))
        state.trap = evolve(state.trap, help_keys=keys, unread_help=has_unread_help(text))
        yield from keys


def read_skip_links(page: PageContext[Session]) -> SkipLinks:
    """Presses Enter on each possible skip link until one leads past the header or navigation."""
    layout = page.ask(_LEADING_BLOCK)
    if layout.block is None or layout.modal_dialog:
        return layout
    tried: list[SkipLink] = []
    page.fence()
    with tabbing(page) as walk:
        walk.begin()
        if walk.onward(FIRST_STOPS, page.deadline) is Ending.CUT_SHORT and page.deadline.passed:
            raise DriverError("the page's time ran out among its first tab stops")
        outside_frames = [number for number, stop in walk.stops.items() if not stop.in_frame]
        numbers = page.ask("possible-skip-links", numbers=outside_frames)
        for number, link in zip(numbers, walk.describe(numbers), strict=True):
            page.ask("focus-skip-link", number=number)
            blocked_before = page.blocked_data()
            page.press("Enter")
            page.needs_reload = True
            landing = page.ask("skip-link-landing", number=number, wait=_SCRIPTS_REACT_MS)
            tried.append(SkipLink(link.element, **landing, was_fenced=page.blocked_data() > blocked_before))
            if tried[-1].lands:
                break
    return evolve(layout, shortcuts=tuple(tried))
