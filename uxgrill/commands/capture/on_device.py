"""Captures journeys by replaying their recipes on a device."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from attrs import define

from uxgrill.android.replay import Player, Script, compile_recipe
from uxgrill.android.watch import ScreenWatcher, SettledScreen
from uxgrill.collect.android.connection import DeviceConnection
from uxgrill.collect.android.visits import app_of
from uxgrill.commands.capture.frames import FrameRecorder, harness_failure
from uxgrill.commands.grade.run_inputs import raise_blockers
from uxgrill.errors import InputError
from uxgrill.inputs.cases import JourneyCase
from uxgrill.inputs.project import Project
from uxgrill.inputs.recipe import read_recipe
from uxgrill.store.capture_writer import CaptureOutcome, FailureCause
from uxgrill.support import patterns
from uxgrill.support.paths import file_within
from uxgrill_core.android.screen import visible_text
from uxgrill_core.driver import DriverError
from uxgrill_core.driver.native import APP_SCHEME
from uxgrill_core.schema import Hierarchy
from uxgrill_core.schema.captures import JourneySpec


def compile_cases(
    run: Path, cases: list[JourneyCase], project: Project, flows: Path | None
) -> dict[str, Script]:
    """Compile each recipe that is not deferred, by journey id. One `InputError` lists all that are faulty."""
    scripts, blockers = {}, []
    for case in (case for case in cases if case.recipe):
        try:
            scripts[case.spec.id] = _compile(run, case.recipe, project, flows)
        except ValueError as error:
            blockers.append(f"{case.place}: the recipe of {case.spec.id}: {error}")
        except InputError as error:
            blockers.append(f"{case.place}: the recipe cannot be replayed:\n{error}")
    raise_blockers(blockers)
    return scripts


def _compile(run: Path, name: str, project: Project, flows: Path | None) -> Script:
    """Read the recipe file `name` within the run, and compile it. Raises `ValueError` if it cannot be run."""
    path = run / file_within(run, name).relative_to(run.resolve())
    recipe = read_recipe(path, flows=flows, root=run).recipe
    script = compile_recipe(recipe, app_of(project), project.variables)
    if not script.instructions:
        raise ValueError(f"{path.name} has no commands")
    if not script.package:
        raise ValueError(f"{path.name} has no appId in its header, and no manifest names the package")
    return script


class Builds:
    """Tracks which build of each app is captured: the one that the device shows, or else the `given` one.

    `id_patterns` has each app's pattern for the id on screen. Its first group, if it has one, is the id.
    """

    def __init__(self, given: Mapping[str, str], id_patterns: Mapping[str, str]) -> None:
        self._given = given
        self._id_patterns = id_patterns
        self._shown: defaultdict[str, set[str]] = defaultdict(set)

    def of(self, app: str) -> str | None:
        """The app's build id. None if it is unknown, or if the app was updated during the capture."""
        shown = self._shown[app]
        return None if len(shown) > 1 else next(iter(shown), self._given.get(app))

    def look_for(self, app: str, screen: Hierarchy) -> None:
        """Record the app's build id, if this screen shows it."""
        pattern = self._id_patterns.get(app)
        found = None if pattern is None else patterns.first_match(pattern, visible_text(screen), "build-ids")
        if found and (build_id := found[1 if found.groups() else 0]):
            self._shown[app].add(build_id)

    def disagreements(self) -> Iterator[str]:
        """A warning for each app that showed several builds, or another build than the given one."""
        for app, shown in self._shown.items():
            if len(shown) > 1:
                yield f"the device showed several builds of {app}: {', '.join(sorted(shown))}"
            elif app in self._given and self.of(app) != self._given[app]:
                yield f"the device shows build {self.of(app)} of {app}, not {self._given[app]}"


@define
class JourneyCapture:
    """Replays one journey on a device and stores its frames. `step` is where it stopped."""

    spec: JourneySpec
    recorder: FrameRecorder
    builds: Builds
    warn: Callable[[str], None]
    step: str = "the start"

    def record(self, script: Script | None, connection: DeviceConnection, timeout: float) -> CaptureOutcome:
        """Capture the journey in a session of its own. A driver error counts against the harness."""
        if script is None:
            return harness_failure("the start", "its recipe is deferred, so there is nothing to play")
        try:
            with connection.session() as session:
                return self._replay(ScreenWatcher(session, timeout), script)
        except DriverError as error:
            return harness_failure(self.step, str(error))

    def _replay(self, watch: ScreenWatcher, script: Script) -> CaptureOutcome:
        """Play the recipe and store its frames. A failed step or a crash counts against the app."""
        self.recorder.manifest.begin(self.spec.id)
        watch.session.open(APP_SCHEME + script.package, timeout=watch.call_timeout)
        player, problem, failed = Player(watch), None, None
        try:
            for played in player.play(script):
                self.builds.look_for(self.spec.app, played.screen.hierarchy)
                if played.frame:
                    self._store_frame(watch, played.frame, played.screen)
                if played.error and not problem:
                    problem, failed = played.error, played.instruction
                    # The screen shows what went wrong, and the recipe takes no screenshot of it.
                    self._store_frame(watch, "at-failure", watch.settle())
        finally:
            if step := failed or player.current:
                self.step = f"{step.text} ({step.place})"
        if not self.recorder.file_names[self.spec.id]:
            self._store_frame(watch, "at-end", watch.settle())
        crashes = watch.session.errors(timeout=watch.call_timeout).errors
        if problems := list(filter(None, (problem, *(crash.text for crash in crashes[:1])))):
            return CaptureOutcome("failed", self.step, FailureCause.APP, "; ".join(problems))
        return CaptureOutcome("completed")

    def _store_frame(self, watch: ScreenWatcher, name: str, screen: SettledScreen) -> None:
        if not self.recorder.add_screen(self.spec.id, name, screen, watch.take_screenshot()):
            self.warn(f"{self.spec.id}: {name} has a hierarchy but no screenshot")
