"""Brings in what a route shows only on scrolling, as far as a bound."""

from attrs import evolve, frozen

from uxgrill.collect.page.fence import hold_writes
from uxgrill.collect.page.settle import PageWatch, Settled
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverError, DriverTimeoutError, Observable, Probe, SessionLostError

MOST_SCREENS = 40
# Each pass waits for what the one before it has fetched.
MOST_PASSES = 4

_GROWTH_PX = 50
_SHARE_OF_TIME = 0.8
_BEYOND_THE_BOUND = f"what lies beyond {MOST_SCREENS} screens or {MOST_PASSES} rounds of loading"
_UNFENCED = "what shows only on scrolling, since this page's writes cannot be held back"
_LENGTH = Probe("scroll-length", float)


@frozen
class _Pass:
    """`length` is how far down it has seen, in pixels."""

    length: float
    is_cut: bool
    lacks_fence: bool = False


def scroll_through(session: Observable, watch: PageWatch, settled: Settled, deadline: Deadline) -> Settled:
    watch.has_scrolled = True
    for _ in range(MOST_PASSES):
        before = settled.state
        probe = Probe("scroll-through", _Pass).given(
            most_screens=MOST_SCREENS, scroll=watch.can_change(before)
        )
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
