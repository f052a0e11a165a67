"""journey_completion: the user gets to the end, and is told so."""

from collections.abc import Sequence

from uxgrill_core.grading.marks import Mark, hard, lacking_roles, listed, sound, weak
from uxgrill_core.grading.scale import FAIL, PASS, WARN
from uxgrill_core.grading.walkthrough import COMPLETION_CRITERIA, WalkedFrame, Walkthrough
from uxgrill_core.schema.captures import Place
from uxgrill_core.schema.verdict import Party, Unreached


def journey_completion(walk: Walkthrough, not_reached: Sequence[Unreached]) -> Mark:
    names = [unreached.criterion for unreached in not_reached]
    mark = _as_seen(walk, is_excused=any(name in COMPLETION_CRITERIA for name in names))
    if names and mark.level == PASS:
        reason = f"{mark.reason}, but NOT REACHED: {listed(names)}"
        return Mark(WARN, reason, mark.frames, owner=Party.INSTRUMENT)
    return mark


def may_hide_a_toast(walk: Walkthrough) -> Sequence[WalkedFrame]:
    """The frames whose picture may show the success that their hierarchy lacks."""
    return walk.ending if _left_the_form(walk) and not walk.success else ()


def _as_seen(walk: Walkthrough, *, is_excused: bool) -> Mark:
    last = walk.views[-1]
    if walk.journey.broke_at is not None:
        return Mark(FAIL, f"the app stopped the journey after {last}: {walk.journey.broke_at}", (last.step,))
    if walk.is_refusal_only and (refusal := next((view for view in walk.views if view.refuses), None)):
        return sound(f"{refusal} shows the refusal that this journey is about", refusal)
    # A refusal that could not be read would have completed the journey before it was abandoned.
    may_be_complete = walk.is_refusal_only and walk.without_roles
    if stop := next((view for view in walk.ending if view.is_fatal or view.is_abandoned), None):
        if stop.is_fatal or not may_be_complete:
            return hard(f"{stop} shows {'a fatal error' if stop.is_fatal else 'the form being left'}", stop)
    elif success := walk.success:
        return sound(f"{success} confirms that the journey is done", success)
    if is_excused:
        reason = f"the walk ends at {last}, and its completion is NOT REACHED"
        return Mark(WARN, reason, (last.step,), owner=Party.INSTRUMENT)
    if _left_the_form(walk):
        return weak(f"the form closes, but {last} shows no confirmation", last)
    if walk.without_roles:
        return lacking_roles(walk.without_roles, "how the journey ended")
    return hard(f"the journey ends {'inside the form ' if last.is_form else ''}at {last}, unconfirmed", last)


def _left_the_form(walk: Walkthrough) -> bool:
    return any(view.is_form for view in walk.views) and walk.views[-1].shown.place is Place.HOME
