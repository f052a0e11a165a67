"""Builds the verdict on captured journeys: their grades, the overall score and the concerns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from attrs import asdict

from uxgrill_core.grading import scale
from uxgrill_core.grading.app_forms import apply_form_definitions
from uxgrill_core.grading.dimensions import RatedJourney, rate_journeys
from uxgrill_core.grading.opinions import ModelAnswer, apply_opinions
from uxgrill_core.grading.rating import Rating
from uxgrill_core.grading.release_gate import PICTURES_UNREAD
from uxgrill_core.grading.strings import Strings, listed
from uxgrill_core.grading.summary import journey_note, summary_of
from uxgrill_core.grading.translations import BUILT_IN
from uxgrill_core.schema.captures import CapturedJourney
from uxgrill_core.schema.form import CommCareApp
from uxgrill_core.schema.readings import Gap
from uxgrill_core.schema.verdict import (
    Concern,
    Dimension,
    DimensionScore,
    Grade,
    JourneyVerdict,
    Outcome,
    Party,
    UnreachedInJourney,
    Urgency,
    Verdict,
    VerdictGate,
    VerdictHeading,
)
from uxgrill_core.sequences import group_pairs

_PLATFORM_RENDERING = "; the stray spaces in the case list are known platform rendering (ace#2692)"

_MULTI_DAY_ADVICE = "; capture it again on successive days, against the same cases"


def grade_journeys(
    journeys: Sequence[CapturedJourney],
    heading: VerdictHeading,
    *,
    strings: Strings = BUILT_IN,
    judgements: Mapping[str, ModelAnswer] | None = None,
    concerns: Iterable[Concern] = (),
    apps: Sequence[CommCareApp] = (),
) -> Verdict:
    """Grade the journeys on six dimensions. There must be at least one, and each needs a frame.

    `judgements` maps a journey's id to a model's answer. `concerns` are those met while reading the run.
    `apps` are the CommCare apps that the journeys ran in, if available.
    """
    if not journeys:
        raise ValueError("there is no journey to grade")
    measured, from_forms = apply_form_definitions(rate_journeys(journeys, strings), apps)
    rated, dropped = apply_opinions(measured, judgements or {}, strings)
    items = tuple(map(_journey_verdict, rated))
    overall = scale.rounded(scale.weighted_score([journey.levels for journey in rated]))
    # A release pipeline may read only `verdict`, so frames that were not read must not leave it at pass.
    is_sound = not any(item.hard_deductions or item.unreadable_frames for item in items)
    gate = VerdictGate(scale.THRESHOLD, scale.disposition_of(items, overall))
    return Verdict(
        **asdict(heading, recurse=False),
        overall_score=overall,
        overall_score_pre_cap=overall,
        verdict=Outcome.PASS if is_sound else Outcome.FAIL,
        summary=summary_of(items, overall, gate),
        dimensions={name: _dimension_score(name, rated) for name in Dimension},
        per_item=items,
        auto_surfaced=_concerns(rated, [*concerns, *from_forms, *dropped]),
        not_reached=tuple(
            UnreachedInJourney(item.ref, one.criterion) for item in items for one in item.not_reached
        ),
        gate=gate,
        rubric_version=scale.RUBRIC_VERSION,
    )


def _journey_verdict(rated: RatedJourney) -> JourneyVerdict:
    walk = rated.walk
    padded = {frame.step for frame in walk.frames if frame.shown.stray_spaces}
    grades = {name: _grade(name, rating, padded) for name, rating in rated.ratings.items()}
    failed = tuple(name for name, rating in rated.ratings.items() if rating.level == scale.FAIL)
    return JourneyVerdict(
        ref=walk.spec.id,
        journey=walk.spec.id,
        is_smoke=walk.spec.is_smoke,
        score=scale.rounded(scale.weighted_score([rated.levels])),
        verdict=Outcome.FAIL if failed else Outcome.PASS,
        note=journey_note(grades),
        hard_deductions=failed,
        dimensions=grades,
        not_reached=rated.unproven.not_reached,
        unaccounted=rated.unproven.unaccounted,
        unreadable_frames=tuple(frame.step for frame in walk.frames if not frame.is_readable),
    )


def _grade(name: Dimension, rating: Rating, padded: set[str]) -> Grade:
    """A rating in its stored form. `padded` names the frames in which the platform added stray spaces."""
    cites_padding = name is Dimension.CLARITY and not padded.isdisjoint(rating.frames)
    return Grade(
        rating.level,
        None if rating.level is None else float(scale.score_of(rating.level)),
        rating.measured,
        rating.reason + (_PLATFORM_RENDERING if cites_padding else ""),
        # A pass is based on every frame, which its reason says more briefly than a list would.
        () if rating.level == scale.PASS else rating.frames,
        rating.source,
    )


def _dimension_score(name: Dimension, journeys: Sequence[RatedJourney]) -> DimensionScore:
    """The run's mean score on one dimension, with the reason of its worst journey."""
    graded = [(level, journey) for journey in journeys if (level := journey.ratings[name].level) is not None]
    level, worst = min(graded, key=lambda pair: pair[0])
    rating, count = worst.ratings[name], sum(other == level for other, _ in graded)
    reason = f"level {level} in {count} of {len(graded)} graded; {worst.walk.spec.id}: {rating.reason}"
    mean = scale.mean_score([journey.levels for journey in journeys], name) or Fraction()
    weight = float(scale.WEIGHTS[name])
    return DimensionScore(scale.rounded(mean), weight, rating.reason if rating.is_run_wide else reason)


