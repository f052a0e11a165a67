"""error_recovery: an error says how to fix it, and the user can go on without losing anything."""

from collections.abc import Iterator

from uxgrill_core.grading.frames import WalkedFrame
from uxgrill_core.grading.marks import (
    Mark,
    hard,
    lacking_roles,
    lowest,
    named,
    not_applicable,
    sound,
    span,
    weak,
)
from uxgrill_core.grading.strings import Message
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.schema.captures import Place, Role


def error_recovery(walk: Walkthrough) -> Mark:
    errors = [index for index, view in enumerate(walk.views) if view.has_error]
    if fault := lowest(fault for index in errors for fault in _faults(walk, index)):
        return fault
    outcomes = filter(None, (_outcome(walk, index) for index in errors))
    if unseen := walk.hiding_forms or [view for view in outcomes if not (view.has_roles or view.succeeds)]:
        return lacking_roles(unseen, "the form's own errors and what became of the answers")
    if not errors:
        return not_applicable(f"no error shows in {span(walk.views)}")
    shown = [walk.views[index] for index in errors]
    return sound(f"the user gets past the error in {named(shown)}", *shown)


def _faults(walk: Walkthrough, index: int) -> Iterator[Mark]:
    view = walk.views[index]
    if view.is_fatal:
        yield hard(f"{view} shows a fatal error", view)
        return
    if _is_dead_end(walk, index):
        if walk.is_refusal_only:
            yield weak(f"the journey stops at the error in {view}, so no recovery is shown", view)
        else:
            yield hard(f"the user never gets past the error in {view}", view)
    if Message.INVALID in view.messages:
        yield weak(f"{view} shows the stock message for an invalid answer, which names no fix", view)
    if index and _lost_an_answer(before := walk.views[index - 1], view):
        yield weak(f"an answer given in {before} is gone when {view} shows its error", view)


def _outcome(walk: Walkthrough, error: int) -> WalkedFrame | None:
    """The first later frame that tells, or might tell, what became of the error."""
    for view in walk.views[error + 1 :]:
        is_past_it = view.succeeds or (view.is_form and not view.has_error)
        if is_past_it or view.is_abandoned or view.shown.place in (Place.HOME, Place.UNKNOWN):
            return view
    return None


def _is_dead_end(walk: Walkthrough, error: int) -> bool:
    """False as well when a frame that might show the recovery could not be read for it."""
    if (outcome := _outcome(walk, error)) is None:
        return walk.views[error].has_roles
    if outcome.is_abandoned or walk.timeline.quits_between(walk.views[error].step, outcome.step):
        return True
    return outcome.shown.place is Place.HOME and not outcome.succeeds


def _lost_an_answer(before: WalkedFrame, error: WalkedFrame) -> bool:
    if not error.is_form or before.page != error.page:
        return False
    was, now = _answers(before), _answers(error)
    return any(old and now.get(field) == "" for field, old in was.items())


def _answers(view: WalkedFrame) -> dict[tuple[str, int], str]:
    """By their prompt and their rank under it, since scrolling changes which of them come first."""
    answers: dict[tuple[str, int], str] = {}
    prompt, rank = "", 0
    for text in view.shown.texts:
        if text.role is Role.PROMPT:
            prompt, rank = text.text, 0
        elif text.role is Role.ANSWER and (prompt or view.shown.is_whole):
            rank += 1
            answers[prompt, rank] = text.text
    return answers
