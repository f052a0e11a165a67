"""Tabs through a page, for the keyboard checks and for the evidence bundle.

Keys go in runs, with no pause. Only where a script moves the focus by itself does the walk go back and
take one key at a time.
"""

import contextlib
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from attrs import Factory, frozen

from uxgrill.collect.page.context import PageContext, S
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Keyboard, Observable, Probe, UnsupportedError
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.schema import Element

NOWHERE = -1

_FIRST_RUN, _LONGEST_RUN = 10, 80
_CAREFUL_KEYS = 20
_PAUSE_MS, _LONGEST_PAUSE_MS, _LAST_PAUSE_MS = 60, 1100, 250
_STOPS_IN_ONE_ELEMENT = 15
_KEYS_IN_A_FOREIGN_FRAME = 240


class Ending(Enum):
    THROUGH = auto()
    STUCK = auto()  # the focus goes round in `TabWalk.cycle`
    LOST = auto()  # it stays in a frame of another origin, where it cannot be followed
    CUT_SHORT = auto()  # by the limit or the deadline


@frozen
class Stop:
    """Where one key led. `number` stands for the element, and `focused` are its `TabWalk.properties`.

    `exposed`: some of it was in plain view. `off_screen`: a link or button that stayed outside the viewport.
    `hemmed_in`: an ancestor clips all around it. `backdrop` is the nearest background colour behind it.
    `backdrop_in_doubt`: a picture, another element or a dark canvas may be there in its place.
    `kind` is equal for elements that are likely styled alike. `cover` is the number of what lay over it.
    """

    number: int
    holds_several: bool = False
    in_frame: bool = False
    in_scope: bool = False
    focused: tuple[str, ...] = ()
    exposed: bool = False
    off_screen: bool = False
    hemmed_in: bool = False
    backdrop: str = ""
    backdrop_in_doubt: bool = False
    has_text: bool = False
    kind: str = ""
    cover: int | None = None


@frozen
class Described:
    """A stop inside a frame is described as that frame."""

    element: Element
    text: str


@frozen
class _Pull:
    """A script moved the focus to this stop, `delay` milliseconds after it had left it."""

    number: int
    delay: float


@frozen
class _Drained:
    landings: list[Stop] = Factory(list)
    pulls: list[_Pull] = Factory(list)
    arrived: bool = False
    in_foreign_frame: bool = False


_OPEN = untyped_probe("tab-walk-open")
_BEGIN = untyped_probe("tab-walk-begin")
_DRAIN = Probe("tab-walk-drain", _Drained, {"last_wait": _LAST_PAUSE_MS})
_REWIND = untyped_probe("tab-walk-rewind")
_DESCRIBE = Probe("tab-walk-describe", list[Described])
_UNFOCUSED = untyped_probe("tab-walk-unfocused")
_CLOSE = untyped_probe("tab-walk-close")


@contextlib.contextmanager
def tabbing(context: PageContext[S]) -> Iterator["TabWalk"]:
    """Starts a walk on a fenced page. Afterwards the focus and the scroll position are as they were."""
    if not isinstance(context.session, Keyboard):
        raise UnsupportedError("this driver cannot press keys")
    properties = context.ask(_OPEN)
    try:
        yield TabWalk(context, tuple(properties))
    finally:
        context.clean_up(_CLOSE)


