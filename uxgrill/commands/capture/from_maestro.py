"""Imports the frames that `maestro test` has already captured, in place of a replay."""

import contextlib
import json
from collections.abc import Sequence
from datetime import UTC, datetime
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
        found = {}
        for case in (case for case in cases if case.recipe):
            recipe, file = PurePosixPath(case.recipe), path_within(run, case.recipe)
            names = (recipe.name, recipe.stem, flow_name(file) if file.exists() else None)
            if own := [log for log in self.logs if log.flow in names]:
                found[case.spec.id] = own[-1]
        if not found:
            flows = ", ".join(dict.fromkeys(log.flow for log in self.logs[:10]))
            raise InputError(f"{self.path}: none of its flows ({flows}) has the name of a journey's recipe")
        return found

    def import_journey(self, journey: str, log: FlowLog, recorder: FrameRecorder) -> CaptureOutcome:
        """Store a journey's screenshots as its frames, up to any failure, and return how it ended."""
        recorder.manifest.begin(journey)
        # Of two pictures with one name, only the later is left.
        shots = sorted({shot.name: shot for shot in log.screenshots}.values(), key=lambda shot: shot.at)
        failure = log.failure
        for shot in (shot for shot in shots if not failure or shot.at <= failure.at):
            if isinstance(picture := self._picture(log, shot), Gap):
                return harness_failure("takeScreenshot", picture.gap)
            png = read_bytes(picture, MAX_LARGE_FILE_BYTES)
            recorder.add_files(journey, shot.name, png, None, _utc_time(shot.at))
        if failure:
            with contextlib.suppress(HierarchyError):  # Maestro does not always log the screen
                screen = SettledScreen(parse_hierarchy(json.dumps(failure.screen)))
                recorder.add_screen(journey, "at-failure", screen, _failure_png(log), _utc_time(failure.at))
            cause = FailureCause.APP if failure.is_app_fault else FailureCause.HARNESS
            return CaptureOutcome("failed", failure.command, cause, failure.message)
        if not shots:
            return harness_failure("the end", "its recipe took no screenshot")
        return CaptureOutcome("completed")

    def _picture(self, log: FlowLog, shot: FlowScreenshot) -> Path | Gap:
        """The file of a logged screenshot, or a `Gap` if it is missing or a later flow overwrote it."""
        later = (other for other in self.logs if other is not log and other.began > log.began)
        if other_log := next((one for one in later if shot.name in (s.name for s in one.screenshots)), None):
            return Gap(f"the flow {other_log.flow} has overwritten {shot.name}.png; give each its own name")
        for folder in (log.path.parent, self.path, Path()):
            path = folder / f"{shot.name}.png"
            if is_within(folder, path) and path.is_file():
                age = abs(path.stat().st_mtime - shot.at / 1000)
                if is_within(self.path, path) or age <= _WRITTEN_WITHIN_SECONDS:
                    return path
        return Gap(f"{shot.name}.png is not in {self.path.name or self.path}")


def _failure_png(log: FlowLog) -> bytes | Gap:
    """The screenshot that Maestro took by itself when the flow failed."""
    beside = sorted(log.path.parent.glob("screenshot-*❌*.png"))
    own = [path for path in beside if path.name.endswith(f"({log.flow}).png") and not path.is_symlink()]
    return read_bytes(own[-1], MAX_LARGE_FILE_BYTES) if own else Gap("Maestro took none")


def _utc_time(epoch_milliseconds: int) -> datetime:
    return datetime.fromtimestamp(epoch_milliseconds / 1000, UTC)
