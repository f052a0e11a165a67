"""Finds the pass criteria of a test case that its frames did not prove."""

from attrs import frozen

from uxgrill_core.grading.walkthrough import COMPLETION_CRITERIA, Walkthrough
from uxgrill_core.schema.captures import Criterion
from uxgrill_core.schema.verdict import UnreachedCriterion

_ALWAYS_GRADED = ("app_boots", "no_crash")


@frozen
class UnprovenCriteria:
    """A journey's unproven pass criteria, sorted by why.

    `not_reached` have a stated reason, `never_shown` ask for a text that is in no frame, and `unaccounted`
    have neither a rule nor a reason.
    """

    not_reached: tuple[UnreachedCriterion, ...]
    unaccounted: tuple[str, ...]
    never_shown: tuple[Criterion, ...]


def unproven_criteria(walk: Walkthrough) -> UnprovenCriteria:
    spec = walk.spec
    criteria = {criterion.name: criterion for criterion in spec.criteria}
    # A criterion that the capture lists as not reached is reported even if the test case does not ask for it.
    criteria |= {name: Criterion(name) for name in spec.not_reached if name not in criteria}
    not_reached, unaccounted, never_shown = [], [], []
    for name, criterion in criteria.items():
        text = criterion.shows_text
        is_text_missing = text and not any(frame.shows(text) for frame in walk.frames)
        if not is_text_missing and _was_graded(criterion, walk):
            continue
        if name in spec.not_reached:
            not_reached.append(UnreachedCriterion(name, spec.not_reached[name]))
        elif (why := criterion.multi_day_reason) is not None:
            not_reached.append(UnreachedCriterion(name, f"reachability: multi-day — {why}"))
        elif is_text_missing:
            never_shown.append(criterion)
        elif name not in COMPLETION_CRITERIA:
            unaccounted.append(name)
    return UnprovenCriteria(tuple(not_reached), tuple(unaccounted), tuple(never_shown))


def _was_graded(criterion: Criterion, walk: Walkthrough) -> bool:
    """Whether a rule proved the criterion, given that any text that it asks for was shown."""
    if criterion.name in COMPLETION_CRITERIA:
        return walk.success is not None
    return bool(criterion.shows_text) or criterion.name in _ALWAYS_GRADED
