"""Waits until a page has settled: its content is there, and it has stopped changing.

No browser event tells this. The load event comes before an app has drawn itself, and the network may never
fall idle. So `PageWatch` polls the page, and asks two questions of each answer:

1. Is the content still on its way, as when the main area is empty or shows a spinner? The core's
   `should_keep_waiting` decides. While it is, the wait goes on, for at most three quarters of the deadline.
2. Have the page and its requests been still for half a second? Clocks, feeds and carousels never stop, so
   only what is new to the watch counts as a change: another document or address, another set of tags and
   classes, a tenth more elements, or a short animation that is not a repeating one.

A page that runs out of time is returned as it is, with a caveat if it was still changing. Whether it is fit
to measure is for `load` to say.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from attrs import Factory, evolve, frozen

from uxgrill.collect.page.traffic import LONG_POLL_SECONDS, Traffic, awaited_writes, hold_writes
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Observable, Probe, RequestKind, probes
from uxgrill_core.driver.errors import DriverError, DriverTimeoutError, SessionLostError, UnsupportedError
from uxgrill_core.driver.probes import PageState, Scope
from uxgrill_core.measures.page import readiness
from uxgrill_core.measures.page.readiness import Readiness
from uxgrill_core.measures.page.tree import TreeBuilder
from uxgrill_core.schema import PageErrors
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.structure import Structure

T = TypeVar("T")

QUIET_SECONDS = 0.5
LIMIT_SECONDS = 8.0
POLL_SECONDS = 0.1
# The share of a page's deadline at which each kind of wait ends. The rest is kept for measuring it.
_CONTENT_SHARE, _SCROLLING_SHARE, _SETTLING_SHARE = 0.75, 0.8, 0.82
# A part that was removed on purpose costs each visit this long, until the baseline is updated.
_MISSING_PART_SECONDS = 5.0
_MIN_ELEMENT_GROWTH = 1.1
_STARTS_OF_A_REPEATING_ANIMATION = 3

_MAX_SCREENS = 40
# Each pass waits for what the one before it has fetched.
_MAX_SCROLL_PASSES = 4
_MIN_LENGTH_GROWTH_PX = 50
_BEYOND_THE_LIMIT = f"what lies beyond {_MAX_SCREENS} screens or {_MAX_SCROLL_PASSES} rounds of loading"
_UNFENCED = "what shows only on scrolling, since this page's writes cannot be held back"


@frozen
class _ScrollPass:
    length: float  # how far down it saw, in pixels
    is_cut: bool  # it stopped before the end of the page
    lacks_fence: bool = False  # it did not scroll, because the page's writes could not be held


_SCROLL_THROUGH = Probe("scroll-through", _ScrollPass, {"max_screens": _MAX_SCREENS})
_SCROLL_LENGTH = Probe("scroll-length", float)


@frozen
class WaitOptions:
    """The options of a wait for a page to settle."""

    wait_for_content: bool = False  # wait for content as long as the deadline allows, not only for `limit`
    is_fresh: bool = False  # the page was just opened, so it is ready at once if nothing can change it
    is_route: bool = False  # finish its animations, and take the page behind a modal dialog for its content
    may_be_blank: bool = False  # an empty page is no reason to wait
    limit: float = LIMIT_SECONDS  # how long a page that has its content gets to become still
    scope: Scope = Factory(Scope)
    quiet: float = QUIET_SECONDS  # how long it has to be still, unless `wait` is told otherwise
    still_for: float = 0  # the seconds for which the page is known to have been still already


@frozen
class Settled:
    """The state of a page at the end of a wait."""

    state: PageState
    caveat: str | None = None  # why it may not be ready after all
    unreached: tuple[str, ...] = ()  # the parts that scrolling did not bring in
    structure: Structure | None = None  # set if the wait had to read it, so that it is not read twice
    errors: PageErrors | None = None  # its errors before a write was held, which may have caused later ones

    @property
    def readiness(self) -> Readiness:
        """How much of the content has loaded. It counts as loaded if the driver cannot tell."""
        return readiness.readiness(self.state.content) if self.state.content else Readiness.LOADED


def poll(ask: Callable[[], T | None], deadline: Deadline, failure: str = "the page froze") -> T:
    """Calls `ask` until it gives a true value. Raises `DriverTimeoutError(failure)` at the deadline.

    An error from a page that is navigating means "not yet".
    """
    while True:
        try:
            if answer := ask():
                return answer
        except (SessionLostError, UnsupportedError):
            raise
        except DriverError:
            pass
        if deadline.passed:
            raise DriverTimeoutError(failure)
        time.sleep(min(POLL_SECONDS, deadline.left))


def first_part_of(deadline: Deadline, share: float = _CONTENT_SHARE) -> Deadline:
    """An earlier deadline, which passes when this share of `deadline` has been used."""
    return Deadline(deadline.seconds * share - deadline.elapsed)


def parsed_page(session: Observable, deadline: Deadline, probe: Probe[PageState] = probes.STATE) -> PageState:
    """Waits until the browser has parsed the document, and returns the page's state."""

    def ask() -> PageState | None:
        state = session.eval(probe, timeout=deadline.left)
        return None if state.ready_state == "loading" else state

    return poll(ask, deadline, f"the page froze, or did not finish loading, within {deadline.seconds:.0f} s")


