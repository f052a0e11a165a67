"""Runs scripts and takes screenshots: in a BiDi sandbox, or in the page's own world without BiDi."""

import base64
import contextlib
import io
import json
from collections.abc import Iterator
from importlib.resources import as_file
from typing import Any

from attrs import frozen
from axe_selenium_python import Axe
from PIL import Image
from selenium import common
from selenium.webdriver.remote.command import Command
from urllib3.exceptions import HTTPError

from uxgrill.drivers import Deadline
from uxgrill.web import MAX_SCREENSHOT_HEIGHT, Realm, as_json_text
from uxgrill.web.closed_roots import closed_roots_in
from uxgrill.web.scripts import AXE_FILE, install_axe
from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError
from uxgrill_selenium.bidi import LOST_MESSAGE, BidiConnection
from uxgrill_selenium.hooks import ALERT_BEHAVIOUR

# WebDriver's own serialiser, like JSON.stringify, calls any toJSON that the page has given to arrays.
_RUN_IN_PAGE = """
const done = arguments[arguments.length - 1];
const text = (value) =>
  Array.isArray(value) ? `[${value.map(text).join(",")}]`
  : value && typeof value === "object"
    ? `{${Object.keys(value).filter((key) => value[key] !== undefined)
      .map((key) => `${JSON.stringify(key)}:${text(value[key])}`).join(",")}}`
    : JSON.stringify(value ?? null);
(async () => %s)().then((value) => done(text(value)), (error) => done("!" + (error?.message ?? error)));
"""
_GEOMETRY = """[
  devicePixelRatio,
  document.documentElement.scrollWidth,
  Math.max(document.documentElement.scrollHeight, innerHeight),
]"""


@frozen
class SandboxRealm:
    """Runs scripts in a BiDi sandbox of one frame, apart from the page's own scripts."""

    _connection: BidiConnection
    context: str

    def evaluate(self, expression: str, *, timeout: float) -> Any:
        return json.loads(self.remote_value(as_json_text(expression), timeout)["value"])

    def enter(self, frame_expression: str, *, timeout: float) -> "SandboxRealm":
        window = self.remote_value(f"({frame_expression}).contentWindow", timeout)
        if window["type"] != "window":
            raise DriverError("the frame is gone")
        return SandboxRealm(self._connection, window["value"]["context"])

    def pass_closed_roots(self, hosts: str, function: str, *, timeout: float) -> bool:
        deadline, options = Deadline(timeout), {"maxDomDepth": 0, "includeShadowTree": "all"}
        found = self._run("script.evaluate", deadline.left, expression=hosts, serializationOptions=options)
        if roots := [{"sharedId": root["sharedId"]} for root in closed_roots_in(found)]:
            self._run("script.callFunction", deadline.left, functionDeclaration=function, arguments=roots)
        return bool(roots)

    def remote_value(self, expression: str, timeout: float) -> Any:
        """Evaluates an expression, and returns BiDi's description of its value."""
        return self._run("script.evaluate", timeout, expression=expression)

    def _run(self, method: str, timeout: float, **params: Any) -> Any:
        target = {"context": self.context, "sandbox": "uxgrill"}
        answer = self._connection.send(method, {"target": target, "awaitPromise": True, **params}, timeout)
        if answer["type"] == "exception":
            raise DriverError(answer["exceptionDetails"]["text"].partition("\n")[0].removeprefix("Error: "))
        return answer["result"]

    def capture(self, *, full_page: bool, timeout: float) -> bytes:
        """Takes a PNG of the viewport or the whole page through BiDi, in CSS pixels."""
        deadline = Deadline(timeout)
        scale, width, height = self.evaluate(_GEOMETRY, timeout=deadline.left)
        request: dict[str, object] = {"context": self.context}
        if full_page:
            limit = MAX_SCREENSHOT_HEIGHT // scale
            clip = {"type": "box", "x": 0, "y": 0, "width": min(width, limit), "height": min(height, limit)}
            request |= {"origin": "document", "clip": clip}
        answer = self._connection.send("browsingContext.captureScreenshot", request, deadline.left)
        return in_css_pixels(base64.b64decode(answer["data"]), scale)


def in_css_pixels(png: bytes, scale: float) -> bytes:
    """Scales a PNG down to CSS pixels. WebDriver takes screenshots in the device's."""
    if scale == 1:
        return png
    with Image.open(io.BytesIO(png)) as picture:
        size = round(picture.width / scale), round(picture.height / scale)
        smaller = picture.resize(size, Image.Resampling.BOX)
    smaller.save(buffer := io.BytesIO(), "PNG", compress_level=3)
    return buffer.getvalue()


