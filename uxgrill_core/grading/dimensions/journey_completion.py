"""The dimension journey_completion: the user gets to the end, is told so, and the pass criteria are met."""

import re
from collections.abc import Sequence

from attrs import frozen

from uxgrill_core.grading.frames import ParsedFrame, app_shows
from uxgrill_core.grading.rating import Rating, fail, no_hierarchy, ok, unmeasured, warn
from uxgrill_core.grading.scale import FAIL, PASS, WARN
from uxgrill_core.grading.strings import Message, listed, quoted
from uxgrill_core.grading.walkthrough import COMPLETION_CRITERIA, Walkthrough, is_refusal_only, must_finish
from uxgrill_core.grading.wording import statements
from uxgrill_core.schema.captures import Criterion, Place
from uxgrill_core.schema.verdict import Party, UnreachedCriterion

_ALWAYS_GRADED = ("app_boots", "no_crash")
_MEANT_TO_PASS = re.compile(r"(?<!not.)\bpass(es|ed|ing)?\b", re.IGNORECASE)
_MEANT_TO_FAIL = re.compile(r"fail|wrong|not.pass", re.IGNORECASE)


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
        is_graded = walk.success if name in COMPLETION_CRITERIA else text or name in _ALWAYS_GRADED
        if is_graded and not is_text_missing:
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


def rate_journey_completion(walk: Walkthrough, unproven: UnprovenCriteria) -> Rating:
    """Rate whether the journey ends in a confirmed success, and shows all that its criteria ask for."""
    names = [unreached.criterion for unreached in unproven.not_reached]
    rating = _rate_ending(walk, is_excused=any(name in COMPLETION_CRITERIA for name in names))
    if unproven.never_shown and rating.level != FAIL:
        texts = listed(f"{quoted(one.shows_text or '')} ({one.name})" for one in unproven.never_shown)
        if walk.without_roles:
            return no_hierarchy(walk.without_roles, f"whether the app showed {texts}")
        unread = listed(part for frame in walk.frames for part in frame.shown.left_out)
        unless = f", unless in {unread}, whose text was not read" if unread else ""
        return fail(f"the app never shows {texts} in {walk.frame_range}{unless}", walk.frames[-1])
    if names and rating.level == PASS:
        reason = f"{rating.reason}, but NOT REACHED: {listed(names)}"
        return Rating(WARN, reason, rating.frames, owner=Party.INSTRUMENT)
    if unproven.unaccounted and rating.level == PASS:
        return unmeasured(f"neither graded nor NOT REACHED: {listed(unproven.unaccounted)}")
    return rating


def possible_toast_frames(walk: Walkthrough) -> Sequence[ParsedFrame]:
    """The last frames of an unconfirmed journey, whose pictures may show a toast that hierarchies miss."""
    return walk.ending if _left_the_form(walk) and not walk.success else ()


def _rate_ending(walk: Walkthrough, *, is_excused: bool) -> Rating:
    """Rate how the frames end. `is_excused`: the capture gave a reason for not reaching the end."""
    last = walk.frames[-1]
    if (cause := walk.journey.broke_at) is not None:
        if failed := next((frame for frame in walk.journey.frames if frame.failure), None):
            reason = f"{failed.step}, {quoted(failed.action)}, failed: {failed.failure}; {cause}"
            return Rating(FAIL, reason, (failed.step,))
        return fail(f"the app stopped the journey after {last}: {cause}", last)
    refusal = next((frame for frame in walk.frames if frame.refuses), None)
    if refusal and is_refusal_only(walk.spec):
        return ok(f"{refusal} shows the refusal that this journey is about", refusal)
    if fatal := next((frame for frame in walk.ending or [last] if frame.is_fatal), None):
        return fail(f"{fatal} shows a fatal error", fatal)
    if result := _failed_quiz(walk):
        return fail(f"{result} says that the quiz was not passed", result)
    left = next((frame for frame in walk.ending if frame.is_abandoned), None)
    if walk.success and not left:
        return ok(f"{walk.success} confirms that the journey is done", walk.success)
    if is_excused and not left:
        return warn(f"the walk ends at {last}, and its end is NOT REACHED", last, owner=Party.INSTRUMENT)
    return _rate_unconfirmed(walk, left)


def _failed_quiz(walk: Walkthrough) -> ParsedFrame | None:
    """The frame with the last result of a quiz that was to be passed, if it was not."""
    spec = walk.spec
    aims = " ".join([spec.id, spec.name, *(f"{one.name} {one.shows_text}" for one in spec.criteria)])
    is_quiz = spec.app == "learn" or "assessment_complete" in aims
    if spec.negative_path or not (
        _MEANT_TO_PASS.search(aims) or (is_quiz and not _MEANT_TO_FAIL.search(aims))
    ):
        return None
    first_pages = {frame.screen: frame.page for frame in reversed(walk.frames) if frame.is_form}
    for frame in reversed(walk.frames):
        said = [*statements(one.prompt for one in frame.questions), *frame.notices]
        if Message.NOT_PASSED in walk.strings.found_in(part for one in said for part in one.split(", ")):
            return frame
        is_retaken = frame.is_form and first_pages[frame.screen] != frame.page
        if is_retaken or any("passed" in one for one in said):
            break
    return None


def _rate_unconfirmed(walk: Walkthrough, left: ParsedFrame | None) -> Rating:
    """Rate a journey that shows no new success. `left` is the frame that shows its form being left."""
    spec, last = walk.spec, walk.frames[-1]
    only_looks = not (must_finish(spec) or spec.completion_text or spec.negative_path)
    # A refusal that could not be read would have completed the journey before it was abandoned.
    if (left or walk.quits) and not (is_refusal_only(spec) and walk.possible_forms):
        rate = warn if only_looks and spec.criteria and last.is_out_of_forms else fail
        how = f"{left} shows the form being left" if left else f"the recipe quits the form before {last}"
        return rate(f"{how}, so nothing was submitted", left or last)
    if walk.lacks_its_form:
        return fail(f"the test case asks for a submission, and no form shows in {walk.frame_range}", last)
    if only_looks and not any(frame.is_form or frame.may_hide_a_form for frame in walk.frames):
        rate, where = (ok, "on a menu") if last.is_out_of_forms else (warn, "on an unknown screen")
        return rate(f"the test case asks for no submission, and the journey ends {where}, in {last}", last)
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
