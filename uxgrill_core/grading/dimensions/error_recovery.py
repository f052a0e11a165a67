"""error_recovery: an error says how to fix it, and the user can go on without losing anything."""

from collections.abc import Iterator, Sequence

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
from uxgrill_core.grading.walkthrough import WalkedFrame, Walkthrough
from uxgrill_core.schema.captures import Place, Role


def error_recovery(walk: Walkthrough) -> Mark:
    errors = [index for index, view in enumerate(walk.views) if view.has_error]
    if fault := lowest(fault for index in errors for fault in _faults(walk, index)):
        return fault
    if walk.without_roles:
        return lacking_roles(walk.without_roles, "the form's own errors and what became of the answers")
    if not errors:
        return not_applicable(f"no error shows in {span(walk.views)}")
    shown = [walk.views[index] for index in errors]
    return sound(f"the user gets past the error in {named(shown)}", *shown)


def _faults(walk: Walkthrough, index: int) -> Iterator[Mark]:
    view = walk.views[index]
    if view.is_fatal:
        yield hard(f"{view} shows a fatal error", view)
        return
    if _is_dead_end(view, walk.views[index + 1 :]):
        if walk.is_refusal_only:
            yield weak(f"the journey stops at the error in {view}, so no recovery is shown", view)
        else:
            yield hard(f"the user never gets past the error in {view}", view)
    if Message.INVALID in view.messages:
        yield weak(f"{view} shows the stock message for an invalid answer, which names no fix", view)
    if index and _lost_an_answer(before := walk.views[index - 1], view):
        yield weak(f"an answer given in {before} is gone when {view} shows its error", view)


def _is_dead_end(error: WalkedFrame, later: Sequence[WalkedFrame]) -> bool:
    """False as well when a frame that might show the recovery could not be read for it."""
    for view in later:
        if view.is_abandoned:
            return True
        if view.succeeds or (view.is_form and not view.has_error) or not view.has_roles:
            return False
        if view.shown.place is Place.HOME:
            return True
    return error.has_roles


def _lost_an_answer(before: WalkedFrame, error: WalkedFrame) -> bool:
    if not (before.is_form and error.is_form and before.screen == error.screen):
        return False
    was, now = before.texts(Role.ANSWER), error.texts(Role.ANSWER)
    return any(old and not new for old, new in zip(was, now, strict=False))
