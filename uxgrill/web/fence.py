"""The fence that keeps whatever uxgrill's own scrolling, keys and clicks set off inside the page.

`fence.js` decides on what scripts send. The driver's intercept asks `stops` about every other request.
"""

import contextlib
import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar, cast

from uxgrill.support.deadline import Deadline
from uxgrill.web import scripts
from uxgrill.web.session import WebSession
from uxgrill_core.driver import DriverError, Landing, Probe, RequestKind, UnsupportedError, probes

SAFE_METHODS = ("GET", "HEAD")

# A navigation that fails shows an error page. One that is answered with this leaves the page as it is.
STAY_STATUS = 204

_STATIC_TYPES = ("image", "media", "font", "stylesheet", "script")
# The name of a file, with no query but a version stamp.
_STATIC_ADDRESS = re.compile(
    r"[^?#]*\.(avif|bmp|gif|ico|jpe?g|png|svg|webp|mp[34]|og[gv]|wav|webm|eot|[ot]tf|woff2?"
    r"|s?css|m?js|[jt]sx?|vue|svelte)(\?(((v|ver|version|rev|t|ts|h|hash)=[\w.-]*\d[\w.-]*)|[0-9a-f.]*))?(#.*)?",
    re.IGNORECASE,
)
_RAISE_FENCE = 'window[Symbol.for("uxgrill.fence")].raise()'
_RESTORE_STORAGE, _RESTORE_SECONDS = probes.FENCE_REPORT.given(order="restore-storage"), 2.0
_COUNT_SENT = '`${window[Symbol.for("uxgrill.fence")]?.sends() ?? 0}`'

T = TypeVar("T")


class FencedSession(WebSession):
    """A session that can block a page's requests, so that uxgrill's own input never writes to the app.

    It implements `Fencing` for a driver that can intercept requests. `open` ends the blocking.
    """

    def __init__(self) -> None:
        super().__init__()
        self.is_fenced = False
        self._is_prepared = False
        self._lets_reads_through = True
        self._bypasses_service_workers = False
        self._stopped: list[RequestKind] = []

    @abstractmethod
    def navigate(self, url: str, timeout: float) -> Landing:
        """Load an address, as `open` does for a session with no fence."""

    @abstractmethod
    def preload(self, function: str, timeout: float) -> None:
        """Run this in the page's own world before the scripts of each later document, in any tab or frame."""

    @abstractmethod
    def in_every_frame(self, expression: str, timeout: float) -> list[str]:
        """Evaluate an expression in the page's own world of each document, and return its texts."""

    @abstractmethod
    def intercept(self, timeout: float, *, on: bool) -> None:
        """Turn the interception of requests on or off. While it is on, ask `stops` about each request."""

    @abstractmethod
    def bypass_service_workers(self, timeout: float, *, on: bool) -> bool:
        """Send requests past service workers, or stop doing so. Returns False where the browser cannot."""

    def eval(self, probe: Probe[T], *, timeout: float) -> T:
        """Runs a probe. Sent requests are counted in the page's own world, which alone knows them."""
        if probe == probes.SENT and self._is_prepared:
            return cast(T, sum(map(int, self.in_every_frame(_COUNT_SENT, timeout))))
        return super().eval(probe, timeout=timeout)

    def prepare_fence(self, timeout: float) -> None:
        if not self._is_prepared:
            self.preload(scripts.fence_source(), timeout)
            self._is_prepared = True

    def fence(self, timeout: float, *, let_reads_through: bool = False) -> None:
        deadline = Deadline(timeout)
        if not self._is_prepared:
            raise UnsupportedError("the page was opened before its fence was prepared")
        if not self.is_fenced:
            self.begin_to_act(deadline.left)
            self.intercept(deadline.left, on=True)
            self.is_fenced = True
        if let_reads_through:
            with contextlib.suppress(UnsupportedError):  # whatever scrolls it asks again
                self.eval(probes.HOLD_WRITES, timeout=deadline.left)
            return
        if self._lets_reads_through:
            self._bypasses_service_workers = self.bypass_service_workers(deadline.left, on=True)
        leak = self._raise_in_page(deadline)
        self._lets_reads_through = False
        if leak:
            problem = f"this page has {leak}, through which a key or a click could reach the app"
            raise UnsupportedError(problem)

    def stopped(self, timeout: float) -> Sequence[RequestKind]:
        if not self._lets_reads_through:
            self._raise_in_page(Deadline(timeout))
        return tuple(self._stopped)

    def _raise_in_page(self, deadline: Deadline) -> str:
        """Turn on the fence script in every frame, and note what it stopped. Returns what it cannot block."""
        found = ""
        # A frame that has never loaded a document has run no preloaded script.
        for answer in self.in_every_frame(f"(({scripts.fence_source()})(), {_RAISE_FENCE})", deadline.left):
            leak, has_service_worker, stops = answer.split("|")
            self._stopped += map(RequestKind, stops.split())
            if has_service_worker == "true" and not self._bypasses_service_workers:
                leak = "a service worker"
            found = found or leak
        return found

    def stops(self, method: str, resource_type: str, navigates: RequestKind | None, url: str = "") -> bool:
        """Whether to block, and note, this request. `navigates` is `PAGE` or `FRAME` for a document."""
        is_file = resource_type in _STATIC_TYPES and _STATIC_ADDRESS.fullmatch(url)
        is_static = method in SAFE_METHODS and is_file
        if not self.is_fenced or (not navigates and (self._lets_reads_through or is_static)):
            return False
        self._stopped.append(navigates or RequestKind.DATA)
        return True

    def open(self, url: str, *, timeout: float) -> Landing:
        """Load an address and lower the fence. The old page goes first, so nothing queued is sent."""
        deadline = Deadline(timeout)
        if self._is_prepared and self.devtools() is None:
            # Firefox does not always keep what a page stores as it is left.
            with contextlib.suppress(DriverError):
                self.eval(_RESTORE_STORAGE, timeout=min(timeout, _RESTORE_SECONDS))
        if self.is_fenced:
            blank = self.navigate("about:blank", deadline.left)
            self.intercept(deadline.left, on=False)
            if not self._lets_reads_through:
                self.bypass_service_workers(deadline.left, on=False)
            self.is_fenced, self._lets_reads_through = False, True
            if url == "about:blank":
                return blank
            timeout = deadline.left
        return self.navigate(url, timeout)
