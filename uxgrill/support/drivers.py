"""Finds the installed drivers, and launches them or borrows a page through them."""

import contextlib
import os
import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib.metadata import entry_points
from importlib.util import find_spec
from typing import Any

from uxgrill.errors import CannotMeasureError, InputError, named
from uxgrill_core import driver

ENTRY_POINT_GROUP = "uxgrill.drivers"
BROWSER_PATH_VARIABLE = "UXGRILL_BROWSER_PATH"
_DRIVER_PACKAGES = ("PIL", "psutil", "publicsuffixlist", "pyotp", "py3langid")


class MissingPackageError(CannotMeasureError, driver.DriverUnavailableError):
    """A package of one of uxgrill's extras is not installed."""


def require_packages(extra: str, *packages: str) -> None:
    """Raises `DriverUnavailableError`, naming the `extra` to install, if a package is missing."""
    for package in packages:
        if find_spec(package) is None:
            fix = f'run `pip install ".[{extra}]"` in a clone of uxgrill'
            raise MissingPackageError(f"the {package} package is not installed", fix)


def borrow(page: object, loop: Any = None) -> driver.Borrowed:
    """Wraps the caller's own page or WebDriver for measuring, with the first driver that knows its type."""
    require_packages("driver", *_DRIVER_PACKAGES)
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        factory = entry.load()
        try:
            if isinstance(factory, driver.Borrowing) and (borrowed := factory.borrow(page, loop)):
                return borrowed
        except driver.UnsupportedError as error:
            raise InputError(str(error)) from None
        except driver.DriverError as error:
            raise CannotMeasureError(f"the page cannot be measured: {error}") from None
    raise InputError(f"no driver can measure a {type(page).__name__}; give a Page or a WebDriver")


def launch_driver(
    name: str, browser: str, remote: str | None = None, insecure: bool = False
) -> AbstractContextManager[driver.Driver]:
    """Returns a context manager that starts a browser. The names are checked at once."""
    return driver_launcher(name, browser, remote, insecure)()


def installed_browser(name: str, browser: str) -> str | None:
    """Describes the local browser that a driver would launch, if it can tell without launching it."""
    factory = entry_points(group=ENTRY_POINT_GROUP)[name].load()
    options = driver.LaunchOptions(browser, os.environ.get(BROWSER_PATH_VARIABLE) or None)
    with contextlib.suppress(driver.DriverError):  # launching it will say what is wrong
        return factory.describe(options) if isinstance(factory, driver.Describing) else None
    return None


def driver_launcher(
    name: str, browser: str, remote: str | None = None, insecure: bool = False, *, headed: bool = False
) -> Callable[[], AbstractContextManager[driver.Driver]]:
    """Checks the names, and returns a function that launches a new browser each time it is called."""
    name, browser = name.lower(), browser.lower()
    installed = entry_points(group=ENTRY_POINT_GROUP)
    if name not in (names := sorted(installed.names)):
        raise InputError(f"there is no driver named {name}; installed: {', '.join(names) or 'none'}")
    if remote is not None and not re.match(r"(http|ws)s?://[^/]", remote, re.IGNORECASE):
        raise InputError(f"{named('remote')} must be a whole URL that starts with http(s):// or ws(s)://")
    require_packages(name if installed[name].module == f"uxgrill_{name}" else "driver", *_DRIVER_PACKAGES)
    factory: driver.DriverFactory = installed[name].load()
    if factory.protocol_version != driver.PROTOCOL_VERSION:
        raise InputError(
            f"the {name} driver speaks protocol {factory.protocol_version}, not {driver.PROTOCOL_VERSION}"
        )
    if browser not in factory.browsers:
        raise InputError(f"the {name} driver has no browser {browser}; it has {', '.join(factory.browsers)}")
    if headed and sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        raise CannotMeasureError("there is no display to open a window on; run this on a desktop")
    executable = os.environ.get(BROWSER_PATH_VARIABLE) or None
    options = driver.LaunchOptions(browser, executable, remote, insecure, headed)
    return lambda: factory.launch(options)
