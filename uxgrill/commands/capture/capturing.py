"""The `capture` command: stores a run's frames, from a device or from Maestro's output."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.collect.android.connection import DeviceConnection, launch_native_driver
from uxgrill.collect.android.visits import app_of, chosen_devices
from uxgrill.commands.capture.frames import FrameRecorder, harness_failure
from uxgrill.commands.capture.from_maestro import MaestroFolder, screen_of
from uxgrill.commands.capture.on_device import Builds, JourneyCapture, compile_cases
from uxgrill.errors import AuditInterrupted, CannotMeasureError, InputError, named
from uxgrill.inputs.arguments import StrPath, as_list, checked_timeout
from uxgrill.inputs.cases import APPS, JourneyCase, read_cases
from uxgrill.inputs.maestro_log import read_flow_logs
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project
from uxgrill.store.capture_writer import CaptureManifestWriter, CaptureOutcome, FailureCause
from uxgrill.store.run_folder import TEST_CASES
from uxgrill.support.paths import path_within
from uxgrill_core.compare.gate import ExitCode
from uxgrill_core.driver import DriverError
from uxgrill_core.schema import Build
from uxgrill_core.schema.manifest import AndroidApp, Manifest


@frozen
class CaptureResult:
    """What `capture` stored. `outcomes` and `frame_counts` are by journey id, and `build_ids` by app."""

    manifest: Path
    outcomes: dict[str, CaptureOutcome]
    frame_counts: dict[str, int]
    build_ids: dict[str, str]
    warnings: tuple[str, ...]

    @property
    def exit_code(self) -> int:
        """0 if every journey got to its end, 1 if the app broke one, 3 if anything else did."""
        causes = {outcome.cause for outcome in self.outcomes.values()}
        if FailureCause.HARNESS in causes:
            return int(ExitCode.INCOMPLETE)
        return int(ExitCode.FINDINGS if FailureCause.APP in causes else ExitCode.PASSED)


def capture(
    run: StrPath,
    *,
    manifest: StrPath | None = None,
    driver: str = "appium",
    remote: str | None = None,
    device: str | None = None,
    flows: StrPath | None = None,
    journeys: str | Sequence[str] = (),
    build_ids: Mapping[str, str] | None = None,
    timeout: float = 60,
    from_maestro: StrPath | None = None,
    on_progress: Callable[[int, int], None] = lambda *_: None,
) -> CaptureResult:
    """Replay a run's test cases on a device and store their frames, as `uxgrill capture` does.

    Raises `InputError` before the device is touched, and `CannotMeasureError` when there is no device.
    """
    folder, call_timeout, project = Path(run), checked_timeout(timeout), _read_project(manifest)
    for given in filter(None, (folder, flows, from_maestro)):
        if not Path(given).is_dir():
            raise InputError(f"{given}: is not a folder")
    builds = Builds(_checked_build_ids(build_ids or {}), app_of(project).build_ids)
    if from_maestro is not None:
        if remote or device:
            raise InputError(f"{named('from_maestro')} goes with no {named('remote')} or {named('device')}")
        return _from_maestro(folder, Path(from_maestro), project, as_list(journeys), builds)
    cases, apps = _select_cases(folder, as_list(journeys))
    scripts = compile_cases(folder, cases, project, Path(flows) if flows else project.flows)
    writer = CaptureManifestWriter(folder, apps, builds.of, is_partial=len(cases) < len(apps))
    if not scripts:
        raise InputError(f"{folder}: every recipe is deferred, so there is nothing to capture")
    # The manifest's capabilities may reset this package, so a recipe's is used only if the manifest has none.
    app = evolve(app_of(project), package=app_of(project).package or next(iter(scripts.values())).package)
    chosen = chosen_devices(app, [device] if device else ())[0]
    recorder, warnings = FrameRecorder(folder, project, writer), list[str]()
    try:
        with (
            launch_native_driver(driver, remote) as server,
            contextlib.closing(DeviceConnection(server, app, chosen, warnings.append)) as connection,
        ):
            connection.connect()  # with no device at all, an earlier capture stays as it is
            for done, spec in enumerate(case.spec for case in cases):
                on_progress(done, len(cases))
                journey = JourneyCapture(spec, recorder, builds, warnings.append)
                recorder.end(spec.id, journey.record(scripts.get(spec.id), connection, call_timeout))
    except DriverError as error:
        raise CannotMeasureError(project.redact(str(error))) from None
    except KeyboardInterrupt:
        raise AuditInterrupted(writer.path.parent if writer.path.exists() else None) from None
    return _result(recorder, cases, [*map(project.redact, warnings), *builds.disagreements()])


def _from_maestro(
    run: Path, source: Path, project: Project, wanted: list[str], builds: Builds
) -> CaptureResult:
    """Import the frames in Maestro's output folder `source` into the run."""
    cases, apps = _select_cases(run, wanted)
    folder = MaestroFolder(source, read_flow_logs(source))
    logs = folder.logs_of(run, cases)
    if project.manifest.mask and not all(screen_of(log, s) for log in logs.values() for s in log.screenshots):
        raise InputError("the manifest's mask cannot be applied to Maestro's pictures that have no hierarchy")
    writer = CaptureManifestWriter(run, apps, builds.of, is_partial=len(logs) < len(apps))
    recorder = FrameRecorder(run, project, writer)
    for journey, log in logs.items():
        recorder.end(journey, folder.import_journey(journey, log, recorder))
    return _result(recorder, cases, [])


