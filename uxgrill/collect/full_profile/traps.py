"""Tries one key after another to get out of the keyboard traps that a Tab walk runs into."""

from collections.abc import Iterator

from attrs import define, evolve, field

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import NOWHERE, Ending, Stop, TabWalk
from uxgrill_core.driver import Session, probes
from uxgrill_core.measures.full.keyboard_trap import (
    STANDARD_EXIT_KEYS,
    KeyboardTrap,
    has_unread_help,
    help_keys,
)

_MAX_STOPS_TRIED = 25


@define
class _TrapState:
    trap: KeyboardTrap
    members: set[int]  # the numbers of its stops
    in_scope: bool
    untried_keys: Iterator[str] = field(init=False)


class TrapReader:
    """Records the traps of one walk, each with the key that led out of it."""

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
            self._walk.return_to(stops[0])
            self._walk.try_at_each(key, _MAX_STOPS_TRIED)
            if self._page.blocked_data() > blocked_before:
                state.trap = evolve(state.trap, was_fenced=True)
        return key is not None

    def found(self, ending: Ending) -> tuple[KeyboardTrap, ...]:
        """The traps in scope, without one that the time ran out in: it may or may not have a way out."""
        unfinished = self._current if ending is Ending.CUT_SHORT else None
        return tuple(state.trap for state in self._states if state.in_scope and state is not unfinished)

    def _state_of(self, stops: list[Stop], *, is_unseen: bool) -> _TrapState:
        """The known trap that has any of these stops, since a key may add or remove some. Else a new one."""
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
