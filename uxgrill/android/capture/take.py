"""Captures one journey."""

from attrs import define

from uxgrill.android.capture.frames import Frames
from uxgrill.android.capture.manifest import CaptureManifest, Cause, Outcome
from uxgrill.android.replay import Player, Script
from uxgrill.android.watch import Still, Watch
from uxgrill.inputs import patterns
from uxgrill.redaction import Redactor
from uxgrill_core.android.privacy import Blanked, Privacy
from uxgrill_core.android.screen import visible_text
from uxgrill_core.driver import DriverError
from uxgrill_core.driver.native import APP_SCHEME
from uxgrill_core.schema.outside_text import map_outside_text


@define
class Take:
    """`build_pattern` finds the app's build id on a screen that the journey passes."""

    journey: str
    frames: Frames
    manifest: CaptureManifest
    privacy: Privacy
    redact: Redactor
    build_pattern: str | None
    step: str = "the start"
    frame_count: int = 0

    def record(self, watch: Watch, script: Script) -> Outcome:
        """A failure of the device or the server is raised, and `step` then says where."""
        watch.session.open(APP_SCHEME + script.package, timeout=watch.call_seconds)
        player, problem = Player(watch), None
        try:
            for played in player.play(script):
                self._look_for_build(played.screen)
                problem = played.error
                if name := played.instruction.frame:
                    self._keep(watch, name, played.screen)
        finally:
            if step := player.current:
                self.step = self.redact(f"{step.text} ({step.place})")
        # What broke a journey is on its last screen, which its recipe never got to name.
        if problem or not self.frame_count:
            self._keep(watch, "at-failure" if problem else "at-end", watch.settle())
        crashes = watch.session.errors(timeout=watch.call_seconds).errors
        if problems := list(filter(None, (problem, *(crash.text for crash in crashes[:1])))):
            return Outcome("failed", self.step, Cause.APP, self.redact("; ".join(problems)))
        return Outcome("completed")

    def _keep(self, watch: Watch, name: str, screen: Still) -> None:
        hierarchy = map_outside_text(Blanked(screen.hierarchy, self.privacy).hierarchy, self.redact)
        png = watch.covered_picture(screen, self.privacy)
        if png is None:
            self.manifest.warnings.append(
                f"{self.journey}: {self.redact(name)} has a hierarchy but no screenshot"
            )
        self.manifest.add_frame(self.journey, *self.frames.store(self.redact(name), hierarchy, png))
        self.frame_count += 1

    def _look_for_build(self, screen: Still) -> None:
        if self.build_pattern is None:
            return
        pattern, text = patterns.compile_pattern(self.build_pattern), visible_text(screen.hierarchy)
        try:
            found = pattern.search(text, timeout=patterns.MATCH_SECONDS)
        except TimeoutError:
            raise DriverError(f"build-ids took over {patterns.MATCH_SECONDS:.0f} s to match") from None
        if found and (build_id := found[1 if pattern.groups else 0]):
            self.manifest.set_build(self.journey, self.redact(build_id))
