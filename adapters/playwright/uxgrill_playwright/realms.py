"""Where probes run: an isolated world on Chromium, and the page's own world elsewhere.

Pages and frames here may belong to either of Playwright's APIs.
"""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import frozen

from uxgrill.web import Devtools, DevtoolsRealm, Realm
from uxgrill_core.driver import DriverError
from uxgrill_playwright.bridge import Bridge


def devtools_of(bridge: Bridge, cdp_session: Any) -> Devtools:
    """Wraps a Playwright CDP session as a synchronous function that sends DevTools commands."""
    return lambda method, params, timeout: bridge.run(lambda: cdp_session.send(method, params), timeout)


def realm_of(bridge: Bridge, page: Any, cdp_session: Any | None) -> Realm:
    """Returns where a page's probes run: an isolated world with a CDP session, and else the page's own."""
    if cdp_session is None:
        return PageRealm(bridge, page.main_frame)

    def other_processes(timeout: float) -> Iterator[Devtools]:
        for frame in page.frames[1:]:
            with contextlib.suppress(DriverError):  # only a frame in a process of its own has a session
                yield devtools_of(bridge, bridge.run(partial(page.context.new_cdp_session, frame), timeout))

    return DevtoolsRealm(devtools_of(bridge, cdp_session), other_processes)


@frozen
class PageRealm:
    """Runs scripts in a frame's own JavaScript world, for browsers without DevTools."""

    _bridge: Bridge
    _frame: Any

    def evaluate(self, expression: str, *, timeout: float) -> Any:
        return self._bridge.run(lambda: self._frame.evaluate(expression), timeout)

    def enter(self, frame_expression: str, *, timeout: float) -> "PageRealm":
        handle = self._bridge.run(lambda: self._frame.evaluate_handle(frame_expression), timeout)
        element = handle.as_element()
        if element is None or (frame := self._bridge.run(element.content_frame, timeout)) is None:
            raise DriverError("the frame is gone")
        return PageRealm(self._bridge, frame)
