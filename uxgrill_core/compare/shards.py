"""A run made in parts: dealing its visits to shards, and deciding which parts belong together."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import fields

from uxgrill_core.schema.observations import Missed, RunHeader, Settings, VisitObservation
from uxgrill_core.schema.shard import Shard
from uxgrill_core.schema.skip import SkipReason
from uxgrill_core.schema.visit import Visit, VisitKind

_LOOPBACK = re.compile(r"^(https?)://(127\.0\.0\.1|localhost|\[::1\])(:\d+)?(?=/|$)")


def deal(groups: Iterable[Sequence[Visit]], shard: Shard) -> set[Visit]:
    """The shard's visits. No group is split, and the order in which they are given makes no difference."""
    loads = [(0, index) for index in range(1, shard.count + 1)]
    dealt: set[Visit] = set()
    for group in sorted(groups, key=lambda group: (-len(group), min(map(_sort_key, group)))):
        load, index = loads[0]
        heapq.heapreplace(loads, (load + len(group), index))
        if index == shard.index:
            dealt.update(group)
    return dealt


def differences(one: RunHeader, other: RunHeader) -> list[str]:
    """What keeps two headers from being parts of one run."""
    found = [label for (label, a), (_, b) in zip(_terms(one), _terms(other), strict=True) if a != b]
    found += sorted({label for label, _ in one.input_digests.items() ^ other.input_digests.items()})
    # The visits follow from the rest, so they are worth naming only when nothing else explains them.
    if not found and set(one.whole_plan or one.planned) != set(other.whole_plan or other.planned):
        return ["planned visits"]
    return found


def finished_visits(stored: Sequence[VisitObservation], *, walk_again: bool = False) -> set[Visit]:
    """Those that a resumed run leaves alone.

    A route that got no answer or no readings may have been cut off with the run, and gets another try,
    unless its steps, or journeys since, may have changed the app's data. With `walk_again`, so does any
    skip that had acted.
    """
    has_acted = any(seen.visit.kind is VisitKind.JOURNEY for seen in stored)
    finished = {seen.visit for seen in stored if has_acted or not _was_cut_off(seen)}
    return finished - {seen.visit for seen in stored if walk_again and _acted_in_vain(seen)}


def _acted_in_vain(seen: VisitObservation) -> bool:
    outcome = seen.outcome
    return isinstance(outcome, Missed) and (seen.visit.kind is VisitKind.JOURNEY or outcome.has_acted)


def _was_cut_off(seen: VisitObservation) -> bool:
    outcome = seen.outcome
    if not isinstance(outcome, Missed) or outcome.has_acted:
        return False
    return outcome.no_answer or outcome.reason is SkipReason.MEASURE_FAILED


def _terms(header: RunHeader) -> Iterator[tuple[str, object]]:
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
    """The address without a loopback port, as each CI job starts its app on whichever port is free."""
    return _LOOPBACK.sub(r"\1://localhost", address)


def _sort_key(visit: Visit) -> tuple[str, str, str]:
    return visit.viewport, visit.kind, visit.name
