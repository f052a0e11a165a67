"""Accounts for each pass criterion: graded, NOT REACHED for a stated reason, or forgotten."""

from attrs import frozen

from uxgrill_core.grading.walkthrough import COMPLETION_CRITERIA, Walkthrough
from uxgrill_core.schema.captures import Criterion
from uxgrill_core.schema.verdict import Unreached

_ALWAYS_GRADED = ("app_boots", "no_crash")


@frozen
class Account:
    """`multi_day` names those of `not_reached` that need more than one sitting.

    `never_shown` ask for a text that is in no frame, and nobody has said why.
    """

    not_reached: tuple[Unreached, ...]
    multi_day: tuple[str, ...]
    unaccounted: tuple[str, ...]
    never_shown: tuple[Criterion, ...]


def account_for(walk: Walkthrough) -> Account:
    spec = walk.spec
    criteria = {criterion.name: criterion for criterion in spec.criteria}
    # What the walker says it did not reach is reported even if the test case does not ask for it.
    criteria |= {name: Criterion(name) for name in spec.not_reached if name not in criteria}
    not_reached, multi_day, unaccounted, never_shown = [], [], [], []
    for name, criterion in criteria.items():
        if _was_graded(criterion, walk):
            continue
        if criterion.multi_day_reason is not None:
            multi_day.append(name)
            derived = f"reachability: multi-day — {criterion.multi_day_reason}"
            not_reached.append(Unreached(name, spec.not_reached.get(name, derived)))
        elif name in spec.not_reached:
            not_reached.append(Unreached(name, spec.not_reached[name]))
        elif _lacks_its_text(criterion, walk):
            never_shown.append(criterion)
        elif name not in COMPLETION_CRITERIA:
            unaccounted.append(name)
    return Account(tuple(not_reached), tuple(multi_day), tuple(unaccounted), tuple(never_shown))


def _was_graded(criterion: Criterion, walk: Walkthrough) -> bool:
    if _lacks_its_text(criterion, walk):
        return False
    if criterion.name in COMPLETION_CRITERIA:
        return walk.success is not None
    return bool(criterion.shows_text) or criterion.name in _ALWAYS_GRADED


def _lacks_its_text(criterion: Criterion, walk: Walkthrough) -> bool:
    wanted = criterion.shows_text
    return bool(wanted and not any(view.shows(wanted) for view in walk.views))
