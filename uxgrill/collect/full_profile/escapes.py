"""Tries one key after another on the traps of one walk."""

from attrs import Factory, define, evolve

from uxgrill.collect.full_profile.page import TrialPage
from uxgrill.collect.page.focus_walk import NOWHERE, Ending, Stop, TabWalk
from uxgrill_core.driver import probes
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.full.help_keys import has_unread_help, help_keys
from uxgrill_core.measures.full.keyboard_trap import STANDARD, Trap

_MOST_STOPS_TRIED = 25


@define
class _Siege:
    """The page's help is read after the standard keys have been tried, because one may have opened it."""

    members: set[int]
    trap: Trap
    in_scope: bool
    untried: list[str] = Factory(lambda: list(STANDARD))
    has_read_help: bool = False


class Escapes:
    def __init__(self, page: TrialPage, walk: TabWalk) -> None:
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
            keys = tuple(key for key in help_keys(text) if key not in (*STANDARD, "Tab", "Shift+Tab"))
            siege.untried, siege.has_read_help = list(keys), True
            siege.trap = evolve(siege.trap, help_keys=keys, unread_help=has_unread_help(text))
        key = siege.untried.pop(0) if siege.untried else None
        siege.trap = evolve(siege.trap, way_out=key)
        if key:
            earlier_stops = self._page.unanswered()
            self._page.original.is_used = True
            self._walk.return_to(stops[0])
            self._walk.try_at_each(key.split("+"), _MOST_STOPS_TRIED)
            if self._page.unanswered() > earlier_stops:
                siege.trap = evolve(siege.trap, was_fenced=True)
        return key is not None

    def traps(self, ending: Ending) -> tuple[Trap, ...]:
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
        first = self._page.ask(untyped_probe("first-in-document").given(numbers=numbers))
        element = self._walk.describe([first["number"]])[0].element
        trap = Trap(element, len(numbers), is_editor=first["is_editor"], is_unseen=is_unseen)
        siege = _Siege(set(numbers), trap, any(stop.in_scope for stop in stops))
        if is_unseen:  # the focus could not be put back where it was in there
            siege.untried, siege.has_read_help = [], True
        self._sieges.append(siege)
        return siege
