"""Holds each request of a user context, and lets only the harmless ones go."""

import contextlib
from collections.abc import Iterator
from typing import Any

from uxgrill.deadline import Deadline
from uxgrill.web.fence import LIFT_SECONDS, SAFE_METHODS, STAY_STATUS
from uxgrill.web.realm import call
from uxgrill_core.driver import DriverError, RequestKind
from uxgrill_selenium.bidi import Connection
from uxgrill_selenium.realms import SandboxRealm


class Fence:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._stopped: list[RequestKind] | None = None

    @property
    def is_up(self) -> bool:
        return self._stopped is not None

    @contextlib.contextmanager
    def around(self, tab: SandboxRealm, timeout: float) -> Iterator[list[RequestKind]]:
        stopped: list[RequestKind] = []
        self._stopped, deadline, intercept = stopped, Deadline(timeout), None
        try:
            request = {"phases": ["beforeRequestSent"], "contexts": [tab.context]}
            intercept = self._connection.send("network.addIntercept", request, deadline.left)
            # An intercept does not reach a new tab's first request.
            call(tab, "keep-to-this-tab", {"on": True}, deadline)
            yield stopped
        finally:
            with contextlib.suppress(DriverError):  # a page that is gone or frozen sends nothing more
                if intercept:
                    self._connection.send("network.removeIntercept", intercept, LIFT_SECONDS)
                call(tab, "keep-to-this-tab", {"on": False}, Deadline(LIFT_SECONDS))
            self._stopped = None

    def note_pop_up(self) -> None:
        if (stopped := self._stopped) is not None:
            stopped.append(RequestKind.PAGE)

    def stops(self, held: dict[str, Any]) -> bool:
        """Ends the held request of a `beforeRequestSent` event, unless it may go."""
        request, stopped = held["request"], self._stopped
        if stopped is None or (not held["navigation"] and request["method"] in SAFE_METHODS):
            return False
        stopped.append(RequestKind.PAGE if held["navigation"] else RequestKind.DATA)
        if held["navigation"]:
            answer = {"statusCode": STAY_STATUS, "headers": [], "body": {"type": "string", "value": ""}}
            self._connection.post("network.provideResponse", {"request": request["request"], **answer})
        else:
            self._connection.post("network.failRequest", {"request": request["request"]})
        return True