class TabWalk:
    """Presses Tab through a page and records where the focus goes. `stops` has each element once."""

    def __init__(self, context: PageContext[Observable], properties: tuple[str, ...]) -> None:
        self._context = context
        self._ask = context.ask_unscoped
        self.properties = properties
        self.stops: dict[int, Stop] = {}
        self.cycle: list[Stop] = []
        self._tab = "Tab"
        self._careful_keys = 0
        self._pause = _PAUSE_MS

    def begin(self, *, backwards: bool = False) -> None:
        """From the start of the page or its end; of the dialog, if a modal one is open."""
        self._ask(_BEGIN, backwards=backwards)
        self.stops, self.cycle = {}, []
        self._tab = "Shift+Tab" if backwards else "Tab"
        self._careful_keys = 0

    def onward(self, limit: int, budget: Deadline) -> Ending:
        """Until the end of the page, a repeat, `limit` stops in all, or the end of the budget."""
        lap: list[Stop] = []
        run, foreign_keys = _FIRST_RUN, 0
        while not budget.passed:
            # One key more than the limit tells a page of just that many stops from a longer one.
            keys = 1 if self._careful_keys else max(min(run, limit + 1 - len(self.stops)), 1)
            run = min(2 * run, _LONGEST_RUN)
            seen = self._press([self._tab] * keys)
            foreign_keys = foreign_keys + keys if seen.in_foreign_frame else 0
            if seen.pulls and not self._careful_keys:
                lap = self._rewound(self._new_part(lap + seen.landings), seen.pulls)
                self.stops |= {stop.number: stop for stop in lap if len(self.stops) < limit}
                self.stops.pop(NOWHERE, None)
                continue
            self._careful_keys = _CAREFUL_KEYS if seen.pulls else max(self._careful_keys - 1, 0)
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
            if foreign_keys > _KEYS_IN_A_FOREIGN_FRAME:
                self.cycle = lap[-1:]
                return Ending.LOST
        return Ending.CUT_SHORT

    def try_at_each(self, key: str, most: int) -> None:
        """Goes once round the cycle with this key pressed at each stop, or until the focus leaves it."""
        members = {stop.number for stop in self.cycle}
        self._careful_keys = _CAREFUL_KEYS
        for _ in range(min(len(members), most)):
            if any(pull.number not in members for pull in self._press([key]).pulls):
                return
            seen = self._press([self._tab])
            if seen.arrived or any(stop.number not in members for stop in seen.landings):
                return

    def return_to(self, stop: Stop) -> None:
        self._ask(_REWIND, number=stop.number, wait=self._pause)

    def describe(self, numbers: Sequence[int]) -> list[Described]:
        return self._ask(_DESCRIBE, numbers=list(numbers))

    def unfocused(self, numbers: Sequence[int]) -> list[tuple[str, ...] | None]:
        """Their `properties` without the focus. None for a stop inside a frame."""
        answer = self._ask(_UNFOCUSED, numbers=list(numbers))
        return [styles and tuple(styles) for styles in answer]

    def _press(self, keys: Sequence[str]) -> _Drained:
        self._context.press(*keys)
        return self._ask(_DRAIN, wait=self._pause if self._careful_keys else 0)

    def _rewound(self, lap: list[Stop], pulls: list[_Pull]) -> list[Stop]:
        """The lap up to the earliest stop that a script went back to, where the focus then is."""
        self._careful_keys = _CAREFUL_KEYS
        self._pause = min(_PAUSE_MS + int(max(pull.delay for pull in pulls)), _LONGEST_PAUSE_MS)
        targets = {pull.number for pull in pulls}
        back = next((index for index, stop in enumerate(lap) if stop.number in targets), None)
        number = pulls[-1].number if back is None else lap[back].number
        self._ask(_REWIND, number=number, wait=self._pause)
        return lap if back is None else lap[: back + 1]

    @staticmethod
    def _new_part(landings: list[Stop]) -> list[Stop]:
        return list({stop.number: stop for stop in landings}.values())

    def _closes_cycle(self, lap: list[Stop], stop: Stop) -> bool:
        numbers = [earlier.number for earlier in lap]
        if stop.number not in numbers:
            return False
        stayed = numbers[-_STOPS_IN_ONE_ELEMENT:] == [stop.number] * _STOPS_IN_ONE_ELEMENT
        may_repeat = stop.number == NOWHERE or (stop.holds_several and numbers[-1] == stop.number)
        if may_repeat and (stop.in_frame or not stayed):
            return False
        self.cycle = [stop] if stayed else self._new_part(lap[numbers.index(stop.number) :])
        return True
