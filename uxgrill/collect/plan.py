"""Which visits a run makes, and which of them may run side by side."""

from collections.abc import Callable, Container

from attrs import evolve, frozen

from uxgrill_core.compare.shards import visits_for_shard
from uxgrill_core.measures import requested_checks
from uxgrill_core.schema import PlannedVisit, Settings, Shard, Viewport, Visit, VisitKind, plan_visits
from uxgrill_core.schema.manifest import Journey, Manifest, Route
from uxgrill_core.sequences import group_pairs


@frozen
class Task:
    """One visit to make: a route or a journey at one viewport."""

    planned: PlannedVisit
    subject: Route | Journey
    viewport: Viewport

    @property
    def group(self) -> Visit | str | None:
        """A key that is equal for the tasks that must follow each other: the journeys of one persona."""
        is_alone = isinstance(self.subject, Route) or self.subject.parallel
        return self.planned.visit if is_alone else self.subject.persona

    def save_screenshot(self, save: Callable[[str, bytes], None], view: str, png: bytes) -> str:
        """Stores one of the visit's screenshots, and returns its path within the run."""
        save(path := self.planned.screenshot_path(view), png)
        return path


Lane = list[Task]
"""Tasks that run one after another."""


@frozen
class Plan:
    """A run's visits, in phases that follow each other. The lanes of one phase may run side by side."""

    planned: tuple[PlannedVisit, ...]
    phases: list[list[Lane]]

    @property
    def tasks(self) -> list[Task]:
        return [task for phase in self.phases for lane in phase for task in lane]

    def without(self, visits: Container[Visit]) -> "Plan":
        """A copy that has no tasks for these visits, though it still lists them as planned."""
        phases = [
            [rest for lane in phase if (rest := [task for task in lane if task.planned.visit not in visits])]
            for phase in self.phases
        ]
        return Plan(self.planned, phases)

    def part(self, shard: Shard) -> "Plan":
        """The plan of one shard. Tasks that must follow each other stay in the same shard."""
        groups = group_pairs((task.group, task.planned.visit) for task in self.tasks)
        own = visits_for_shard(groups.values(), shard)
        phases = self.without({planned.visit for planned in self.planned} - own).phases
        return Plan(tuple(planned for planned in self.planned if planned.visit in own), phases)


def make_plan(manifest: Manifest, settings: Settings) -> Plan:
    """Plans each route and journey at each viewport. Journeys change data, so they follow the routes."""
    subjects: list[tuple[VisitKind, Route | Journey]] = [
        *((VisitKind.ROUTE, route) for route in manifest.routes),
        *((VisitKind.JOURNEY, journey) for journey in manifest.journeys),
    ]
    wanted = [(kind, subject, viewport) for viewport in settings.viewports for kind, subject in subjects]
    visits = plan_visits(Visit(kind, subject.name, viewport.name) for kind, subject, viewport in wanted)
    has_route_checks = bool(requested_checks(VisitKind.ROUTE, settings))
    planned: list[PlannedVisit] = []
    routes: list[Lane] = []
    journeys: dict[Visit | str | None, Lane] = {}
    for visit, (kind, subject, viewport) in zip(visits, wanted, strict=True):
        if isinstance(subject, Route):
            task = Task(evolve(visit, listed_by=subject.listed_by), subject, viewport)
            if has_route_checks:
                routes.append([task])
        else:
            states = tuple(point.name for point in subject.audits if has_route_checks)
            task = Task(evolve(visit, states=states), subject, viewport)
            if states or requested_checks(kind, settings):
                journeys.setdefault(task.group, []).append(task)
        planned.append(task.planned)
    return Plan(tuple(planned), [routes, list(journeys.values())])
