"""Waits until a page's content is there, and has stopped changing.

What the page shows decides. Its network is only a hint: the load event comes before an app has drawn itself,
and network idle may never come.
"""

import time
from collections.abc import Callable
from typing import TypeVar

from attrs import Factory, evolve, frozen

from uxgrill.collect.page.traffic import PATIENCE_SECONDS, Traffic, awaited_writes, hold_writes
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import (
    DriverError,
    DriverTimeoutError,
    Observable,
    Probe,
    RequestKind,
    SessionLostError,
    UnsupportedError,
    probes,
)
from uxgrill_core.driver.probes import PageState, Scope
from uxgrill_core.measures.page.readiness import (
    LoadProgress,
    Readiness,
    lacks_parts,
    readiness,
    should_keep_waiting,
)
from uxgrill_core.measures.page.tree import TreeBuilder
from uxgrill_core.schema import PageErrors
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.structure import Structure

T = TypeVar("T")

QUIET_SECONDS = 0.5
LIMIT_SECONDS = 8.0
POLL_SECONDS = 0.1
# The rest of a page's time is kept for measuring it.
SHARE_FOR_CONTENT, _SHARE_FOR_SETTLING = 0.75, 0.82

# A part that was removed on purpose costs each visit this long, until the baseline is updated.
_SECONDS_FOR_A_PART = 5.0
_GROWTH = 1.1
_REPEATS = 3

MOST_SCREENS = 40
# Each pass waits for what the one before it has fetched.
MOST_PASSES = 4

_GROWTH_PX = 50
_SHARE_OF_TIME = 0.8
_BEYOND_THE_BOUND = f"what lies beyond {MOST_SCREENS} screens or {MOST_PASSES} rounds of loading"
_UNFENCED = "what shows only on scrolling, since this page's writes cannot be held back"
_LENGTH = Probe("scroll-length", float)


@frozen
class Manner:
    """`wait_for_content`: content is waited for as long as time allows. `is_fresh`: the page was just opened.

    `whole`: the page is a route. Its animations are ended, and the page behind a modal dialog is its content.
    """

    wait_for_content: bool = False
    is_fresh: bool = False
    whole: bool = False
    may_be_blank: bool = False
    limit: float = LIMIT_SECONDS
    scope: Scope = Factory(Scope)


@frozen
class Settled:
    """The state of a page at the end of a wait.

    `doubt` is why it may not be ready after all, and `unreached` what scrolling did not bring in.
    `structure` is set if it had to be read for the wait, and need not be read again.
    `errors` are set if the later ones may be the fence's doing, as when a held request times out.
    """

    state: PageState
    doubt: str | None
    unreached: tuple[str, ...] = ()
    structure: Structure | None = None
    errors: PageErrors | None = None

    @property
    def readiness(self) -> Readiness:
        """A driver that cannot tell what a page shows has to be believed that it is there."""
        return readiness(self.state.content) if self.state.content else Readiness.LOADED


def poll(look: Callable[[], T | None], deadline: Deadline, failure: str) -> T:
    """The first answer that is not None or false. An error from a page that is navigating means "not yet"."""
    while True:
        try:
            if answer := look():
                return answer
        except (SessionLostError, UnsupportedError):
            raise
        except DriverError:
            pass
        if deadline.passed:
            raise DriverTimeoutError(failure)
        time.sleep(min(POLL_SECONDS, deadline.left))


def parsed_page(session: Observable, deadline: Deadline, probe: Probe[PageState] = probes.STATE) -> PageState:
    def look() -> PageState | None:
        state = session.eval(probe, timeout=deadline.left)
        return None if state.ready_state == "loading" else state

    return poll(look, deadline, f"the page froze, or did not finish loading, within {deadline.seconds:.0f} s")


def settle(
    session: Observable, traffic: Traffic, deadline: Deadline, manner: Manner | None = None
) -> Settled:
    return PageWatch(session, traffic, deadline, manner or Manner()).wait()


