"""What a driver offers the collector.

Every call is synchronous, returns within its `timeout` in seconds, and raises only a `DriverError`.
A session is used by one thread at a time; a driver by many at once.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from typing import Any, Protocol, TypeVar, runtime_checkable

from attrs import Factory, field, frozen

from uxgrill_core.driver.probes import Probe
from uxgrill_core.schema.coverage import Regions
from uxgrill_core.schema.readings import AxeResults, PageErrors
from uxgrill_core.schema.steps import Action, Query
from uxgrill_core.schema.viewport import Device, Screen

T = TypeVar("T")

PROTOCOL_VERSION = 1  # The version that a factory's `protocol_version` must equal.


@frozen
class Landing:
    """Where `open` ended up. `status` is the final response's, or None when there was none."""

    url: str
    status: int | None


@frozen
class A11yRequest:
    """What `a11y` is to run: the axe rules with these `tags`, and those named in `rules` whatever their tags.

    `within` is a CSS selector for the one element to look inside. `off` are rules that no tag turns on.
    """

    tags: tuple[str, ...]
    rules: tuple[str, ...] = ()
    mask: tuple[str, ...] = ()
    within: str | None = None
    off: tuple[str, ...] = ()
    regions: Regions = Factory(Regions)


class Observable(Protocol):
    """The four calls that read a page without changing it."""

    def eval(self, probe: Probe[T], *, timeout: float) -> T:
        """Run a named probe, and return its answer."""

    def a11y(self, request: A11yRequest, *, timeout: float) -> AxeResults:
        """Run axe on the page and its frames."""

    def errors(self, *, timeout: float) -> PageErrors:
        """The errors that the current document has raised."""

    def screenshot(self, *, full_page: bool, mask: tuple[str, ...], timeout: float) -> bytes:
        """A PNG in CSS pixels, in which the elements that `mask` selects are blank."""


class Session(Observable, Protocol):
    """One page, from a clean state. Its six calls are enough for every route check."""

    def open(self, url: str, *, timeout: float) -> Landing:
        """Navigate, and return once the new document has begun. The collector waits for the rest."""

    def set_viewport(self, screen: Screen, *, timeout: float) -> None: ...


class Borrowed(Observable, Protocol):
    """A page that belongs to the caller. Its `errors` are those raised since it was borrowed."""

    @property
    def engine(self) -> str: ...

    def release(self) -> None:
        """Stop listening to the page, and leave it open."""


@runtime_checkable
class Acting(Protocol):
    """A session that can walk journeys. Waiting for an element is the collector's job."""

    def count(self, query: Query, *, visible: bool, timeout: float) -> int:
        """How many elements match right now; none for a selector that cannot be parsed."""

    def act(self, action: Action, *, timeout: float) -> None:
        """Carry out one step as a user would: answer the dialogs and go on in the tabs that it opens."""


@runtime_checkable
class Keyboard(Protocol):
    """A session that can press keys."""

    def press(self, chords: Sequence[Sequence[str]], timeout: float) -> None:
        """Press each chord in turn, as a keyboard would. A key is one character or a name like `Enter`."""


@runtime_checkable
class Pointer(Protocol):
    """A session that can move and click the mouse."""

    def point(self, at: tuple[int, int], clicks: int, timeout: float) -> None:
        """Move the mouse to this place in the viewport, and click there that many times."""


class RequestKind(StrEnum):
    """What a request fetches."""

    PAGE = "page"  # the top document
    FRAME = "frame"
    CODE = "code"  # a script or a style sheet
    DATA = "data"
    STREAM = "stream"
    OTHER = "other"


class RequestState(StrEnum):
    """Whether a request has ended, and how."""

    OPEN = "open"
    ANSWERED = "answered"
    CANCELLED = "cancelled"  # by the page
    BLOCKED = "blocked"  # by the browser: a policy, CORS, a bad certificate
    DROPPED = "dropped"  # by the network or the server


@frozen
class Request:
    """A network request of the page.

    `age` is the seconds since it began, and `idle` those since it ended. `body` is a number that tells posts
    apart. `cookies` are the names of those that its answer set, which only a headed browser has to tell.
    `is_html`: its answer has the content type of a page.
    """

    url: str
    kind: RequestKind
    state: RequestState
    age: float
    idle: float = 0.0
    status: int | None = None
    body: int = 0
    resource_type: str = "other"
    cookies: tuple[str, ...] = ()
    is_html: bool = False


@runtime_checkable
class Networked(Protocol):
    """A session that sees the page's requests. Without it, a page settles by its document alone."""

    def requests(self) -> tuple[Request, ...]:
        """Every request of the session so far, oldest first."""


@frozen
class Exchange:
    """A request with the headers that were `sent`, and the response that the browser got from the network.

    Header names are in lower case, and a repeated header has a line for each value. `body` is unpacked.
    """

    method: str
    url: str
    resource_type: str  # document, script, stylesheet, image, font, or another word for data
    sent: dict[str, str] = field(repr=False)
    status: int
    headers: dict[str, str] = field(repr=False)
    body: bytes = field(repr=False)


@runtime_checkable
class Recording(Protocol):
    """A session that can tell all that a page loaded. Without it, `--since` carries no visit over."""

    def start_recording(self, timeout: float) -> None:
        """Begin to keep responses. Call it before the page is opened."""

    def exchanges(self, timeout: float) -> Sequence[Exchange]:
        """End the recording and return it, oldest first. Raises `UnsupportedError` unless it is whole."""


