"""Which visits a run makes, and which of them may run side by side."""

from attrs import evolve, frozen

from uxgrill_core.measures import requested_checks
from uxgrill_core.schema import PlannedVisit, Settings, Viewport, Visit, VisitKind, plan_visits
from uxgrill_core.schema.manifest import Journey, Manifest, Route


@frozen
class Task:
    planned: PlannedVisit
    subject: Route | Journey
    viewport: Viewport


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


def make_plan(manifest: Manifest, settings: Settings) -> Plan:
    """Journeys change data, so they follow the routes, and those of one persona follow each other."""
    subjects: list[tuple[VisitKind, Route | Journey]] = [
        *((VisitKind.ROUTE, route) for route in manifest.routes),
        *((VisitKind.JOURNEY, journey) for journey in manifest.journeys),
    ]
    wanted = [(kind, subject, viewport) for viewport in settings.viewports for kind, subject in subjects]
    planned = plan_visits(Visit(kind, subject.name, viewport.name) for kind, subject, viewport in wanted)
    if requested_checks(VisitKind.ROUTE, settings):
        states = (subject.audits if isinstance(subject, Journey) else () for _, subject, _ in wanted)
        planned = tuple(
            evolve(plan, states=tuple(point.name for point in points))
            for plan, points in zip(planned, states, strict=True)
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
            journeys.setdefault(plan.visit if subject.parallel else subject.persona, []).append(task)
    return Plan(planned, [routes, list(journeys.values())])