def _result(recorder: FrameRecorder, cases: Sequence[JourneyCase], warnings: list[str]) -> CaptureResult:
    """Sum up a capture, and warn of frames from an earlier one, of another build, or of an unknown one."""
    writer, warnings = recorder.manifest, [*recorder.project.warnings, *warnings]
    for journey in (journey for journey in writer.kept if journey not in writer.outdated):
        warnings.append(f"{journey} could not be captured, so it keeps the frames of its earlier capture")
    for journey, build in writer.outdated.items():
        warnings.append(f"{journey} was captured on build {build}, so its frames are no longer listed")
    apps = dict.fromkeys(case.spec.app for case in cases if case.spec.id in recorder.outcomes)
    for app in (app for app in apps if app not in writer.build_ids):
        warnings.append(f"no one build id is known for all frames of {app}; give --build-id {app}=ID")
    not_run = harness_failure("the start", "the folder has no log of its recipe")
    outcomes = {case.spec.id: recorder.outcomes.get(case.spec.id, not_run) for case in cases}
    frame_counts = {journey: len(recorder.file_names[journey]) for journey in outcomes}
    return CaptureResult(writer.path, outcomes, frame_counts, writer.build_ids, tuple(warnings))


def _select_cases(run: Path, wanted: Sequence[str]) -> tuple[list[JourneyCase], dict[str, str]]:
    """The `wanted` test cases, or all if none is named, and the app of every journey in the run."""
    path = path_within(run, TEST_CASES)
    cases = read_cases(path, may_defer=True).cases
    apps = {case.spec.id: case.spec.app for case in cases}
    if unknown := [name for name in wanted if name not in apps]:
        raise InputError(f"{path}: has no journey {unknown[0]}; it has {', '.join(apps)}")
    return [case for case in cases if not wanted or case.spec.id in wanted], apps


def _read_project(manifest: StrPath | None) -> Project:
    """The Android project of the given or nearest manifest, or default settings if there is none."""
    path = find_manifest() if manifest is None else Path(manifest)
    project = read_manifest(path) if path else None
    if project and project.manifest.android:
        return project
    if manifest is not None:
        raise InputError(f"{manifest}: has no android block, which capture needs")
    return Project(Path.cwd(), Manifest(None, Build.PROD, android=AndroidApp()), "")


def _checked_build_ids(given: Mapping[str, str]) -> dict[str, str]:
    build_ids = {app.strip().lower(): build_id.strip() for app, build_id in given.items()}
    if any(app not in APPS or not build_id for app, build_id in build_ids.items()):
        raise InputError(f"{named('build_ids')} must pair APP=ID, where APP is {' or '.join(sorted(APPS))}")
    return build_ids
