"""Admits what a model judge says. It can lower a level on the strength of a quote, and do nothing else."""

from collections.abc import Mapping, Sequence

from attrs import Factory, evolve, frozen

from uxgrill_core.grading.marking import Marked, mark_journeys
from uxgrill_core.grading.marks import Mark, quoted
from uxgrill_core.grading.scale import FAIL, PASS, WARN
from uxgrill_core.grading.strings import Strings, holds, tidy
from uxgrill_core.grading.transcripts import read_transcript
from uxgrill_core.schema.captures import CapturedJourney, Frame, Role, Shown
from uxgrill_core.schema.readings import Gap
from uxgrill_core.schema.verdict import Concern, Dimension, GradeSource, Party, Urgency

# Any frame holds an "a"; a quote that short shows nothing.
_SHORTEST_QUOTE = 3
_LONGEST_REASON = 300


@frozen
class Opinion:
    """As the model gave it, so any field may be nonsense."""

    dimension: str
    level: int
    frame: str
    quote: str
    reason: str


@frozen
class ModelAnswer:
    """A model's answer on one journey. `transcripts` maps a frame's step to the words in its picture."""

    opinions: tuple[Opinion, ...] = ()
    transcripts: dict[str, str] = Factory(dict)


def admit(
    measured: Sequence[Marked], judgements: Mapping[str, ModelAnswer], strings: Strings
) -> tuple[list[Marked], list[Concern]]:
    """The marks with each admissible opinion applied, and a note of those that were not."""
    answers = [judgements.get(marked.walk.spec.id, ModelAnswer()) for marked in measured]
    journeys = [_transcribed(m.walk.journey, answer) for m, answer in zip(measured, answers, strict=True)]
    reread = mark_journeys(journeys, strings) if any(answer.transcripts for answer in answers) else measured
    judged, concerns = [], []
    for marked, again, answer in zip(measured, reread, answers, strict=True):
        marks = dict(marked.marks)
        for name, mark in again.marks.items():
            if mark.level == FAIL and marks[name].level != FAIL:
                marks[name] = evolve(
                    mark, reason=f"in the model's transcript, {mark.reason}", source=GradeSource.MODEL
                )
        for opinion in answer.opinions:
            if objection := _objection(opinion, again.walk.journey):
                message = f"judge: dropped an opinion on {marked.walk.spec.id}, as {objection}"
                concerns.append(Concern(Urgency.INFO, Party.PROMPT, message))
            elif _lowers(opinion, marks[name := Dimension(opinion.dimension)]):
                marks[name] = _mark(opinion)
        judged.append(evolve(marked, marks=marks))
    return judged, concerns


def _transcribed(journey: CapturedJourney, answer: ModelAnswer) -> CapturedJourney:
    def read(frame: Frame) -> Frame:
        if isinstance(frame.shown, Gap) and frame.picture and frame.step in answer.transcripts:
            return evolve(frame, shown=read_transcript(answer.transcripts[frame.step].splitlines()))
        return frame

    return evolve(journey, frames=tuple(map(read, journey.frames)))


def _objection(opinion: Opinion, journey: CapturedJourney) -> str | None:
    open_to_opinion = set(Dimension) - {Dimension.TIME_BUDGET}
    if journey.spec.negative_path is None:
        open_to_opinion.remove(Dimension.CAPTURE_ROBUSTNESS)
    if opinion.dimension not in open_to_opinion:
        return f"{quoted(opinion.dimension)} is not a dimension that it may judge here"
    if opinion.level not in (FAIL, WARN):
        return "its level is neither 1 nor 2"
    cited = [frame.shown for frame in journey.frames if frame.step == opinion.frame]
    if not cited:
        return f"{quoted(opinion.frame)} is not one of its frames"
    # What users entered is never a fault of the app's wording.
    unread = (Role.ANSWER, Role.CASE_DATA) if opinion.dimension == Dimension.CLARITY else ()
    texts = [
        t.text for shown in cited if isinstance(shown, Shown) for t in shown.texts if t.role not in unread
    ]
    if len(tidy(opinion.quote)) < _SHORTEST_QUOTE or not holds([" ".join(texts)], opinion.quote):
        return f"its quote is not in the text of {opinion.frame}"
    return None


def _lowers(opinion: Opinion, mark: Mark) -> bool:
    """A 2 where the dimension did not apply could lift the run's mean."""
    return mark.level != FAIL if opinion.level == FAIL else mark.level == PASS


def _mark(opinion: Opinion) -> Mark:
    why = tidy(opinion.reason)[:_LONGEST_REASON]
    reason = f"frame {opinion.frame} shows {quoted(tidy(opinion.quote))}; the model says: {why}"
    return Mark(opinion.level, reason, (opinion.frame,), source=GradeSource.MODEL)
