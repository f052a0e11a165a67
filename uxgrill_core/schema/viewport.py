"""Screens, the devices that have them, and the named viewports of a run."""

from attrs import Factory, frozen


@frozen
class Screen:
    """A viewport's geometry in CSS pixels. `touch` also turns on a phone's page layout."""

    width: int
    height: int
    scale: float = 1.0
    touch: bool = False


@frozen
class Preferences:
    """What a user has set in their system. A `locale` of None is the browser's own."""

    dark_mode: bool = False
    reduced_motion: bool = False
    forced_colors: bool = False
    locale: str | None = None


@frozen
class Device:
    """What a browser emulates: a screen, a user agent and the user's preferences."""

    screen: Screen
    user_agent: str | None = None
    preferences: Preferences = Factory(Preferences)


@frozen
class Viewport:
    """A named screen on which routes are measured.

    `device` is None when the manifest names an unknown one, which skips the viewport. It is None for an
    Android device too, which is not emulated.
    """

    name: str
    device: Device | None
    expected_width: int | None = None


_WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
_IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) {_WEBKIT}"
_IPAD = f"Mozilla/5.0 (iPad; CPU OS 18_0 like Mac OS X) {_WEBKIT}"
_ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36"
)

DEVICES = {
    "iPhone 15": Device(Screen(393, 852, 3.0, touch=True), _IPHONE),
    "iPhone 16": Device(Screen(393, 852, 3.0, touch=True), _IPHONE),
    "iPhone 16 Pro": Device(Screen(402, 874, 3.0, touch=True), _IPHONE),
    "iPhone 17": Device(Screen(402, 874, 3.0, touch=True), _IPHONE),
    "iPad": Device(Screen(820, 1180, 2.0, touch=True), _IPAD),
    "iPad Pro": Device(Screen(1024, 1366, 2.0, touch=True), _IPAD),
    "Pixel 9": Device(Screen(412, 923, 2.625, touch=True), _ANDROID),
    "Galaxy S25": Device(Screen(360, 800, 3.0, touch=True), _ANDROID),
}

PRESETS = {
    "desktop": Device(Screen(1440, 900)),
    "tablet": Device(Screen(768, 1024)),
    "mobile": DEVICES["iPhone 15"],
}

DEFAULT_VIEWPORTS = tuple(Viewport(name, PRESETS[name]) for name in ("desktop", "mobile"))
