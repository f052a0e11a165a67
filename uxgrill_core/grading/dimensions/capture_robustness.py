"""capture_robustness: on a negative path, the form refuses the bad input."""

from uxgrill_core.grading.frames import WalkedFrame
from uxgrill_core.grading.marks import (
    Mark,
    hard,
    lacking_roles,
    not_applicable,
    sound,
    span,
    unmeasured,
    weak,
)
from uxgrill_core.grading.scale import FAIL
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.schema.verdict import Party


def capture_robustness(walk: Walkthrough, recovery: Mark) -> Mark:
    path = walk.spec.negative_path
    if path is None:
        return not_applicable("not a negative path")
    answer = _answer_anywhere(walk) if path.at_step is None else _answer_to(path.at_step, walk)
    if isinstance(answer, Mark):
        return answer
    if recovery.level == FAIL:
        return weak(f"{answer} refuses the bad input, but the user cannot recover", answer)
    return sound(f"{answer} refuses the bad input", answer)


def _answer_anywhere(walk: Walkthrough) -> WalkedFrame | Mark:
    """The frame that refuses, or the mark for there being none."""
    if refusal := next((view for view in walk.views if view.has_error), None):
        return refusal
    if walk.hiding_forms:
        return lacking_roles(walk.hiding_forms, "whether the form showed an error of its own")
    if success := walk.success:
        return hard(f"the bad input is accepted: {success} confirms it, after no error", success)
    return unmeasured(f"neither an error nor a success shows in {span(walk.views)}", *walk.views)


def _answer_to(step: str, walk: Walkthrough) -> WalkedFrame | Mark:
    start = next((index for index, view in enumerate(walk.views) if view.step == step), None)
    if start is None:
        return unmeasured(f"at_step names {step}, which is not a frame", owner=Party.INSTRUMENT)
    bad = walk.views[start]
    # Bad input may show in a dialog, as a poor GPS fix does; it then belongs to the form around it.
    nearest_first = (*walk.views[start::-1], *walk.views[start:])
    page = next((view.page for view in nearest_first if view.is_form), None)
    unseen: list[WalkedFrame] = []
    for view in walk.views[start:]:
        is_elsewhere = view.is_form and view.page != page
        if view.has_error and not is_elsewhere:
            return view
        is_over = view is not bad and (view.succeeds or view.is_out_of_forms)
        if view.is_abandoned or (is_over and walk.timeline.quits_between(bad.step, view.step)):
            break
        if view.may_hide_a_form:
            unseen.append(view)
        if is_elsewhere or is_over:
            if unseen or page is None:
                break
            return hard(f"the bad input in {bad} is accepted: {view} follows with no error", bad, view)
    if unseen:
        return lacking_roles(unseen, "whether the form showed an error of its own")
    return unmeasured(f"no frame from {bad} on shows the form's answer to the bad input", bad)
