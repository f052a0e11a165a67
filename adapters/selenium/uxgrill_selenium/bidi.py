"""A WebDriver BiDi connection.

Selenium's own will not do for measuring: it delivers events on racing threads, has no timeout for a single
command, and logs each message, passwords included.
"""

import contextlib
import itertools
import json
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import websocket
from ada_url import URL

from uxgrill.drivers import is_loopback
from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError

Listener = Callable[[str, Any], None]

_CONNECT_SECONDS = 15
LOST_MESSAGE = "the page or the browser crashed or was closed"


def _direct_socket(url: str) -> socket.socket | None:
    """Opens a socket to a loopback `ws:` address, past any proxy. Returns None for other addresses.

    websocket-client would send even localhost to $http_proxy, whatever its `http_no_proxy` says.
    """
    if not (url.startswith("ws:") and is_loopback(url)):
        return None
    address = URL(url)
    host, port = address.hostname.strip("[]"), int(address.port or 80)
    direct = socket.create_connection((host, port), _CONNECT_SECONDS)
    direct.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return direct


class BidiConnection:
    """A thread-safe WebDriver BiDi connection, which sends commands and passes events to `listeners`.

    Listeners are called in order on the one thread that reads answers, so they may `post` but never `send`.
    """

    def __init__(self, url: str) -> None:
        try:
            self._socket: Any = websocket.create_connection(
                url,
                _CONNECT_SECONDS,
                suppress_origin=True,
                skip_utf8_validation=True,
                socket=_direct_socket(url),
            )
        except (OSError, websocket.WebSocketException) as error:
            raise DriverError(f"its BiDi socket cannot be reached ({type(error).__name__})") from None
        self._socket.settimeout(None)
        self._ids = itertools.count(1)
        self._waiting: dict[int, Future[Any]] = {}
        self._is_closed = False
        self.listeners: list[Listener] = []
        threading.Thread(target=self._read, name="uxgrill-bidi", daemon=True).start()

    def post(self, method: str, params: dict[str, Any]) -> Future[Any]:
        """Sends a command without waiting, and returns the future of its answer."""
        number, answer = next(self._ids), Future[Any]()
        self._waiting[number] = answer
        try:
            self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        except (OSError, websocket.WebSocketException):
            self._is_closed = True
        if self._is_closed:
            self._fail_all()
        return answer

    def send(self, method: str, params: dict[str, Any], timeout: float) -> Any:
        """Sends a command and waits for its answer."""
        try:
            return self.post(method, params).result(timeout)
        except TimeoutError:
            raise DriverTimeoutError(f"the page did not respond within {timeout:.0f} s") from None

    def close(self) -> None:
        """Closes the connection, from any thread. Every command, waiting or yet to come, fails."""
        self._is_closed = True
        self._fail_all()
        with contextlib.suppress(OSError):
            self._socket.abort()

    def _read(self) -> None:
        """Delivers each message from the socket until it closes. This runs on a thread of its own."""
        try:
            with contextlib.suppress(OSError, websocket.WebSocketException):
                while text := self._socket.recv():
                    self._deliver(json.loads(text))
        finally:
            self.close()
            self._socket.shutdown()

    def _deliver(self, message: dict[str, Any]) -> None:
        """Passes an event to the listeners, or an answer to the command that waits for it."""
        if "method" in message:
            for listener in list(self.listeners):
                listener(message["method"], message["params"])
        elif answer := self._waiting.pop(message.get("id", 0), None):
            if "error" in message:
                problem = str(message.get("message") or message["error"])
                answer.set_exception(DriverError(problem.partition("\n")[0]))
            else:
                answer.set_result(message["result"])

    def _fail_all(self) -> None:
        for number in list(self._waiting):
            if answer := self._waiting.pop(number, None):
                answer.set_exception(SessionLostError(LOST_MESSAGE))
