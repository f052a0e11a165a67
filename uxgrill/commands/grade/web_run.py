"""Reads the journeys of a web audit's run folder, with the test cases that say what each should show."""

from pathlib import Path

from attrs import evolve

from uxgrill.commands.grade.ocr import Ocr
from uxgrill.commands.grade.run_inputs import RunContents, raise_blockers
from uxgrill.errors import InputError, named
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.cases import JourneyCase, read_cases, with_not_reached
from uxgrill.inputs.steps import parse_step
from uxgrill.store.run_folder import RunFolder, digest_of
from uxgrill.store.run_reader import RECORD, load_observations
from uxgrill_core.grading import Strings
from uxgrill_core.grading.walkthrough import is_refusal_only
from uxgrill_core.grading.web import WebStep, web_journey
from uxgrill_core.measures.journey import UNPROVEN
from uxgrill_core.schema import Gap, Missed, PlannedVisit, Platform, VisitKind, Walk, WalkedStep
from uxgrill_core.schema.captures import CapturedJourney
from uxgrill_core.schema.verdict import Concern, Inputs, Party, Urgency

_NOT_REACHED = "not-reached.yaml"


class WebRun:
    """A web audit to grade, as `AppRun` is for an app. A journey is graded once for each of its viewports."""

    capture_path = RECORD

    def __init__(self, folder: RunFolder, test_cases: Path) -> None:
        self._folder = folder
        folder.inputs.add(test_cases.resolve())
        folder.required(RECORD, f"{named('test_cases')} is for the run folder of an audit")
        not_reached = folder.optional(_NOT_REACHED)
        digests = {"the file of test cases": digest_of([test_cases]), _NOT_REACHED: digest_of([not_reached])}
        self._cases = with_not_reached(read_cases(test_cases, for_web=True), not_reached)
        observations = load_observations(folder.path)
        if observations.header.settings.platform is not Platform.WEB:
            raise InputError(f"{folder.path}: is an audit of an app; grade what `uxgrill capture` writes")
        self._outcomes = {seen.visit: seen.outcome for seen in observations.visits}
        self._planned = [one for one in observations.header.planned if one.visit.kind is VisitKind.JOURNEY]
        self._walks: list[tuple[JourneyCase, PlannedVisit, Walk]] = []
        raise_blockers([blocker for case in self._cases.cases for blocker in self._find_walks(case)])
        for _, planned, walk in self._walks:
            files = (planned.measures_path, *(step.screenshot for step in walk.steps if step.screenshot))
            digests[f"the walk of {_journey_id(planned)}"] = digest_of(map(folder.optional, files))

        self.target = self._cases.target or observations.header.settings.base_url or folder.root.name
        self.artifact_refs: dict[str, str] = {}
        self.inputs = Inputs(digests, test_cases=folder.relative(test_cases))

    def read(self, ocr: Ocr, strings: Strings, workers: int) -> RunContents:
        """Convert the recorded journeys. The arguments are unused, since their text is already recorded."""
        concerns = list(self._cases.concerns)
        graded = {case.spec.id for case in self._cases.cases}
        if others := dict.fromkeys(one.visit.name for one in self._planned if one.visit.name not in graded):
            message = f"not graded, having been walked but having no test case: {', '.join(others)}"
            concerns.append(Concern(Urgency.INFO, Party.INSTRUMENT, message))
        journeys = tuple(self._captured_journey(*walked) for walked in self._walks)
        return RunContents(journeys, "", tuple(concerns))

    def _find_walks(self, case: JourneyCase) -> list[str]:
        """Collect the test case's recorded walks, and return blockers for missing or unproven ones."""
        visits = [planned for planned in self._planned if planned.visit.name == case.spec.id]
        blockers = [] if visits else [f"{case.place}: the audit has no journey named {case.spec.id}"]
        for planned in visits:
            outcome = self._outcomes.get(planned.visit)
            if isinstance(outcome, Walk) and outcome.is_unproven and not is_refusal_only(case.spec):
                blockers.append(f"{self._folder.path / RECORD}: {_journey_id(planned)}: {UNPROVEN}")
            elif isinstance(outcome, Walk) and outcome.steps:
                self._walks.append((case, planned, outcome))
            else:
                why = outcome.detail if isinstance(outcome, Missed) else "the audit did not get to it"
                blockers.append(f"{self._folder.path / RECORD}: {_journey_id(planned)} was not walked: {why}")
        return blockers

    def _captured_journey(self, case: JourneyCase, planned: PlannedVisit, walk: Walk) -> CapturedJourney:
        # Each viewport counts as an app: the same actions may rightly lead to another screen on a phone.
        spec = evolve(case.spec, id=_journey_id(planned), app=planned.visit.viewport)
        steps = [self._web_step(walked, planned) for walked in walk.steps]
        # An unproven walk is one that is meant to be refused, and its frames show whether it was.
        reached = walk.reached or walk.is_unproven
        return web_journey(spec, f"{walk.conditions.persona} {walk.start}", steps, reached=reached)

    def _web_step(self, walked: WalkedStep, planned: PlannedVisit) -> WebStep:
        with as_input_error(f"{self._folder.path / planned.measures_path}: step {walked.index}:"):
            step = parse_step(walked.text)
        page = walked.texts or Gap("the audit kept no text of the page; run it without --no-screenshots")
        has_picture = walked.screenshot and self._folder.optional(walked.screenshot)
        return WebStep(step, page, walked.screenshot if has_picture else None, walked.error)


def _journey_id(planned: PlannedVisit) -> str:
    return f"{planned.visit.name}@{planned.visit.viewport}"
