"""Finds what to review in a run, and chooses the personas to review it for."""

from pathlib import Path

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.inputs.manifest_file import yaml_of
from uxgrill.inputs.yaml_tree import YamlDocument, normal_key
from uxgrill.reports.digest import with_states
from uxgrill.reports.pictures import Screenshots
from uxgrill.support.text import read_text
from uxgrill_core.schema import Missed, Observations, Page, Visit, Walk
from uxgrill_core.schema.form import FormPage

_MAX_PERSONAS = 2


@frozen
class ReviewScreen:
    """One screen to review. `screenshot` is a path within the run, or None when there is no such file."""

    step: str
    screenshot: str | None
    error: str | None = None


@frozen
class ReviewedVisit:
    """A visit to review. A journey has a screen for each step; a route has one, and a `full_page` picture."""

    visit: Visit
    persona: str | None
    screens: tuple[ReviewScreen, ...]
    reached: bool | None = None
    full_page: str | None = None

    @property
    def screenshots(self) -> list[str]:
        return list(filter(None, (*(screen.screenshot for screen in self.screens), self.full_page)))


def visits_to_review(observations: Observations, folder: Path) -> list[ReviewedVisit]:
    """Each measured route, state and journey of the run, with the screenshots that exist."""
    screenshots = Screenshots(folder)

    def existing(path: str | None) -> str | None:
        return path if screenshots.has(path) else None

    visits = []
    for seen in with_states(observations.visits):
        if isinstance(outcome := seen.outcome, Missed | FormPage):
            continue
        persona, reached, full_page = outcome.conditions.persona, None, None
        if isinstance(outcome, Walk):
            screens = [ReviewScreen(one.text, existing(one.screenshot), one.error) for one in outcome.steps]
            reached = outcome.reached
        elif isinstance(outcome, Page):
            screens = [ReviewScreen("", existing(outcome.screenshot_fold))]
            full_page = existing(outcome.screenshot_full)
        else:
            screens = [ReviewScreen("", existing(outcome.picture.path if outcome.picture else None))]
        visits.append(ReviewedVisit(seen.visit, persona, tuple(screens), reached, full_page))
    return visits


def choose_personas(manifest: Path | None, chosen: list[str], visits: list[ReviewedVisit]) -> dict[str, str]:
    """Up to two personas' goals, by name: the `chosen`, or else first those with a goal, then in use."""
    goals = _goals(manifest) if manifest else {}
    if unknown := [name for name in chosen if name not in goals]:
        raise InputError(f"unknown persona {unknown[0]}; the manifest has: {', '.join(goals) or 'none'}")
    if len(set(chosen)) > _MAX_PERSONAS:
        raise InputError(f"a review takes at most {_MAX_PERSONAS} personas")
    used = {visit.persona for visit in visits}
    names = dict.fromkeys(chosen) or sorted(goals, key=lambda name: (not goals[name], name not in used))
    return {name: goals[name] for name in list(names)[:_MAX_PERSONAS]}


def _goals(manifest: Path) -> dict[str, str]:
    """Each persona's goal, read straight from the manifest so that no environment variable is needed."""
    document = YamlDocument(manifest, yaml_of(manifest, read_text(manifest)))
    entries = document.root.pairs(normal_key).get("personas")
    personas = (entry.pairs(normal_key) for entry in entries.items("a persona")) if entries else ()
    goals = {
        name: (keys["goal"].text() if "goal" in keys else None) or ""
        for keys in personas
        if "name" in keys and (name := keys["name"].text())
    }
    document.raise_defects()
    return goals
