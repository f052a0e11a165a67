"""Two verdicts side by side, for each journey and dimension."""

from collections import defaultdict
from collections.abc import Iterator

from attrs import frozen

from uxgrill_core.grading.scale import FAIL, PASS
from uxgrill_core.schema.verdict import Dimension, Disposition, Grade, Verdict

_ABSENT = Grade(None, None, False, "the journey is not in this verdict")


@frozen
class Change:
    """A level is None where it was not measured or did not apply. `reason` is the newer verdict's."""

    journey: str
    dimension: Dimension
    before: int | None
    after: int | None
    reason: str


@frozen
class Standing:
    disposition: Disposition
    overall_score: float
    rubric_version: int


@frozen
class VerdictComparison:
    """Under another rubric version, a change may be the rules' and not the app's."""

    comparable: bool
    old: Standing
    new: Standing
    better: tuple[Change, ...]
    worse: tuple[Change, ...]
    no_longer_measured: tuple[Change, ...]
    newly_measured: tuple[Change, ...]


def compare_verdicts(old: Verdict, new: Verdict) -> VerdictComparison:
    kinds: defaultdict[str | None, list[Change]] = defaultdict(list)
    for journey, name, before, after in _pairs(old, new):
        change = Change(journey, name, _level(before), _level(after), after.reason)
        kinds[_kind(change, after)].append(change)
    return VerdictComparison(
        comparable=old.rubric_version == new.rubric_version,
        old=_standing(old),
        new=_standing(new),
        better=tuple(kinds["better"]),
        worse=tuple(kinds["worse"]),
        no_longer_measured=tuple(kinds["no_longer_measured"]),
        newly_measured=tuple(kinds["newly_measured"]),
    )


def _standing(verdict: Verdict) -> Standing:
    return Standing(verdict.gate.disposition, verdict.overall_score, verdict.rubric_version)


def _pairs(old: Verdict, new: Verdict) -> Iterator[tuple[str, Dimension, Grade, Grade]]:
    before, after = ({item.ref: item.dimensions for item in verdict.per_item} for verdict in (old, new))
    for journey in after | before:
        for name in Dimension:
            yield (
                journey,
                name,
                before.get(journey, {}).get(name, _ABSENT),
                after.get(journey, {}).get(name, _ABSENT),
            )


def _level(grade: Grade) -> int | None:
    return grade.level if grade.measured else None


def _kind(change: Change, after: Grade) -> str | None:
    if change.before == change.after:
        return None
    if change.before is None:
        return "worse" if change.after == FAIL else "newly_measured"
    if change.after is None:
        # Recovery stops applying when the journey, seen whole, meets no error any more.
        is_mended = (
            change.dimension is Dimension.ERROR_RECOVERY and after.level is None and after is not _ABSENT
        )
        return "better" if is_mended and change.before != PASS else "no_longer_measured"
    return "better" if change.after > change.before else "worse"
