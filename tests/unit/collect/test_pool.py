import threading
from collections import defaultdict

from uxgrill.collect.plan import make_plan
from uxgrill.collect.pool import run_tasks
from uxgrill.inputs.viewports import choose_viewports
from uxgrill_core.schema import Build, Missed, Settings, SkipReason, VisitObservation
from uxgrill_core.schema.manifest import Journey, Manifest, Route


class InStep:
    """Lets no worker go on until all of them have a visit."""

    def __init__(self, workers):
        self.stopped = threading.Event()
        self.stop = self.stopped.set
        self.by_worker = defaultdict(list)
        self._all_busy = threading.Barrier(workers)

    def observe(self, task):
        self.by_worker[threading.get_ident()].append(f"{task.viewport.name} {task.subject.name}")
        self._all_busy.wait(30)
        return VisitObservation(task.planned.visit, Missed(SkipReason.MEASURE_FAILED, "not opened"))


def visits_by_worker(workers, viewports, **subjects):
    manifest = Manifest("http://localhost", Build.PROD, **subjects)
    plan = make_plan(manifest, Settings("playwright", viewports=choose_viewports(viewports, ())))
    observer = InStep(workers)
    run_tasks(observer, plan.phases, workers, observer.observe, lambda *_: None)
    return sorted(observer.by_worker.values())


def test_each_worker_keeps_to_one_viewport_and_they_meet_in_the_middle():
    routes = tuple(Route(name, f"/{name}") for name in "abcd")
    assert visits_by_worker(4, ["desktop", "mobile"], routes=routes) == [
        [f"{viewport} {name}" for name in names]
        for viewport in ("desktop", "mobile")
        for names in ("ab", "dc")
    ]


def test_the_routes_of_one_persona_follow_each_other():
    routes = tuple(Route(name, f"/{name}", persona=who) for name, who in zip("abcd", "xyxy", strict=True))
    assert visits_by_worker(1, ["desktop"], routes=routes) == [[f"desktop {name}" for name in "acbd"]]


def test_journeys_begin_in_the_order_of_the_manifest():
    journeys = tuple(Journey(name, "/", (), "Done", parallel=True) for name in "abcd")
    firsts = {visits[0] for visits in visits_by_worker(2, ["desktop"], journeys=journeys)}
    assert firsts == {"desktop a", "desktop b"}
