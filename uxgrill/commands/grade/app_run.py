"""Reads a CommCare run folder: its test cases, recipes, frames and builds, checked against one another."""

import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.commands.grade.frames import FramePaths, read_hierarchies, with_pictures_read
from uxgrill.commands.grade.ocr import Ocr
from uxgrill.commands.grade.run_documents import read_goals, read_persona, read_releases
from uxgrill.commands.grade.run_inputs import RunContents, raise_blockers
from uxgrill.errors import InputError, named
from uxgrill.inputs.cases import JourneyCase, read_cases, with_not_reached
from uxgrill.inputs.recipe import RecipeFile, read_recipe
from uxgrill.store import run_folder as names
from uxgrill.store.capture_reader import FrameRow, read_capture_manifest
from uxgrill.store.run_folder import RunFolder, digest_of
from uxgrill_core.grading import Strings
from uxgrill_core.grading.recipes import frame_name, script_of
from uxgrill_core.grading.release_gate import FRESHNESS_UNKNOWN, why_stale
from uxgrill_core.grading.strings import listed
from uxgrill_core.schema.captures import CapturedJourney, Instant, JourneyScript, MoveKind
from uxgrill_core.schema.verdict import Concern, Inputs, Party, Urgency

# Maestro names these itself, after a command that failed or was skipped, and they are listed in no order.
_AUTOMATIC_SCREENSHOT = re.compile(
    r"screenshot-(?:shard-\d+-)?\W+-\d{10,}|step-\d{3,4}-(?:[a-z]+[A-Z]|swipe|scroll|repeat|retry)"
)


