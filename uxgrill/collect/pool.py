"""Runs a plan's visits on a pool of threads."""

import concurrent.futures
import queue
import threading
from collections import Counter, deque
from collections.abc import Callable
from typing import Protocol, TypeVar

from attrs import Factory, frozen

from uxgrill.collect.plan import Lane, Task
from uxgrill_core.schema import VisitObservation
from uxgrill_core.schema.manifest import Route

T = TypeVar("T")
_Kind = tuple[str, str | None] | None


class Observer(Protocol):
    """Makes visits, in a browser or elsewhere."""

    @property
    def stopped(self) -> threading.Event: ...

    def stop(self) -> None: ...

    def observe(self, task: Task) -> VisitObservation: ...


@frozen
class FileObserver:
    """An `Observer` of saved files, such as dumps or forms. It has no browser or device to stop."""

    observe: Callable[[Task], VisitObservation]
    stopped: threading.Event = Factory(threading.Event)

    def stop(self) -> None:
        self.stopped.set()


class _LaneQueue:
    """Deals out the lanes of one phase. Journeys stay in the order of the plan.

    A browser context can be used again only for the same viewport and persona, so a worker keeps to one such
    kind of route. Every second worker of a kind takes from the far end: neighbouring routes tend to be alike,
    and light pages, which mostly wait, leave the cores idle unless they are mixed with heavy ones.
    """

    def __init__(self, lanes: list[Lane]) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[_Kind, deque[Lane]] = {}
        self._workers: Counter[_Kind] = Counter()
        self._places: dict[int, tuple[_Kind, bool]] = {}
        for lane in lanes:
            first = lane[0]
            kind = (first.viewport.name, first.subject.persona) if isinstance(first.subject, Route) else None
            self._waiting.setdefault(kind, deque()).append(lane)

    def take(self) -> Lane:
        """The next lane for the calling thread. Call it once for each lane."""
        with self._lock:
            place = self._places.get(worker := threading.get_ident())
            if place is None or place[0] not in self._waiting:
                kind = min(self._waiting, key=self._workers.__getitem__)
                place = self._places[worker] = kind, kind is not None and self._workers[kind] % 2 == 1
                self._workers[kind] += 1
            kind, from_far_end = place
            lanes = self._waiting[kind] if len(self._waiting[kind]) > 1 else self._waiting.pop(kind)
            return lanes.pop() if from_far_end else lanes.popleft()


def run_tasks(
    observer: Observer,
    phases: list[list[Lane]],
    workers: int,
    work: Callable[[Task], T],
    keep: Callable[[Task, T], None],
) -> None:
    """Does `work` for each task on a thread pool, phase by phase. `keep` gets each result on this thread.

    If either raises, the `observer` is stopped, which ends all of its visits.
    """
    results: queue.SimpleQueue[tuple[Task, T] | concurrent.futures.Future[None]] = queue.SimpleQueue()

    def run_next(waiting: _LaneQueue) -> None:
        for task in waiting.take():
            if not observer.stopped.is_set():
                results.put((task, work(task)))

    with concurrent.futures.ThreadPoolExecutor(workers, "uxgrill-worker") as pool:
        try:
            for lanes in phases:
                waiting = _LaneQueue(lanes)
                for _ in lanes:
                    pool.submit(run_next, waiting).add_done_callback(results.put)
                for _ in range(len(lanes) + sum(map(len, lanes))):
                    if isinstance(result := results.get(), tuple):
                        keep(*result)
                    else:
                        result.result()
        except BaseException:
            observer.stop()
            raise