def settle(
    session: Observable, traffic: Traffic, deadline: Deadline, options: WaitOptions | None = None
) -> Settled:
    """Waits once for a page to settle, as after a step."""
    return PageWatch(session, traffic, deadline, options or WaitOptions()).wait()


class PageWatch:
    """Waits for one page to settle, as often as asked. A state that it has seen before is no change."""

    def __init__(
        self, session: Observable, traffic: Traffic, deadline: Deadline, options: WaitOptions
    ) -> None:
        self._session, self._traffic, self._deadline, self._options = session, traffic, deadline, options
        probe = options.scope.of(probes.STATE_AND_CONTENT)
        self._probe = probe.given(finish_animations=options.is_route, dialog_first=not options.is_route)
        self._for_content = first_part_of(deadline)
        if not options.wait_for_content:
            self._for_content = Deadline(min(self._for_content.seconds, options.limit))
        self._for_parts = Deadline(options.limit)  # starts again for as long as the content is missing
        self._since_change = Deadline(0)
        self._seen: set[tuple[str, str, int]] = set()
        self._elements_at_change = 0
        self._animation_starts: defaultdict[int, set[int]] = defaultdict(set)
        self._has_scrolled = False
        self._awaits_only_quiet = False

    def wait(self, quiet: float | None = None, like: PageState | None = None) -> Settled:
        """Returns when the page has its content and has been still for `quiet` seconds, or has had its time.

        A page that is loaded again is ready as soon as it has as many elements as `like`, its first state.
        """
        quiet = self._options.quiet if quiet is None else quiet
        # The limit is counted in polls, so that a busy machine gives a page as many chances as an idle one.
        polls_left = max_polls = self._options.limit / POLL_SECONDS
        latest = first_part_of(self._deadline, _SETTLING_SHARE)
        while True:
            polls_left -= 1
            has_time = polls_left > 0 and not latest.passed
            if self._awaits_only_quiet and like is None and has_time and self._since_change.elapsed < quiet:
                self._read(with_content=False)  # it cannot be ready yet, so a cheap poll will do
                if self._since_change.elapsed >= quiet:
                    continue
            else:
                now = Settled(self._read())
                awaits_content = self._awaits_content(now)
                is_scripted_page = bool(now.state.content) and now.state.has_scripts
                self._awaits_only_quiet = is_scripted_page and not awaits_content
                if awaits_content:
                    polls_left = max_polls
                elif self._is_ready(now.state, quiet, like):
                    return now
                elif not has_time:
                    return evolve(now, caveat=self._caveat(now.state))
            until_quiet = quiet - self._since_change.elapsed
            time.sleep(min(until_quiet, POLL_SECONDS) if until_quiet > 0 else POLL_SECONDS)

    def scroll_through(self, settled: Settled) -> Settled:
        """Scrolls down the page with its writes held, and waits. Repeats that while the page gets longer."""
        self._has_scrolled = True
        for _ in range(_MAX_SCROLL_PASSES):
            before = settled.state
            probe = _SCROLL_THROUGH.given(scroll=self._can_change(before))
            try:
                scrolled = self._ask(probe)
                if scrolled.lacks_fence:
                    if not hold_writes(self._session, self._deadline):
                        return evolve(self.wait(), unreached=(_UNFENCED,))
                    scrolled = self._ask(probe)
                settled = self.wait()
                length = self._ask(_SCROLL_LENGTH) if self._can_change(settled.state) else 0
            except (SessionLostError, DriverTimeoutError):
                raise
            except DriverError:  # it has moved on to another page, or its driver cannot scroll
                if (settled := self.wait()).state.document_id == before.document_id:
                    return settled
                continue
            has_grown = length > scrolled.length + _MIN_LENGTH_GROWTH_PX
            if settled.state.document_id == before.document_id and not has_grown:
                return settled
            if scrolled.is_cut or first_part_of(self._deadline, _SCROLLING_SHARE).passed:
                break
        return evolve(settled, unreached=(_BEYOND_THE_LIMIT,))

    def wait_for_parts(self, settled: Settled, expected: VisitCoverage | None) -> Settled:
        """Waits for the parts that the baseline has, as nothing on the page need say that they are coming."""
        if not (expected and expected.tree and settled.state.content and self._can_change(settled.state)):
            return settled
        if self._options.is_route and settled.state.dialog:
            return settled  # the page behind it is read later, with the dialog set aside
        probe = self._options.scope.of(probes.STRUCTURE).given(dialog_first=not self._options.is_route)
        parts, timeout = expected.tree.parse(), Deadline(_MISSING_PART_SECONDS)
        while True:
            structure = self._ask(probe)
            if not readiness.lacks_parts(parts, list(TreeBuilder.of_page(structure).root.walk())):
                return evolve(settled, structure=structure)
            if not self._gains_elements(settled.state, timeout):
                return settled
            settled = evolve(self.wait(), unreached=settled.unreached)

    def _gains_elements(self, state: PageState, timeout: Deadline) -> bool:
        """Waits for more elements than `state` has. An unanswered request for data extends the timeout."""
        while not self._for_content.passed and (not timeout.passed or self._traffic.unanswered()):
            time.sleep(POLL_SECONDS)
            if self._read(with_content=False).element_count > state.element_count:
                return True
        return False

    def _ask(self, probe: Probe[T]) -> T:
        return self._session.eval(probe, timeout=self._deadline.left)

    def _read(self, *, with_content: bool = True) -> PageState:
        """Polls the page once, and notes whether it has changed. Reading the content is most of the work."""
        probe = self._probe if with_content else self._probe.given(skip_content=True)
        try:
            state = parsed_page(self._session, self._deadline, probe)
        except UnsupportedError:
            self._probe = probes.STATE
            state = parsed_page(self._session, self._deadline)
        key = state.document_id, state.url, state.kinds
        starts = self._animation_starts[state.animated]
        starts.update({state.started} - {0})
        if key not in self._seen or state.element_count > self._elements_at_change * _MIN_ELEMENT_GROWTH:
            is_first_poll = not self._seen and not state.finite_animations
            self._since_change = Deadline(0, elapsed=self._options.still_for if is_first_poll else 0)
            self._elements_at_change = state.element_count
        elif state.finite_animations and len(starts) < _STARTS_OF_A_REPEATING_ANIMATION:
            self._since_change = Deadline(0)
        self._seen.add(key)
        return state

    def _can_change(self, state: PageState) -> bool:
        is_loading = state.ready_state != "complete" or self._traffic.still_loading()
        return bool(state.has_scripts or state.finite_animations or is_loading or self._traffic.has_scripts())

    def _awaits_content(self, now: Settled) -> bool:
        """Whether content is still on its way, and there is time to wait for it."""
        state, content, traffic = now.state, now.state.content, self._traffic
        if content is None or (self._options.may_be_blank and not content.placeholders):
            return False
        if now.readiness in (Readiness.ABSENT, Readiness.PLACEHOLDER):
            self._for_parts = Deadline(self._options.limit)
        progress = readiness.LoadProgress(
            content,
            self._can_change(state),
            still_for=self._since_change.elapsed,
            waits_for_parts=not self._for_parts.passed,
            awaits_anything=bool(traffic.still_loading()),
            awaits_data=bool(traffic.still_loading((RequestKind.DATA, RequestKind.CODE))),
            awaits_answer=bool(traffic.unanswered()),
            lost_a_script=bool(traffic.failed_code(state.url)),
        )
        is_coming = readiness.should_keep_waiting(progress, wait_for_content=self._options.wait_for_content)
        if not is_coming or self._for_content.passed:
            return False
        # The answer to a write that scrolling set off, and the fence held, will never come.
        return not (self._has_scrolled and awaited_writes(self._session, self._deadline))

    def _is_ready(self, state: PageState, quiet: float, like: PageState | None) -> bool:
        """Whether the page has been still long enough. Requests that change nothing soon stop counting."""
        still_for = self._since_change.elapsed
        if self._options.is_fresh and not self._can_change(state):
            return True
        if state.ready_state != "complete":
            return still_for > LONG_POLL_SECONDS and not self._traffic.still_loading((RequestKind.CODE,))
        if like and like.element_count == state.element_count and not state.finite_animations:
            return self._traffic.quiet_for() > 0 or still_for > LONG_POLL_SECONDS
        if still_for < quiet:
            return False
        return self._traffic.quiet_for() >= quiet or still_for > LONG_POLL_SECONDS + quiet

    def _caveat(self, state: PageState) -> str | None:
        if state.ready_state != "complete" and (request := self._traffic.still_loading((RequestKind.CODE,))):
            return f"{request} was still open"
        return "it kept changing" if self._since_change.elapsed < self._options.quiet else None
