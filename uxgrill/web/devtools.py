"""Scripts, elements, keys and screenshots through Chromium's DevTools protocol."""

import base64
import json
import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from uxgrill.support.deadline import Deadline
from uxgrill.web.closed_roots import closed_roots_in
from uxgrill.web.frames import BOUNDARY
from uxgrill.web.realm import Realm, as_json_text
from uxgrill.web.scripts import element_finder, preloading
from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError
from uxgrill_core.schema import Screen

WORLD = "uxgrill"
_NO_SUCH_WORLD = "Cannot find context"

# V8 reuses what it has compiled only for the very same text, so a long script goes without a mark.
_LONG_SCRIPT = 50_000

# Browsers cannot draw a picture of any height; what lies below this is left out of a screenshot.
MAX_SCREENSHOT_HEIGHT = 16_000

_EXTENT = """["Width", "Height"].map((side) => Math.max(
  ...["scroll", "offset", "client"].map((kind) => document.documentElement[kind + side] ?? 0),
  ...["scroll", "offset", "client"].map((kind) => document.body?.[kind + side] ?? 0),
))"""

_WITH_ROOTS = {
    "serialization": "deep",
    "additionalParameters": {"maxNodeDepth": 0, "includeShadowTree": "all"},
}
_FIRST_TO_LIST_SHADOW_ROOTS = 142

DISPATCH = "Input.dispatchKeyEvent"

_TAB = {"key": "Tab", "code": "Tab", "windowsVirtualKeyCode": 9}
_MODIFIERS = {("Tab",): 0, ("Shift", "Tab"): 8}


class Devtools(Protocol):
    """Sends one DevTools command to a tab or a frame, and returns its result."""

    def __call__(self, method: str, params: dict[str, Any], timeout: float) -> Any: ...


class DevtoolsRealm:
    """A `Realm` in an isolated world of Chromium.

    It shares the page's DOM but none of its JavaScript, so the page's policy and patched built-ins do not
    apply. `other_processes` gives a connection for each frame that runs in a process of its own.
    """

    def __init__(
        self,
        send: Devtools,
        other_processes: Callable[[float], Iterable[Devtools]] = lambda _: (),
        frame_id: str | None = None,
    ) -> None:
        self.send = send
        self._other_processes = other_processes
        self._frame_id = frame_id
        self._known_world: int | None = None
        self._mark = secrets.token_hex(8)

    def evaluate(self, expression: str, *, timeout: float) -> Any:
        as_text = as_json_text(expression)
        return json.loads(self._evaluate(as_text, Deadline(timeout))["value"])

    def enter(self, frame_expression: str, *, timeout: float) -> "DevtoolsRealm":
        deadline = Deadline(timeout)
        element = {"objectId": self._evaluate(frame_expression, deadline).get("objectId")}
        frame_id = self.send("DOM.describeNode", element, deadline.left)["node"].get("frameId")
        child = DevtoolsRealm(self.send, self._other_processes, frame_id or "none")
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

    def pass_closed_roots(self, hosts: str, function: str, *, timeout: float) -> bool:
        deadline = Deadline(timeout)
        world = {"executionContextId": self._world(deadline)}
        request = {
            "expression": hosts,
            "contextId": world["executionContextId"],
            "serializationOptions": _WITH_ROOTS,
        }
        answer = self.send("Runtime.evaluate", request, deadline.left)
        roots = closed_roots_in(_result_of(answer)["deepSerializedValue"])
        if arguments := [
            {"objectId": _resolve(self.send, root["value"], deadline, **world)} for root in roots
        ]:
            call = {"functionDeclaration": function, "arguments": arguments, **world}
            _result_of(self.send("Runtime.callFunctionOn", call, deadline.left))
        return bool(roots)

    def _world(self, deadline: Deadline) -> int:
        """The isolated world's id. Asking by name gives the same one for as long as the document lasts."""
        self._frame_id = self._frame_id or _top_frame(self.send, deadline)
        request = {"frameId": self._frame_id, "worldName": WORLD}
        return int(self.send("Page.createIsolatedWorld", request, deadline.left)["executionContextId"])

    def _evaluate(self, expression: str, deadline: Deadline) -> Any:
        """Evaluate in the isolated world, reusing its id where that is still valid.

        An id may come to mean another world after a navigation, so ours is marked and the mark is checked.
        """
        answer = None
        if len(expression) > _LONG_SCRIPT:
            answer = self._run(expression, self._world(deadline), deadline)
        elif self._known_world is not None:
            guarded = f'globalThis.uxgrillMark === "{self._mark}" ? ({expression}) : "{self._mark}"'
            try:
                answer = self._run(guarded, self._known_world, deadline)
            except DriverError as error:
                if _NO_SUCH_WORLD not in str(error):
                    raise
        if answer is None or answer["result"].get("value") == self._mark:
            self._known_world = self._world(deadline)
            marking = f'globalThis.uxgrillMark = "{self._mark}", ({expression})'
            answer = self._run(marking, self._known_world, deadline)
        return _result_of(answer)

    def _run(self, expression: str, world: int, deadline: Deadline) -> Any:
        request = {"expression": expression, "contextId": world, "awaitPromise": True}
        return self.send("Runtime.evaluate", request, deadline.left)


