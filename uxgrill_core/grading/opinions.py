"""Applies a model judge's opinions. One can only lower a level, and must quote the frame that it cites."""

from collections.abc import Mapping, Sequence

from attrs import Factory, evolve, frozen

from uxgrill_core.grading.dimensions import RatedJourney, rate_journeys
from uxgrill_core.grading.rating import Rating
from uxgrill_core.grading.scale import FAIL, PASS, WARN
from uxgrill_core.grading.screen_text import read_transcript
from uxgrill_core.grading.strings import Strings, collapse_spaces, has_text, quoted
from uxgrill_core.schema.captures import CapturedJourney, Frame, Role, Shown
from uxgrill_core.schema.readings import Gap
from uxgrill_core.schema.verdict import Concern, Dimension, GradeSource, Party, Urgency

# A shorter quote, such as "a", is in any frame and proves nothing.
_MIN_QUOTE_LENGTH = 3
_MAX_REASON_LENGTH = 300


@frozen
class Opinion:
    """A fault that the model reports in one frame. It is not validated yet, so any field may be nonsense."""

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


def apply_opinions(
    measured: Sequence[RatedJourney], judgements: Mapping[str, ModelAnswer], strings: Strings
) -> tuple[list[RatedJourney], list[Concern]]:
    """Lower ratings by the model's valid opinions and transcripts, with a concern for each invalid one."""
    answers = [judgements.get(rated.walk.spec.id, ModelAnswer()) for rated in measured]
    journeys = list(map(_with_transcripts, (rated.walk.journey for rated in measured), answers))
    reread = rate_journeys(journeys, strings) if any(answer.transcripts for answer in answers) else measured
    judged, concerns = [], []
    for rated, reread_journey, answer in zip(measured, reread, answers, strict=True):
        ratings = dict(rated.ratings)
        for name, rating in reread_journey.ratings.items():
            if rating.level == FAIL and ratings[name].level != FAIL:
                reason = f"in the model's transcript, {rating.reason}"
                ratings[name] = evolve(rating, reason=reason, source=GradeSource.MODEL)
        for opinion in answer.opinions:
            if why := _why_invalid(opinion, reread_journey.walk.journey):
                message = f"judge: dropped an opinion on {rated.walk.spec.id}, as {why}"
                concerns.append(Concern(Urgency.INFO, Party.PROMPT, message))
            elif _lowers(opinion, ratings[name := Dimension(opinion.dimension)]):
                ratings[name] = _as_rating(opinion)
        judged.append(evolve(rated, ratings=ratings))
    return judged, concerns


def _with_transcripts(journey: CapturedJourney, answer: ModelAnswer) -> CapturedJourney:
    """The journey with the model's transcripts in place of the frames that could not be read."""

    def transcribed(frame: Frame) -> Frame:
        if isinstance(frame.shown, Gap) and frame.picture and frame.step in answer.transcripts:
            return evolve(frame, shown=read_transcript(answer.transcripts[frame.step].splitlines()))
        return frame

    return evolve(journey, frames=tuple(map(transcribed, journey.frames)))


def _why_invalid(opinion: Opinion, journey: CapturedJourney) -> str | None:
    """Why the opinion must be dropped, or None if it is valid."""
    allowed = set(Dimension) - {Dimension.TIME_BUDGET}
    if journey.spec.negative_path is None:
        allowed.remove(Dimension.CAPTURE_ROBUSTNESS)
    if opinion.dimension not in allowed:
        return f"{quoted(opinion.dimension)} is not a dimension that it may judge here"
    if opinion.level not in (FAIL, WARN):
        return "its level is neither 1 nor 2"
    cited = [frame.shown for frame in journey.frames if frame.step == opinion.frame]
    if not cited:
        return f"{quoted(opinion.frame)} is not one of its frames"
    # What users entered is never a fault of the app's wording.
    ignored_roles = (Role.ANSWER, Role.CASE_DATA) if opinion.dimension == Dimension.CLARITY else ()
    readable = (shown for shown in cited if isinstance(shown, Shown))
    texts = [text.text for shown in readable for text in shown.texts if text.role not in ignored_roles]
    is_too_short = len(collapse_spaces(opinion.quote)) < _MIN_QUOTE_LENGTH
    if is_too_short or not has_text([" ".join(texts)], opinion.quote):
        return f"its quote is not in the text of {opinion.frame}"
    return None


def _lowers(opinion: Opinion, rating: Rating) -> bool:
    """Whether the opinion lowers the level. A 2 where there was none does not: it could raise the mean."""
    return rating.level != FAIL if opinion.level == FAIL else rating.level == PASS


def _as_rating(opinion: Opinion) -> Rating:
    why = collapse_spaces(opinion.reason)[:_MAX_REASON_LENGTH]
    reason = f"frame {opinion.frame} shows {quoted(collapse_spaces(opinion.quote))}; the model says: {why}"
    return Rating(opinion.level, reason, (opinion.frame,), source=GradeSource.MODEL)
