"""Adds up the results of the rules into a scorecard."""

from collections.abc import Iterator

from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.scoring import records
from uxgrill_core.scoring.other_collectors import normalize_foreign_bundle
from uxgrill_core.scoring.patterns import judge_patterns
from uxgrill_core.scoring.personas import judge_personas
from uxgrill_core.scoring.pillars import NEEDS, RULES
from uxgrill_core.scoring.records import BEST, WORST, Pillar, PillarScore, Scorecard, Status
from uxgrill_core.scoring.rule import has_unread_frames, value_at

SCORING_VERSION = 3

_BANDS = ((17, "Excellent"), (13, "Good"), (9, "Needs Work"), (5, "Poor"))
# The total that a page is rated by at most, by its lowest pillar. Four good pillars do not make up for one.
_RATED_AT_MOST = {1: 12, 2: 16}
_BASE_CONFIDENCE, _LOW_CONFIDENCE = 50, 65
_CONFIDENCE = {
    "screenshots": 15,
    "computedStyles": 10,
    "contrastRatios": 10,
    "a11ySnapshot": 5,
    "sourceGrepped": 5,
    "multiViewport": 5,
}


def score(bundle: Bundle) -> Scorecard:
    """Score a bundle's pillars, patterns and personas.

    A pillar's 4 means that no fault was measured. What was not measured is listed, and never counts as good.
    """
    bundle = normalize_foreign_bundle(bundle)
    pillars = {pillar: _score_pillar(pillar, bundle) for pillar in Pillar}
    scores = [pillar.score for pillar in pillars.values() if pillar.score is not None]
    total = sum(scores) if len(scores) == len(pillars) else None
    earned = sum(points for flag, points in _CONFIDENCE.items() if value_at(bundle, f"confidence.{flag}"))
    return Scorecard(
        url=bundle.url,
        title=bundle.title,
        total=total,
        band=None if total is None else band_of(min(total, _RATED_AT_MOST.get(min(scores), total))),
        confidence=_BASE_CONFIDENCE + earned,
        warnings=tuple(_warnings(bundle, _BASE_CONFIDENCE + earned)),
        pillars=pillars,
        patterns=judge_patterns(bundle),
        personas=judge_personas(bundle),
        scoring_version=SCORING_VERSION,
        method_version=bundle.meta.method_version,
    )


def band_of(total: int) -> str:
    return next(band for minimum, band in _BANDS if total >= minimum)


def _score_pillar(pillar: Pillar, bundle: Bundle) -> PillarScore:
    """Score one pillar: 4, less one for each fault without a cap, limited by the caps, and at least 1."""
    lacks = tuple(
        need for need in NEEDS[pillar] if all(value_at(bundle, path) is None for path in need.split(" or "))
    )
    results = [(rule, rule.judge(bundle)) for rule in RULES[pillar]]
    deductions = tuple(
        records.Deduction(rule.id, rule.message, result.path, result.value, rule.threshold, rule.cap)
        for rule, result in results
        if result.is_fault
    )
    caps = [deduction.cap for deduction in deductions if deduction.cap]
    points = max(min([BEST - (len(deductions) - len(caps)), *caps]), WORST)
    unmeasured = [(rule.id, result.path) for rule, result in results if result.status is Status.UNMEASURED]
    return PillarScore(
        score=None if lacks or bundle.navigation_error else points,
        deductions=deductions,
        unmeasured=tuple(records.Unmeasured(rule, path) for rule, path in unmeasured),
        clear=tuple(rule.id for rule, result in results if result.status is Status.CLEAR),
        lacks=lacks,
        inapplicable=tuple(rule.id for rule, result in results if result.status is Status.INAPPLICABLE),
    )


def _warnings(bundle: Bundle, confidence: int) -> Iterator[str]:
    """Yield the reasons to distrust a scorecard: a failed load, an unread frame, or little evidence."""
    if bundle.navigation_error:
        yield f"the page did not load: {bundle.navigation_error}"
    if has_unread_frames(bundle):
        yield "part of the page is in a frame, which was not read; collect the frame's own address too"
    if confidence < _LOW_CONFIDENCE:
        yield f"confidence is {confidence}, under {_LOW_CONFIDENCE}: much of the evidence is missing"
