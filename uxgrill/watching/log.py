"""Collects what the processes of a watched command measure, and makes observations of it."""

import contextlib
import json
import os
import secrets
import threading
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import entry_points
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path

from attrs import Factory, define, evolve

from uxgrill.inputs.project import Project
from uxgrill.snapshots.options import SnapshotOptions
from uxgrill.support.files import write_atomically
from uxgrill.watching import VARIABLE
from uxgrill_core.schema import Missed, Observations, Page, Settings, Visit, VisitObservation
from uxgrill_core.schema.outside_text import map_outside_text
from uxgrill_core.sequences import group_pairs
from uxgrill_core.states import StateReading

MAX_SAMPLES = 50
_MAX_TESTS_OF_A_CAUSE = 20
_NEVER_DONE = f"its state still showed new kinds of element after {MAX_SAMPLES} measurements"


@define
class _State:
    """What is known of one state. `missed_in` are the tests in which it could not be measured."""

    measured: set[int] = Factory(set)
    samples: list[tuple[VisitObservation, StateReading]] = Factory(list)
    tests: set[str] = Factory(set)
    missed_in: set[str] = Factory(set)


class StateLog:
    """The states that a watched command has reached. Each `Watcher` calls its public methods over a socket.

    Samples stay in memory until the end, as only then are all passwords known. Screenshots go to `pictures`.
    """

    def __init__(self, options: SnapshotOptions, pictures: Path) -> None:
        self._options, self._pictures = options, pictures
        self._passwords: set[str] = set()
        self._states: defaultdict[Visit, _State] = defaultdict(_State)
        self._missed: set[tuple[str, str]] = set()
        self._lock = threading.Lock()

    def options(self) -> tuple[Project, Settings]:
        return self._options.project, self._options.settings

    def hide(self, passwords: set[str]) -> set[str]:
        """Adds to the passwords that tests have typed, and returns those of all processes."""
        self._passwords |= passwords
        return self._passwords.copy()

    def reach(self, visit: Visit, shown: frozenset[int], test: str) -> bool:
        """Notes that a test has reached a state. Returns whether there is no more to measure in it."""
        state = self._states[visit]
        state.tests.add(test)
        is_full = len(state.samples) >= MAX_SAMPLES
        if is_full and not shown <= state.measured:
            self.missed(test, _NEVER_DONE, visit)
        return is_full or shown <= state.measured

    def add(self, sample: VisitObservation, reading: StateReading, pictures: dict[str, bytes]) -> None:
        """Stores a sample of a state, and counts what its reading showed as measured."""
        for path, png in pictures.items():
            write_atomically(self._pictures / path, png)
        self._states[sample.visit].samples.append((sample, reading))
        self._states[sample.visit].measured |= reading.shown

    def missed(self, test: str, cause: str, visit: Visit | None = None) -> None:
        """Notes that a page could not be looked at, or a state could not be measured."""
        self._missed.add((cause, test))
        if visit:
            self._states[visit].missed_in.add(test)

    def observations(self) -> Observations:
        """All that was measured, redacted, with one visit for each state."""
        with self._lock:
            redact = self._options.project.redact.with_secrets(self._passwords)
            samples = group_pairs(
                (evolve(visit, name=map_outside_text(reading, redact).name), (sample, state))
                for visit, state in self._states.items()
                for sample, reading in state.samples
            )
            missed = group_pairs(sorted({(redact(why), redact(test)) for why, test in self._missed}))
        visits = [map_outside_text(_joined(visit, found), redact) for visit, found in samples.items()]
        whole = self._options.observations(
            sorted(visits, key=lambda one: (one.visit.name, one.visit.viewport))
        )
        missed_looks = {cause: tuple(tests[:_MAX_TESTS_OF_A_CAUSE]) for cause, tests in missed.items()}
        return evolve(whole, header=evolve(whole.header, missed_looks=missed_looks))

    @contextlib.contextmanager
    def serving(self) -> Iterator[dict[str, str]]:
        """Answers watchers during the block. Yields the environment in which a command is watched."""
        key, stopped = secrets.token_bytes(32), threading.Event()
        hooks = {entry.name: entry.value for entry in entry_points(group="uxgrill.hooks")}
        path = filter(None, (str(Path(__file__).with_name("startup")), os.environ.get("PYTHONPATH")))

        def accept() -> None:
            while not stopped.is_set():
                with contextlib.suppress(OSError, EOFError, AuthenticationError):  # a process died meanwhile
                    threading.Thread(target=self._answer, args=[listener.accept()], daemon=True).start()

        with Listener(authkey=key, backlog=64) as listener:
            threading.Thread(target=accept, daemon=True).start()
            given = {"address": listener.address, "key": key.hex(), "hooks": hooks}
            try:
                yield {**os.environ, VARIABLE: json.dumps(given), "PYTHONPATH": os.pathsep.join(path)}
            finally:
                stopped.set()
                with contextlib.suppress(OSError):
                    Client(listener.address).close()  # wakes `accept`

    def _answer(self, connection: Connection) -> None:
        """Carries out the calls of one watcher until its process ends."""
        with connection, contextlib.suppress(OSError, EOFError):
            while True:
                method, arguments = connection.recv()
                with self._lock:
                    answer = getattr(self, method)(*arguments)
                connection.send(answer)


def _joined(visit: Visit, found: list[tuple[VisitObservation, _State]]) -> VisitObservation:
    """One observation of a state's samples, in an order that does not depend on that of the tests."""
    first, *others = sorted((evolve(sample, visit=visit) for sample, _ in found), key=_widest_and_fullest)
    tests = {test for _, state in found for test in state.tests - state.missed_in}
    return evolve(first, samples=tuple(others), tests=tuple(sorted(tests | {one.test for one, _ in found})))


def _widest_and_fullest(sample: VisitObservation) -> tuple[int, int, str]:
    page = sample.outcome
    width = 0 if isinstance(page, Missed) else page.conditions.screen.width
    shown = len(page.structure.marks.replace("h", "")) if isinstance(page, Page) and page.structure else 0
    return -width, -shown, sample.test
