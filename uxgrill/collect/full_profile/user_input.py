"""Hovers, clicks and presses keys behind the fence, and tells what each action did."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import TypeVar

from attrs import evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Keyboard, Pointer, Probe, RequestKind, Session, UnsupportedError
from uxgrill_core.measures.check import Defect
from uxgrill_core.measures.full.effects import InputEffect
from uxgrill_core.schema import Element
from uxgrill_core.schema.readings import PassiveReading, ReadingExtent

T = TypeVar("T")
C = TypeVar("C", bound="Candidate")

_MAX_TRIED = 30

_EFFECT = Probe("read-effect", InputEffect)


@frozen
class Candidate:
    """An element that is worth trying. `kind` is equal for those that the same code is likely to handle."""

    element: Element
    kind: str
    words: str


class CannotReloadError(UnsupportedError):
    def __init__(self) -> None:
        super().__init__("an earlier check changed this state, and it cannot be opened again")


class UserInput:
    """Acts on a page as a user would, for one reading.

    A reload is the slowest step, so it goes on with a changed page for as long as it reaches its elements.
    """

    def __init__(self, page: PageContext[Session]) -> None:
        if not (isinstance(page.session, Keyboard) and isinstance(page.session, Pointer)):
            raise UnsupportedError("this driver cannot both press keys and point")
        self.page = page
        self.after_reload: Callable[[], object] | None = None  # opens the dialog that holds the candidates
        self._has_begun = False
        self._is_discarded = False
        self._blocked_count = 0

    def begin(self) -> None:
        """Restores and fences the page before the first action. Later calls do nothing."""
        if not self._has_begun:
            self._has_begun = True
            self._restore()

    def reload_if_changed(self) -> None:
        self._is_discarded = False
        if not self.page.needs_reload:
            return
        self._restore()
        if set_up := self.after_reload:
            self.after_reload = None  # it acts on the page too, and so may come back here
            set_up()
            self.after_reload, self.page.needs_reload = set_up, False

    def discard_page(self) -> None:
        """Has the page reloaded before the next candidate is tried."""
        self._is_discarded = self.page.needs_reload = True

    def focus(self, element: Element, watch: str = "after") -> bool:
        """Like `try_focus`, but reloads a changed page on which the element takes no focus."""
        return self._retry_after_reload(lambda: self.try_focus(element, watch))

    def try_focus(self, element: Element, watch: str | None = None) -> bool:
        """Focuses an element and returns whether it could. `watch` starts one `before` or `after` that."""
        return bool(self.page.ask("focus-candidate", selector=element.selector, watch=watch))

    def blur(self) -> None:
        self.page.ask("blur-focused")

    def watch(self, element: Element, *, settle: bool = False) -> None:
        """Starts to record what changes, for `effect`. With `settle` the page may first go quiet."""
        self.page.ask("watch-effect", selector=element.selector, settle=settle)

    def aim(self, element: Element) -> tuple[int, int] | None:
        """Scrolls to an element and returns where the pointer reaches it, if it does anywhere."""
        spot = self._retry_after_reload(lambda: self.page.ask("aim-at-candidate", selector=element.selector))
        return (spot[0], spot[1]) if spot else None

    def click(self, element: Element) -> InputEffect | None:
        """Clicks an element and returns what that did beyond hovering. None if it cannot be reached."""
        if (spot := self.aim(element)) is None:
            return None
        self.page.point(spot)
        self.watch(element, settle=True)
        self.page.point(spot, clicks=1)
        effect = self.effect()
        self.page.park_pointer()
        return effect

    def effect(self, wait: int = 0, *, lasts: bool = True) -> InputEffect:
        """What has happened since `watch`, once `wait` milliseconds have passed and the page is quiet."""
        effect = self.page.ask(_EFFECT, wait=wait)
        blocked = self.newly_blocked()
        leaves = effect.leaves or RequestKind.PAGE in blocked
        effect = evolve(effect, leaves=leaves, was_fenced=RequestKind.DATA in blocked)
        self.page.needs_reload |= (lasts and effect.shows) or effect.was_fenced
        return effect

    def newly_blocked(self) -> Sequence[RequestKind]:
        """What the fence has stopped since the previous call."""
        blocked, earlier = self.page.blocked(), self._blocked_count
        self._blocked_count = len(blocked)
        return blocked[earlier:]

    def try_each(
        self,
        candidates: Sequence[C],
        attempt: Callable[["UserInput", C], T | None],
        defect: Callable[[T], Defect | None],
    ) -> PassiveReading[T]:
        """Runs `attempt` on two candidates of each kind, and then on the rest of the kinds with a defect."""
        samples = _samples(candidates)
        found: list[T] = []
        faulty_kinds: set[str] = set()
        tried, left_out, ran_out = 0, 0, False
        timeout = self.page.settings.timeout
        clock, reloading = Deadline(timeout), self.page.seconds_reloading
        rest = (one for one in candidates if one.kind in faulty_kinds and one not in samples)
        for candidate in chain(samples, rest):
            # Reloads do not count: a slow app would use up all the time. The limit on elements bounds them.
            ran_out = clock.elapsed - (self.page.seconds_reloading - reloading) > timeout
            if tried >= _MAX_TRIED or ran_out:
                left_out += 1
                continue
            tried += 1
            self.page.deadline = Deadline(2 * timeout)
            self.begin()
            try:
                if self._is_discarded:
                    self.reload_if_changed()
                item = attempt(self, candidate)
            except CannotReloadError:
                left_out += 1
                continue
            if item is not None:
                found.append(item)
                if (fault := defect(item)) and not fault.undecided_reason:
                    faulty_kinds.add(candidate.kind)
        other_limit = f"its limit of {_MAX_TRIED}, or a state that cannot be opened again,"
        limit = "its time" if ran_out else other_limit
        note = f"{limit} kept it from {left_out} element(s)" if left_out else ""
        return PassiveReading(tuple(found), ReadingExtent(note, ran_out, self.page.frames_left_out))

    def _restore(self) -> None:
        if not self.page.restore():
            raise CannotReloadError
        self.page.fence()
        self.newly_blocked()

    def _retry_after_reload(self, reach: Callable[[], T]) -> T:
        if not (answer := reach()) and self.page.needs_reload:
            self.reload_if_changed()
            return reach()
        return answer


def _samples(candidates: Sequence[C]) -> list[C]:
    """The first candidate of each kind, and then the next of each kind that has other words."""
    first: dict[str, C] = {}
    second: dict[str, C] = {}
    for one in candidates:
        if first.setdefault(one.kind, one).words != one.words:
            second.setdefault(one.kind, one)
    return [*first.values(), *second.values()]
