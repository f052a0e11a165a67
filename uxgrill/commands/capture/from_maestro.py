"""Imports the frames that `maestro test` has already captured, in place of a replay."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from attrs import frozen

from uxgrill.android.hierarchy import HierarchyError, parse_hierarchy
from uxgrill.android.watch import SettledScreen
from uxgrill.commands.capture.frames import FrameRecorder, harness_failure
from uxgrill.errors import InputError
from uxgrill.inputs.cases import JourneyCase
from uxgrill.inputs.maestro_log import FlowLog, FlowScreenshot
from uxgrill.inputs.recipe import flow_name
from uxgrill.store.capture_writer import CaptureOutcome, FailureCause
from uxgrill.support.paths import is_within, path_within
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes
from uxgrill_core.schema import Gap

# Outside Maestro's own folder, only a picture's modification time ties it to this run.
_WRITTEN_WITHIN_SECONDS = 120


@frozen
class MaestroFolder:
    """The output folder of `maestro test`, with the log of each flow that it ran."""

    path: Path
    logs: list[FlowLog]

    def logs_of(self, run: Path, cases: Sequence[JourneyCase]) -> dict[str, FlowLog]:
        """The latest log of each test case's recipe, by journey id. Raises `InputError` if there is none."""
        names = {}
        for case in (case for case in cases if case.recipe):
            recipe, file = PurePosixPath(case.recipe), path_within(run, case.recipe)
            title = (flow_name(file) if file.exists() else None) or recipe.stem
            names[case.spec.id] = {recipe.name, recipe.stem, title.replace("/", "_")}
        known, found = set[str]().union(*names.values()), dict[str, FlowLog]()
        for log in self.logs:
            name = next(filter(known.__contains__, log.names), None)
            found |= {journey: log for journey, own in names.items() if name in own}
        if not found:
            flows = ", ".join(dict.fromkeys(log.names[0] for log in self.logs[:10]))
            raise InputError(f"{self.path}: none of its flows ({flows}) has the name of a journey's recipe")
        return found

    def import_journey(self, journey: str, log: FlowLog, recorder: FrameRecorder) -> CaptureOutcome:
        """Store a journey's screenshots as its frames, up to any failure, and return how it ended."""
        recorder.manifest.begin(journey)
        # Of two pictures with one name, only the later is left.
        shots = sorted({shot.name: shot for shot in log.screenshots}.values(), key=lambda shot: shot.at)
        failure = log.failure
        for shot in (shot for shot in shots if not failure or shot.at <= failure.screen.at):
            if isinstance(png := self._picture(log, shot), Gap):
                return harness_failure("takeScreenshot", png.gap)
            if screen := screen_of(log, shot):
                recorder.add_screen(journey, shot.name, screen, png, shot.at)
            else:
                recorder.add_files(journey, shot.name, png, None, shot.at)
        if failure:
            if screen := screen_of(log, shot := failure.screen):
                recorder.add_screen(journey, shot.name, screen, _failure_png(log, shot), shot.at)
            cause = FailureCause.APP if failure.is_app_fault else FailureCause.HARNESS
            return CaptureOutcome("failed", failure.command, cause, failure.message)
        if not shots:
            return harness_failure("the end", "its recipe took no screenshot")
        return CaptureOutcome("completed")

    def _picture(self, log: FlowLog, shot: FlowScreenshot) -> bytes | Gap:
        """The PNG of a logged screenshot, or a `Gap` if it is missing or a later flow overwrote it."""
        if log.path.name == "commands.json":  # the flow has a folder of its own
            return _read_beside(log, shot.files.get("TAKE_SCREENSHOT", f"takeScreenshot/{shot.name}.png"))
        later = (other for other in self.logs if other is not log and other.began > log.began)
        if other := next((one for one in later if shot.name in (s.name for s in one.screenshots)), None):
            return Gap(f"the flow {other.names[0]} has overwritten {shot.name}.png; give each its own name")
        for folder in (log.path.parent, self.path, Path()):
            path = folder / f"{shot.name}.png"
            if is_within(folder, path) and path.is_file():
                age = abs(path.stat().st_mtime - shot.at.timestamp())
                if is_within(self.path, path) or age <= _WRITTEN_WITHIN_SECONDS:
                    return read_bytes(path, MAX_LARGE_FILE_BYTES)
        return Gap(f"{shot.name}.png is not in {self.path.name or self.path}")


def _read_beside(log: FlowLog, name: str) -> bytes | Gap:
    if is_within(log.path.parent, path := log.path.parent / name) and path.is_file():
        return read_bytes(path, MAX_LARGE_FILE_BYTES)
    return Gap(f"{name} is not in {log.path.parent.name}")


def screen_of(log: FlowLog, shot: FlowScreenshot) -> SettledScreen | None:
    """The hierarchy of a screenshot. As a rule, Maestro keeps one only where a command failed."""
    file = _read_beside(log, shot.files.get("SCREEN_HIERARCHY", ""))
    text = shot.hierarchy if isinstance(file, Gap) else file.decode(errors="replace")
    try:
        return SettledScreen(parse_hierarchy(text))
    except HierarchyError:
        return None


def _failure_png(log: FlowLog, shot: FlowScreenshot) -> bytes | Gap:
    """The screenshot that Maestro took by itself when the flow failed."""
    names = (path.name for path in log.path.parent.glob("screenshot-*❌*.png"))
    latest = max((name for name in names if name.endswith(f"({log.names[0]}).png")), default="")
    return _read_beside(log, shot.files.get("SCREENSHOT", latest))
