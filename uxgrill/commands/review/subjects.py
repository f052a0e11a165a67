"""What there is to review in a run, and through whose eyes."""

from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.inputs.manifest_file import yaml_of
from uxgrill.inputs.yaml_tree import Document, normal_key
from uxgrill.reports.digest import with_states
from uxgrill.reports.pictures import Screenshots
from uxgrill.support.text import read_text
from uxgrill_core.schema import Missed, NativePage, Observations, Page, Visit, Walk
from uxgrill_core.schema.form import FormPage
from uxgrill_core.triage.notes import Lens

MOST_LENSES = 2


@frozen
class ReviewScreen:
    """`screenshot` is a path within the run, or None when there is no such file."""

    step: str
    screenshot: str | None
    error: str | None = None


@frozen
class Subject:
    """A journey has a still for each step. A route has one, and `also` a picture of the whole page."""

    visit: Visit
    persona: str | None
    stills: tuple[ReviewScreen, ...]
    reached: bool | None = None
    also: str | None = None

    @property
    def screenshots(self) -> list[str]:
        return list(filter(None, (*(still.screenshot for still in self.stills), self.also)))


def subjects_of(observations: Observations, folder: Path) -> list[Subject]:
    screenshots = Screenshots(folder)

    def kept(path: str | None) -> str | None:
        return path if screenshots.has(path) else None

    def subject(visit: Visit, outcome: Page | NativePage | Walk) -> Subject:
        persona = outcome.conditions.persona
        if isinstance(outcome, Walk):
            stills = tuple(
                ReviewScreen(step.text, kept(step.screenshot), step.error) for step in outcome.steps
            )
            return Subject(visit, persona, stills, outcome.reached)
        if isinstance(outcome, Page):
            return Subject(
                visit,
                persona,
                (ReviewScreen("", kept(outcome.screenshot_fold)),),
                also=kept(outcome.screenshot_full),
            )
        return Subject(
            visit, persona, (ReviewScreen("", kept(outcome.picture.path if outcome.picture else None)),)
        )

    return [
        subject(seen.visit, seen.outcome)
        for seen in with_states(observations.visits)
        if not isinstance(seen.outcome, Missed | FormPage)
    ]


def lenses_of(manifest: Path | None, chosen: Sequence[str], subjects: Sequence[Subject]) -> list[Lens]:
    """Without a choice: personas with a goal, those that the run used first. No variable is read."""
    goals = _goals(manifest) if manifest else {}
    if unknown := [name for name in chosen if name not in goals]:
        raise InputError(f"unknown persona {unknown[0]}; the manifest has: {', '.join(goals) or 'none'}")
    if len(set(chosen)) > MOST_LENSES:
        raise InputError(f"a review looks through at most {MOST_LENSES} personas")
    used = {subject.persona for subject in subjects}
    names = dict.fromkeys(chosen) or sorted(goals, key=lambda name: (not goals[name], name not in used))
    return [Lens(name, goals[name]) for name in list(names)[:MOST_LENSES]]


def _goals(manifest: Path) -> dict[str, str]:
    document = Document(manifest, yaml_of(manifest, read_text(manifest)))
    entries = (document.root.pairs(normal_key) or {}).get("personas")
    personas = (entry.pairs(normal_key) or {} for entry in entries.items("a persona")) if entries else ()
    goals = {
        name: (keys["goal"].text() if "goal" in keys else None) or ""
        for keys in personas
        if "name" in keys and (name := keys["name"].text())
    }
    document.raise_defects()
    return goals
