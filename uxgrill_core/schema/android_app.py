"""A manifest's `android` block: the app, and the devices that it runs on."""

from typing import Any

from attrs import Factory, field, frozen

DEFAULT_DEVICE = "android"
SELECTOR_KINDS = ("id", "text", "point")


@frozen
class AndroidDevice:
    """`name` is the viewport's, in locators. `landscape` is None to leave the device as it is held."""

    name: str = DEFAULT_DEVICE
    udid: str | None = None
    expected_width: int | None = None
    landscape: bool | None = None
    capabilities: dict[str, Any] = field(default=Factory(dict), repr=False)


@frozen
class NamedSelector:
    """What `${SELECTOR:name}` stands for. `kind` is its type, such as `id`, or None for bare text."""

    value: str
    kind: str | None = None


@frozen
class AndroidApp:
    """`package` is empty for saved dumps. `build_ids` has, by app, a pattern that finds it on screen."""

    package: str = ""
    activity: str | None = None
    devices: tuple[AndroidDevice, ...] = (AndroidDevice(),)
    capabilities: dict[str, Any] = field(default=Factory(dict), repr=False)
    selectors: dict[str, NamedSelector] = Factory(dict)
    build_ids: dict[str, str] = Factory(dict)
    keep_personal_data: bool = False
