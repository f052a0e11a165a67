"""`Rating`, the result of one dimension for one journey, and the functions that make one."""

import functools
from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from uxgrill_core.grading.frames import ParsedFrame, frame_list
from uxgrill_core.grading.scale import FAIL, PASS, WARN
from uxgrill_core.grading.strings import listed
from uxgrill_core.schema.verdict import GradeSource, Party

NOT_MEASURED = "not measured: "


@frozen
class Rating:
    """A journey's level on one dimension, None if that does not apply, with the reason and cited frames.

    `owner` is who can act on it. `is_run_wide` means that every journey of the run has this same rating.
    """

    level: int | None
    reason: str
    frames: tuple[str, ...] = ()
    measured: bool = True
    owner: Party = Party.PRODUCT
    source: GradeSource = GradeSource.RULE
    is_run_wide: bool = False


def _rating(level: int, reason: str, *frames: ParsedFrame, owner: Party = Party.PRODUCT) -> Rating:
    return Rating(level, reason, tuple(dict.fromkeys(frame.step for frame in frames)), owner=owner)


fail, warn, ok = (functools.partial(_rating, level) for level in (FAIL, WARN, PASS))


def unmeasured(missing: str, *frames: ParsedFrame, owner: Party = Party.HARNESS) -> Rating:
    """The warning for a dimension that could not be measured, for the reason `missing`."""
    return evolve(warn(NOT_MEASURED + missing, *frames, owner=owner), measured=False)


def no_hierarchy(frames: Sequence[ParsedFrame], needed: str) -> Rating:
    """The unmeasured rating for frames that lack a hierarchy. `needed` is what it would have shown."""
    return unmeasured(f"without a hierarchy for {frame_list(frames)}, {needed} cannot be told", *frames)


def not_applicable(reason: str) -> Rating:
    return Rating(None, reason, measured=False)


def lowest(ratings: Iterable[Rating]) -> Rating | None:
    """Merge the ratings of the lowest level into one. None if there are no ratings."""
    ranked = sorted(ratings, key=lambda rating: rating.level or PASS)
    worst = [rating for rating in ranked if rating.level == ranked[0].level]
    if not worst:
        return None
    frames = tuple(dict.fromkeys(step for rating in worst for step in rating.frames))
    return evolve(worst[0], reason=listed([rating.reason for rating in worst], "; "), frames=frames)
