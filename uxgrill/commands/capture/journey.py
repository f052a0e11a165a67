"""Captures one journey."""

from attrs import Factory, define

from uxgrill.android.replay import Player, Script
from uxgrill.android.watch import SettledScreen, Watch
from uxgrill.commands.capture.builds import Builds
from uxgrill.commands.capture.cases import PlayableCase
from uxgrill.commands.capture.frames import Frames
from uxgrill.store.capture_writer import CaptureManifestWriter, CaptureOutcome, Cause
from uxgrill.support.redaction import Redactor
from uxgrill_core.android.privacy import Blanked, Privacy
from uxgrill_core.driver.native import APP_SCHEME
from uxgrill_core.schema.outside_text import map_outside_text


@define
class JourneyCapture:
    case: PlayableCase
    frames: Frames
    manifest: CaptureManifestWriter
    privacy: Privacy
    redact: Redactor
    builds: Builds
    step: str = "the start"
    frame_count: int = 0
    warnings: list[str] = Factory(list)

    def record(self, watch: Watch, script: Script) -> CaptureOutcome:
        """A failure of the device or the server is raised, and `step` then says where."""
        self.manifest.begin(self.case.name)
        watch.session.open(APP_SCHEME + script.package, timeout=watch.call_seconds)
        player, problem, failed = Player(watch), None, None
        try:
            for played in player.play(script):
                self.builds.look_for(self.case.app, played.screen.hierarchy)
                if played.frame:
                    self._keep(watch, played.frame, played.screen)
                if played.error and not problem:
                    problem, failed = played.error, played.instruction
                    # What broke a journey is on its last screen, which its recipe never got to name.
                    self._keep(watch, "at-failure", watch.settle())
        finally:
            if step := failed or player.current:
                self.step = self.redact(f"{step.text} ({step.place})")
        if not self.frame_count:
            self._keep(watch, "at-end", watch.settle())
        crashes = watch.session.errors(timeout=watch.call_seconds).errors
        if problems := list(filter(None, (problem, *(crash.text for crash in crashes[:1])))):
            return CaptureOutcome("failed", self.step, Cause.APP, self.redact("; ".join(problems)))
        return CaptureOutcome("completed")

    def _keep(self, watch: Watch, name: str, screen: SettledScreen) -> None:
        hierarchy = map_outside_text(Blanked(screen.hierarchy, self.privacy).hierarchy, self.redact)
        png = watch.covered_picture(screen, self.privacy)
        if png is None:
            self.warnings.append(f"{self.case.name}: {self.redact(name)} has a hierarchy but no screenshot")
        self.manifest.add_frame(self.case.name, self.frames.files_of(self.redact(name), hierarchy, png))
        self.frame_count += 1
