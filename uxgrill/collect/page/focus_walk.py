"""Tabs through a page, for the keyboard checks and for the evidence bundle.

For speed, Tab is pressed many times in a row while a probe records each landing. If a script moves the focus
by itself, which is called a pull, the walk goes back there and presses one key at a time, with pauses.
"""

import contextlib
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from attrs import Factory, frozen

from uxgrill.collect.page.context import PageContext, S
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Keyboard, Observable, Probe, UnsupportedError
from uxgrill_core.schema import Element

NOWHERE = -1

_FIRST_BATCH, _MAX_BATCH = 10, 80
_SLOW_KEYS = 20
_PAUSE_MS, _MAX_PAUSE_MS, _LAST_PAUSE_MS = 60, 1100, 250
_MAX_STOPS_IN_ONE_ELEMENT = 15
_MAX_KEYS_IN_A_FOREIGN_FRAME = 240


class Ending(Enum):
    """Why a walk with the Tab key ended."""

    THROUGH = auto()  # it reached the end of the page
    STUCK = auto()  # the focus goes round in `TabWalk.cycle`
    LOST = auto()  # it stays in a frame of another origin, where it cannot be followed
    CUT_SHORT = auto()  # by the limit or the deadline


@frozen
class Stop:
    """An element on which the focus landed after a press of Tab."""

    number: int  # stands for the element in later probes; `NOWHERE` if nothing had the focus
    holds_several: bool = False  # it may have several stops inside, as a date field does
    in_frame: bool = False
    in_scope: bool = False
    focused: tuple[str, ...] = ()  # its values of `TabWalk.properties` while it had the focus
    exposed: bool = False  # some of it was in plain view
    off_screen: bool = False  # a link or button that stayed outside the viewport
    ring_is_clipped: bool = False  # an ancestor leaves no room for a focus ring around it
    backdrop: str = ""  # the nearest background colour behind it
    backdrop_uncertain: bool = False  # a picture, another element or a dark canvas may be there instead
    has_text: bool = False
    kind: str = ""  # equal for elements that are likely styled alike
    cover: int | None = None  # the number of the element that lay over it


@frozen
class DescribedStop:
    """A tab stop's element and words. A stop inside a frame is described as that frame."""

    element: Element
    text: str


@frozen
class _Pull:
    """A script moved the focus to this stop, `delay` milliseconds after it had left it."""

    number: int
    delay: float


@frozen
class _Recorded:
    """What the page has recorded since it was last asked. `arrived`: the focus reached its end."""

    landings: list[Stop] = Factory(list)
    pulls: list[_Pull] = Factory(list)
    arrived: bool = False
    in_foreign_frame: bool = False


_DRAIN = Probe("tab-walk-drain", _Recorded, {"last_wait": _LAST_PAUSE_MS})
_DESCRIBE = Probe("tab-walk-describe", list[DescribedStop])
_UNFOCUSED = Probe("tab-walk-unfocused", list[tuple[str, ...] | None])


@contextlib.contextmanager
def tabbing(context: PageContext[S]) -> Iterator["TabWalk"]:
    """Starts a walk on a fenced page. Afterwards the focus and the scroll position are as they were."""
    if not isinstance(context.session, Keyboard):
        raise UnsupportedError("this driver cannot press keys")
    properties = context.ask("tab-walk-open")
    try:
        yield TabWalk(context, tuple(properties))
    finally:
        context.clean_up("tab-walk-close")


