"""Imports the frames that `maestro test` has already captured, in place of a replay."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from attrs import frozen

from uxgrill.android.hierarchy import HierarchyError, parse_hierarchy
from uxgrill.android.screen_reading import screenshot_of
from uxgrill.commands.capture.frames import FrameNamer, harness_failure
from uxgrill.errors import InputError
from uxgrill.inputs.cases import JourneyCase
from uxgrill.inputs.maestro_log import FlowFailure, FlowLog, FlowScreenshot
from uxgrill.inputs.recipe import flow_name
from uxgrill.store.capture_writer import CaptureManifestWriter, CaptureOutcome, FailureCause
from uxgrill.support.paths import is_within, path_within
from uxgrill.support.redaction import Redactor
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes
from uxgrill_core.android.privacy import BlankedHierarchy, Privacy
from uxgrill_core.schema import Gap, Hierarchy
from uxgrill_core.schema.outside_text import map_outside_text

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

    def picture(self, log: FlowLog, shot: FlowScreenshot) -> Path | Gap:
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


@frozen
class JourneyImport:
    """Copies one journey's screenshots from Maestro's output into the run, as frames."""

    journey: str
    log: FlowLog
    frames: FrameNamer
    manifest: CaptureManifestWriter
    redact: Redactor

    def record(self, folder: MaestroFolder) -> CaptureOutcome:
        """Store the journey's frames, up to any failure, and return how it ended."""
        self.manifest.begin(self.journey)
        # Of two pictures with one name, only the later is left.
        screenshots = sorted(
            {shot.name: shot for shot in self.log.screenshots}.values(), key=lambda shot: shot.at
        )
        failure = self.log.failure
        for shot in (shot for shot in screenshots if not failure or shot.at <= failure.at):
            if isinstance(picture := folder.picture(self.log, shot), Gap):
                return harness_failure("takeScreenshot", self.redact(picture.gap))
            self._store(self.redact(shot.name), None, read_bytes(picture, MAX_LARGE_FILE_BYTES), shot.at)
        if failure:
            self._store_failure(failure)
            cause = FailureCause.APP if failure.is_app_fault else FailureCause.HARNESS
            return CaptureOutcome("failed", failure.command, cause, self.redact(failure.message))
        if not self.frames.count:
            return harness_failure("the end", "its recipe took no screenshot")
        return CaptureOutcome("completed")

    def _store_failure(self, failure: FlowFailure) -> None:
        """Store the screen that Maestro logged at the failure, with secrets blanked, if it can be parsed."""
        privacy = Privacy(keep_personal_data=True, redact=self.redact)
        try:
            blanked = BlankedHierarchy(parse_hierarchy(json.dumps(failure.screen)), privacy)
        except HierarchyError:
            return
        beside = sorted(self.log.path.parent.glob("screenshot-*❌*.png"))
        own = [one for one in beside if one.name.endswith(f"({self.log.flow}).png") and not one.is_symlink()]
        png = read_bytes(own[-1], MAX_LARGE_FILE_BYTES) if own else Gap("Maestro took none")
        screenshot = screenshot_of(blanked.hierarchy, png)
        covered = None if isinstance(screenshot, Gap) else screenshot.covered(blanked.areas)
        self._store("at-failure", map_outside_text(blanked.hierarchy, self.redact), covered, failure.at)

    def _store(self, step: str, hierarchy: Hierarchy | None, png: bytes | None, epoch_ms: int) -> None:
        taken = datetime.fromtimestamp(epoch_ms / 1000, UTC)
        self.manifest.add_frame(self.journey, self.frames.files_of(step, hierarchy, png), taken)
