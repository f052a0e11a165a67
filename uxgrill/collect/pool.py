"""Runs a plan's visits on a pool of threads."""

import concurrent.futures
import queue
import threading
from collections.abc import Callable
from typing import Protocol

from uxgrill.collect.plan import Lane, Plan, Task
from uxgrill_core.schema import VisitObservation


class Observer(Protocol):
    """Makes visits, in a browser or elsewhere."""

    @property
    def stopped(self) -> threading.Event: ...

    def stop(self) -> None: ...

    def observe(self, task: Task) -> VisitObservation: ...


def collect(collector: Observer, plan: Plan, workers: int, keep: Callable[[VisitObservation], None]) -> None:
    """`keep` is called on this thread, as each visit ends. If it raises, all visits stop."""
    results: queue.SimpleQueue[VisitObservation | concurrent.futures.Future[None]] = queue.SimpleQueue()

    def run(lane: Lane) -> None:
        for task in lane:
            if not collector.stopped.is_set():
                results.put(collector.observe(task))

    with concurrent.futures.ThreadPoolExecutor(workers, "uxgrill-worker") as pool:
        try:
            for lanes in plan.phases:
                for lane in lanes:
                    pool.submit(run, lane).add_done_callback(results.put)
                for _ in range(len(lanes) + sum(map(len, lanes))):
                    if isinstance(result := results.get(), VisitObservation):
                        keep(result)
                    else:
                        result.result()
        except BaseException:
            collector.stop()
            raise
