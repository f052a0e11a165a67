"""Runs the web probes in a WebView, through the chromedriver that Appium starts for it."""

import contextlib
from collections.abc import Iterator
from typing import Any

from appium.webdriver.webdriver import WebDriver

from uxgrill.drivers import Deadline
from uxgrill.web import Realm, WebSession
from uxgrill_appium.calls import CallRunner
from uxgrill_core.driver import DriverError, SessionLostError, UnsupportedError
from uxgrill_core.driver.native import WebDocument

NATIVE = "NATIVE_APP"

_WEB_VIEW = "WEBVIEW_"
_RETURN_SECONDS = 20.0
_AWAITED = """const done = arguments[0];
(async () => (%s))().then(value => done({value}), error => done({error: String(error)}));"""


def switch_context(client: WebDriver, calls: CallRunner, name: str, timeout: float) -> None:
    calls.run(f"switching to {name}", lambda: client.switch_to.context(name), timeout)


@contextlib.contextmanager
def web_document(
    client: WebDriver, calls: CallRunner, package: str | None, timeout: float
) -> Iterator[WebDocument]:
    """Switches Appium to the app's one WebView during the block, and yields its document."""
    deadline = Deadline(timeout)
    offered = calls.run("listing contexts", lambda: list(client.contexts), deadline.left)
    # The list covers the whole device. A name is a package's, or a process id when that is unknown.
    named = {name: name.removeprefix(_WEB_VIEW).partition(":")[0] for name in offered if name != NATIVE}
    own = [name for name, owner in named.items() if owner == package]
    candidates = own or [name for name, owner in named.items() if owner.isdigit()]
    if len(candidates) != 1:
        raise UnsupportedError("Appium offers no one context for it; is the WebView debuggable?")
    try:
        try:
            switch_context(client, calls, candidates[0], deadline.left)
        except DriverError as error:  # most often, no chromedriver matches
            raise UnsupportedError(str(error)) from None
        yield _WebViewDocument(client, calls)
    finally:
        try:
            switch_context(client, calls, NATIVE, _RETURN_SECONDS)
        except DriverError as error:
            raise SessionLostError(f"the session is stuck in a WebView: {error}") from None


class _WebViewDocument(WebSession):
    """The document in a WebView, in which the web probes can run. It is its own realm."""

    def __init__(self, client: WebDriver, calls: CallRunner) -> None:
        super().__init__()
        self._client = client
        self._calls = calls

    @property
    def realm(self) -> Realm:
        return self

    def evaluate(self, expression: str, *, timeout: float) -> Any:
        script = _AWAITED % expression
        answer = self._calls.run("a web probe", lambda: self._client.execute_async_script(script), timeout)
        if not isinstance(answer, dict) or "error" in answer:
            raise DriverError("a web probe failed in the WebView")
        return answer.get("value")

    def enter(self, frame_expression: str, *, timeout: float) -> Realm:
        raise UnsupportedError("frames inside a WebView are not entered")

    def capture(self, *, full_page: bool, timeout: float) -> bytes:
        raise UnsupportedError("a WebView is captured with the screen around it")
