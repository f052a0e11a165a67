"""Reuses a Chromium tab, once wiped, for the next session of the same device and persona.

A new context costs a new renderer process, which has to load its fonts and compile axe all over again. So a
session is used again if all that it left behind can be wiped. If that is not certain, its context is closed.
"""

import contextlib
import json
import threading
from collections.abc import Callable, Iterable, Iterator

from attrs import define, evolve, field, frozen

from uxgrill.support.deadline import Deadline
from uxgrill.support.urls import origin_of
from uxgrill.web.devtools import Devtools
from uxgrill.web.owned_session import OwnedSession
from uxgrill_core.driver import DriverError, Identity, Request, RequestKind, RequestState
from uxgrill_core.driver.probes import FENCE_REPORT
from uxgrill_core.schema import Device

_WIPE_SECONDS = 3.0

# A renderer's memory grows with each page.
_SESSIONS_PER_CONTEXT = 20

# The keys of a saved origin. A login in IndexedDB, say, needs a new context.
_RESTORABLE = ("origin", "localStorage", "sessionStorage")

_BESIDES_LOCAL_STORAGE = (
    "cookies,file_systems,indexeddb,shader_cache,websql,service_workers,cache_storage,interest_groups,"
    "shared_storage,storage_buckets,other"
)

# Only a document of the origin can reach these stores. Opening it anew drops all its listeners: Chromium
# lifts a ban on scripts as it leaves a page, just in time for them to hear of it. A window's name is
# also kept by the browser's process, which may hear of its clearing only after the next page has got it.
_RESET_PAGE = """(({ origin, items }) => {
  if (self.origin !== origin || window.name) return false;
  Document.prototype.open.call(document);
  sessionStorage.clear();
  localStorage.clear();
  for (const { name, value } of items) localStorage.setItem(name, value);
  return true;
})(%s)"""


@frozen
class _PooledSession:
    """A session with the device and identity that it was opened for, and how often it has been used."""

    kind: tuple[Device, Identity | None]
    session: OwnedSession
    uses: int = 0


@define(eq=False)
class OwnedDriver:
    """A running browser. It opens sessions, and with `reuse` keeps those that could be wiped for later.

    It never has more contexts, in use and idle together, than were once in use at the same time.
    """

    engine: str
    description: str
    abort: Callable[[], None]
    _start: Callable[[Device, Identity | None, float], OwnedSession]
    _reuse: bool
    shares_focus: bool = False
    _lock: threading.Lock = field(factory=threading.Lock, init=False)
    _idle: list[_PooledSession] = field(factory=list, init=False)

    @contextlib.contextmanager
    def session(self, device: Device, identity: Identity | None, timeout: float) -> Iterator[OwnedSession]:
        """Yield an idle session or a new one. After the block it is wiped for reuse, or else closed."""
        kind = device, identity
        taken = self._take(kind) or _PooledSession(kind, self._start(device, identity, timeout))
        is_wiped = False
        try:
            yield taken.session
            is_wiped = self._reuse and taken.uses + 1 < _SESSIONS_PER_CONTEXT and wipe(taken.session)
        finally:
            if not is_wiped:
                taken.session.close()
        if is_wiped:
            with self._lock:
                self._idle.append(evolve(taken, uses=taken.uses + 1))

    def _take(self, kind: tuple[Device, Identity | None]) -> _PooledSession | None:
        """Take an idle session of this kind. If there is none, close another to make room."""
        with self._lock:
            if not self._idle:
                return None
            pooled = self._idle.pop(next((i for i, s in enumerate(self._idle) if s.kind == kind), 0))
        if pooled.kind == kind:
            return pooled
        pooled.session.close()
        return None


def wipe(session: OwnedSession) -> bool:
    """Try to blank a session's tab and reset its context to the identity's state. Returns whether it did."""
    deadline, state = Deadline(_WIPE_SECONDS), (session.identity and session.identity.storage_state) or {}
    try:
        origin = _origin_to_wipe(session.requests())
        saved = [one for one in state.get("origins", []) if origin_of(one["origin"]) == origin]
        items = [item for one in saved for item in one.get("localStorage", [])]
        can_restore = not any(value for one in saved for key, value in one.items() if key not in _RESTORABLE)
        if not (origin and can_restore and session.can_be_wiped and (tab := session.devtools())):
            return False
        if session.events.has_left_traces:
            return False
        if session.eval(FENCE_REPORT, timeout=deadline.left).has_left_traces:
            return False
        # Its timers must not write, or send, anything more.
        tab("Emulation.setScriptExecutionDisabled", {"value": True}, deadline.left)
        reset = _RESET_PAGE % json.dumps({"origin": origin, "items": items})
        if not session.realm.evaluate(reset, timeout=deadline.left):
            return False
        session.open("about:blank", timeout=deadline.left)
        tab("Emulation.setScriptExecutionDisabled", {"value": False}, deadline.left)
        tab("Page.resetNavigationHistory", {}, deadline.left)
        if _origin_to_wipe(session.requests()) != origin or not _is_only_target(tab, deadline):
            return False
        tab("Network.clearBrowserCache", {}, deadline.left)
        kinds = _BESIDES_LOCAL_STORAGE if items else "all"
        tab("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": kinds}, deadline.left)
        tab("Network.clearBrowserCookies", {}, deadline.left)
        if cookies := state.get("cookies"):
            session.set_cookies(cookies, deadline)
        if session.drawn_area:
            session.drawn_area.shrink(deadline.left)
    except DriverError:
        return False
    session.events.clear()
    return session.can_be_wiped


def _origin_to_wipe(requests: Iterable[Request]) -> str | None:
    """The one origin whose documents the session loaded, or None if wiping one would not be enough.

    An open request may still bring a cookie, and a frame of another origin has storage of its own.
    """
    origins = set()
    for request in requests:
        if request.state is RequestState.OPEN:
            return None
        if request.kind in (RequestKind.PAGE, RequestKind.FRAME):
            origins.add(origin_of(request.url))
    return origins.pop() if len(origins) == 1 else None


def _is_only_target(tab: Devtools, deadline: Deadline) -> bool:
    """Whether the tab is its context's only target. A worker can outlive the page, and write after a wipe."""
    own = tab("Target.getTargetInfo", {}, deadline.left)["targetInfo"]
    targets = tab("Target.getTargets", {}, deadline.left)["targetInfos"]
    in_context = [target for target in targets if target.get("browserContextId") == own["browserContextId"]]
    return all(target["targetId"] == own["targetId"] for target in in_context)
