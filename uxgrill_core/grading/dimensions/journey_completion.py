"""The dimension journey_completion: the user gets to the end, and is told so."""

from collections.abc import Sequence

from uxgrill_core.grading.criteria import UnprovenCriteria
from uxgrill_core.grading.frames import ParsedFrame
from uxgrill_core.grading.rating import Rating, fail, no_hierarchy, ok, warn
from uxgrill_core.grading.scale import FAIL, PASS, WARN
from uxgrill_core.grading.strings import listed, quoted
from uxgrill_core.grading.walkthrough import COMPLETION_CRITERIA, Walkthrough, is_refusal_only
from uxgrill_core.schema.captures import Place
from uxgrill_core.schema.verdict import Party


def rate_journey_completion(walk: Walkthrough, unproven: UnprovenCriteria) -> Rating:
    """Rate whether the journey ends in a confirmed success, and shows all that its criteria ask for."""
    names = [unreached.criterion for unreached in unproven.not_reached]
    rating = _rate_ending(walk, is_excused=any(name in COMPLETION_CRITERIA for name in names))
    if unproven.never_shown and rating.level != FAIL:
        texts = listed(f"{quoted(one.shows_text or '')} ({one.name})" for one in unproven.never_shown)
        if walk.without_roles:
            return no_hierarchy(walk.without_roles, f"whether the app showed {texts}")
        return fail(f"the app never shows {texts} in {walk.frame_range}", walk.frames[-1])
    if names and rating.level == PASS:
        reason = f"{rating.reason}, but NOT REACHED: {listed(names)}"
        return Rating(WARN, reason, rating.frames, owner=Party.INSTRUMENT)
    return rating


def possible_toast_frames(walk: Walkthrough) -> Sequence[ParsedFrame]:
    """The last frames of an unconfirmed journey, whose pictures may show a toast that hierarchies miss."""
    return walk.ending if _left_the_form(walk) and not walk.success else ()


def _rate_ending(walk: Walkthrough, *, is_excused: bool) -> Rating:
    """Rate how the frames end. `is_excused`: the capture gave a reason for not reaching the end."""
    last = walk.frames[-1]
    if walk.journey.broke_at is not None:
        return _rate_stopped(walk)
    if is_refusal_only(walk.spec) and (
        refusal := next((frame for frame in walk.frames if frame.refuses), None)
    ):
        return ok(f"{refusal} shows the refusal that this journey is about", refusal)
    # A refusal that could not be read would have completed the journey before it was abandoned.
    may_be_complete = is_refusal_only(walk.spec) and walk.possible_forms
    if stop := next((frame for frame in walk.ending if frame.is_fatal or frame.is_abandoned), None):
        if stop.is_fatal or not may_be_complete:
            return fail(f"{stop} shows {'a fatal error' if stop.is_fatal else 'the form being left'}", stop)
    elif success := walk.success:
        return ok(f"{success} confirms that the journey is done", success)
    if is_excused:
        reason = f"the walk ends at {last}, and its completion is NOT REACHED"
        return Rating(WARN, reason, (last.step,), owner=Party.INSTRUMENT)
    return _rate_unconfirmed(walk, may_be_complete=bool(may_be_complete))


def _rate_stopped(walk: Walkthrough) -> Rating:
    """The failure of a journey that the app stopped before its last step."""
    if failed := next((frame for frame in walk.journey.frames if frame.failure), None):
        reason = f"{failed.step}, {quoted(failed.action)}, failed: {failed.failure}; {walk.journey.broke_at}"
        return Rating(FAIL, reason, (failed.step,))
    last = walk.frames[-1]
    return fail(f"the app stopped the journey after {last}: {walk.journey.broke_at}", last)


def _rate_unconfirmed(walk: Walkthrough, *, may_be_complete: bool) -> Rating:
    """Rate a journey that shows no new success. `may_be_complete`: an unread frame may have completed it."""
    last = walk.frames[-1]
    if walk.quits and not may_be_complete:
        return fail(f"the recipe quits the form before {last}, so nothing was submitted", last)
    if stale := next((frame for frame in walk.ending if frame.succeeds), None):
        return warn(f"the success message in {stale} was already showing before the form was opened", stale)
    if _left_the_form(walk):
        return warn(f"the form closes, but {last} shows no confirmation", last)
    if unseen := walk.possible_forms or [frame for frame in walk.ending if not frame.has_roles]:
        return no_hierarchy(unseen, "how the journey ended")
    return fail(f"the journey ends {'inside the form ' if last.is_form else ''}at {last}, unconfirmed", last)


def _left_the_form(walk: Walkthrough) -> bool:
    """Whether the journey showed a form, and ends outside it."""
    last = walk.frames[-1]
    return any(frame.is_form for frame in walk.frames) and (last.shown.place is Place.HOME or last.is_outside)
