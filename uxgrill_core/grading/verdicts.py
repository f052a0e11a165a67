"""From captured journeys to their verdict."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from uxgrill_core.grading import scale
from uxgrill_core.grading.app_forms import with_apps
from uxgrill_core.grading.concerns import concerns_of
from uxgrill_core.grading.marking import Marked, mark_journeys
from uxgrill_core.grading.marks import Mark
from uxgrill_core.grading.opinions import ModelAnswer, admit
from uxgrill_core.grading.strings import Strings
from uxgrill_core.grading.summary import note_on, summary_of
from uxgrill_core.grading.translations import BUILT_IN
from uxgrill_core.schema.captures import CapturedJourney
from uxgrill_core.schema.form import App
from uxgrill_core.schema.verdict import (
    Concern,
    Dimension,
    DimensionScore,
    Grade,
    JourneyVerdict,
    Outcome,
    UnreachedIn,
    Verdict,
    VerdictGate,
    VerdictHeading,
)

_PLATFORM_RENDERING = "; the stray spaces in the case list are known platform rendering (ace#2692)"


def grade_journeys(
    journeys: Sequence[CapturedJourney],
    heading: VerdictHeading,
    *,
    strings: Strings = BUILT_IN,
    judgements: Mapping[str, ModelAnswer] | None = None,
    concerns: Iterable[Concern] = (),
    apps: Sequence[App] = (),
) -> Verdict:
    """The verdict on one journey or more, each with a frame or more.

    `judgements` maps a journey's id to a model's answer. `concerns` are those met while reading the run.
    `apps` are the CommCare apps that were walked, if they are at hand.
    """
    if not journeys:
        raise ValueError("there is no journey to grade")
    measured, from_forms = with_apps(mark_journeys(journeys, strings), apps)
    marked, dropped = admit(measured, judgements or {}, strings)
    items = tuple(map(_journey_verdict, marked))
    levels = [journey.levels for journey in marked]
    overall = scale.rounded(scale.weighted_score(levels))
    pre_cap = scale.weighted_score(list(map(scale.without_hard_deductions, levels)))
    gate = VerdictGate(scale.THRESHOLD, scale.disposition_of(items, overall))
    return Verdict(
        target=heading.target,
        ran_at=heading.ran_at,
        capture_path=heading.capture_path,
        artifact_refs=heading.artifact_refs,
        overall_score=overall,
        overall_score_pre_cap=scale.rounded(pre_cap),
        verdict=Outcome.FAIL if any(item.hard_deductions for item in items) else Outcome.PASS,
        summary=summary_of(items, overall, gate),
        dimensions={name: _dimension_score(name, marked) for name in Dimension},
        per_item=items,
        auto_surfaced=concerns_of(marked, [*concerns, *from_forms, *dropped]),
        not_reached=tuple(UnreachedIn(item.ref, one.criterion) for item in items for one in item.not_reached),
        gate=gate,
        rubric_version=scale.RUBRIC_VERSION,
        inputs=heading.inputs,
    )


def _journey_verdict(marked: Marked) -> JourneyVerdict:
    walk = marked.walk
    padded = {view.step for view in walk.views if view.shown.stray_spaces}
    grades = {name: _grade(name, mark, padded) for name, mark in marked.marks.items()}
    failed = tuple(name for name, mark in marked.marks.items() if mark.level == scale.FAIL)
    return JourneyVerdict(
        ref=walk.spec.id,
        journey=walk.spec.id,
        is_smoke=walk.spec.is_smoke,
        score=scale.rounded(scale.weighted_score([marked.levels])),
        verdict=Outcome.FAIL if failed else Outcome.PASS,
        note=note_on(grades),
        hard_deductions=failed,
        dimensions=grades,
        not_reached=marked.account.not_reached,
        unaccounted=marked.account.unaccounted,
        unreadable_frames=tuple(view.step for view in walk.views if not view.is_readable),
    )


def _grade(name: Dimension, mark: Mark, padded: set[str]) -> Grade:
    is_visible = name is Dimension.CLARITY and not padded.isdisjoint(mark.frames)
    return Grade(
        mark.level,
        None if mark.level is None else float(scale.score_of(mark.level)),
        mark.measured,
        mark.reason + (_PLATFORM_RENDERING if is_visible else ""),
        # A pass rests on every frame, which its reason says more briefly than a list would.
        () if mark.level == scale.PASS else mark.frames,
        mark.source,
    )


def _dimension_score(name: Dimension, journeys: Sequence[Marked]) -> DimensionScore:
    graded = [(level, journey) for journey in journeys if (level := journey.marks[name].level) is not None]
    level, worst = min(graded, key=lambda pair: pair[0])
    mark, alike = worst.marks[name], sum(other == level for other, _ in graded)
    reason = f"level {level} in {alike} of {len(graded)} graded; {worst.walk.spec.id}: {mark.reason}"
    mean = scale.mean_score([journey.levels for journey in journeys], name) or Fraction()
    return DimensionScore(
        scale.rounded(mean), float(scale.WEIGHTS[name]), mark.reason if mark.of_run else reason
    )
