"""Which visits a run makes, and which of them may run side by side."""

from collections.abc import Container

from attrs import evolve, frozen

from uxgrill_core.compare.shards import visits_for_shard
from uxgrill_core.measures import requested_checks
from uxgrill_core.schema import PlannedVisit, Settings, Shard, Viewport, Visit, VisitKind, plan_visits
from uxgrill_core.schema.manifest import Journey, Manifest, Route


@frozen
class Task:
    planned: PlannedVisit
    subject: Route | Journey
    viewport: Viewport

    @property
    def group(self) -> Visit | str | None:
        """Equal for the tasks that must follow each other: the journeys of one persona."""
        is_alone = isinstance(self.subject, Route) or self.subject.parallel
        return self.planned.visit if is_alone else self.subject.persona


Lane = list[Task]
"""Tasks that run one after another."""


@frozen
class Plan:
    """Each phase is a list of lanes, and begins when the one before has ended."""

    planned: tuple[PlannedVisit, ...]
    phases: list[list[Lane]]

    @property
    def tasks(self) -> list[Task]:
        return [task for phase in self.phases for lane in phase for task in lane]

    def without(self, visits: Container[Visit]) -> "Plan":
        """Still plans these visits, but does not make them."""
        phases = [
            [rest for lane in phase if (rest := [task for task in lane if task.planned.visit not in visits])]
            for phase in self.phases
        ]
        return Plan(self.planned, phases)

    def part(self, shard: Shard) -> "Plan":
        groups: dict[Visit | str | None, list[Visit]] = {}
        for task in self.tasks:
            groups.setdefault(task.group, []).append(task.planned.visit)
        own = visits_for_shard(groups.values(), shard)
        phases = self.without({planned.visit for planned in self.planned} - own).phases
        return Plan(tuple(planned for planned in self.planned if planned.visit in own), phases)


def make_plan(manifest: Manifest, settings: Settings) -> Plan:
    """Journeys change data, so they follow the routes, and those of one persona follow each other."""
    subjects: list[tuple[VisitKind, Route | Journey]] = [
        *((VisitKind.ROUTE, route) for route in manifest.routes),
        *((VisitKind.JOURNEY, journey) for journey in manifest.journeys),
    ]
    wanted = [(kind, subject, viewport) for viewport in settings.viewports for kind, subject in subjects]
    planned = plan_visits(Visit(kind, subject.name, viewport.name) for kind, subject, viewport in wanted)
    has_route_checks = bool(requested_checks(VisitKind.ROUTE, settings))
    planned = tuple(
        evolve(plan, listed_by=subject.listed_by)
        if isinstance(subject, Route)
        else evolve(plan, states=tuple(point.name for point in subject.audits if has_route_checks))
        for plan, (_, subject, _) in zip(planned, wanted, strict=True)
    )

    routes: list[Lane] = []
    journeys: dict[Visit | str | None, Lane] = {}
    for plan, (kind, subject, viewport) in zip(planned, wanted, strict=True):
        if not (requested_checks(kind, settings) or plan.states):
            continue
        task = Task(plan, subject, viewport)
        if isinstance(subject, Route):
            routes.append([task])
        else:
            journeys.setdefault(task.group, []).append(task)
    return Plan(planned, [routes, list(journeys.values())])
