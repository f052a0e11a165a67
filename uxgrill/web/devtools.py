"""An isolated world through Chromium's DevTools protocol."""

import json
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from uxgrill.deadline import Deadline
from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError


class Devtools(Protocol):
    def __call__(self, method: str, params: dict[str, Any], timeout: float) -> Any: ...


class DevtoolsRealm:
    """Shares the page's DOM but none of its JavaScript, so its policy and patched built-ins do not apply.

    `other_processes` gives a session for each frame that runs in a process of its own.
    """

    def __init__(
        self,
        send: Devtools,
        other_processes: Callable[[float], Iterable[Devtools]] = lambda _: (),
        frame_id: str | None = None,
    ) -> None:
        self._send = send
        self._other_processes = other_processes
        self._frame_id = frame_id

    def evaluate(self, expression: str, *, timeout: float) -> Any:
        # One string crosses a driver's layers far faster than a tree of values.
        as_text = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        return json.loads(self._evaluate(as_text, Deadline(timeout))["value"])

    def enter(self, frame_expression: str, *, timeout: float) -> "DevtoolsRealm":
        deadline = Deadline(timeout)
        element = {"objectId": self._evaluate(frame_expression, deadline).get("objectId")}
        frame_id = self._send("DOM.describeNode", element, deadline.left)["node"].get("frameId")
        child = DevtoolsRealm(self._send, self._other_processes, frame_id or "none")
        try:
            child._world(deadline)
        except (DriverTimeoutError, SessionLostError):
            raise
        except DriverError:
            for send in self._other_processes(deadline.left):
                if _top_frame(send, deadline) == frame_id:
                    return DevtoolsRealm(send, self._other_processes, frame_id)
            raise
        return child

    def _world(self, deadline: Deadline) -> int:
        """Asking by name gives the same world for as long as the document lasts."""
        self._frame_id = self._frame_id or _top_frame(self._send, deadline)
        request = {"frameId": self._frame_id, "worldName": "uxgrill"}
        return int(self._send("Page.createIsolatedWorld", request, deadline.left)["executionContextId"])

    def _evaluate(self, expression: str, deadline: Deadline) -> Any:
        request = {"expression": expression, "contextId": self._world(deadline), "awaitPromise": True}
        answer = self._send("Runtime.evaluate", request, deadline.left)
        if failure := answer.get("exceptionDetails"):
            description = failure.get("exception", {}).get("description") or failure["text"]
            raise DriverError(description.partition("\n")[0].removeprefix("Error: "))
        return answer["result"]


def _top_frame(send: Devtools, deadline: Deadline) -> str:
    return str(send("Page.getFrameTree", {}, deadline.left)["frameTree"]["frame"]["id"])
