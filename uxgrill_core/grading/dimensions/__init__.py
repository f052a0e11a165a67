"""Rates each journey on the six dimensions. Each has a module, and gives the lowest level of its rules."""

from collections.abc import Sequence

from attrs import evolve, frozen

from uxgrill_core.grading.dimensions import journey_completion as completion
from uxgrill_core.grading.dimensions.capture_robustness import rate_capture_robustness
from uxgrill_core.grading.dimensions.clarity import rate_clarity, words_of
from uxgrill_core.grading.dimensions.error_recovery import rate_error_recovery
from uxgrill_core.grading.dimensions.flow_predictability import RouteHistory, rate_flow_predictability
from uxgrill_core.grading.dimensions.time_budget import rate_time_budget
from uxgrill_core.grading.frames import frame_list
from uxgrill_core.grading.rating import Rating, unmeasured
from uxgrill_core.grading.scale import FAIL, WARN, Levels
from uxgrill_core.grading.strings import Strings, listed
from uxgrill_core.grading.walkthrough import Walkthrough, parse_journey
from uxgrill_core.schema.captures import CapturedJourney, Role
from uxgrill_core.schema.verdict import Dimension, Party

_NO_NEGATIVE_PATH = (
    "no negative-path journey in the test suite — the instrument's data-quality enforcement is untested"
)
_NO_ERROR = "no journey shows an error, so recovery from one is untested"


@frozen
class RatedJourney:
    """A journey with its rating on each dimension, and its unproven pass criteria."""

    walk: Walkthrough
    unproven: completion.UnprovenCriteria
    ratings: dict[Dimension, Rating]

    @property
    def levels(self) -> Levels:
        return {name: rating.level for name, rating in self.ratings.items()}


def rate_journeys(journeys: Sequence[CapturedJourney], strings: Strings) -> list[RatedJourney]:
    """Rate each journey on the six dimensions. What could not be seen, or no journey tests, cannot pass."""
    walks = [parse_journey(journey, strings) for journey in journeys]
    untested, warning = {}, Rating(WARN, "", measured=False, owner=Party.INSTRUMENT, is_run_wide=True)
    if not any(walk.spec.negative_path for walk in walks):
        untested[Dimension.CAPTURE_ROBUSTNESS] = evolve(warning, reason=_NO_NEGATIVE_PATH)
    recoveries = list(map(rate_error_recovery, walks))
    if not any(one.measured for one in recoveries) and not any(f.has_error for w in walks for f in w.frames):
        untested[Dimension.ERROR_RECOVERY] = evolve(warning, reason=_NO_ERROR)

    rated = []
    history: RouteHistory = {}
    stored = {
        word for walk in walks for role in (Role.ANSWER, Role.CASE_DATA) for word in words_of(walk, role)
    }
    for walk, recovery in zip(walks, recoveries, strict=True):
        unproven = completion.unproven_criteria(walk)
        ratings = {
            Dimension.CLARITY: rate_clarity(walk, stored),
            Dimension.FLOW_PREDICTABILITY: rate_flow_predictability(walk, history),
            Dimension.ERROR_RECOVERY: recovery,
            Dimension.TIME_BUDGET: rate_time_budget(walk),
            Dimension.JOURNEY_COMPLETION: completion.rate_journey_completion(walk, unproven),
            Dimension.CAPTURE_ROBUSTNESS: rate_capture_robustness(walk, recovery),
        }
        rated.append(RatedJourney(walk, unproven, ratings | _unreadable_ratings(walk, ratings) | untested))
    return rated


def _unreadable_ratings(walk: Walkthrough, ratings: dict[Dimension, Rating]) -> dict[Dimension, Rating]:
    """An unmeasured rating for each dimension that unread text may affect. Failures stand."""
    affected = [Dimension.CLARITY, Dimension.ERROR_RECOVERY]
    if unread := [frame for frame in walk.frames if not frame.is_readable]:
        rating = unmeasured(f"{frame_list(unread)} gave no text", *unread)
        affected.append(Dimension.JOURNEY_COMPLETION)
        if any(frame.may_hide_a_form for frame in unread):
            affected += [Dimension.FLOW_PREDICTABILITY, Dimension.CAPTURE_ROBUSTNESS]
    elif partial := [frame for frame in walk.frames if frame.shown.left_out]:
        parts = listed(part for frame in partial for part in frame.shown.left_out)
        rating = unmeasured(f"in {frame_list(partial)}, the text of {parts} was not read", *partial)
    else:
        return {}
    return {name: rating for name in affected if ratings[name].level != FAIL}
