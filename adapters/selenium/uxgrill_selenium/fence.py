"""Holds each request of a user context, and lets only the harmless ones go."""

import contextlib
from collections.abc import Iterator
from typing import Any

from uxgrill.drivers import Deadline
from uxgrill.web import LIFT_SECONDS, SAFE_METHODS, STAY_STATUS, call
from uxgrill_core.driver import DriverError, RequestKind
from uxgrill_selenium.bidi import BidiConnection
from uxgrill_selenium.realms import SandboxRealm

# Scripts open tabs through these two without any event. Sent to this tab, they meet the intercept.
_REROUTE_SCRIPTS = """(on) => {
  const key = Symbol.for("uxgrill.fence"), forms = HTMLFormElement.prototype;
  window[key]?.();
  delete window[key];
  if (!on) return;
  const { open } = window, { submit } = forms;
  window[key] = () => { window.open = open; forms.submit = submit; };
  window.open = (url) => { if (url) open.call(window, url, "_self"); return null; };
  forms.submit = function () {
    const target = this.getAttribute("target");
    this.setAttribute("target", "_self");
    submit.call(this);
    if (target === null) this.removeAttribute("target");
    else this.setAttribute("target", target);
  };
}"""


class Fence:
    def __init__(self, connection: BidiConnection) -> None:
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
            self._keep_to(tab, deadline, on=True)
            yield stopped
        finally:
            with contextlib.suppress(DriverError):  # a page that is gone or frozen sends nothing more
                if intercept:
                    self._connection.send("network.removeIntercept", intercept, LIFT_SECONDS)
                self._keep_to(tab, Deadline(LIFT_SECONDS), on=False)
            self._stopped = None

    def _keep_to(self, tab: SandboxRealm, deadline: Deadline, *, on: bool) -> None:
        call(tab, "keep-to-this-tab", {"on": on}, deadline)
        in_the_pages_world = {
            "functionDeclaration": _REROUTE_SCRIPTS,
            "arguments": [{"type": "boolean", "value": on}],
            "target": {"context": tab.context},
            "awaitPromise": False,
        }
        self._connection.send("script.callFunction", in_the_pages_world, deadline.left)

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
