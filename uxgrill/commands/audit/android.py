"""Prepares an Android audit: of devices through a driver, or of saved hierarchy dumps."""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext

from attrs import evolve

from uxgrill.collect.android.collector import DeviceCollector
from uxgrill.collect.android.connection import launch_native_driver
from uxgrill.collect.android.dumps import Dump, DumpCollector, PictureFinder, project_of_dumps, read_dumps
from uxgrill.collect.android.visits import app_of, chosen_devices, plan_by_device
from uxgrill.collect.plan import make_plan
from uxgrill.collect.pool import FileObserver, Observer
from uxgrill.commands.audit.job import AuditJob
from uxgrill.commands.audit.options import AuditOptions
from uxgrill.errors import InputError, named
from uxgrill.inputs.project import Project
from uxgrill.runs.input_digests import input_digest
from uxgrill.runs.record import Save
from uxgrill_core.android.screen import ENGINE
from uxgrill_core.schema import Settings, Viewport
from uxgrill_core.schema.manifest import DEFAULT_DEVICE
from uxgrill_core.schema.outside_text import map_outside_text

# Android's own densities run from 120 to 640. A value outside these is a scale factor, or a typo.
_MIN_DENSITY, _MAX_DENSITY = 40, 2000


def device_job(project: Project, settings: Settings, options: AuditOptions) -> AuditJob:
    """Prepares an audit of the manifest's screens and journeys on the devices that `--viewport` names."""
    if not project.manifest.routes and not project.manifest.journeys:
        raise InputError("the manifest has no screens and no journeys, so nothing to measure")
    devices = chosen_devices(app_of(project), options.viewports)
    viewports = tuple(Viewport(device.name, None, device.expected_width) for device in devices)
    settings = evolve(settings, browser=ENGINE, viewports=viewports)
    launch = launch_native_driver(settings.driver, options.remote)
    warnings: list[str] = []

    @contextmanager
    def observer(save: Save) -> Iterator[Observer]:
        with launch as driver:
            collector = DeviceCollector(driver, project, settings, save, warnings.append)
            with closing(collector):
                yield collector

    def closing_warning() -> str:
        return project.redact("\n".join(warnings))

    plan = plan_by_device(project.manifest, settings)
    return AuditJob(project, settings, plan, observer, closing_warning=closing_warning)


def dumps_job(declared: Project | None, settings: Settings, options: AuditOptions) -> AuditJob:
    """Prepares an audit of saved hierarchy dumps. `declared` is the manifest's project, if there is one."""
    dpi, names = _checked_density(options.density), options.viewports
    if declared and not declared.manifest.android:
        raise InputError(f"{named('dumps')} goes with an Android manifest, and this one has no android block")
    names = names or ([device.name for device in app_of(declared).devices] if declared else [DEFAULT_DEVICE])
    if len(names) > 1 or "|" in names[0] or not names[0].strip():
        raise InputError(f"dumps are of one device: give its name, without |, in one {named('viewports')}")
    dumps = read_dumps(options.dumps)
    project = project_of_dumps(dumps, declared, options.build)
    settings = evolve(settings, browser=ENGINE, viewports=(Viewport(names[0].strip(), None),))
    return AuditJob(
        project,
        settings,
        make_plan(project.manifest, settings),
        lambda save: nullcontext(FileObserver(DumpCollector(dumps, dpi, project, settings, save).observe)),
        input_digests={"dumps": _dumps_digest(dumps, settings), "density": str(dpi)},
    )


def _dumps_digest(dumps: dict[str, Dump], settings: Settings) -> str:
    """Hashes the screen dumps, so that a later run can tell whether it had the same input.

    The texts of a screen may be personal data, and its layout and the checksum of its picture are not.
    """
    layouts, screens, pictures = hashlib.sha256(), hashlib.sha256(), PictureFinder()
    for _, dump in sorted(dumps.items()):
        png = pictures.beside(dump.path) if settings.screenshots else None
        layout = map_outside_text(dump.hierarchy, lambda _: "")
        layouts.update(ascii((layout, isinstance(png, bytes) and zlib.crc32(png))).encode())
        screens.update(ascii(dump.hierarchy).encode())
    return input_digest(layouts.hexdigest(), screens.hexdigest())


def _checked_density(density: float | None) -> int:
    """Returns `--density` as whole dots per inch. Raises `InputError` if it is missing or out of range."""
    how = "`adb shell wm density` prints it"
    if density is None:
        raise InputError(f"{named('dumps')} needs {named('density')}, which a dump does not record; {how}")
    if not _MIN_DENSITY <= density <= _MAX_DENSITY:
        allowed = f"from {_MIN_DENSITY} to {_MAX_DENSITY}"
        raise InputError(f"{named('density')} must be dots per inch, {allowed}, not {density:g}; {how}")
    return round(density)
