"""A driver for Chromium that speaks the DevTools protocol itself: `uxgrill audit --driver devtools`."""

import base64
import io
import itertools
import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from subprocess import PIPE, Popen
from typing import Any

import websocket

from uxgrill import drivers, web
from uxgrill_core import driver, schema


class Connection:
    """A WebSocket to the browser or to a tab. A call hands on the events that come before its answer."""

    def __init__(self, url: str, on_event: Callable[[str, Any], None] = lambda *_: None) -> None:
        self.url, self.on_event = url, on_event
        self.ids = itertools.count()
        self.socket: Any = websocket.WebSocket()

    def __call__(self, method: str, params: dict[str, Any], timeout: float) -> Any:
        deadline, number = drivers.Deadline(timeout), next(self.ids)
        try:
            if not self.socket.connected:
                self.socket.connect(self.url, timeout=timeout, suppress_origin=True, http_no_proxy=["*"])
            self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
            while True:
                self.socket.settimeout(deadline.left)
                if (message := json.loads(self.socket.recv())).get("id") == number:
                    break
                if message.get("method") == "Page.javascriptDialogOpening":
                    dismiss = {"method": "Page.handleJavaScriptDialog", "params": {"accept": False}}
                    self.socket.send(json.dumps({"id": next(self.ids), **dismiss}))
                self.on_event(message.get("method", ""), message.get("params"))
        except websocket.WebSocketTimeoutException:
            raise driver.DriverTimeoutError(f"{method} took over {timeout:.0f} s") from None
        except (websocket.WebSocketException, OSError, ValueError) as error:
            raise driver.SessionLostError(f"the browser is gone: {error}") from None
        if "error" in message:
            raise driver.DriverError(message["error"]["message"])
        return message["result"]


class Tab(web.WebSession):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.send = Connection(url, self.on_event)
        self.landings: dict[str, driver.Landing] = {}

    def on_event(self, name: str, event: Any) -> None:
        if name == "Network.responseReceived":
            response = event["response"]
            self.landings[event["requestId"]] = driver.Landing(response["url"], response["status"])
        elif name == "Page.frameNavigated" and "parentId" not in event["frame"]:
            self.events.new_document()
        elif name == "Runtime.exceptionThrown":
            details = event["exceptionDetails"]
            text = details.get("exception", {}).get("description", details["text"])
            self.events.error(schema.ErrorKind.EXCEPTION, text.partition("\n")[0])
        elif name == "Runtime.consoleAPICalled" and event["type"] == "error":
            words = (str(part.get("value", part.get("description"))) for part in event["args"])
            self.events.error(schema.ErrorKind.CONSOLE, " ".join(words))

    @property
    def realm(self) -> web.Realm:
        return web.DevtoolsRealm(self.send)

    def open(self, url: str, *, timeout: float) -> driver.Landing:
        answer = self.send("Page.navigate", {"url": url}, timeout)
        landing = self.landings.get(answer.get("loaderId"))
        if (cause := answer.get("errorText")) and not landing:
            raise (driver.NoAnswerError if web.NO_ANSWER.search(cause) else driver.NavigationError)(cause)
        return landing or driver.Landing(url, None)

    def set_viewport(self, screen: schema.Screen, *, timeout: float) -> None:
        self.screen = screen
        metrics = {"width": screen.width, "height": screen.height, "deviceScaleFactor": screen.scale}
        self.send("Emulation.setDeviceMetricsOverride", {**metrics, "mobile": screen.touch}, timeout)
        self.send("Emulation.setTouchEmulationEnabled", {"enabled": screen.touch}, timeout)

    def capture(self, *, full_page: bool, timeout: float) -> bytes:
        layout = self.send("Page.getLayoutMetrics", {}, timeout)
        view, size = layout["cssLayoutViewport"], {"width": self.screen.width, "height": self.screen.height}
        clip = layout["cssContentSize"] if full_page else {"x": view["pageX"], "y": view["pageY"], **size}
        clip |= {"height": min(clip["height"], web.MAX_SCREENSHOT_HEIGHT), "scale": 1 / self.screen.scale}
        request = {"clip": clip, "captureBeyondViewport": full_page}
        return base64.b64decode(self.send("Page.captureScreenshot", request, timeout)["data"])


class Chromium(driver.Driver):
    engine = "chromium"

    def __init__(self, url: str) -> None:
        self.url = url

    @contextmanager
    def session(self, device: schema.Device, identity: object, *, timeout: float) -> Iterator[Tab]:
        if identity or device.preferences != schema.Preferences():
            raise driver.UnsupportedError("this driver has no personas, dark mode or other preferences")
        browser = Connection(self.url)
        with closing(browser.socket):  # which also disposes of the context
            context = browser("Target.createBrowserContext", {"disposeOnDetach": True}, timeout)
            target = browser("Target.createTarget", {"url": "about:blank", **context}, timeout)["targetId"]
            tab = Tab(f"{self.url.partition('/browser/')[0]}/page/{target}")
            with closing(tab.send.socket):
                for domain in ("Page", "Runtime", "Network"):
                    tab.send(f"{domain}.enable", {}, timeout)
                tab.send("Emulation.setUserAgentOverride", {"userAgent": device.user_agent or ""}, timeout)
                yield tab


class Factory(driver.DriverFactory):
    @contextmanager
    def launch(self, options: driver.LaunchOptions) -> Iterator[Chromium]:
        path = options.executable or shutil.which("chromium-headless-shell") or shutil.which("chromium")
        if options.remote or not path:
            raise driver.DriverUnavailableError("there is no local Chromium", "set UXGRILL_BROWSER_PATH")
        flags = ["--headless", "--hide-scrollbars", "--remote-debugging-port=0"]
        flags += ["--no-sandbox"] if drivers.why_no_sandbox() else []
        with ExitStack() as cleanup:
            profile = cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            command = [path, *flags, f"--user-data-dir={profile}"]
            process = cleanup.enter_context(Popen(command, stderr=PIPE, text=True, start_new_session=True))
            cleanup.callback((group := drivers.ProcessGroup(process.pid)).end)
            cleanup.enter_context(group.watchdog())
            with process.stderr or io.StringIO() as log:  # closed once read, or a full pipe would stall it
                url = next((line.split()[-1] for line in log if "DevTools listening" in line), None)
            if not url:
                raise driver.DriverUnavailableError("Chromium did not start", f"run {path} to see why")
            yield Chromium(url)


factory = Factory()