def _concerns(journeys: Sequence[RatedJourney], others: Iterable[Concern]) -> tuple[Concern, ...]:
    """Everything that somebody should act on, with `others` added, worst first and without repeats."""
    found = [one for rated in journeys for one in (*_rating_concerns(rated), *_coverage_concerns(rated))]
    order = list(Urgency)
    return tuple(sorted(dict.fromkeys([*found, *others]), key=lambda concern: order.index(concern.severity)))


def _rating_concerns(rated: RatedJourney) -> Iterator[Concern]:
    for name, rating in rated.ratings.items():
        if rating.level in (scale.FAIL, scale.WARN):
            where = "" if rating.is_run_wide else f" ({rated.walk.spec.id})"
            severity = Urgency.BLOCKER if rating.level == scale.FAIL else Urgency.WARN
            yield Concern(severity, rating.owner, f"{name}: {rating.reason}{where}")


def _coverage_concerns(rated: RatedJourney) -> Iterator[Concern]:
    """Concerns about what the journey did not show: ungraded criteria, unreadable frames and pictures."""
    journey, unproven = rated.walk.spec.id, rated.unproven
    multi_day = {one.name for one in rated.walk.spec.criteria if one.multi_day_reason is not None}
    for unreached in unproven.not_reached:
        advice = _MULTI_DAY_ADVICE if unreached.criterion in multi_day else ""
        message = f"NOT REACHED: {unreached.criterion} of {journey}: {unreached.reason}{advice}"
        yield Concern(Urgency.WARN, Party.INSTRUMENT, message)
    if names := ", ".join(unproven.unaccounted):
        message = f"unaccounted in {journey}, neither graded nor NOT REACHED: {names}"
        yield Concern(Urgency.WARN, Party.HARNESS, message)
    gaps = ((one.shown.gap, one.step) for one in rated.walk.journey.frames if isinstance(one.shown, Gap))
    for cause, steps in group_pairs(gaps).items():
        yield Concern(Urgency.WARN, Party.HARNESS, f"unreadable: {listed(steps)} of {journey}: {cause}")
    if pictures := listed(name for frame in rated.walk.frames for name in frame.shown.unread_pictures):
        yield Concern(Urgency.INFO, Party.HARNESS, f"{PICTURES_UNREAD} in {journey}: {pictures}")