class TabWalk:
    """Presses Tab through a page and records where the focus goes. `stops` has each element once."""

    def __init__(self, context: PageContext[Observable], properties: tuple[str, ...]) -> None:
        self._context = context
        self._ask = context.ask_unscoped
        self.properties = properties
        self.stops: dict[int, Stop] = {}
        self.cycle: list[Stop] = []
        self._tab = "Tab"
        self._slow_keys = 0
        self._pause = _PAUSE_MS

    def begin(self, *, backwards: bool = False) -> None:
        """Starts again from the start or the end of the page, or of its modal dialog if one is open."""
        self._ask("tab-walk-begin", backwards=backwards)
        self.stops, self.cycle = {}, []
        self._tab = "Shift+Tab" if backwards else "Tab"
        self._slow_keys = 0

    def onward(self, limit: int, budget: Deadline) -> Ending:
        """Presses Tab until the end of the page, a cycle, `limit` stops in all, or the end of the budget."""
        lap: list[Stop] = []
        batch, foreign_keys = _FIRST_BATCH, 0
        while not budget.passed:
            # One key more than the limit tells a page of just that many stops from a longer one.
            keys = 1 if self._slow_keys else max(min(batch, limit + 1 - len(self.stops)), 1)
            batch = min(2 * batch, _MAX_BATCH)
            seen = self._press([self._tab] * keys)
            foreign_keys = foreign_keys + keys if seen.in_foreign_frame else 0
            if seen.pulls and not self._slow_keys:
                lap = self._rewind(_distinct(lap + seen.landings), seen.pulls)
                self.stops |= {stop.number: stop for stop in lap if len(self.stops) < limit}
                self.stops.pop(NOWHERE, None)
                continue
            self._slow_keys = _SLOW_KEYS if seen.pulls else max(self._slow_keys - 1, 0)
            for stop in seen.landings:
                if self._closes_cycle(lap, stop):
                    return Ending.STUCK
                if stop.number not in (NOWHERE, *self.stops):
                    if len(self.stops) >= limit:
                        return Ending.CUT_SHORT
                    self.stops[stop.number] = stop
                lap.append(stop)
            if seen.arrived:
                return Ending.THROUGH
            if foreign_keys > _MAX_KEYS_IN_A_FOREIGN_FRAME:
                self.cycle = lap[-1:]
                return Ending.LOST
        return Ending.CUT_SHORT

    def try_at_each(self, key: str, limit: int) -> None:
        """Goes once round the cycle with this key pressed at each stop, or until the focus leaves it."""
        members = {stop.number for stop in self.cycle}
        self._slow_keys = _SLOW_KEYS
        for _ in range(min(len(members), limit)):
            if any(pull.number not in members for pull in self._press([key]).pulls):
                return
            seen = self._press([self._tab])
            if seen.arrived or any(stop.number not in members for stop in seen.landings):
                return

    def return_to(self, number: int) -> None:
        """Puts the focus back on the stop of this number, without the page's scripts being told."""
        self._ask("tab-walk-rewind", number=number, wait=self._pause)

    def describe(self, numbers: Sequence[int]) -> list[DescribedStop]:
        return self._ask(_DESCRIBE, numbers=list(numbers))

    def unfocused(self, numbers: Sequence[int]) -> list[tuple[str, ...] | None]:
        """The values of `properties` that these stops have without the focus. None for one inside a frame."""
        return self._ask(_UNFOCUSED, numbers=list(numbers))

    def _press(self, keys: Sequence[str]) -> _Recorded:
        self._context.press(*keys)
        return self._ask(_DRAIN, wait=self._pause if self._slow_keys else 0)

    def _rewind(self, lap: list[Stop], pulls: list[_Pull]) -> list[Stop]:
        """Focuses the earliest stop that a script went back to, and returns the lap up to that stop."""
        self._slow_keys = _SLOW_KEYS
        self._pause = min(_PAUSE_MS + int(max(pull.delay for pull in pulls)), _MAX_PAUSE_MS)
        targets = {pull.number for pull in pulls}
        back = next((index for index, stop in enumerate(lap) if stop.number in targets), None)
        self.return_to(pulls[-1].number if back is None else lap[back].number)
        return lap if back is None else lap[: back + 1]

    def _closes_cycle(self, lap: list[Stop], stop: Stop) -> bool:
        """Whether landing on this stop shows that the focus goes round. If so, it sets `cycle`."""
        numbers = [earlier.number for earlier in lap]
        if stop.number not in numbers:
            return False
        stayed = numbers[-_MAX_STOPS_IN_ONE_ELEMENT:] == [stop.number] * _MAX_STOPS_IN_ONE_ELEMENT
        may_repeat = stop.number == NOWHERE or (stop.holds_several and numbers[-1] == stop.number)
        if may_repeat and (stop.in_frame or not stayed):
            return False
        self.cycle = [stop] if stayed else _distinct(lap[numbers.index(stop.number) :])
        return True


def _distinct(landings: list[Stop]) -> list[Stop]:
    return list({stop.number: stop for stop in landings}.values())
