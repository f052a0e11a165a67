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
from uxgrill_core.driver import A11yRequest, Driver, DriverError, DriverUnavailableError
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


def check_setup(
    driver_name: str, browser: str, manifest: Path | None, remote: str | None = None
) -> Iterator[SetupCheck]:
    """Yields the result of checking uxgrill itself, the driver with its browser, and the manifest if any."""
    yield SetupCheck("uxgrill", True, f"{version('uxgrill')} on Python {platform.python_version()}")
    try:
        with launch_driver(driver_name, ENGINE if driver_name == "appium" else browser, remote) as driver:
            yield from _check_driver(driver_name, driver)
    except DriverUnavailableError as error:
        yield SetupCheck(driver_name, False, error.problem, error.fix)
    except DriverError as error:
        fix = "install a current browser, or name one in UXGRILL_BROWSER_PATH"
        yield SetupCheck("axe-core", False, f"a blank page could not be measured: {error}", fix)
    if path := manifest or find_manifest():
        yield _check_manifest(path)


def _check_driver(name: str, driver: Driver) -> Iterator[SetupCheck]:
    """Reports a driver that has started, and checks that axe-core runs on a blank page of its browser."""
    if name == "appium":  # a session would seize the device
        yield SetupCheck(name, True, f"{driver.description}; no device was tried")
        return
    yield SetupCheck(name, True, driver.description)
    with driver.session(PRESETS["desktop"], None, timeout=_SECONDS) as session:
        rules = session.a11y(A11yRequest(axe.TAGS), timeout=_SECONDS).rules
    yield SetupCheck("axe-core", True, f"{AXE_VERSION} ran {len(rules)} rules on a blank page")


def _check_manifest(path: Path) -> SetupCheck:
    try:
        project = read_manifest(path)
    except InputError as error:
        return SetupCheck("manifest", False, str(error), f"edit {path}")
    manifest = project.manifest
    size = f"{counted(len(manifest.routes), 'route')} and {counted(len(manifest.journeys), 'journey')}"
    size += "".join(f", and the pages of a {listing.source}" for listing in manifest.route_lists)
    return SetupCheck("manifest", True, "\n".join((f"{path} has {size}", *project.warnings)))
