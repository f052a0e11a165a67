"""Splits a run's visits among shards, and decides which partial runs can be merged or resumed."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import fields

from uxgrill_core.schema.coverage import SkipReason
from uxgrill_core.schema.observations import Missed, RunHeader, Settings, VisitObservation
from uxgrill_core.schema.visit import Shard, Visit, VisitKind

_LOOPBACK = re.compile(r"^(https?)://(127\.0\.0\.1|localhost|\[::1\])(:\d+)?(?=/|$)")


def visits_for_shard(groups: Iterable[Sequence[Visit]], shard: Shard) -> set[Visit]:
    """The visits that one shard makes. Groups are balanced across shards, whole and in a stable order."""
    loads = [(0, index) for index in range(1, shard.count + 1)]
    assigned: set[Visit] = set()
    for group in sorted(groups, key=lambda group: (-len(group), min(map(_sort_key, group)))):
        load, index = loads[0]
        heapq.heapreplace(loads, (load + len(group), index))
        if index == shard.index:
            assigned.update(group)
    return assigned


def differences(one: RunHeader, other: RunHeader) -> list[str]:
    """Names the settings in which two partial runs differ. If there are none, they can be combined."""
    others = dict(_settings_to_match(other))
    found = [label for label, value in _settings_to_match(one) if value != others[label]]
    found += sorted({label for label, _ in one.input_digests.items() ^ other.input_digests.items()})
    # The visits follow from the rest, so they are worth naming only when nothing else explains them.
    if not found and set(one.whole_plan or one.planned) != set(other.whole_plan or other.planned):
        return ["planned visits"]
    return found


def finished_visits(stored: Sequence[VisitObservation], *, walk_again: bool = False) -> set[Visit]:
    """The stored visits that a resumed run does not make again.

    A route that got no answer or no readings may have been interrupted with the run. It is made again, unless
    its own steps or a journey may have changed the app's data. With `walk_again`, so is every skipped journey
    and every skipped route that had taken steps.
    """
    has_acted = any(observed.visit.kind is VisitKind.JOURNEY for observed in stored)
    finished = {one.visit for one in stored if has_acted or not _may_have_been_interrupted(one)}
    return finished - {one.visit for one in stored if walk_again and _failed_after_acting(one)}


def _failed_after_acting(observed: VisitObservation) -> bool:
    outcome = observed.outcome
    return isinstance(outcome, Missed) and (observed.visit.kind is VisitKind.JOURNEY or outcome.has_acted)


def _may_have_been_interrupted(observed: VisitObservation) -> bool:
    outcome = observed.outcome
    if not isinstance(outcome, Missed) or outcome.has_acted:
        return False
    return outcome.no_answer or outcome.reason is SkipReason.MEASURE_FAILED


def _settings_to_match(header: RunHeader) -> Iterator[tuple[str, object]]:
    """Yields a label and a value for each setting that the parts of one run must share."""
    yield "uxgrill version", (header.producer, header.axe_version, header.locator_scheme)
    yield "manifest or URLs", header.manifest_hash
    yield "build", header.build
    settings = header.settings
    addresses = [settings.base_url] if settings.base_url else header.origins
    yield "address", set(map(on_any_port, addresses))
    for name in (field.name for field in fields(Settings) if field.name != "base_url"):
        value = getattr(settings, name)
        yield name.replace("_", "-"), sorted(map(repr, value)) if isinstance(value, tuple) else value


def on_any_port(address: str) -> str:
    """An address without its loopback port, since each CI job starts its app on whichever port is free."""
    return _LOOPBACK.sub(r"\1://localhost", address)


def _sort_key(visit: Visit) -> tuple[str, str, str]:
    return visit.viewport, visit.kind, visit.name
