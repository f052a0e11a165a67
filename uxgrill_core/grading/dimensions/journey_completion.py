"""journey_completion: the user gets to the end, and is told so."""

from collections.abc import Sequence

from uxgrill_core.grading.criteria import Account
from uxgrill_core.grading.frames import WalkedFrame
from uxgrill_core.grading.marks import Mark, hard, lacking_roles, listed, quoted, sound, span, weak
from uxgrill_core.grading.scale import FAIL, PASS, WARN
from uxgrill_core.grading.walkthrough import COMPLETION_CRITERIA, Walkthrough
from uxgrill_core.schema.captures import Place
from uxgrill_core.schema.verdict import Party


def journey_completion(walk: Walkthrough, account: Account) -> Mark:
    names = [unreached.criterion for unreached in account.not_reached]
    mark = _as_seen(walk, is_excused=any(name in COMPLETION_CRITERIA for name in names))
    if account.never_shown and mark.level != FAIL:
        texts = listed(f"{quoted(one.shows_text or '')} ({one.name})" for one in account.never_shown)
        if walk.without_roles:
            return lacking_roles(walk.without_roles, f"whether the app showed {texts}")
        return hard(f"the app never shows {texts} in {span(walk.views)}", walk.views[-1])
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
        return _broken_off(walk)
    if walk.is_refusal_only and (refusal := next((view for view in walk.views if view.refuses), None)):
        return sound(f"{refusal} shows the refusal that this journey is about", refusal)
    # A refusal that could not be read would have completed the journey before it was abandoned.
    may_be_complete = walk.is_refusal_only and walk.hiding_forms
    if stop := next((view for view in walk.ending if view.is_fatal or view.is_abandoned), None):
        if stop.is_fatal or not may_be_complete:
            return hard(f"{stop} shows {'a fatal error' if stop.is_fatal else 'the form being left'}", stop)
    elif success := walk.success:
        return sound(f"{success} confirms that the journey is done", success)
    if is_excused:
        reason = f"the walk ends at {last}, and its completion is NOT REACHED"
        return Mark(WARN, reason, (last.step,), owner=Party.INSTRUMENT)
    return _unconfirmed(walk, may_be_complete=bool(may_be_complete))


def _broken_off(walk: Walkthrough) -> Mark:
    if failed := next((frame for frame in walk.journey.frames if frame.failure), None):
        reason = f"{failed.step}, {quoted(failed.action)}, failed: {failed.failure}; {walk.journey.broke_at}"
        return Mark(FAIL, reason, (failed.step,))
    return hard(
        f"the app stopped the journey after {walk.views[-1]}: {walk.journey.broke_at}", walk.views[-1]
    )


def _unconfirmed(walk: Walkthrough, *, may_be_complete: bool) -> Mark:
    last = walk.views[-1]
    if walk.quits and not may_be_complete:
        return hard(f"the recipe quits the form before {last}, so nothing was submitted", last)
    if stale := next((view for view in walk.ending if view.succeeds), None):
        return weak(f"the success message in {stale} was already showing before the form was opened", stale)
    if _left_the_form(walk):
        return weak(f"the form closes, but {last} shows no confirmation", last)
    if unseen := walk.hiding_forms or [view for view in walk.ending if not view.has_roles]:
        return lacking_roles(unseen, "how the journey ended")
    return hard(f"the journey ends {'inside the form ' if last.is_form else ''}at {last}, unconfirmed", last)


def _left_the_form(walk: Walkthrough) -> bool:
    last = walk.views[-1]
    return any(view.is_form for view in walk.views) and (last.shown.place is Place.HOME or last.is_outside)
