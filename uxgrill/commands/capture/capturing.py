"""A capture from start to end."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.android.watch import Watch
from uxgrill.collect.android.connection import DeviceConnection, launch_native_driver
from uxgrill.collect.android.visits import app_of, chosen_devices
from uxgrill.commands.capture.builds import Builds
from uxgrill.commands.capture.cases import playable_cases, written_cases
from uxgrill.commands.capture.frames import Frames
from uxgrill.commands.capture.from_maestro import NOT_RUN, JourneyImport, MaestroFolder
from uxgrill.commands.capture.journey import JourneyCapture
from uxgrill.errors import AuditInterrupted, CannotMeasureError, InputError
from uxgrill.inputs.arguments import StrPath, listed, seconds
from uxgrill.inputs.cases import APPS
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project
from uxgrill.store.capture_writer import CaptureManifestWriter, CaptureOutcome, Cause
from uxgrill_core.android.privacy import Privacy
from uxgrill_core.compare.gate import ExitCode
from uxgrill_core.driver import DriverError
from uxgrill_core.schema import Build
from uxgrill_core.schema.android_app import AndroidApp
from uxgrill_core.schema.manifest import Manifest

_DEFERRED = CaptureOutcome(
    "failed", "the start", Cause.HARNESS, "its recipe is deferred, so there is nothing to play"
)


@frozen
class CaptureResult:
    """`outcomes` and `frame_counts` are by journey id."""

    manifest: Path
    outcomes: dict[str, CaptureOutcome]
    frame_counts: dict[str, int]
    build_ids: dict[str, str]
    warnings: tuple[str, ...]

    @property
    def exit_code(self) -> int:
        """0 if every journey got to its end, 1 if the app broke one, 3 if anything else did."""
        causes = {outcome.cause for outcome in self.outcomes.values()}
        if Cause.HARNESS in causes:
            return int(ExitCode.INCOMPLETE)
        return int(ExitCode.FINDINGS if Cause.APP in causes else ExitCode.PASSED)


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
    """What `uxgrill capture` does; the arguments are its options.

    Raises `InputError` before the device is touched, and `CannotMeasureError` when there is no device.
    """
    folder, patience, project = Path(run), seconds(timeout), _read_project(manifest)
    for given in filter(None, (folder, flows)):
        if not Path(given).is_dir():
            raise InputError(f"{given}: is not a folder")
    builds = Builds(_checked_build_ids(build_ids or {}), app_of(project).build_ids)
    if from_maestro is not None:
        if remote or device:
            raise InputError("--from-maestro reads a folder, and goes with neither --remote nor --device")
        return _from_maestro(folder, Path(from_maestro), project, listed(journeys), builds)
    every_case, cases = playable_cases(
        folder, project, Path(flows) if flows else project.flows, listed(journeys)
    )
    writer = CaptureManifestWriter(
        folder,
        {case.name: case.app for case in every_case},
        builds.of,
        is_partial=len(cases) < len(every_case),
    )
    scripts = [case.script for case in cases if case.script]
    if not scripts:
        raise InputError(f"{folder}: every recipe is deferred, so there is nothing to capture")
    # The manifest's capabilities may reset this package, so a recipe's takes its place only if it has none.
    app = evolve(app_of(project), package=app_of(project).package or scripts[0].package)
    chosen = chosen_devices(app, [device] if device else ())[0]
    # Grading reads the answers, so frames keep them. The mask, passwords and secrets are blanked as ever.
    privacy = Privacy(project.manifest.mask, keep_personal_data=True, redact=project.redact)

    outcomes, frame_counts, warnings = {}, {}, list(project.warnings)
    try:
        with (
            launch_native_driver(driver, remote) as server,
            contextlib.closing(
                DeviceConnection(server, app, chosen, lambda text: warnings.append(project.redact(text)))
            ) as connection,
        ):
            connection.connect()  # with no device at all, an earlier capture stays as it is
            for done, case in enumerate(cases):
                on_progress(done, len(cases))
                recording = JourneyCapture(
                    case, Frames(folder, case.name), writer, privacy, project.redact, builds
                )
                writer.end(case.name, outcome := _record(recording, connection, patience))
                warnings += recording.warnings
                outcomes[case.name], frame_counts[case.name] = outcome, recording.frame_count
    except DriverError as error:
        raise CannotMeasureError(project.redact(str(error))) from None
    except KeyboardInterrupt:
        raise AuditInterrupted(writer.path.parent if writer.path.exists() else None) from None
    warnings += [*builds.disagreements(), *_doubts_about_builds([case.app for case in cases], writer)]
    return CaptureResult(writer.path, outcomes, frame_counts, writer.build_ids, tuple(warnings))


def _from_maestro(
    run: Path, source: Path, project: Project, wanted: list[str], builds: Builds
) -> CaptureResult:
    if project.manifest.mask:
        raise InputError(
            "the manifest's mask cannot be applied to Maestro's pictures, which have no hierarchy"
        )
    written, folder = written_cases(run, wanted), MaestroFolder.read(source)
    chosen = [case for name, case in written.items() if not wanted or name in wanted]
    logs, apps = folder.logs_of(run, chosen), {name: case.spec.app for name, case in written.items()}
    writer = CaptureManifestWriter(run, apps, builds.of, is_partial=len(logs) < len(written))
    outcomes = {case.spec.id: NOT_RUN for case in chosen}
    frame_counts = dict.fromkeys(outcomes, 0)
    for name, log in logs.items():
        importing = JourneyImport(name, log, Frames(run, name), writer, project.redact)
        outcomes[name], frame_counts[name] = importing.record(folder)
        writer.end(name, outcomes[name])
    warnings = (*project.warnings, *_doubts_about_builds([apps[name] for name in logs], writer))
    return CaptureResult(writer.path, outcomes, frame_counts, writer.build_ids, warnings)


def _record(recording: JourneyCapture, connection: DeviceConnection, patience: float) -> CaptureOutcome:
    if recording.case.script is None:
        return _DEFERRED
    try:
        with connection.session() as session:
            return recording.record(Watch(session, patience), recording.case.script)
    except DriverError as error:
        return CaptureOutcome("failed", recording.step, Cause.HARNESS, recording.redact(str(error)))


def _read_project(manifest: StrPath | None) -> Project:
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
        raise InputError(f"--build-id must be APP=ID, where APP is {' or '.join(sorted(APPS))}")
    return build_ids


def _doubts_about_builds(apps: Sequence[str], writer: CaptureManifestWriter) -> Iterator[str]:
    for journey in (journey for journey in writer.kept if journey not in writer.outdated):
        yield f"{journey} could not be captured, so it keeps the frames of its earlier capture"
    for journey, build in writer.outdated.items():
        yield f"{journey} was captured on build {build}, so its frames are no longer listed"
    for app in dict.fromkeys(app for app in apps if app not in writer.build_ids):
        yield f"no one build id is known for all frames of {app}; give --build-id {app}=ID"
