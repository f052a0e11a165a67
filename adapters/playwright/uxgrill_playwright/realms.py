"""Where probes run: an isolated world on Chromium, and the page's own world elsewhere."""

import contextlib
import json
from typing import Any

from playwright.async_api import CDPSession, Frame, Page
from playwright.async_api import Error as PlaywrightError

from uxgrill_core.driver import DriverError
from uxgrill_playwright.loop import Loop


class IsolatedRealm:
    """Shares the page's DOM but none of its JavaScript, so its policy and patched built-ins do not apply."""

    def __init__(self, loop: Loop, page: Page, devtools: CDPSession, frame_id: str) -> None:
        self._loop = loop
        self._page = page
        self._devtools = devtools
        self._frame_id = frame_id

    @classmethod
    async def of(cls, loop: Loop, page: Page, devtools: CDPSession) -> "IsolatedRealm":
        """The realm of the top frame of a DevTools session."""
        tree = await devtools.send("Page.getFrameTree")
        return cls(loop, page, devtools, tree["frameTree"]["frame"]["id"])

    def evaluate(self, expression: str, *, timeout: float) -> Any:
        # One string crosses Playwright's layers far faster than a tree of values.
        as_text = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        return json.loads(self._loop.run(self._evaluate(as_text), timeout)["value"])

    def enter(self, frame_expression: str, *, timeout: float) -> "IsolatedRealm":
        return self._loop.run(self._enter(frame_expression), timeout)

    async def _world(self) -> int:
        """Asking by name gives the same world for as long as the document lasts."""
        request = {"frameId": self._frame_id, "worldName": "uxgrill"}
        return int((await self._devtools.send("Page.createIsolatedWorld", request))["executionContextId"])

    async def _evaluate(self, expression: str) -> Any:
        request = {"expression": expression, "contextId": await self._world(), "awaitPromise": True}
        answer = await self._devtools.send("Runtime.evaluate", request)
        if failure := answer.get("exceptionDetails"):
            description = failure.get("exception", {}).get("description") or failure["text"]
            raise DriverError(description.partition("\n")[0].removeprefix("Error: "))
        return answer["result"]

    async def _enter(self, frame_expression: str) -> "IsolatedRealm":
        element = await self._evaluate(frame_expression)
        node = await self._devtools.send("DOM.describeNode", {"objectId": element.get("objectId")})
        frame_id = node["node"].get("frameId")
        child = IsolatedRealm(self._loop, self._page, self._devtools, frame_id)
        with contextlib.suppress(PlaywrightError):
            await child._world()
            return child
        # A frame in a process of its own has a DevTools session of its own, and only such a frame has.
        for frame in self._page.frames[1:]:
            with contextlib.suppress(PlaywrightError):
                devtools = await self._page.context.new_cdp_session(frame)
                child = await IsolatedRealm.of(self._loop, self._page, devtools)
                if child._frame_id == frame_id:
                    return child
                await devtools.detach()
        raise DriverError("the frame is gone")


class PageRealm:
    def __init__(self, loop: Loop, frame: Frame) -> None:
        self._loop = loop
        self._frame = frame

    def evaluate(self, expression: str, *, timeout: float) -> Any:
        return self._loop.run(self._frame.evaluate(expression), timeout)

    def enter(self, frame_expression: str, *, timeout: float) -> "PageRealm":
        return self._loop.run(self._enter(frame_expression), timeout)

    async def _enter(self, frame_expression: str) -> "PageRealm":
        element = (await self._frame.evaluate_handle(frame_expression)).as_element()
        if element is None or (frame := await element.content_frame()) is None:
            raise DriverError("the frame is gone")
        return PageRealm(self._loop, frame)
