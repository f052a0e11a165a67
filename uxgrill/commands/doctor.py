"""Tries what an audit needs, one piece at a time."""

import platform
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.reports.digest import counted
from uxgrill.support.drivers import launch_driver
from uxgrill_core.android.screen import ENGINE
from uxgrill_core.driver import A11yRequest, DriverError, DriverUnavailableError
from uxgrill_core.measures import axe
from uxgrill_core.measures.rubric import AXE_VERSION
from uxgrill_core.schema.viewport import PRESETS

_SECONDS = 30.0


@frozen
class Diagnosis:
    what: str
    ok: bool
    detail: str
    fix: str | None = None


def diagnose(
    driver_name: str, browser: str, manifest: Path | None, remote: str | None = None
) -> Iterator[Diagnosis]:
    yield Diagnosis("uxgrill", True, f"{version('uxgrill')} on Python {platform.python_version()}")
    yield from _appium(remote) if driver_name == "appium" else _browser(driver_name, browser, remote)
    if path := manifest or find_manifest():
        yield _manifest(path)


def _appium(remote: str | None) -> Iterator[Diagnosis]:
    """No session is started: one would take the device from whoever is using it."""
    try:
        with launch_driver("appium", ENGINE, remote) as driver:
            yield Diagnosis("appium", True, f"{driver.description}; no device was tried")
    except DriverUnavailableError as error:
        yield Diagnosis("appium", False, error.problem, error.fix)


def _browser(driver_name: str, browser: str, remote: str | None) -> Iterator[Diagnosis]:
    try:
        with launch_driver(driver_name, browser, remote) as driver:
            yield Diagnosis(driver_name, True, driver.description)
            with driver.session(PRESETS["desktop"], None, timeout=_SECONDS) as session:
                rules = session.a11y(A11yRequest(axe.TAGS), timeout=_SECONDS).rules
            yield Diagnosis("axe-core", True, f"{AXE_VERSION} ran {len(rules)} rules on a blank page")
    except DriverUnavailableError as error:
        yield Diagnosis(driver_name, False, error.problem, error.fix)
    except DriverError as error:
        fix = "install a current browser, or name one in UXGRILL_BROWSER_PATH"
        yield Diagnosis("axe-core", False, f"a blank page could not be measured: {error}", fix)


def _manifest(path: Path) -> Diagnosis:
    try:
        project = read_manifest(path)
    except InputError as error:
        return Diagnosis("manifest", False, str(error), f"edit {path}")
    routes, journeys = len(project.manifest.routes), len(project.manifest.journeys)
    size = f"{counted(routes, 'route')} and {counted(journeys, 'journey')}"
    size += "".join(f", and the pages of a {listing.source}" for listing in project.manifest.route_lists)
    return Diagnosis("manifest", True, "\n".join((f"{path} has {size}", *project.warnings)))
