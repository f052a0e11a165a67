"""The dimension capture_robustness: on a negative path, the form refuses the bad input.

A test case seldom says which question gets that input. So the questions that fit its kind are ranked by how
likely each is, and an error counts only if its question ranks above all that have none.
"""

from collections.abc import Sequence

from uxgrill_core.grading.frames import DIGITS, ParsedFrame, ShownQuestion, frame_list
from uxgrill_core.grading.rating import Rating, fail, no_hierarchy, not_applicable, ok, unmeasured, warn
from uxgrill_core.grading.scale import FAIL
from uxgrill_core.grading.strings import Message
from uxgrill_core.grading.timeline import FORWARD
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.grading.wording import shared_words
from uxgrill_core.schema.captures import Role
from uxgrill_core.schema.verdict import Party


def rate_capture_robustness(walk: Walkthrough, recovery: Rating) -> Rating:
    """Rate whether the form refused the bad input. `recovery` is the journey's error_recovery rating."""
    if (path := walk.spec.negative_path) is None:
        return not_applicable("not a negative path")
    bad = next((frame for frame in walk.frames if frame.step == path.at_step), None)
    if path.at_step and not bad:
        return unmeasured(f"at_step names {path.at_step}, which is not a frame", owner=Party.INSTRUMENT)
    frames, after = _frames_of_page(bad, walk) if bad else (walk.frames, walk.success)
    errors = [frame for frame in frames if frame.has_error]
    if refusal := next((one for one in errors if _is_refusal(one, bad, path.kind, walk)), None):
        if recovery.level == FAIL:
            return warn(f"{refusal} refuses the bad input, but the user cannot recover", refusal)
        return ok(f"{refusal} refuses the bad input", refusal)
    if unseen := [frame for frame in (*frames, after) if frame and frame.may_hide_a_form]:
        return no_hierarchy(unseen, "whether the form refused the bad input")
    if errors and not (bad and after and path.kind == "out_of_range" and _is_kept(frames)):
        doubt = f"nothing shows that the error in {frame_list(errors)} is about the bad input"
        advice = "give negative_path a kind and an at_step"
        return unmeasured(f"{doubt}; {advice}", *errors, owner=Party.INSTRUMENT)
    if after:
        return fail(f"the bad input is accepted: {after} follows with no refusal", bad or after, after)
    return unmeasured(f"no frame from {frames[0]} on shows the form's answer to the bad input", frames[0])


def _frames_of_page(bad: ParsedFrame, walk: Walkthrough) -> tuple[Sequence[ParsedFrame], ParsedFrame | None]:
    """The frames from `bad` until its page is left, and the frame that shows the form going on, if any."""
    start = walk.frames.index(bad)
    # Bad input may show in a dialog, as a poor GPS fix does; it then belongs to the form around it.
    nearest_first = (*walk.frames[start::-1], *walk.frames[start:])
    page = next((frame.page for frame in nearest_first if frame.is_form), None)
    for end, frame in enumerate(walk.frames[start + 1 :], start + 1):
        is_over = (frame.succeeds or frame.is_out_of_forms) and not frame.has_error
        if frame.is_abandoned or (is_over and walk.timeline.quits_between(bad.step, frame.step)):
            return walk.frames[start:end], None
        if is_over or (frame.is_form and frame.page != page):
            return walk.frames[start:end], frame if page else None
    return walk.frames[start:], None


def _is_refusal(frame: ParsedFrame, bad: ParsedFrame | None, kind: str | None, walk: Walkthrough) -> bool:
    """Whether the frame's error is about the bad input. `bad` is the frame that `at_step` names."""
    at, start = walk.frames.index(frame), walk.frames.index(bad) if bad else 0
    if not frame.questions:  # a picture or a dialog, whose error is the bad input's if no page lies between
        moves = walk.timeline.between(bad.step if bad else None, frame.step)
        pages = sum(move.kind in FORWARD for move in moves) if moves else at - start
        is_other_kind = kind == "out_of_range" and Message.REQUIRED in frame.messages
        return frame.refuses and pages <= 1 and not is_other_kind
    name, typed = f"{walk.spec.id} {walk.spec.name}", walk.journey.script.typed
    seen = {one.prompt: one for shown in ([bad] if bad else walk.frames[: at + 1]) for one in shown.questions}
    later = () if bad else (one.prompt for shown in walk.frames[at:] for one in shown.questions)
    seen = {prompt: ShownQuestion(prompt) for prompt in later if shared_words(name, prompt)} | seen

    def rank(question: ShownQuestion) -> tuple[int, ...]:
        """Named by the test case; then answered just before `at_step`, or typed last; then a number."""
        answer = (question.answer or "") if kind in (None, "out_of_range") else ""
        is_new = bool(answer and start) and question not in walk.frames[start - 1].questions
        order = typed.index(answer) + 1 if bad and answer in typed else 0
        return shared_words(name, question.prompt), is_new, order, bool(DIGITS.search(answer)), bool(answer)

    refused = {one.prompt: seen.get(one.prompt, one) for one in _refused_questions(frame)}
    # Without `at_step`, a question that looks blank may have been answered after its frame was taken.
    others = (one for one in seen.values() if _fits(one, kind) or not (bad or one.answer))
    ranks = [rank(one) for one in others if one.prompt not in refused]
    to_beat = max(filter(any, ranks) if bad or kind else ranks, default=())
    return frame.refuses and any(_fits(one, kind) and rank(one) > to_beat for one in refused.values())


def _is_kept(page: Sequence[ParsedFrame]) -> bool:
    """Whether a page's errors are all for blank answers, and its numbers are unchanged when it is left."""
    numbers = [one for one in page[0].questions if DIGITS.search(one.answer or "")]
    answers = ({one.answer or "" for one in _refused_questions(frame)} for frame in page if frame.has_error)
    is_unchanged = not page[-1].has_error and all(one in page[-1].questions for one in numbers)
    return bool(numbers) and is_unchanged and all(refused == {""} for refused in answers)


def _fits(question: ShownQuestion, kind: str | None) -> bool:
    """Whether the question's answer could be this kind of bad input."""
    if kind == "out_of_range":
        return question.answer != "" and not question.has_choices
    return kind is None or not question.answer


def _refused_questions(frame: ParsedFrame) -> list[ShownQuestion]:
    """The questions with an error under them, or else the only one, or else those that the error names."""
    errors = " ".join(frame.texts(Role.ERROR))
    named = [one for one in frame.questions if len(frame.questions) == 1 or shared_words(errors, one.prompt)]
    return [one for one in frame.questions if one.has_error] or named
