"""The dimension capture_robustness: on a negative path, the form refuses the bad input."""

from uxgrill_core.grading.frames import ParsedFrame
from uxgrill_core.grading.rating import Rating, fail, no_hierarchy, not_applicable, ok, unmeasured, warn
from uxgrill_core.grading.scale import FAIL
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.schema.verdict import Party


def rate_capture_robustness(walk: Walkthrough, recovery: Rating) -> Rating:
    """Rate whether the form refused the bad input. `recovery` is the journey's error_recovery rating."""
    path = walk.spec.negative_path
    if path is None:
        return not_applicable("not a negative path")
    found = _find_any_refusal(walk) if path.at_step is None else _find_refusal_of(path.at_step, walk)
    if isinstance(found, Rating):
        return found
    if recovery.level == FAIL:
        return warn(f"{found} refuses the bad input, but the user cannot recover", found)
    return ok(f"{found} refuses the bad input", found)


def _find_any_refusal(walk: Walkthrough) -> ParsedFrame | Rating:
    """The first frame with an error, or the journey's rating if there is none."""
    if refusal := next((frame for frame in walk.frames if frame.has_error), None):
        return refusal
    if walk.possible_forms:
        return no_hierarchy(walk.possible_forms, "whether the form showed an error of its own")
    if success := walk.success:
        return fail(f"the bad input is accepted: {success} confirms it, after no error", success)
    return unmeasured(f"neither an error nor a success shows in {walk.frame_range}", *walk.frames)


def _find_refusal_of(step: str, walk: Walkthrough) -> ParsedFrame | Rating:
    """The frame that refuses the bad input entered at `step`, or the journey's rating if there is none."""
    start = next((index for index, frame in enumerate(walk.frames) if frame.step == step), None)
    if start is None:
        return unmeasured(f"at_step names {step}, which is not a frame", owner=Party.INSTRUMENT)
    bad = walk.frames[start]
    # Bad input may show in a dialog, as a poor GPS fix does; it then belongs to the form around it.
    nearest_first = (*walk.frames[start::-1], *walk.frames[start:])
    page = next((frame.page for frame in nearest_first if frame.is_form), None)
    unseen: list[ParsedFrame] = []
    for frame in walk.frames[start:]:
        is_elsewhere = frame.is_form and frame.page != page
        if frame.has_error and not is_elsewhere:
            return frame
        is_over = frame is not bad and (frame.succeeds or frame.is_out_of_forms)
        if frame.is_abandoned or (is_over and walk.timeline.quits_between(bad.step, frame.step)):
            break
        if frame.may_hide_a_form:
            unseen.append(frame)
        if is_elsewhere or is_over:
            if unseen or page is None:
                break
            return fail(f"the bad input in {bad} is accepted: {frame} follows with no error", bad, frame)
    if unseen:
        return no_hierarchy(unseen, "whether the form showed an error of its own")
    return unmeasured(f"no frame from {bad} on shows the form's answer to the bad input", bad)