class PageWatch:
    """It remembers what it has seen, so that what goes round and round is not taken for a change."""

    def __init__(self, session: Observable, traffic: Traffic, deadline: Deadline, manner: Manner) -> None:
        self._session, self._traffic, self._deadline, self._manner = session, traffic, deadline, manner
        self._probe = manner.scope.of(probes.STATE_AND_CONTENT).given(
            finish_animations=manner.whole, dialog_first=not manner.whole
        )
        longest = deadline.seconds * SHARE_FOR_CONTENT - deadline.elapsed
        self._for_content = Deadline(longest if manner.wait_for_content else min(longest, manner.limit))
        self._with_content = Deadline(manner.limit)
        self._still = Deadline(QUIET_SECONDS)
        self._looks: set[tuple[str, str, int]] = set()
        self._most_elements = 0
        self.has_scrolled = False
        self._awaits_only_quiet = False
        self._animations: dict[int, set[int]] = {}

    def wait(self, quiet: float = QUIET_SECONDS, like: PageState | None = None) -> Settled:
        """Returns when the page has been still for `quiet` seconds, or has had its time.

        A page that is loaded again is ready as soon as it is `like` what it was the first time.
        """
        # The limit is counted in looks, so that a busy machine gives a page as many chances as an idle one.
        looks_left = most_looks = self._manner.limit / POLL_SECONDS
        while True:
            looks_left -= 1
            has_time = (
                looks_left > 0 and self._deadline.elapsed <= self._deadline.seconds * _SHARE_FOR_SETTLING
            )
            if self._awaits_only_quiet and like is None and has_time and self._still.elapsed < quiet:
                self._look(content=False)
                if self._still.elapsed >= quiet:
                    continue
            else:
                seen = Settled(self._look(), None)
                awaits_content = self._awaits_content(seen) and not (
                    self._for_content.passed or self._is_held()
                )
                self._awaits_only_quiet = (
                    bool(seen.state.content) and seen.state.has_scripts and not awaits_content
                )
                if awaits_content:
                    looks_left = most_looks
                elif self._is_ready(seen.state, quiet, like):
                    return seen
                elif not has_time:
                    return Settled(seen.state, self._doubt(seen.state))
            time.sleep(min(max(quiet - self._still.elapsed, 0) or POLL_SECONDS, POLL_SECONDS))

    def wait_for_parts(self, settled: Settled, expected: VisitCoverage | None) -> Settled:
        """Waits for the parts that the baseline has, as nothing on the page need say that they are coming."""
        if not (expected and expected.tree and settled.state.content and self.can_change(settled.state)):
            return settled
        if self._manner.whole and settled.state.dialog:
            return settled  # the page behind it is read later, with the dialog set aside
        probe = self._manner.scope.of(probes.STRUCTURE).given(dialog_first=not self._manner.whole)
        parts, patience = expected.tree.parse(), Deadline(_SECONDS_FOR_A_PART)
        while True:
            structure = self._session.eval(probe, timeout=self._deadline.left)
            if not lacks_parts(parts, list(TreeBuilder.of_page(structure).root.walk())):
                return evolve(settled, structure=structure)
            if not self._gains_elements(settled.state, patience):
                return settled
            settled = evolve(self.wait(), unreached=settled.unreached)

    def _gains_elements(self, state: PageState, patience: Deadline) -> bool:
        while not self._for_content.passed and (not patience.passed or self._traffic.unanswered()):
            time.sleep(POLL_SECONDS)
            if self._look(content=False).element_count > state.element_count:
                return True
        return False

    def _look(self, *, content: bool = True) -> PageState:
        """Reading the content is most of the work."""
        probe = self._probe if content else self._probe.given(skip_content=True)
        try:
            state = parsed_page(self._session, self._deadline, probe)
        except UnsupportedError:
            self._probe = probes.STATE
            state = parsed_page(self._session, self._deadline)
        look = state.document_id, state.url, state.kinds
        # Not the text, nor a row more: clocks and feeds never stop.
        has_grown = state.element_count > self._most_elements * _GROWTH
        starts = self._animations.setdefault(state.animated, set())
        starts.update({state.started} - {0})
        if look not in self._looks or has_grown:
            self._still, self._most_elements = Deadline(QUIET_SECONDS), state.element_count
        elif state.finite_animations and len(starts) < _REPEATS:
            self._still = Deadline(QUIET_SECONDS)
        self._looks.add(look)
        return state

    def can_change(self, state: PageState) -> bool:
        is_loading = state.ready_state != "complete" or self._traffic.still_loading()
        return bool(state.has_scripts or state.finite_animations or is_loading or self._traffic.has_scripts())

    def _is_held(self) -> bool:
        """Whether the page may be waiting for the answer to a write, which will never come."""
        return self.has_scrolled and bool(awaited_writes(self._session, self._deadline))

    def _awaits_content(self, seen: Settled) -> bool:
        state, content, traffic = seen.state, seen.state.content, self._traffic
        if content is None or (self._manner.may_be_blank and not content.placeholders):
            return False
        if seen.readiness in (Readiness.ABSENT, Readiness.PLACEHOLDER):
            self._with_content = Deadline(self._manner.limit)
        progress = LoadProgress(
            content,
            self.can_change(state),
            still_for=self._still.elapsed,
            waits_for_parts=not self._with_content.passed,
            awaits_anything=bool(traffic.still_loading()),
            awaits_data=bool(traffic.still_loading((RequestKind.DATA, RequestKind.CODE))),
            awaits_answer=bool(traffic.unanswered()),
            lost_a_script=bool(traffic.failed_code(state.url)),
        )
        return should_keep_waiting(progress, wait_for_content=self._manner.wait_for_content)

    def _is_ready(self, state: PageState, quiet: float, like: PageState | None) -> bool:
        still_for = self._still.elapsed
        if self._manner.is_fresh and not self.can_change(state):
            return True
        if state.ready_state != "complete":
            return still_for > PATIENCE_SECONDS and not self._traffic.still_loading((RequestKind.CODE,))
        if like and like.element_count == state.element_count and not state.finite_animations:
            return self._traffic.quiet_for() > 0 or still_for > PATIENCE_SECONDS
        # Requests that change nothing for so long are chatter.
        return still_for >= quiet and (
            self._traffic.quiet_for() >= quiet or still_for > PATIENCE_SECONDS + quiet
        )

    def _doubt(self, state: PageState) -> str | None:
        if state.ready_state != "complete" and (request := self._traffic.still_loading((RequestKind.CODE,))):
            return f"{request} was still open"
        return "it kept changing" if self._still.elapsed < QUIET_SECONDS else None


