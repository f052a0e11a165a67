"""The dimension error_recovery: an error says how to fix it, and the user can go on with nothing lost."""

from collections.abc import Iterator

from uxgrill_core.grading.frames import ParsedFrame, frame_list
from uxgrill_core.grading.rating import Rating, fail, lowest, no_hierarchy, not_applicable, ok, warn
from uxgrill_core.grading.strings import Message, normalised, quoted
from uxgrill_core.grading.walkthrough import Walkthrough, is_refusal_only
from uxgrill_core.grading.wording import ERROR_NOTICE, VAGUE_WORDS
from uxgrill_core.schema.captures import Place, Role


def rate_error_recovery(walk: Walkthrough) -> Rating:
    """Rate whether the user gets past each error that the journey shows."""
    errors = [index for index, frame in enumerate(walk.frames) if frame.has_error]
    faults = [fault for index in errors for fault in _faults(walk, index)]
    for frame in (frame for frame in walk.frames if not frame.has_error):
        unmarked = filter(ERROR_NOTICE.search, frame.notices)
        faults += [warn(f"{frame} reports an error: {quoted(notice)}", frame) for notice in unmarked]
    if fault := lowest(faults):
        return fault
    outcomes = filter(None, (_outcome(walk, index) for index in errors))
    unread_outcomes = [frame for frame in outcomes if not (frame.has_roles or frame.succeeds)]
    if unseen := walk.possible_forms or unread_outcomes:
        return no_hierarchy(unseen, "the form's own errors and what became of the answers")
    if not errors:
        return not_applicable(f"no error shows in {walk.frame_range}")
    shown = [walk.frames[index] for index in errors]
    return ok(f"the user gets past the error in {frame_list(shown)}", *shown)


def _faults(walk: Walkthrough, index: int) -> Iterator[Rating]:
    """What is wrong with the error in frame `index`: it is fatal, a dead end, vague, or loses an answer."""
    frame = walk.frames[index]
    if frame.is_fatal:
        yield fail(f"{frame} shows a fatal error", frame)
        return
    if _is_dead_end(walk, index):
        if is_refusal_only(walk.spec):
            yield warn(f"the journey stops at the error in {frame}, so no recovery is shown", frame)
        else:
            yield fail(f"the user never gets past the error in {frame}", frame)
    if Message.INVALID in frame.messages:
        yield warn(f"{frame} shows the stock message for an invalid answer, which names no fix", frame)
    elif vague := next(filter(_is_vague, frame.texts(Role.ERROR)), None):
        yield warn(f"the error in {frame} says only {quoted(vague)}, which names no fix", frame)
    if index and _lost_an_answer(before := walk.frames[index - 1], frame):
        yield warn(f"an answer given in {before} is gone when {frame} shows its error", frame)


def _is_vague(error: str) -> bool:
    return not any(map(str.isalnum, VAGUE_WORDS.sub("", normalised(error))))


def _outcome(walk: Walkthrough, error: int) -> ParsedFrame | None:
    """The first frame after the error that shows, or might show, whether the user got past it."""
    for frame in walk.frames[error + 1 :]:
        is_past_it = frame.succeeds or (frame.is_form and not frame.has_error)
        if is_past_it or frame.is_abandoned or frame.shown.place in (Place.HOME, Place.UNKNOWN):
            return frame
    return None


def _is_dead_end(walk: Walkthrough, error: int) -> bool:
    """Whether the user never gets past the error. False if an unreadable frame might show that they do."""
    if (outcome := _outcome(walk, error)) is None:
        return walk.frames[error].has_roles
    if outcome.is_abandoned or walk.timeline.quits_between(walk.frames[error].step, outcome.step):
        return True
    return outcome.shown.place is Place.HOME and not outcome.succeeds


def _lost_an_answer(before: ParsedFrame, error: ParsedFrame) -> bool:
    """Whether a field that was filled before is empty once the same page shows its error."""
    emptied = {question.prompt for question in error.questions if question.answer == ""}
    kept = {question.prompt for question in error.questions if question.answer}
    return before.page == error.page and any(
        q.answer and q.prompt in emptied - kept for q in before.questions
    )
