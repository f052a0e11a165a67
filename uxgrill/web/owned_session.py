"""What the web drivers' sessions share in a browser that uxgrill started: set-up, dialogs and pop-ups."""

import contextlib
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Self

from uxgrill.support.deadline import Deadline
from uxgrill.web.fence import FencedSession
from uxgrill.web.responses import KEEP_BODIES, ResponseLog
from uxgrill_core.driver import (
    DriverError,
    Exchange,
    Identity,
    Landing,
    LaunchOptions,
    RequestKind,
    RequestState,
    UnsupportedError,
)
from uxgrill_core.schema import Action, Device, Screen

_ASK_SECONDS = 3.0
_HAS_WORKER = '`${window[Symbol.for("uxgrill.fence")]?.hasWorker() ?? false}`'


class OwnedSession(FencedSession):
    """A session that uxgrill opens and closes itself, unlike a borrowed page. `OwnedDriver` can reuse it.

    It decides how dialogs are answered and which pop-ups are followed. The driver carries that out.
    """

    def __init__(self, device: Device, identity: Identity | None, options: LaunchOptions) -> None:
        super().__init__()
        self.engine, self.device, self.identity, self.options = options.browser, device, identity, options
        self.is_headed = options.headed
        self.ignores_viewport_tag = device.screen.touch and self.engine == "firefox"
        self._has_acted = False
        self._accepts_dialogs = False
        self.keeps_bodies = False
        self._responses: ResponseLog | None = None

    @abstractmethod
    def listen_to_network(self, timeout: float) -> None:
        """Passes the Chromium tab's `NETWORK_EVENTS` to `on_network_event` from now on."""

    @abstractmethod
    def set_up(self, timeout: float) -> None:
        """Opens the first tab, as the device and with the identity."""

    @abstractmethod
    def set_cookies(self, cookies: Any, deadline: Deadline) -> None:
        """Adds cookies in the format of `storage_state`."""

    @abstractmethod
    def set_viewport(self, screen: Screen, *, timeout: float) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Closes all tabs. It never fails, since closing the browser ends whatever is left."""

    def start(self, timeout: float) -> Self:
        """Sets the session up and returns it, or closes it if that fails."""
        try:
            self.set_up(timeout)
            if not self.options.remote:
                self.shrink_surface(self.device.screen, timeout)
        except BaseException:
            self.close()
            raise
        return self

    def start_recording(self, timeout: float) -> None:
        if tab := self.devtools():
            if not self.keeps_bodies:
                self.listen_to_network(timeout)
                tab("Network.enable", KEEP_BODIES, timeout)
            self.keeps_bodies, self._responses = True, ResponseLog()

    def on_network_event(self, name: str, params: Any) -> None:
        if responses := self._responses:
            responses.on_event(name, params)

    def exchanges(self, timeout: float) -> Sequence[Exchange]:
        self._note_workers(timeout)
        responses, self._responses, requests = self._responses, None, self.requests()
        if not (responses and (tab := self.devtools())):
            raise UnsupportedError("only Chromium can tell what a page loaded")
        if any(one.kind is RequestKind.STREAM or one.state is RequestState.OPEN for one in requests):
            raise UnsupportedError("it used a stream or a worker, or a request was still open")
        return responses.exchanges(tab, {request.url for request in requests}, Deadline(timeout))

    def _note_workers(self, timeout: float) -> None:
        """Notes whether the current page has started a worker, whose requests the tab does not see."""
        if self._responses and self.requests():
            self._responses.has_worker |= "true" in self.in_every_frame(_HAS_WORKER, timeout)

    def open(self, url: str, *, timeout: float) -> Landing:
        deadline = Deadline(timeout)
        try:
            self._note_workers(min(timeout, _ASK_SECONDS))
        except DriverError:
            self._responses = ResponseLog(has_worker=True)  # it cannot be ruled out
        return super().open(url, timeout=deadline.left)

    def stops(self, method: str, resource_type: str, navigates: RequestKind | None, url: str = "") -> bool:
        is_stopped = super().stops(method, resource_type, navigates, url)
        if is_stopped and (responses := self._responses):
            responses.stopped.add(url)
        return is_stopped

    @contextlib.contextmanager
    def acting(self, action: Action, timeout: float) -> Iterator[None]:
        """Marks the block as a step of a journey, which changes the answers to dialogs and pop-ups."""
        self.begin_to_act(timeout)
        self._has_acted, self._accepts_dialogs = True, action.confirm
        try:
            yield
        finally:
            self._accepts_dialogs = False

    def dialog_answer(self, kind: str) -> bool | None:
        """Returns True to accept a dialog, False to dismiss it, and None to leave it to the window's user.

        A dialog that a step brings up is accepted, since the step meant to go ahead. So is leaving a page.
        """
        return None if self.is_headed else self._accepts_dialogs or kind == "beforeunload"

    def follows_popup(self) -> bool:
        """Notes that a tab has opened, and returns whether to go on in it. If not, the driver closes it.

        A user follows the tab that their click opened, but not one that a page opens by itself.
        """
        self.can_be_wiped = False
        return self.is_headed or (self._has_acted and not self.is_fenced)
