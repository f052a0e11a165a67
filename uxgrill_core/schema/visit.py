"""Visits, and how a run plans them and divides them into shards."""

import re
from collections.abc import Iterable
from enum import StrEnum

from attrs import field, frozen

from uxgrill_core.schema.fingerprint import make_locator, sha256

_SLUG_LENGTH = 96


class VisitKind(StrEnum):
    ROUTE = "route"
    JOURNEY = "journey"


@frozen
class Visit:
    """One route or journey on one viewport."""

    kind: VisitKind
    name: str
    viewport: str

    def locator(self, subject: str) -> str:
        """The full locator of something on this route. A journey is its own subject."""
        if self.kind is VisitKind.JOURNEY:
            return make_locator("journey", self.viewport, self.name)
        return make_locator(self.name, self.viewport, subject)


@frozen
class PlannedVisit:
    """A visit that a run is to make.

    `stem` names its files in the run folder. `states` name the routes that a journey leads to.
    `listed_by` names the sitemap, folder or Storybook that it comes from, if the run takes all their pages.
    """

    visit: Visit
    stem: str
    states: tuple[str, ...] = ()
    listed_by: str = field(default="", eq=False)

    @property
    def measures_path(self) -> str:
        return f"measures/{self.stem}.json"

    @property
    def axe_path(self) -> str:
        return f"axe/{self.stem}.json"

    @property
    def inputs_path(self) -> str:
        return f"inputs/{self.stem}.json"

    def screenshot_path(self, view: str) -> str:
        return f"screenshots/{self.stem}-{view}.png"


def plan_visits(visits: Iterable[Visit]) -> tuple[PlannedVisit, ...]:
    """Plan the visits, giving each a stem for its file names that no other has."""
    planned: dict[str, PlannedVisit] = {}
    for visit in visits:
        text = f"{visit.name}-{visit.viewport}"
        slug = re.sub("_+", "_", re.sub(r"[^A-Za-z0-9._-]", "_", text))[:_SLUG_LENGTH]
        stem = first_choice = f"{slug}-{sha256(text)[:6]}"
        rank = 1
        while stem.lower() in planned:  # some file systems ignore case
            rank += 1
            stem = f"{first_choice}-{rank}"
        planned[stem.lower()] = PlannedVisit(visit, stem)
    return tuple(planned.values())


@frozen
class Shard:
    """One of `count` parts into which a run's visits are divided. `index` counts from 1."""

    index: int
    count: int

    def __str__(self) -> str:
        return f"{self.index}/{self.count}"
