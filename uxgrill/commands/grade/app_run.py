"""A CommCare run folder: its test cases, recipes, frames and builds, checked against one another."""

import posixpath
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from uxgrill.commands.grade.frames import FrameFiles, read_hierarchies, with_pictures_read
from uxgrill.commands.grade.journey_notes import read_journey_notes
from uxgrill.commands.grade.ocr import Ocr
from uxgrill.commands.grade.releases import read_releases
from uxgrill.commands.grade.survey import Captures, halt_on
from uxgrill.commands.grade.walk_order import in_walk_order
from uxgrill.errors import InputError
from uxgrill.inputs.cases import Case, read_cases, with_not_reached
from uxgrill.inputs.recipe import RecipeFile, read_recipe
from uxgrill.store import captures as names
from uxgrill.store.capture_reader import Row, read_capture_manifest
from uxgrill.store.captures import RunFolder, digest_of
from uxgrill_core.grading import Strings, freshness
from uxgrill_core.grading.marks import listed
from uxgrill_core.grading.recipes import script_of
from uxgrill_core.grading.release_gate import FRESHNESS_UNKNOWN
from uxgrill_core.schema.captures import CapturedJourney, Frame, JourneyScript, JourneySpec, Provenance
from uxgrill_core.schema.verdict import Concern, Inputs, Party, Urgency