def _result_of(answer: Any) -> Any:
    """The result of a script. One that threw raises `DriverError`."""
    if failure := answer.get("exceptionDetails"):
        description = failure.get("exception", {}).get("description") or failure["text"]
        raise DriverError(description.partition("\n")[0].removeprefix("Error: "))
    return answer["result"]


def _resolve(send: Devtools, node: Any, deadline: Deadline, **world: int) -> str:
    """The object id of a described node, by default in the page's own world."""
    request = {"backendNodeId": node["backendNodeId"], **world}
    return str(send("DOM.resolveNode", request, deadline.left)["object"]["objectId"])


def preload_scripts(send: Devtools, deadline: Deadline) -> None:
    """Sends a tab the probes and axe once, which spares sending a megabyte for each of its documents."""
    send("Page.enable", {}, deadline.left)
    send("Page.addScriptToEvaluateOnNewDocument", {"source": preloading(), "worldName": WORLD}, deadline.left)


def lists_shadow_roots(send: Devtools, deadline: Deadline) -> bool:
    """Whether this Chromium is new enough for `has_closed_root`. An older one would always say no."""
    version = re.search(r"/(\d+)", send("Browser.getVersion", {}, deadline.left)["product"])
    return version is not None and int(version[1]) >= _FIRST_TO_LIST_SHADOW_ROOTS


def has_closed_root(send: Devtools, deadline: Deadline) -> bool:
    """Whether the top document's markup shows a closed shadow root. That is far quicker than a search."""
    document = send("Runtime.evaluate", {"expression": "document"}, deadline.left)["result"]["objectId"]
    markup = send("DOM.getOuterHTML", {"objectId": document, "includeShadowDOM": True}, deadline.left)
    return 'shadowrootmode="closed"' in markup["outerHTML"]


def find_object(send: Devtools, selector: str, deadline: Deadline) -> str | None:
    """The DevTools object id of the element with this selector, in the page's own world."""
    request = {"expression": f"{element_finder()}({json.dumps(selector)})"}
    found = send("Runtime.evaluate", request, deadline.left)["result"]
    outer, _, inner = selector.rpartition(BOUNDARY)
    if found.get("subtype") != "node" and outer and (host := find_object(send, outer, deadline)):
        # The page's own world cannot enter a closed root.
        for root in send("DOM.describeNode", {"objectId": host}, deadline.left)["node"].get(
            "shadowRoots", ()
        ):
            query = f"function () {{ return this.querySelector({json.dumps(inner)}); }}"
            request = {"objectId": _resolve(send, root, deadline), "functionDeclaration": query}
            found = send("Runtime.callFunctionOn", request, deadline.left)["result"]
    return str(found["objectId"]) if found.get("subtype") == "node" else None


def _top_frame(send: Devtools, deadline: Deadline) -> str:
    return str(send("Page.getFrameTree", {}, deadline.left)["frameTree"]["frame"]["id"])


def tab_events(chords: Sequence[Sequence[str]]) -> list[dict[str, Any]] | None:
    """DevTools events for a run of Tab or Shift+Tab presses. None for other keys, or for only one press.

    Chromium draws a frame after each key that it has to answer. Sent together, they cost a quarter as much.
    """
    if len(chords) < 2 or not all(tuple(chord) in _MODIFIERS for chord in chords):
        return None
    return [
        {"type": kind, "modifiers": _MODIFIERS[tuple(chord)], **_TAB}
        for chord in chords
        for kind in ("rawKeyDown", "keyUp")
    ]


def device_metrics(screen: Screen) -> dict[str, Any]:
    """The parameters of `Emulation.setDeviceMetricsOverride` for this screen."""
    return {
        "width": screen.width,
        "height": screen.height,
        "screenWidth": screen.width,
        "screenHeight": screen.height,
        "deviceScaleFactor": screen.scale,
        "mobile": screen.touch,
    }


def whole_page_size(realm: Realm, deadline: Deadline) -> tuple[int, int]:
    """The width and height of a picture of the whole page, in CSS pixels."""
    width, height = realm.evaluate(_EXTENT, timeout=deadline.left)
    return min(width, MAX_SCREENSHOT_HEIGHT), min(height, MAX_SCREENSHOT_HEIGHT)


def capture_whole_page(
    devtools: Devtools, realm: Realm, screen: Screen, deadline: Deadline, *, has_our_flags: bool
) -> bytes:
    """A PNG of the whole page, in CSS pixels. DevTools can skip most of its compression.

    `devtools` must be emulating `screen` itself, as Chromium goes back to that session's emulation after.
    Started without `CHROMIUM_SPEED_FLAGS`, it lays the page out at 1 by 1 px first, and the page notices.
    """
    width, height = whole_page_size(realm, deadline)
    resizes = not has_our_flags and (width > screen.width or height > screen.height)
    request = {
        "clip": {"x": 0, "y": 0, "width": width, "height": height, "scale": 1 / screen.scale},
        "captureBeyondViewport": resizes,
        "optimizeForSpeed": True,
    }
    picture = devtools("Page.captureScreenshot", request, deadline.left)["data"]
    if resizes and screen.touch:  # drawing beyond the viewport resets the media queries about the pointer
        devtools("Emulation.setTouchEmulationEnabled", {"enabled": True}, deadline.left)
    return base64.b64decode(picture)
