"""Which of the frames that have only a picture can hide no question, going by the recipe."""

from collections.abc import Sequence

from attrs import evolve

from uxgrill_core.grading.frames import WalkedFrame
from uxgrill_core.grading.strings import folded
from uxgrill_core.grading.timeline import TURNS, Timeline
from uxgrill_core.schema.captures import MoveKind, Role

_LEAVING = (*TURNS, MoveKind.RESTART)


def with_pictures_placed(views: Sequence[WalkedFrame], timeline: Timeline) -> list[WalkedFrame]:
    placed = list(views)
    if not any(view.may_hide_a_form for view in views):
        return placed
    titles = {folded(text) for view in views if view.is_form for text in view.texts(Role.OTHER)}
    # From the end, so that each picture knows the next frame whose place is known.
    following: WalkedFrame | None = None
    for index, view in reversed(list(enumerate(views))):
        if (
            view.may_hide_a_form
            and not view.messages
            and (
                _opens_a_form(view, titles, timeline) or _is_outside(view, views[:index], following, timeline)
            )
        ):
            placed[index] = evolve(view, is_outside=True)
        if placed[index].is_form or placed[index].is_out_of_forms:
            following = placed[index]
    return placed


def _opens_a_form(view: WalkedFrame, titles: set[str], timeline: Timeline) -> bool:
    """The next tap is on the name of a form, as its title bar has it."""
    next_moves = (timeline.between(view.step, None) or [])[:1]
    return any(move.kind is MoveKind.TAP and folded(move.words) in titles for move in next_moves)


def _is_outside(
    view: WalkedFrame, earlier: Sequence[WalkedFrame], following: WalkedFrame | None, timeline: Timeline
) -> bool:
    if following and following.is_out_of_forms:  # no form closes by itself
        return timeline.lacks(_LEAVING, view.step, following.step)
    before = next((frame for frame in reversed(earlier) if frame.is_form or frame.is_out_of_forms), None)
    if before and before.is_form:
        return False
    if following:  # at most it is the first page, with no error yet, which the next frame shows as well
        return timeline.lacks(TURNS, before.step if before else None, following.step)
    has_had_a_form = any(frame.is_form for frame in earlier)
    return before is not None and has_had_a_form and timeline.lacks(TURNS, before.step, None)
