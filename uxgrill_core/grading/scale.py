"""Levels, weights and scores. Sums are exact fractions, so rounding never fails a run on the threshold."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from uxgrill_core.schema.verdict import Dimension, Disposition, JourneyVerdict, Outcome

# Raise this with any change that can give the same captures another verdict.
RUBRIC_VERSION = 3

FAIL, WARN, PASS = 1, 2, 3
THRESHOLD = 7.0

WEIGHTS = {
    Dimension.CLARITY: Fraction("0.15"),
    Dimension.FLOW_PREDICTABILITY: Fraction("0.15"),
    Dimension.ERROR_RECOVERY: Fraction("0.15"),
    Dimension.TIME_BUDGET: Fraction("0.10"),
    Dimension.JOURNEY_COMPLETION: Fraction("0.15"),
    Dimension.CAPTURE_ROBUSTNESS: Fraction("0.30"),
}

Levels = Mapping[Dimension, int | None]


def score_of(level: int) -> Fraction:
    """A level from 1 to 3 as a score from 0 to 10."""
    return Fraction(level - FAIL, PASS - FAIL) * 10


def mean_score(journeys: Sequence[Levels], dimension: Dimension) -> Fraction | None:
    scores = [score_of(level) for levels in journeys if (level := levels[dimension]) is not None]
    return sum(scores, Fraction()) / len(scores) if scores else None


def weighted_score(journeys: Sequence[Levels]) -> Fraction:
    """The weighted mean score of the journeys, over the dimensions that apply to them."""
    means = {name: mean for name in Dimension if (mean := mean_score(journeys, name)) is not None}
    total = sum((mean * WEIGHTS[name] for name, mean in means.items()), Fraction())
    return total / sum(WEIGHTS[name] for name in means)


def rounded(score: Fraction) -> float:
    """The score to two decimals, with halves rounded up."""
    return math.floor(score * 100 + Fraction(1, 2)) / 100


def disposition_of(items: Sequence[JourneyVerdict], overall: float) -> Disposition:
    """Whether to approve, iterate or reject, given the journeys' verdicts and the overall score."""
    failed = [item for item in items if item.verdict is Outcome.FAIL]
    if failed and (overall < THRESHOLD or any(item.is_smoke for item in failed)):
        return Disposition.REJECT
    if failed or overall < THRESHOLD or any(item.unreadable_frames for item in items):
        return Disposition.ITERATE
    return Disposition.APPROVE
