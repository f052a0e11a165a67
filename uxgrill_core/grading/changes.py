"""Compares two verdicts, for each journey and dimension."""

import itertools
from collections import defaultdict

from attrs import frozen

from uxgrill_core.grading.scale import FAIL, PASS
from uxgrill_core.schema.verdict import Dimension, Disposition, Grade, Verdict

_ABSENT = Grade(None, None, False, "the journey is not in this verdict")


@frozen
class LevelChange:
    """A dimension's level in two verdicts, None if unmeasured or inapplicable, with the newer `reason`."""

    journey: str
    dimension: Dimension
    before: int | None
    after: int | None
    reason: str


@frozen
class VerdictTotals:
    disposition: Disposition
    overall_score: float
    rubric_version: int


@frozen
class VerdictComparison:
    """What changed between two verdicts. They are `comparable` if the same rubric version made both."""

    comparable: bool
    old: VerdictTotals
    new: VerdictTotals
    better: tuple[LevelChange, ...]
    worse: tuple[LevelChange, ...]
    no_longer_measured: tuple[LevelChange, ...]
    newly_measured: tuple[LevelChange, ...]


def compare_verdicts(old: Verdict, new: Verdict) -> VerdictComparison:
    """Sort each journey's changed levels into better, worse, and no longer or newly measured."""
    before, after = ({item.ref: item.dimensions for item in verdict.per_item} for verdict in (old, new))
    kinds: defaultdict[str, list[LevelChange]] = defaultdict(list)
    for journey, name in itertools.product(after | before, Dimension):
        was, now = (grades.get(journey, {}).get(name, _ABSENT) for grades in (before, after))
        old_level, new_level = (grade.level if grade.measured else None for grade in (was, now))
        if old_level != new_level:
            change = LevelChange(journey, name, old_level, new_level, now.reason)
            kinds[_kind_of_change(change, now)].append(change)
    return VerdictComparison(
        comparable=old.rubric_version == new.rubric_version,
        old=VerdictTotals(old.gate.disposition, old.overall_score, old.rubric_version),
        new=VerdictTotals(new.gate.disposition, new.overall_score, new.rubric_version),
        better=tuple(kinds["better"]),
        worse=tuple(kinds["worse"]),
        no_longer_measured=tuple(kinds["no_longer_measured"]),
        newly_measured=tuple(kinds["newly_measured"]),
    )


def _kind_of_change(change: LevelChange, grade: Grade) -> str:
    """The field of `VerdictComparison` that the change belongs in. `grade` is the newer one."""
    if change.before is None:
        return "worse" if change.after == FAIL else "newly_measured"
    if change.after is None:
        # Error recovery stops applying when a fully read journey no longer meets an error.
        had_fault = change.dimension is Dimension.ERROR_RECOVERY and change.before != PASS
        is_fixed = had_fault and grade.level is None and grade is not _ABSENT
        return "better" if is_fixed else "no_longer_measured"
    return "better" if change.after > change.before else "worse"
