"""Hovers, clicks and presses behind the fence, and tells what each action did."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Keyboard, Pointer, Probe, RequestKind, Session, UnsupportedError
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.check import Defect
from uxgrill_core.measures.full.effects import InputEffect
from uxgrill_core.schema import Element
from uxgrill_core.schema.readings import PassiveReading, ReadingExtent

T = TypeVar("T")

MOST_TRIED = 30
# Of elements that are built alike, so many with different words stand for the rest.
_TRIED_OF_A_KIND = 2

CANNOT_RELOAD = "an earlier check changed this state, and it cannot be opened again"

_FOCUS = untyped_probe("use-focus")
_BLUR = untyped_probe("use-blur")
_AIM = untyped_probe("use-aim")
_WATCH = untyped_probe("use-watch")
_EFFECT = Probe("use-effect", InputEffect)


@frozen
class Candidate:
    """An element that is worth trying. `likeness` is equal for those that one piece of code may serve."""

    element: Element
    likeness: str
    words: str


C = TypeVar("C", bound=Candidate)


class _SpentError(Exception):
    """The page is no longer as it was, and cannot be opened again."""


class UserInput:
    """For one trial. Opening a page costs the most, so it goes on with a changed one while it can."""

    def __init__(self, page: PageContext[Session]) -> None:
        if not (isinstance(page.session, Keyboard) and isinstance(page.session, Pointer)):
            raise UnsupportedError("this driver cannot both press keys and point")
        self.page = page
        self._has_begun = False
        self._is_in_the_way = False
        self._set_up: Callable[[], object] | None = None
        self._stopped = 0

    def begin(self) -> None:
        """Once, before the first action."""
        if not self._has_begun:
            self._has_begun = True
            if not self.page.restore():
                raise UnsupportedError(CANNOT_RELOAD)
            self._raise_fence()

    def afresh(self) -> None:
        """Undoes all that the actions so far have done."""
        self._is_in_the_way = False
        if not self.page.needs_reload:
            return
        if not self.page.restore():
            raise _SpentError
        self._raise_fence()
        if set_up := self._set_up:
            self._set_up = None
            set_up()
            self._set_up, self.page.needs_reload = set_up, False

    def discard_page(self) -> None:
        """The next element gets a fresh one."""
        self._is_in_the_way = self.page.needs_reload = True

    @contextlib.contextmanager
    def after(self, set_up: Callable[[], object]) -> Iterator[None]:
        """Meanwhile a fresh page is one on which this has been done."""
        self._set_up = set_up
        self.discard_page()
        try:
            yield
        finally:
            self._set_up = None

    def focus(self, element: Element, watch: str = "after") -> bool:
        """And watches from `before` or `after` that. False if even a fresh page gives it no focus."""
        return self._insisting(lambda: self.try_focus(element, watch))

    def try_focus(self, element: Element, watch: str | None = None) -> bool:
        """Focuses an element on the page as it is now, and returns whether it took the focus."""
        return bool(self.page.ask(_FOCUS, selector=element.selector, watch=watch))

    def blur(self) -> None:
        self.page.ask(_BLUR)

    def watch(self, element: Element, *, settle: bool = False) -> None:
        """Starts to record what changes, for `effect`. With `settle` the page may first go quiet."""
        self.page.ask(_WATCH, selector=element.selector, settle=settle)

    def hover(self, element: Element) -> bool:
        spot = self._aim(element)
        if spot:
            self.watch(element)
            self.page.point(spot)
        return spot is not None

    def click(self, element: Element) -> InputEffect | None:
        """What hovering alone does is no part of the effect."""
        if (spot := self._aim(element)) is None:
            return None
        self.page.point(spot)
        self.watch(element, settle=True)
        self.page.point(spot, clicks=1)
        effect = self.effect()
        self.page.park_pointer()
        return effect

    def effect(self, wait: int = 0, *, lasts: bool = True) -> InputEffect:
        """Of the latest action, once the page is quiet and `wait` milliseconds have passed."""
        effect = self.page.ask(_EFFECT, wait=wait)
        stopped = self.newly_stopped()
        effect = evolve(
            effect,
            leaves=effect.leaves or RequestKind.PAGE in stopped,
            was_fenced=RequestKind.DATA in stopped,
        )
        self.page.needs_reload |= (lasts and effect.shows) or effect.was_fenced
        return effect

    def newly_stopped(self) -> Sequence[RequestKind]:
        stopped, earlier = self.page.blocked(), self._stopped
        self._stopped = len(stopped)
        return stopped[earlier:]

    def survey(
        self, candidates: Sequence[C], attempt: Callable[[C], T | None], defect: Callable[[T], Defect | None]
    ) -> PassiveReading[T]:
        """Tries a few of each kind, and then the rest of the kinds that showed a fault."""
        samples = _samples(candidates)
        found: list[T] = []
        faulty: set[str] = set()
        tried, left_out, ran_out = 0, 0, False
        timeout = self.page.settings.timeout
        clock, reloading = Deadline(timeout), self.page.seconds_reloading
        rest = (one for one in candidates if one.likeness in faulty and one not in samples)
        for candidate in (one for part in (samples, rest) for one in part):
            # A slow app takes as long to open as all the rest, and the limit on elements bounds that.
            ran_out = clock.elapsed - (self.page.seconds_reloading - reloading) > timeout
            if tried >= MOST_TRIED or ran_out:
                left_out += 1
                continue
            tried += 1
            self.page.deadline = Deadline(2 * timeout)
            self.begin()
            try:
                if self._is_in_the_way:
                    self.afresh()
                item = attempt(candidate)
            except _SpentError:
                left_out += 1
                continue
            if item is not None:
                found.append(item)
                if (fault := defect(item)) and not fault.undecided_reason:
                    faulty.add(candidate.likeness)
        limit = (
            "its time" if ran_out else f"its limit of {MOST_TRIED}, or a state that cannot be opened again,"
        )
        note = f"{limit} kept it from {left_out} element(s)" if left_out else ""
        return PassiveReading(tuple(found), ReadingExtent(note, ran_out, self.page.frames_left_out))

    def _raise_fence(self) -> None:
        self.page.fence()
        self.newly_stopped()

    def _aim(self, element: Element) -> tuple[int, int] | None:
        spot = self._insisting(lambda: self.page.ask(_AIM, selector=element.selector))
        return (spot[0], spot[1]) if spot else None

    def _insisting(self, reach: Callable[[], T]) -> T:
        if not (answer := reach()) and self.page.needs_reload:
            self.afresh()
            return reach()
        return answer


def _samples(candidates: Sequence[C]) -> list[C]:
    """The first of every kind, and then the second."""
    distinct = {(one.likeness, one.words): one for one in reversed(candidates)}
    seen: Counter[str] = Counter()
    ranked = []
    for one in candidates:
        if distinct[one.likeness, one.words] is one and seen[one.likeness] < _TRIED_OF_A_KIND:
            seen[one.likeness] += 1
            ranked.append((seen[one.likeness], one))
    return [one for _, one in sorted(ranked, key=lambda pair: pair[0])]