@frozen
class _Pass:
    """`length` is how far down it has seen, in pixels."""

    length: float
    is_cut: bool
    lacks_fence: bool = False


_SCROLL_THROUGH = Probe("scroll-through", _Pass)


def scroll_through(session: Observable, watch: PageWatch, settled: Settled, deadline: Deadline) -> Settled:
    """Scrolls down a page, up to a limit, to bring in what it shows only on scrolling."""
    watch.has_scrolled = True
    for _ in range(MOST_PASSES):
        before = settled.state
        probe = _SCROLL_THROUGH.given(max_screens=MOST_SCREENS, scroll=watch.can_change(before))
        try:
            made = session.eval(probe, timeout=deadline.left)
            if made.lacks_fence and not hold_writes(session, deadline):
                return evolve(watch.wait(), unreached=(_UNFENCED,))
            made = session.eval(probe, timeout=deadline.left) if made.lacks_fence else made
            settled = watch.wait()
            length = session.eval(_LENGTH, timeout=deadline.left) if watch.can_change(settled.state) else 0
        except (SessionLostError, DriverTimeoutError):
            raise
        except DriverError:  # it has moved on to another page, or its driver cannot scroll
            if (settled := watch.wait()).state.document_id == before.document_id:
                return settled
            continue
        if settled.state.document_id == before.document_id and length <= made.length + _GROWTH_PX:
            return settled
        if made.is_cut or deadline.elapsed > deadline.seconds * _SHARE_OF_TIME:
            break
    return evolve(settled, unreached=(_BEYOND_THE_BOUND,))