def in_every_frame(
    connection: BidiConnection, tabs: list[str], expression: str, deadline: Deadline
) -> list[str]:
    """Evaluates an expression in the page's own world of each loaded frame, and returns the texts."""
    # A lazy frame has no world yet, and a call into it would wait until it had.
    realms = connection.send("script.getRealms", {"type": "window"}, deadline.left)["realms"]
    loaded = {realm["context"] for realm in realms if not realm.get("sandbox")}

    def ask(context: dict[str, Any]) -> Iterator[str]:
        request = {"expression": expression, "target": {"context": context["context"]}, "awaitPromise": False}
        try:
            answer = connection.send("script.evaluate", request, deadline.left)
        except DriverError as error:
            if context["context"] in tabs or isinstance(error, DriverTimeoutError | SessionLostError):
                raise
            return  # the frame is gone
        if answer["type"] == "exception":
            raise DriverError(answer["exceptionDetails"]["text"].partition("\n")[0])
        yield answer["result"]["value"]
        for child in context["children"] or ():
            if child["context"] in loaded:
                yield from ask(child)

    trees = (connection.send("browsingContext.getTree", {"root": tab}, deadline.left) for tab in tabs)
    return [text for tree in trees for text in ask(tree["contexts"][0])]


@frozen
class ClassicRealm:
    """Runs scripts in the page's own world through classic WebDriver, within the session's script timeout.

    `path` leads to a frame from the one that is selected.
    """

    _webdriver: Any
    _path: tuple[Any, ...] = ()

    def evaluate(self, expression: str, *, timeout: float) -> Any:
        with self._selected():
            answer: str = self._webdriver.execute_async_script(_RUN_IN_PAGE % f"({expression})")
        if answer is None or answer.startswith("!"):
            raise DriverError(answer[1:] if answer else "the page navigated, or opened a dialog")
        return json.loads(answer)

    def enter(self, frame_expression: str, *, timeout: float) -> "ClassicRealm":
        with self._selected():
            frame = self._webdriver.execute_script(f"return {frame_expression}")
        return ClassicRealm(self._webdriver, (*self._path, frame))

    @contextlib.contextmanager
    def _selected(self) -> Iterator[None]:
        """Switches the WebDriver to this realm's frame during the block."""
        with sparing_alerts(self._webdriver), contextlib.ExitStack() as cleanup:
            for frame in self._path:
                self._webdriver.switch_to.frame(frame)
                cleanup.callback(self._webdriver.switch_to.parent_frame)
            yield


@contextlib.contextmanager
def sparing_alerts(webdriver: Any) -> Iterator[None]:
    """Like `translating_errors`, but fails if an alert is open, which most commands would dismiss."""
    with translating_errors():
        if not hasattr(webdriver, ALERT_BEHAVIOUR):
            with contextlib.suppress(common.NoAlertPresentException):
                webdriver.execute(Command.W3C_GET_ALERT_TEXT)
                raise common.UnexpectedAlertPresentException
        yield


@contextlib.contextmanager
def translating_errors() -> Iterator[None]:
    """Raises Selenium's errors from the block as the protocol's `DriverError` kinds."""
    try:
        yield
    except (common.InvalidSessionIdException, common.NoSuchWindowException, HTTPError, OSError) as error:
        raise SessionLostError(LOST_MESSAGE) from error
    except common.UnexpectedAlertPresentException as error:
        raise DriverError("the page is behind an alert") from error
    except common.TimeoutException as error:
        raise DriverTimeoutError("the page did not respond within the session's timeout") from error
    except common.WebDriverException as error:
        first_line = (error.msg or type(error).__name__).strip().partition("\n")[0]
        raise DriverError(first_line.partition("; For documentation")[0]) from error


@frozen
class _RealmAsWebDriver:
    """Stands in for the WebDriver that `Axe` would call.

    A plain `execute_script` reaches only the selected window, which parallel pages cannot share, and only the
    page's own world, where a module loader captures axe and patched built-ins break it.
    """

    realm: Realm
    timeout: float

    def execute_script(self, source: str) -> None:
        self.realm.evaluate(install_axe(source), timeout=self.timeout)


def inject_axe(realm: Realm, timeout: float) -> None:
    """Installs the vendored axe-core in a realm, through axe-selenium-python."""
    # The package's own axe is years old, and its run() pastes Python values into JavaScript.
    with as_file(AXE_FILE) as path:
        Axe(_RealmAsWebDriver(realm, timeout), script_url=str(path)).inject()
