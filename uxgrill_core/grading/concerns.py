"""The concerns of a verdict: one for each thing that somebody should act on, worst first."""

from collections.abc import Iterable, Iterator, Sequence

from uxgrill_core.grading.marking import Marked
from uxgrill_core.grading.marks import listed
from uxgrill_core.grading.scale import FAIL, WARN
from uxgrill_core.schema.readings import Gap
from uxgrill_core.schema.verdict import Concern, Party, Urgency

_MULTI_DAY_REMEDY = "; capture it again on successive days, against the same cases"


def concerns_of(journeys: Sequence[Marked], others: Iterable[Concern]) -> tuple[Concern, ...]:
    found = [concern for marked in journeys for concern in (*_of_marks(marked), *_of_coverage(marked))]
    order = list(Urgency)
    return tuple(sorted(dict.fromkeys([*found, *others]), key=lambda concern: order.index(concern.severity)))


def _of_marks(marked: Marked) -> Iterator[Concern]:
    for name, mark in marked.marks.items():
        if mark.level in (FAIL, WARN):
            where = "" if mark.of_run else f" ({marked.walk.spec.id})"
            severity = Urgency.BLOCKER if mark.level == FAIL else Urgency.WARN
            yield Concern(severity, mark.owner, f"{name}: {mark.reason}{where}")


def _of_coverage(marked: Marked) -> Iterator[Concern]:
    journey, account = marked.walk.spec.id, marked.account
    for unreached in account.not_reached:
        remedy = _MULTI_DAY_REMEDY if unreached.criterion in account.multi_day else ""
        message = f"NOT REACHED: {unreached.criterion} of {journey}: {unreached.reason}{remedy}"
        yield Concern(Urgency.WARN, Party.INSTRUMENT, message)
    if account.unaccounted:
        message = (
            f"unaccounted in {journey}, neither graded nor NOT REACHED: {', '.join(account.unaccounted)}"
        )
        yield Concern(Urgency.WARN, Party.HARNESS, message)
    by_cause: dict[str, list[str]] = {}
    for frame in marked.walk.journey.frames:
        if isinstance(frame.shown, Gap):
            by_cause.setdefault(frame.shown.gap, []).append(frame.step)
    for cause, steps in by_cause.items():
        yield Concern(Urgency.WARN, Party.HARNESS, f"unreadable: {listed(steps)} of {journey}: {cause}")
