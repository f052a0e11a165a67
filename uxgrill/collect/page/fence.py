"""The fence, for a session that may have none."""

from collections.abc import Sequence

from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Fencing, Observable, RequestKind, UnsupportedError


def prepare_fence(session: Observable, deadline: Deadline) -> None:
    if isinstance(session, Fencing):
        session.prepare_fence(deadline.left)


def raise_fence(session: Observable, deadline: Deadline) -> None:
    if not isinstance(session, Fencing):
        raise UnsupportedError("this driver cannot keep keys and clicks from reaching the app")
    session.fence(deadline.left)


def stopped_by_fence(session: Observable, deadline: Deadline) -> Sequence[RequestKind]:
    return session.stopped(deadline.left) if isinstance(session, Fencing) else ()