class AppRun:
    """Making one reads all but the frames' contents, which is as much as the gate needs."""

    capture_path = names.CAPTURE_MANIFEST

    def __init__(self, folder: RunFolder, flows: Path | None) -> None:
        if flows and not flows.is_dir():
            raise InputError(f"--flows: {flows} is not a folder")
        self._folder = folder
        self._notes = folder.required(names.JOURNEY_NOTES, "the pdd-to-app-journeys step writes it")
        cases = folder.required(names.TEST_CASES, "the app-test-cases step writes it")
        not_reached = folder.optional(names.NOT_REACHED)
        self._cases = with_not_reached(read_cases(cases), not_reached)
        ids = listed(case.spec.id for case in self._cases.cases)
        self._manifest_path = folder.required(names.CAPTURE_MANIFEST, f"run `uxgrill capture` for {ids}")
        # Digests come before contents: a file that changes in between then shuts the gate.
        digests = {
            names.TEST_CASES: digest_of([cases]),
            names.CAPTURE_MANIFEST: digest_of([self._manifest_path]),
            names.NOT_REACHED: digest_of([not_reached]),
        }
        self._manifest = read_capture_manifest(self._manifest_path, self._cases.cases)
        self._releases = read_releases(folder)
        self._blockers: list[str] = []
        self._recipes = {
            case.spec.id: recipe for case in self._cases.cases if (recipe := self._recipe(case, flows))
        }
        self._scripts = {journey: script_of(file.recipe) for journey, file in self._recipes.items()}
        self._rows = {
            journey: in_walk_order(rows, self._scripts.get(journey, JourneyScript(0, 0)))
            for journey, rows in self._manifest.rows.items()
        }
        self._files = {case.spec.id: self._frame_files(case) for case in self._cases.cases}
        halt_on([*self._blockers, *self._without_builds()])
        for journey, files in self._files.items():
            pairs = ((file.hierarchy, folder.path / file.picture if file.picture else None) for file in files)
            digests[f"the frames of {journey}"] = digest_of(path for pair in pairs for path in pair)
        for journey, recipe in self._recipes.items():
            digests[f"the recipe of {journey}"] = digest_of(recipe.files)

        self.target = self._cases.target or folder.root.name
        self.artifact_refs = freshness.artifact_refs(self._releases)
        self.inputs = Inputs(digests, flows=folder.relative(flows) if flows else None)

    def read(self, ocr: Ocr | None, strings: Strings, workers: int) -> Captures:
        concerns = [*self._cases.concerns, *self._check_freshness()]
        if strangers := self._manifest.strangers:
            message = f"not graded, having frames but no test case: {', '.join(strangers)}"
            concerns.append(Concern(Urgency.INFO, Party.HARNESS, message))
        notes = read_journey_notes(self._notes, self._folder.optional(names.DESIGN_NOTES))
        journeys = []
        read = read_hierarchies(list(self._files.values()), self._folder.path, workers)
        for case, frames in zip(self._cases.cases, read, strict=True):
            spec, goal = case.spec, notes.goal_of(case.spec.name)
            if goal is None:
                message = f'{spec.id}: no journey in {names.JOURNEY_NOTES} has the title "{spec.name}"'
                concerns.append(Concern(Urgency.WARN, Party.INSTRUMENT, message))
            journeys.append(self._journey(evolve(spec, goal=goal or spec.goal), frames))
        journeys = with_pictures_read(journeys, self._folder.path, ocr, strings)
        return Captures(tuple(journeys), notes.persona, tuple(concerns))

    def _journey(self, spec: JourneySpec, frames: tuple[Frame, ...]) -> CapturedJourney:
        breakage = self._manifest.breakages.get(spec.id)
        broke_at = f"it failed at {breakage.failed_step}" if breakage else None
        return CapturedJourney(spec, self._scripts[spec.id], frames, broke_at)

    def _recipe(self, case: Case, flows: Path | None) -> RecipeFile | None:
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

    def _frame_files(self, case: Case) -> list[FrameFiles]:
        journey, manifest = case.spec.id, self._manifest_path
        rows, breakage = self._rows[journey], self._manifest.breakages.get(journey)
        if breakage and not breakage.is_the_apps_fault:
            self._blockers.append(
                f"{manifest}:{breakage.line}: the harness broke off {journey} at {breakage.failed_step}; "
                "capture it again"
            )
        elif failure := self._manifest.failures.get(journey):
            self._blockers.append(
                f"{manifest}:{failure[0]}: the status of {journey} is {failure[1]}, so its frames are not "
                "those of a finished walk; capture it again"
            )
        elif not rows:
            self._blockers.append(f"{manifest}: {journey} has no frames, so {case.recipe} did not run")
        return [self._files_of(row, journey) for row in rows]

    def _files_of(self, row: Row, journey: str) -> FrameFiles:
        place = f"{self._manifest_path}:{row.line}: {row.step} of {journey}"
        hierarchy = picture = None
        try:
            for path in filter(None, (row.path, *row.twins)):
                stem, name = _stem_and_picture(path)
                hierarchy = hierarchy or self._folder.find(f"{stem}.xml") or self._folder.find(f"{stem}.XML")
                picture = picture or (name if self._folder.find(name) else None)
                if hierarchy and picture:
                    break
        except ValueError as error:
            self._blockers.append(f"{place}: {error}")
            return FrameFiles(row.step, None, None)
        if not hierarchy and not picture and not row.is_apart:
            missing = _stem_and_picture(row.path)[1]
            self._blockers.append(f"{place}: {missing} is missing, and so is its .xml; capture it again")
        return FrameFiles(row.step, hierarchy, picture)

    def _apps(self) -> list[str]:
        return list(dict.fromkeys(case.spec.app for case in self._cases.cases))

    def _without_builds(self) -> Iterator[str]:
        for app in self._apps():
            if app not in self._releases:
                yield (
                    f"{self._folder.path / names.DEPLOY_SUMMARY}: gives no build id for the {app} app "
                    f"({app}_build_id), and nor does {names.RELEASE_SUMMARY}"
                )

    def _check_freshness(self) -> list[Concern]:
        stale, undated = [], []
        for app in self._apps():
            journeys = (case.spec.id for case in self._cases.cases if case.spec.app == app)
            times = [
                row.captured_at for journey in journeys for row in self._rows[journey] if not row.is_apart
            ]
            earliest = min((time for time in times if time is not None), default=None)
            capture = Provenance(self._manifest.build_ids.get(app), earliest, None not in times)
            if why := freshness.why_stale(self._releases[app], capture):
                stale.append(f"{self._manifest_path}: the {app} app's frames are stale: {why}; capture again")
            elif not freshness.can_be_dated(self._releases[app], capture):
                lack = "it takes build_ids in the capture manifest, or times for the release and every frame"
                undated.append(Concern(Urgency.WARN, Party.HARNESS, f"{FRESHNESS_UNKNOWN} for {app}: {lack}"))
        halt_on(stale)
        return undated


def _stem_and_picture(path: str) -> tuple[str, str]:
    stem, ending = posixpath.splitext(path)
    if ending.lower() not in (".png", ".xml", ".jpg", ".jpeg"):
        return path, f"{path}.png"
    return stem, stem + (".png" if ending.lower() == ".xml" else ending)
