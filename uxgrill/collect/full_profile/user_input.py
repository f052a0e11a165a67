"""Hovers, clicks and presses behind the fence, and tells what each action did."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from attrs import evolve, frozen

from uxgrill.collect.full_profile.page import SPOILT, TrialPage
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Keyboard, Pointer, Probe, RequestKind, UnsupportedError
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.check import Defect
from uxgrill_core.measures.full.effects import Effect
from uxgrill_core.schema import Element
from uxgrill_core.schema.trials import Reach, Survey

T = TypeVar("T")

MOST_TRIED = 30
# Of elements that are built alike, so many with different words stand for the rest.
_TRIED_OF_A_KIND = 2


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

    def __init__(self, page: TrialPage) -> None:
        session = page.session
        if not (isinstance(session, Keyboard) and isinstance(session, Pointer)):
            raise UnsupportedError("this driver cannot both press keys and point")
        self._keyboard: Keyboard = session
        self._pointer: Pointer = session
        self.page = page
        self._has_begun = False
        self._is_in_the_way = False
        self._set_up: Callable[[], object] | None = None
        self._stopped = 0

    def ask(self, name: str, **arguments: Any) -> Any:
        return self.page.ask(untyped_probe(name).given(**arguments))

    def begin(self) -> None:
        """Once, before the first action."""
        if not self._has_begun:
            self._has_begun = True
            if not self.page.restore():
                raise UnsupportedError(SPOILT)
            self._raise_fence()

    def afresh(self) -> None:
        """Undoes all that the actions so far have done."""
        self._is_in_the_way = False
        if not self.page.original.is_used:
            return
        if not self.page.restore():
            raise _SpentError
        self._raise_fence()
        if set_up := self._set_up:
            self._set_up = None
            set_up()
            self._set_up, self.page.original.is_used = set_up, False

    def discard_page(self) -> None:
        """The next element gets a fresh one."""
        self._is_in_the_way = self.page.original.is_used = True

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
        return bool(self._insisting(lambda: self.ask("use-focus", selector=element.selector, watch=watch)))

    def press(self, *keys: str) -> None:
        self._keyboard.press([key.split("+") for key in keys], self.page.deadline.left)

    def hover(self, element: Element) -> bool:
        spot = self._aim(element)
        if spot:
            self.ask("use-watch", selector=element.selector, settle=False)
            self._pointer.point(spot, 0, self.page.deadline.left)
        return spot is not None

    def click(self, element: Element) -> Effect | None:
        """What hovering alone does is no part of the effect."""
        if (spot := self._aim(element)) is None:
            return None
        self._pointer.point(spot, 0, self.page.deadline.left)
        self.ask("use-watch", selector=element.selector, settle=True)
        self._pointer.point(spot, 1, self.page.deadline.left)
        effect = self.effect()
        self.park()
        return effect

    def park(self) -> None:
        """Takes the pointer to the corner where least happens."""
        screen = self.page.screen
        self._pointer.point((screen.width - 1, screen.height - 1), 0, self.page.deadline.left)

    def effect(self, wait: int = 0, *, lasts: bool = True) -> Effect:
        """Of the latest action, once the page is quiet and `wait` milliseconds have passed."""
        effect = self.page.ask(Probe("use-effect", Effect, {"wait": wait}))
        stopped = self.newly_stopped()
        effect = evolve(
            effect,
            leaves=effect.leaves or RequestKind.PAGE in stopped,
            was_fenced=RequestKind.DATA in stopped,
        )
        self.page.original.is_used |= (lasts and effect.shows) or effect.was_fenced
        return effect

    def newly_stopped(self) -> Sequence[RequestKind]:
        stopped, earlier = self.page.stopped(), self._stopped
        self._stopped = len(stopped)
        return stopped[earlier:]

    def survey(
        self, candidates: Sequence[C], attempt: Callable[[C], T | None], defect: Callable[[T], Defect | None]
    ) -> Survey[T]:
        """Tries a few of each kind, and then the rest of the kinds that showed a fault."""
        samples = _samples(candidates)
        found: list[T] = []
        faulty: set[str] = set()
        tried, left_out, ran_out = 0, 0, False
        timeout, original = self.page.context.settings.timeout, self.page.original
        clock, reloading = Deadline(timeout), original.reloading
        rest = (one for one in candidates if one.likeness in faulty and one not in samples)
        for candidate in (one for part in (samples, rest) for one in part):
            # A slow app takes as long to open as all the rest, and the limit on elements bounds that.
            ran_out = clock.elapsed - (original.reloading - reloading) > timeout
            if tried >= MOST_TRIED or ran_out:
                left_out += 1
                continue
            tried += 1
            self.page = evolve(self.page, deadline=Deadline(2 * timeout))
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
                if (fault := defect(item)) and not fault.doubt:
                    faulty.add(candidate.likeness)
        limit = (
            "its time" if ran_out else f"its limit of {MOST_TRIED}, or a state that cannot be opened again,"
        )
        note = f"{limit} kept it from {left_out} element(s)" if left_out else ""
        return Survey(tuple(found), Reach(note, ran_out, self.page.frames()))

    def _raise_fence(self) -> None:
        self.page.fence()
        self.newly_stopped()

    def _aim(self, element: Element) -> tuple[int, int] | None:
        spot = self._insisting(lambda: self.ask("use-aim", selector=element.selector))
        return (spot[0], spot[1]) if spot else None

    def _insisting(self, reach: Callable[[], T]) -> T:
        if not (answer := reach()) and self.page.original.is_used:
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
