"""Checks that what an audit needs is in place: a driver, a browser and a valid manifest."""

import platform
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.support.drivers import launch_driver
from uxgrill_core.android.screen import ENGINE
from uxgrill_core.driver import A11yRequest, DriverError, DriverUnavailableError
from uxgrill_core.measures import axe
from uxgrill_core.measures.rubric import AXE_VERSION
from uxgrill_core.schema.viewport import PRESETS
from uxgrill_core.triage.plain_text import counted

_SECONDS = 30.0


@frozen
class SetupCheck:
    """The result of checking one thing that an audit needs, with how to `fix` it if it is not `ok`."""

    what: str
    ok: bool
    detail: str
    fix: str | None = None


def diagnose(
    driver_name: str, browser: str, manifest: Path | None, remote: str | None = None
) -> Iterator[SetupCheck]:
    """Yields the result of checking uxgrill itself, the driver with its browser, and the manifest if any."""
    yield SetupCheck("uxgrill", True, f"{version('uxgrill')} on Python {platform.python_version()}")
    is_android = driver_name == "appium"
    yield from _check_appium(remote) if is_android else _check_browser(driver_name, browser, remote)
    if path := manifest or find_manifest():
        yield _check_manifest(path)


def _check_appium(remote: str | None) -> Iterator[SetupCheck]:
    """Checks that the Appium server answers. It starts no session, which would seize the device."""
    try:
        with launch_driver("appium", ENGINE, remote) as driver:
            yield SetupCheck("appium", True, f"{driver.description}; no device was tried")
    except DriverUnavailableError as error:
        yield SetupCheck("appium", False, error.problem, error.fix)


def _check_browser(driver_name: str, browser: str, remote: str | None) -> Iterator[SetupCheck]:
    """Checks that the browser starts, and that axe-core runs on a blank page."""
    try:
        with launch_driver(driver_name, browser, remote) as driver:
            yield SetupCheck(driver_name, True, driver.description)
            with driver.session(PRESETS["desktop"], None, timeout=_SECONDS) as session:
                rules = session.a11y(A11yRequest(axe.TAGS), timeout=_SECONDS).rules
            yield SetupCheck("axe-core", True, f"{AXE_VERSION} ran {len(rules)} rules on a blank page")
    except DriverUnavailableError as error:
        yield SetupCheck(driver_name, False, error.problem, error.fix)
    except DriverError as error:
        fix = "install a current browser, or name one in UXGRILL_BROWSER_PATH"
        yield SetupCheck("axe-core", False, f"a blank page could not be measured: {error}", fix)


def _check_manifest(path: Path) -> SetupCheck:
    try:
        project = read_manifest(path)
    except InputError as error:
        return SetupCheck("manifest", False, str(error), f"edit {path}")
    routes, journeys = len(project.manifest.routes), len(project.manifest.journeys)
    size = f"{counted(routes, 'route')} and {counted(journeys, 'journey')}"
    size += "".join(f", and the pages of a {listing.source}" for listing in project.manifest.route_lists)
    return SetupCheck("manifest", True, "\n".join((f"{path} has {size}", *project.warnings)))
