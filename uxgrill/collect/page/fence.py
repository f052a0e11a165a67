"""Raises the fence, which limits what a page may send while uxgrill acts on its own account.

While uxgrill scrolls or resizes, the page may read and not write. From the first key or pointer move on,
it may load nothing but static files. A session may have no fence.
"""

from collections.abc import Sequence

from uxgrill.collect.failures import reading_or_gap
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Fencing, Observable, RequestKind, UnsupportedError, probes
from uxgrill_core.driver.probes import FenceReport, HeldWrite
from uxgrill_core.measures.page.wording import TRACKING


def prepare_fence(session: Observable, deadline: Deadline) -> None:
    if isinstance(session, Fencing):
        session.prepare_fence(deadline.left)


def hold_writes(session: Observable, deadline: Deadline) -> bool:
    """Lets the page only read until it is left, and says whether that could be done."""
    report = reading_or_gap(lambda: session.eval(probes.HOLD_WRITES, timeout=deadline.left))
    return isinstance(report, FenceReport)


def awaited_writes(session: Observable, deadline: Deadline) -> list[HeldWrite]:
    """Lists the blocked write requests whose responses the page may need. Tracking is left out."""
    report = reading_or_gap(lambda: session.eval(probes.FENCE_REPORT, timeout=deadline.left))
    held = report.held if isinstance(report, FenceReport) else ()
    return [one for one in held if not TRACKING.search(one.address)]


def raise_fence(session: Observable, deadline: Deadline) -> None:
    """Stops keys and clicks from reaching the app. Call it before any key press or pointer move."""
    if not isinstance(session, Fencing):
        raise UnsupportedError("this driver cannot keep keys and clicks from reaching the app")
    session.fence(deadline.left)


def stopped_by_fence(session: Observable, deadline: Deadline) -> Sequence[RequestKind]:
    return session.stopped(deadline.left) if isinstance(session, Fencing) else ()
