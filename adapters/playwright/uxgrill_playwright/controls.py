"""The keyboard, the pointer and the fence, for a page of either of Playwright's APIs."""

import contextlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from uxgrill.web import LIFT_SECONDS, SAFE_METHODS, STAY_STATUS
from uxgrill_core.driver import DriverError, RequestKind
from uxgrill_playwright.bridge import Bridge


def press(bridge: Bridge, page: Any, chords: Sequence[Sequence[str]], timeout: float) -> None:
    for chord in chords:
        bridge.run(partial(page.keyboard.press, "+".join(chord)), timeout)


def point(bridge: Bridge, page: Any, at: tuple[int, int], clicks: int, timeout: float) -> None:
    bridge.run(lambda: page.mouse.click(*at, click_count=clicks) if clicks else page.mouse.move(*at), timeout)


@contextlib.contextmanager
def fence(bridge: Bridge, around: Any, timeout: float) -> Iterator[list[RequestKind]]:
    """`around` is a page, or a context: only that sees the first request of a pop-up."""
    stopped: list[RequestKind] = []

    def decide(route: Any) -> Any:
        if route.request.is_navigation_request():
            stopped.append(RequestKind.PAGE)
            return route.fulfill(status=STAY_STATUS)
        if route.request.method in SAFE_METHODS:
            return route.fallback()
        stopped.append(RequestKind.DATA)
        return route.abort("aborted")

    bridge.run(lambda: around.route("**/*", decide), timeout)
    try:
        yield stopped
    finally:
        with contextlib.suppress(DriverError):  # a page that is gone or frozen sends nothing more
            bridge.run(lambda: around.unroute("**/*", decide), LIFT_SECONDS)