@runtime_checkable
class Fencing(Protocol):
    """A session that can be clicked and typed in without anything reaching the app."""

    def prepare_fence(self, timeout: float) -> None:
        """Install the fence, which stops nothing yet. Call it before the page is opened."""

    def fence(self, timeout: float, *, let_reads_through: bool = False) -> None:
        """Raise the fence: from now on only plainly static files load, and no message leaves the page.

        The next `open` discards the page, and only that lowers the fence. With `let_reads_through` it stops
        no more than navigations and writes; that never loosens a fence that is up.
        Raises `UnsupportedError` for a page that the fence cannot hold, which must then be left alone.
        """

    def stopped(self, timeout: float) -> Sequence[RequestKind]:
        """All that the session's fences have stopped, oldest first: `PAGE`, `FRAME` or `DATA`.

        `PAGE` is a navigation, a pop-up or a download.
        """


@frozen
class ConsoleMessage:
    """A console message. `level` is `error` or `warning`. `source` is a script's address and line, if any."""

    level: str
    text: str
    source: str = ""


@runtime_checkable
class Logging(Protocol):
    """A session that sees the browser's console."""

    def console(self) -> tuple[ConsoleMessage, ...]:
        """Each distinct error and warning of the session so far. An exception begins with `Uncaught`."""


@runtime_checkable
class Resizing(Protocol):
    """A borrowed page that can take another size for a while."""

    def resized(self, screen: Screen, *, timeout: float) -> AbstractContextManager[None]: ...


@runtime_checkable
class Stateful(Protocol):
    """A session whose sign-in can be handed to later ones."""

    def storage_state(self, *, timeout: float) -> dict[str, Any]:
        """Cookies and storage in Playwright's format. An origin may also list its `sessionStorage`."""


@frozen
class ClientCertificate:
    """The paths of a TLS client certificate and of its key, both in PEM format, and the key's password."""

    cert: str
    key: str
    password: str | None = field(default=None, repr=False)


@frozen
class Identity:
    """Who a session starts as. Its credentials may go to `origin` and nowhere else.

    These are `headers`, `cookies`, a client `certificate`, and `http_login`, which is the user and password
    that answer a challenge for HTTP authentication.

    In a session that `types_password`, a post to `origin` or to one of the identity `providers` must not
    follow a redirect to any other origin.
    """

    origin: str
    storage_state: dict[str, Any] | None = field(default=None, repr=False)
    headers: dict[str, str] = field(default=Factory(dict), repr=False)
    cookies: dict[str, str] = field(default=Factory(dict), repr=False)
    types_password: bool = False
    providers: tuple[str, ...] = ()
    http_login: tuple[str, str] | None = field(default=None, repr=False)
    certificate: ClientCertificate | None = None


class Driver(Protocol):
    """A running browser. A subclass needs only `engine` and `session`.

    If only one of its pages can have the keyboard focus at a time, it sets `shares_focus` to true.
    """

    @property
    def engine(self) -> str:
        """`chromium`, `firefox` or `webkit`."""

    @property
    def description(self) -> str:
        """The browser's version and where it was found."""
        return self.engine

    def session(
        self, device: Device, identity: Identity | None, *, timeout: float
    ) -> AbstractContextManager[Session]:
        """Open a blank page that shares nothing with any other session, and that no dialog can block."""

    def abort(self) -> None:
        """From any thread: make every call, running or yet to come, raise `SessionLostError`."""
        return  # without it, an interrupted run waits for its calls to time out


@frozen
class LaunchOptions:
    """How to start a browser.

    `executable` is a browser that the user named; it wins over any that the driver would find.
    `remote` is a running server to use in place of a local browser. It may hold a password or a token.
    `insecure` accepts any certificate. A driver that ignores it goes on refusing the untrusted ones.
    `headed`: a person will use it, in a window. Dialogs, pop-ups and the window's size are then theirs.
    """

    browser: str = "chromium"
    executable: str | None = None
    remote: str | None = field(default=None, repr=False)
    insecure: bool = False
    headed: bool = False


class DriverFactory(Protocol):
    """Starts a driver. An entry point in `uxgrill.drivers` names it, and must load quickly and never fail."""

    @property
    def protocol_version(self) -> int:
        return 1  # not `PROTOCOL_VERSION`, or a subclass would claim every later protocol too

    @property
    def browsers(self) -> tuple[str, ...]:
        return ("chromium",)

    def launch(self, options: LaunchOptions) -> AbstractContextManager[Driver]:
        """Start the browser, or raise `DriverUnavailableError` on entering. Leaving ends its processes."""


@runtime_checkable
class Describing(Protocol):
    """A factory that can tell which browser it would launch, so that `--since` need not start one."""

    def describe(self, options: LaunchOptions) -> str | None:
        """The `description` that the driver would have, or None if only a running browser can tell."""


@runtime_checkable
class Borrowing(Protocol):
    """A factory that can also measure pages which it did not open."""

    def borrow(self, page: object, loop: Any) -> Borrowed | None:
        """Wrap a caller's page so that it can be measured. None when `page` is not of this driver's kind.

        An async caller gives its event loop, and then this and all later calls come from other threads.
        """
