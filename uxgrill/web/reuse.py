"""Hands a Chromium context, wiped, to the next session of the same device.

A new context costs a new renderer process, which has to load its fonts and compile axe all over again. So a
session that left nothing behind that cannot be wiped passes its context on, with a new tab. In any doubt the
context is closed.
"""

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, Protocol, Self, TypeVar

from attrs import frozen

from uxgrill.support.deadline import Deadline
from uxgrill.support.urls import origin_of
from uxgrill.web.devtools import Devtools
from uxgrill_core.driver import DriverError, Identity, Request, RequestKind, RequestState
from uxgrill_core.schema import Device

_HANDOVER_SECONDS = 3.0

# A renderer's memory grows with each page.
_SESSIONS_PER_CONTEXT = 20


class Reusable(Protocol):
    def successor(self) -> Self | None:
        """Ends this session, and gives a clean one in the same context if that can be had."""

    def close(self) -> None:
        """Ends the context, with every session that it has had."""


S = TypeVar("S", bound=Reusable)


@frozen
class _Spare(Generic[S]):
    device: Device
    session: S
    uses: int = 0


class Sessions(Generic[S]):
    """It never has more contexts, in use and spare together, than were once in use at the same time."""

    def __init__(self, start: Callable[[Device, Identity | None, float], S], *, reuse: bool) -> None:
        self._start = start
        self._reuse = reuse
        self._lock = threading.Lock()
        self._spares: list[_Spare[S]] = []

    @contextlib.contextmanager
    def open(self, device: Device, identity: Identity | None, timeout: float) -> Iterator[S]:
        # A sign-in is built into its context. A locale belongs to the process, and ends with its first tab.
        is_plain = self._reuse and identity is None and device.preferences.locale is None
        spare = self._take(device if is_plain else None)
        taken = spare or _Spare(device, self._start(device, identity, timeout))
        heir = None
        try:
            yield taken.session
            if is_plain and taken.uses + 1 < _SESSIONS_PER_CONTEXT:
                heir = taken.session.successor()
        finally:
            if heir is None:
                taken.session.close()
        if heir is not None:
            with self._lock:
                self._spares.append(_Spare(device, heir, taken.uses + 1))

    def _take(self, device: Device | None) -> _Spare[S] | None:
        """Without one for this device it closes another, to make room for the context that will be made."""
        with self._lock:
            if not self._spares:
                return None
            spare = self._spares.pop(next((i for i, s in enumerate(self._spares) if s.device == device), 0))
        if spare.device == device:
            return spare
        spare.session.close()
        return None


def hand_over(
    old_tab: Devtools, requests: Callable[[], Iterable[Request]], replace_tab: Callable[[Deadline], Devtools]
) -> bool:
    """Whether the context is as good as new. `replace_tab` opens a blank tab, and then closes the old one.

    The new tab has its own history, `sessionStorage`, `window.name` and emulation.
    """
    deadline = Deadline(_HANDOVER_SECONDS)
    try:
        if _origin_to_wipe(requests()) is None:
            return False
        # Its timers and unload handlers must not write, or send, anything more.
        old_tab("Emulation.setScriptExecutionDisabled", {"value": True}, deadline.left)
        # Closing the tab lifts that ban, and the page may outlive its tab by a moment.
        old_tab("Page.navigate", {"url": "about:blank"}, deadline.left)
        if _origin_to_wipe(requests()) is None:
            return False
        new_tab = replace_tab(deadline)
        if (origin := _origin_to_wipe(requests())) is None or not _is_alone(new_tab, deadline):
            return False
        new_tab("Network.clearBrowserCache", {}, deadline.left)
        new_tab("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"}, deadline.left)
        new_tab("Network.clearBrowserCookies", {}, deadline.left)
    except DriverError:
        return False
    return True


def _origin_to_wipe(requests: Iterable[Request]) -> str | None:
    """None if an answer may still bring a cookie, or a frame has had storage under a key of its own."""
    origins = set()
    for request in requests:
        if request.state is RequestState.OPEN:
            return None
        if request.kind in (RequestKind.PAGE, RequestKind.FRAME):
            origins.add(origin_of(request.url))
    return origins.pop() if len(origins) == 1 else None


def _is_alone(tab: Devtools, deadline: Deadline) -> bool:
    """A service worker or a shared one can outlive the page, and write after the wipe."""
    own = tab("Target.getTargetInfo", {}, deadline.left)["targetInfo"]
    targets = tab("Target.getTargets", {}, deadline.left)["targetInfos"]
    in_context = [target for target in targets if target.get("browserContextId") == own["browserContextId"]]
    return all(target["targetId"] == own["targetId"] for target in in_context)
