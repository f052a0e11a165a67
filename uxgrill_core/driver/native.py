"""The driver protocol for an Android device. The rules of `protocol` hold here too."""

from contextlib import AbstractContextManager
from enum import StrEnum
from typing import Any, Protocol, TypeVar, runtime_checkable

from attrs import Factory, field, frozen

from uxgrill_core.android.screen import ENGINE
from uxgrill_core.driver.probes import Probe
from uxgrill_core.driver.protocol import A11yRequest, Landing
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy
from uxgrill_core.schema.readings import AxeResults, PageErrors
from uxgrill_core.schema.viewport import Screen

__all__ = [
    "ACTIVITY",
    "ACTIVITY_SCHEME",
    "APP_SCHEME",
    "DENSITY",
    "DISPLAY",
    "ENGINE",
    "AppTarget",
    "BorrowedDevice",
    "Direction",
    "Hybrid",
    "NativeDriver",
    "NativeSession",
    "Touching",
    "WebDocument",
]

T = TypeVar("T")

DENSITY = Probe("density", int)  # The probe for the dots per inch.
DISPLAY = Probe("display", Screen)  # The probe for the display in dp, as it is held now.
ACTIVITY = Probe("activity", str)  # The probe for the current activity.

APP_SCHEME = "app:"  # The prefix by which `open` tells a package from a deep link.
ACTIVITY_SCHEME = "activity:"  # The prefix by which `open` tells an activity from a deep link.


class NativeSession(Protocol):
    """A session on one Android device. It has the same six calls as a `Session`."""

    @property
    def sees_logcat(self) -> bool:
        """Whether `errors` covers logcat as well as the screen."""

    def open(self, url: str, *, timeout: float) -> Landing:
        """Bring up `app:PACKAGE`, start `activity:PACKAGE/ACTIVITY`, or follow a deep link."""

    def set_viewport(self, screen: Screen, *, timeout: float) -> None:
        """Rotate to the screen's orientation. A device's size cannot be changed."""

    def eval(self, probe: Probe[T], *, timeout: float) -> T:
        """Answer a probe from the latest hierarchy, so that all readings are of one moment."""

    def a11y(self, request: A11yRequest | None = None, *, timeout: float) -> Hierarchy:
        """The hierarchy as it is now, for the core to judge."""

    def errors(self, *, timeout: float) -> PageErrors:
        """The app's crashes since `open`, and the error dialogs on screen."""

    def screenshot(self, *, full_page: bool, mask: tuple[str, ...], timeout: float) -> bytes:
        """A PNG of the display in device pixels, with password fields and the ids in `mask` blank."""


class Direction(StrEnum):
    """Where the content that a scroll brings into view lies."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"


@runtime_checkable
class Touching(Protocol):
    """A session that can replay recipes. Finding a view, and waiting for it, are the collector's job."""

    def tap(self, x: int, y: int, *, timeout: float) -> None: ...

    def type_text(self, text: str, *, timeout: float) -> None: ...

    def press_key(self, keycode: int, *, timeout: float) -> None: ...

    def hide_keyboard(self, *, timeout: float) -> None: ...

    def scroll(self, area: Bounds, direction: Direction, share: float, *, timeout: float) -> None:
        """Drag within `area`, by this share of its length."""

    def start_app(self, package: str, *, timeout: float) -> None: ...

    def stop_app(self, package: str, *, timeout: float) -> None: ...

    def clear_app(self, package: str, *, timeout: float) -> None:
        """Delete the app's data, unsent forms included."""


@runtime_checkable
class Swiping(Protocol):
    """A session that can swipe between two points."""

    def swipe(self, start: tuple[int, int], end: tuple[int, int], seconds: float, *, timeout: float) -> None:
        """Move a finger from one point of the display to another, in that time."""


@runtime_checkable
class Granting(Protocol):
    """A session that can change an app's permissions."""

    def set_permission(self, package: str, permission: str, granted: bool, *, timeout: float) -> None:
        """Grants or revokes a permission until the session ends.

        `permission` is Android's full name for it, or `all`.
        """


class WebDocument(Protocol):
    """The page inside a WebView."""

    def eval(self, probe: Probe[T], *, timeout: float) -> T: ...

    def a11y(self, request: A11yRequest, *, timeout: float) -> AxeResults: ...


@runtime_checkable
class Hybrid(Protocol):
    """A session that can reach into a WebView."""

    def web_document(self, *, timeout: float) -> AbstractContextManager[WebDocument]:
        """Switch to the WebView's page. Entering raises `UnsupportedError` if there is no way in."""


@frozen
class AppTarget:
    """The app and the device to drive. `slot` differs between the devices that one run drives at once."""

    package: str | None = None
    activity: str | None = None
    udid: str | None = None
    slot: int | None = None
    capabilities: dict[str, Any] = field(default=Factory(dict), repr=False)


@runtime_checkable
class NativeDriver(Protocol):
    """A driver for Android: a server with devices behind it."""

    def app_session(self, target: AppTarget, *, timeout: float) -> AbstractContextManager[NativeSession]:
        """Open a session on an app. Its data is left as it is, unless the capabilities say otherwise."""

    def abort(self) -> None: ...


@runtime_checkable
class BorrowedDevice(Protocol):
    """What a factory's `borrow` gives for a caller's own session on a device."""

    def native_views(self, *, timeout: float) -> AbstractContextManager[NativeSession]:
        """Switch to the native views for a while. Leaving puts the session back in its earlier context."""

    def release(self) -> None: ...
