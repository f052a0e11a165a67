"""Runs the six dimensions over every journey, then applies the caps for what could not be seen."""

from collections.abc import Sequence

from attrs import frozen

from uxgrill_core.grading.criteria import Account, account_for
from uxgrill_core.grading.dimensions.capture_robustness import capture_robustness
from uxgrill_core.grading.dimensions.clarity import clarity
from uxgrill_core.grading.dimensions.error_recovery import error_recovery
from uxgrill_core.grading.dimensions.flow_predictability import Precedents, flow_predictability
from uxgrill_core.grading.dimensions.journey_completion import journey_completion
from uxgrill_core.grading.dimensions.time_budget import time_budget
from uxgrill_core.grading.marks import Mark, named, unmeasured
from uxgrill_core.grading.scale import FAIL, WARN, Levels
from uxgrill_core.grading.strings import Strings
from uxgrill_core.grading.walkthrough import Walkthrough, walk_through
from uxgrill_core.schema.captures import CapturedJourney
from uxgrill_core.schema.verdict import Dimension, Party

_NO_NEGATIVE_PATH = (
    "no negative-path journey in the test suite — the instrument's data-quality enforcement is untested"
)
_NO_ERROR = "no journey shows an error, so recovery from one is untested"


@frozen
class Marked:
    walk: Walkthrough
    account: Account
    marks: dict[Dimension, Mark]

    @property
    def levels(self) -> Levels:
        return {name: mark.level for name, mark in self.marks.items()}


def mark_journeys(journeys: Sequence[CapturedJourney], strings: Strings) -> list[Marked]:
    walks = [walk_through(journey, strings) for journey in journeys]
    untested = {}
    if not any(walk.spec.negative_path for walk in walks):
        untested[Dimension.CAPTURE_ROBUSTNESS] = _untested(_NO_NEGATIVE_PATH)
    if not any(view.has_error for walk in walks for view in walk.views):
        untested[Dimension.ERROR_RECOVERY] = _untested(_NO_ERROR)

    marked = []
    earlier: dict[str, Precedents] = {}
    for walk in walks:
        account, same_app = account_for(walk), earlier.setdefault(walk.spec.app, Precedents())
        recovery = error_recovery(walk)
        marks = {
            Dimension.CLARITY: clarity(walk),
            Dimension.FLOW_PREDICTABILITY: flow_predictability(walk, same_app),
            Dimension.ERROR_RECOVERY: recovery,
            Dimension.TIME_BUDGET: time_budget(walk),
            Dimension.JOURNEY_COMPLETION: journey_completion(walk, account),
            Dimension.CAPTURE_ROBUSTNESS: capture_robustness(walk, recovery),
        }
        marked.append(Marked(walk, account, marks | _blind_spots(walk, marks) | untested))
        same_app.add(walk)
    return marked


def _untested(reason: str) -> Mark:
    return Mark(WARN, reason, measured=False, owner=Party.INSTRUMENT, of_run=True)


def _blind_spots(walk: Walkthrough, marks: dict[Dimension, Mark]) -> dict[Dimension, Mark]:
    """A frame that gave no text may hold anything, but it undoes no fault that the others prove."""
    unread = [view for view in walk.views if not view.is_readable]
    if not unread:
        return {}
    mark = unmeasured(f"{named(unread)} gave no text", *unread)
    unaffected = [Dimension.TIME_BUDGET]
    if not any(view.may_hide_a_form for view in unread):
        unaffected += [Dimension.FLOW_PREDICTABILITY, Dimension.CAPTURE_ROBUSTNESS]
    return {name: mark for name in marks if name not in unaffected and marks[name].level != FAIL}
