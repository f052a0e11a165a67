"""The dimension journey_completion: the user gets to the end, is told so, and the pass criteria are met."""

from collections.abc import Sequence

from attrs import frozen

from uxgrill_core.grading.frames import ParsedFrame, app_shows
from uxgrill_core.grading.rating import Rating, fail, no_hierarchy, ok, warn
from uxgrill_core.grading.scale import FAIL, PASS, WARN
from uxgrill_core.grading.strings import listed, quoted
from uxgrill_core.grading.walkthrough import COMPLETION_CRITERIA, Walkthrough, is_refusal_only
from uxgrill_core.schema.captures import Criterion, Place
from uxgrill_core.schema.verdict import Party, UnreachedCriterion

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
    """Find the pass criteria of a journey's test case that its frames did not prove."""
    spec = walk.spec
    criteria = {criterion.name: criterion for criterion in spec.criteria}
    # A criterion that the capture lists as not reached is reported even if the test case does not ask for it.
    criteria |= {name: Criterion(name) for name in spec.not_reached if name not in criteria}
    not_reached, unaccounted, never_shown = [], [], []
    for name, criterion in criteria.items():
        text = criterion.shows_text
        is_text_missing = text and not any(app_shows(frame.shown, text) for frame in walk.frames)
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
    refusal = next((frame for frame in walk.frames if frame.refuses), None)
    if refusal and is_refusal_only(walk.spec):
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