class AppRun:
    """A CommCare run to grade. The constructor checks and hashes its files, which is all the gate needs."""

    capture_path = names.CAPTURE_MANIFEST

    def __init__(self, folder: RunFolder, flows: Path | None) -> None:
        if flows and not flows.is_dir():
            raise InputError(f"{named('flows')}: {flows} is not a folder")
        self._folder = folder
        self._notes = folder.required(names.JOURNEY_NOTES, "the pdd-to-app-journeys step writes it")
        cases = folder.required(names.TEST_CASES, "the app-test-cases step writes it")
        not_reached = folder.optional(names.NOT_REACHED)
        self._cases = with_not_reached(read_cases(cases), not_reached)
        ids = listed(case.spec.id for case in self._cases.cases)
        self._manifest_path = folder.required(names.CAPTURE_MANIFEST, f"run `uxgrill capture` for {ids}")
        # Hash before reading, so that a file that changes in between fails the gate.
        digests = {
            names.TEST_CASES: digest_of([cases]),
            names.CAPTURE_MANIFEST: digest_of([self._manifest_path]),
            names.NOT_REACHED: digest_of([not_reached]),
        }
        self._manifest = read_capture_manifest(self._manifest_path, self._cases.cases)
        self._releases = read_releases(folder)
        self._blockers: list[str] = []
        recipes = {case.spec.id: file for case in self._cases.cases if (file := self._recipe(case, flows))}
        self._scripts = {journey: script_of(file.recipe) for journey, file in recipes.items()}
        self._rows = {
            journey: _in_capture_order(rows, self._scripts.get(journey, JourneyScript(0, 0)))
            for journey, rows in self._manifest.rows.items()
        }
        self._files = {case.spec.id: self._frame_files(case) for case in self._cases.cases}
        apps = dict.fromkeys(case.spec.app for case in self._cases.cases)
        for app in (app for app in apps if app not in self._releases):
            self._blockers.append(
                f"{folder.path / names.DEPLOY_SUMMARY}: gives no build id for the {app} app "
                f"({app}_build_id), and nor does {names.RELEASE_SUMMARY}"
            )
        raise_blockers(self._blockers)
        for journey, files in self._files.items():
            pairs = ((file.hierarchy, folder.path / file.picture if file.picture else None) for file in files)
            digests[f"the frames of {journey}"] = digest_of(path for pair in pairs for path in pair)
        for journey, recipe in recipes.items():
            digests[f"the recipe of {journey}"] = digest_of(recipe.files)

        self.target = self._cases.target or folder.root.name
        self.artifact_refs = {f"{app}_build_id": one.build_id for app, one in self._releases.items()}
        self.inputs = Inputs(digests, flows=folder.relative(flows) if flows else None)

    def read(self, ocr: Ocr, strings: Strings, workers: int) -> RunContents:
        """Read every frame, with OCR where it is needed. Raises `InputError` if the frames are stale."""
        concerns = [*self._cases.concerns, *self._check_freshness()]
        if without_case := self._manifest.unknown_journeys:
            message = f"not graded, having frames but no test case: {', '.join(without_case)}"
            concerns.append(Concern(Urgency.INFO, Party.HARNESS, message))
        specs = [case.spec for case in self._cases.cases]
        goals = read_goals(self._notes, (spec.name for spec in specs))
        persona = read_persona(self._notes, self._folder.optional(names.DESIGN_NOTES))
        journeys = []
        read = read_hierarchies(list(self._files.values()), self._folder.path, workers)
        for spec, goal, frames in zip(specs, goals, read, strict=True):
            if goal is None:
                message = f'{spec.id}: no journey in {names.JOURNEY_NOTES} has the title "{spec.name}"'
                concerns.append(Concern(Urgency.WARN, Party.INSTRUMENT, message))
            breakage = self._manifest.broken_off.get(spec.id)
            broke_at = f"it failed at {breakage.failed_step}" if breakage else None
            spec = evolve(spec, goal=goal or spec.goal)
            journeys.append(CapturedJourney(spec, self._scripts[spec.id], frames, broke_at))
        journeys = with_pictures_read(journeys, self._folder.path, ocr, strings)
        return RunContents(tuple(journeys), persona, tuple(concerns))

    def _recipe(self, case: JourneyCase, flows: Path | None) -> RecipeFile | None:
        """Read a test case's recipe, or record a blocker and return None."""
        try:
            if path := self._folder.find(case.recipe):
                recipe = read_recipe(path, flows=flows, root=self._folder.path)
                self._folder.inputs.update(file.resolve() for file in recipe.files)
                return recipe
            self._blockers.append(f"{case.place}: the recipe of {case.spec.id}, {case.recipe}, is missing")
        except ValueError as error:
            self._blockers.append(f"{case.place}: the recipe of {case.spec.id}: {error}")
        except InputError as error:
            self._blockers.append(f"{error} (in the recipe of {case.spec.id})")
        return None

    def _frame_files(self, case: JourneyCase) -> list[FramePaths]:
        """Find the files of a journey's frames. Records a blocker if its capture is unfinished or empty."""
        journey, manifest = case.spec.id, self._manifest_path
        rows, breakage = self._rows[journey], self._manifest.broken_off.get(journey)
        if breakage and not breakage.is_app_fault:
            problem = f"the harness broke off {journey} at {breakage.failed_step}"
            self._blockers.append(f"{manifest}:{breakage.line}: {problem}; capture it again")
        elif failure := self._manifest.failures.get(journey):
            line, status = failure
            problem = f"the status of {journey} is {status}, so its frames are not those of a finished walk"
            self._blockers.append(f"{manifest}:{line}: {problem}; capture it again")
        elif not rows:
            self._blockers.append(f"{manifest}: {journey} has no frames, so {case.recipe} did not run")
        return [self._files_of(row, journey) for row in rows]

    def _files_of(self, row: FrameRow, journey: str) -> FramePaths:
        """Find the hierarchy and picture of one row of the manifest. Records a blocker if it has neither."""
        place = f"{self._manifest_path}:{row.line}: {row.step} of {journey}"
        hierarchy = picture = None
        try:
            for path in filter(None, (row.path, *row.identical_paths)):
                stem, name = _stem_and_picture(path)
                hierarchy = hierarchy or self._folder.find(f"{stem}.xml") or self._folder.find(f"{stem}.XML")
                picture = picture or (name if self._folder.find(name) else None)
                if hierarchy and picture:
                    break
        except ValueError as error:
            self._blockers.append(f"{place}: {error}")
            return FramePaths(row.step, None, None)
        if not hierarchy and not picture and not row.is_listed_apart:
            missing = _stem_and_picture(row.path)[1]
            self._blockers.append(f"{place}: {missing} is missing, and so is its .xml; capture it again")
        return FramePaths(row.step, hierarchy, picture)

    def _check_freshness(self) -> list[Concern]:
        """Raise `InputError` for frames of an old build. Return a concern where that cannot be checked."""
        times_by_app: dict[str, list[Instant | None]] = {}
        for case in self._cases.cases:
            rows = (row for row in self._rows[case.spec.id] if not row.is_listed_apart)
            times_by_app.setdefault(case.spec.app, []).extend(row.captured_at for row in rows)
        stale, undated = [], []
        for app, times in times_by_app.items():
            release, captured_build = self._releases[app], self._manifest.build_ids.get(app)
            if why := why_stale(release, captured_build, times):
                stale.append(f"{self._manifest_path}: the {app} app's frames are stale: {why}; capture again")
            elif not captured_build and not (release.released_at and all(times)):
                lack = "it takes build_ids in the capture manifest, or times for the release and every frame"
                undated.append(Concern(Urgency.WARN, Party.HARNESS, f"{FRESHNESS_UNKNOWN} for {app}: {lack}"))
        raise_blockers(stale)
        return undated


def _stem_and_picture(path: str) -> tuple[str, str]:
    """A frame's path without its extension, and the path of its picture."""
    stem, ending = posixpath.splitext(path)
    if ending.lower() not in (".png", ".xml", ".jpg", ".jpeg"):
        return path, f"{path}.png"
    return stem, stem + (".png" if ending.lower() == ".xml" else ending)


def _in_capture_order(rows: Sequence[FrameRow], script: JourneyScript) -> list[FrameRow]:
    """Put a journey's manifest rows in the order of capture, without Maestro's automatic screenshots.

    A duplicate frame that is listed apart goes where the recipe takes it, or is dropped if it never does.
    """
    steps = {move.words: at for at, move in enumerate(script.moves) if move.kind is MoveKind.FRAME}

    def position_of(row: FrameRow) -> int | None:
        return steps.get(frame_name(row.step))

    named = [row for row in rows if position_of(row) is not None or not _AUTOMATIC_SCREENSHOT.match(row.step)]
    ordered = [row for row in named if not row.is_listed_apart]
    for row in named:
        if row.is_listed_apart and (position := position_of(row)) is not None:
            positions = enumerate(map(position_of, ordered), 1)
            earlier = (at for at, own in positions if own is not None and own < position)
            ordered.insert(max(earlier, default=0), row)
    return ordered
