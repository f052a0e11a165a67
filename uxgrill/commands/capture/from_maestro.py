"""Takes the frames that `maestro test` has already captured, in place of a replay."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from attrs import frozen

from uxgrill.android.hierarchy import HierarchyError, parse_hierarchy
from uxgrill.android.screen_reading import screenshot_of
from uxgrill.commands.capture.frames import Frames
from uxgrill.errors import InputError
from uxgrill.inputs.cases import Case
from uxgrill.inputs.maestro_log import Failure, FlowLog, Shot, read_flow_logs
from uxgrill.inputs.recipe import flow_name
from uxgrill.store.capture_writer import CaptureManifestWriter, CaptureOutcome, Cause
from uxgrill.support.paths import lies_within, path_within
from uxgrill.support.redaction import Redactor
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes
from uxgrill_core.android.privacy import Blanked, Privacy
from uxgrill_core.schema import Gap
from uxgrill_core.schema.outside_text import map_outside_text

NOT_RUN = CaptureOutcome("failed", "the start", Cause.HARNESS, "the folder has no log of its recipe")

# Outside Maestro's own folder, only its time says that a picture is of this run.
_WRITTEN_WITHIN_SECONDS = 120


@frozen
class MaestroFolder:
    path: Path
    logs: list[FlowLog]

    @classmethod
    def read(cls, path: Path) -> "MaestroFolder":
        if not path.is_dir():
            raise InputError(f"{path}: is not a folder")
        return cls(path, read_flow_logs(path))

    def logs_of(self, run: Path, cases: Sequence[Case]) -> dict[str, FlowLog]:
        """By journey, the latest log that has its recipe's name."""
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

    def picture(self, log: FlowLog, shot: Shot) -> Path | Gap:
        later = (other for other in self.logs if other is not log and other.began > log.began)
        if rival := next((one for one in later if shot.name in (s.name for s in one.shots)), None):
            return Gap(f"the flow {rival.flow} has overwritten {shot.name}.png; give each its own name")
        return next(
            self._candidates(log, shot), Gap(f"{shot.name}.png is not in {self.path.name or self.path}")
        )

    def _candidates(self, log: FlowLog, shot: Shot) -> Iterator[Path]:
        for folder in (log.path.parent, self.path, Path()):
            path = folder / f"{shot.name}.png"
            if lies_within(folder, path) and path.is_file():
                age = abs(path.stat().st_mtime - shot.at / 1000)
                if lies_within(self.path, path) or age <= _WRITTEN_WITHIN_SECONDS:
                    yield path


@frozen
class JourneyImport:
    journey: str
    log: FlowLog
    frames: Frames
    manifest: CaptureManifestWriter
    redact: Redactor

    def record(self, folder: MaestroFolder) -> tuple[CaptureOutcome, int]:
        """How the journey ended, and how many frames it has."""
        self.manifest.begin(self.journey)
        # Of two pictures with one name, only the later is left.
        shots = sorted({shot.name: shot for shot in self.log.shots}.values(), key=lambda shot: shot.at)
        failure, count = self.log.failure, 0
        for shot in (shot for shot in shots if not failure or shot.at <= failure.at):
            if isinstance(picture := folder.picture(self.log, shot), Gap):
                return CaptureOutcome(
                    "failed", "takeScreenshot", Cause.HARNESS, self.redact(picture.gap)
                ), count
            stored = self.frames.files_of(
                self.redact(shot.name), None, read_bytes(picture, MAX_LARGE_FILE_BYTES)
            )
            self.manifest.add_frame(self.journey, stored, _moment(shot.at))
            count += 1
        if failure:
            cause = Cause.APP if failure.is_the_apps else Cause.HARNESS
            outcome = CaptureOutcome("failed", failure.command, cause, self.redact(failure.message))
            return outcome, count + self._keep_screen(failure)
        if not count:
            return CaptureOutcome("failed", "the end", Cause.HARNESS, "its recipe took no screenshot"), count
        return CaptureOutcome("completed"), count

    def _keep_screen(self, failure: Failure) -> bool:
        try:
            blanked = Blanked(
                parse_hierarchy(json.dumps(failure.screen)),
                Privacy(keep_personal_data=True, redact=self.redact),
            )
        except HierarchyError:
            return False
        beside = sorted(self.log.path.parent.glob("screenshot-*❌*.png"))
        own = [
            path for path in beside if path.name.endswith(f"({self.log.flow}).png") and not path.is_symlink()
        ]
        png = read_bytes(own[-1], MAX_LARGE_FILE_BYTES) if own else Gap("Maestro took none")
        screenshot = screenshot_of(blanked.hierarchy, png)
        covered = None if isinstance(screenshot, Gap) else screenshot.covered(blanked.areas)
        stored = self.frames.files_of("at-failure", map_outside_text(blanked.hierarchy, self.redact), covered)
        self.manifest.add_frame(self.journey, stored, _moment(failure.at))
        return True


def _moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
