"""Works out which page of a form each frame shows, if any.

A hierarchy holds only the questions that are scrolled into view, and a picture has no roles at all. So frames
are matched by their overlapping prompts, and by what the recipe did between them.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve

from uxgrill_core.grading.frames import DIGITS, ParsedFrame
from uxgrill_core.grading.strings import normalised
from uxgrill_core.grading.timeline import FORWARD, PAGE_TURNS, Timeline
from uxgrill_core.schema.captures import MoveKind, Role

_LEAVING = (*PAGE_TURNS, MoveKind.RESTART)


def with_pages(frames: Sequence[ParsedFrame], timeline: Timeline) -> Iterator[ParsedFrame]:
    """The frames with their `page` set: consecutive frames of one page of a form get the same number."""
    number, last = 0, None
    page: dict[tuple[str, ...], ParsedFrame] = {}
    for frame in frames:
        if frame.is_form:
            if last is None or not _continues(frame, last, list(page.values()), timeline):
                number, page = number + 1, {}
            page[frame.screen] = last = frame = evolve(frame, page=number)
        elif frame.is_out_of_forms:
            last = None
        yield frame


def may_be_same_page(one: ParsedFrame, other: ParsedFrame) -> bool:
    """Whether two frames could be one page, scrolled differently: they agree wherever they overlap."""
    if one.screen == other.screen or one.shown.is_whole:
        return one.screen == other.screen
    return _starts_within(one, other) or _starts_within(other, one)


def _starts_within(lower: ParsedFrame, upper: ParsedFrame) -> bool:
    """Whether the first question of `lower` is also in `upper`, with the same prompts around it."""
    for question in _questions(lower)[:1]:
        start = lower.screen.index(question)
        for shift in (at - start for at, prompt in enumerate(upper.screen) if prompt == question):
            overlap = zip(lower.screen[max(-shift, 0) :], upper.screen[max(shift, 0) :], strict=False)
            if all(mine == theirs for mine, theirs in overlap):
                return True
    return False


def _questions(frame: ParsedFrame) -> list[str]:
    """The frame's prompts without the choices, which identify no page: Yes and No are on many."""
    return [DIGITS.sub("#", question.prompt) for question in frame.questions]


def _continues(
    frame: ParsedFrame, last: ParsedFrame, page: Sequence[ParsedFrame], timeline: Timeline
) -> bool:
    """Whether the frame is on the same page as `last`. `page` has that page's frames so far."""
    if any(may_be_same_page(frame, earlier) for earlier in page):
        return True
    seen = {prompt for earlier in page for prompt in earlier.screen}
    if frame.has_error and seen.issuperset(frame.screen):
        return True
    if (moves := timeline.between(last.step, frame.step)) is None:
        return False
    turns = [move.kind for move in moves if move.kind in PAGE_TURNS]
    if not turns:  # a choice can turn the page by itself, but not to a question that was just showing
        return any(move.kind is MoveKind.SCROLL for move in moves) or not seen.isdisjoint(_questions(frame))
    # One press of Next either turns the page or is refused, which scrolls to the question at fault.
    has_several = any(len(_questions(frame)) > 1 for frame in page)
    return frame.refuses and has_several and len(turns) == 1 and turns[0] in FORWARD


def with_pictures_placed(frames: Sequence[ParsedFrame], timeline: Timeline) -> list[ParsedFrame]:
    """The frames, with `is_outside` set on each picture that the recipe shows to hide no question."""
    placed = list(frames)
    if not any(frame.may_hide_a_form for frame in frames):
        return placed
    titles = {normalised(text) for frame in frames if frame.is_form for text in frame.texts(Role.OTHER)}
    # From the end, so that each picture knows the next frame whose place is known.
    following: ParsedFrame | None = None
    for index, frame in reversed(list(enumerate(frames))):
        if (frame.may_hide_a_form and not frame.messages) and (
            _opens_a_form(frame, titles, timeline) or _is_outside(frame, frames[:index], following, timeline)
        ):
            placed[index] = evolve(frame, is_outside=True)
        if placed[index].is_form or placed[index].is_out_of_forms:
            following = placed[index]
    return placed


def _opens_a_form(frame: ParsedFrame, titles: set[str], timeline: Timeline) -> bool:
    """Whether the next action taps the title of a form, so that the frame is of a menu."""
    next_moves = (timeline.between(frame.step, None) or [])[:1]
    return any(move.kind is MoveKind.TAP and normalised(move.words) in titles for move in next_moves)


def _is_outside(
    frame: ParsedFrame, earlier: Sequence[ParsedFrame], following: ParsedFrame | None, timeline: Timeline
) -> bool:
    """Whether the recipe's moves between this picture and its neighbours show that it hides no question."""
    if following and following.is_out_of_forms:  # no form closes by itself
        return timeline.lacks(_LEAVING, frame.step, following.step)
    before = next((old for old in reversed(earlier) if old.is_form or old.is_out_of_forms), None)
    if before and before.is_form:
        return False
    if following:  # at most it is the first page, with no error yet, which the next frame shows as well
        return timeline.lacks(PAGE_TURNS, before.step if before else None, following.step)
    has_had_a_form = any(old.is_form for old in earlier)
    return before is not None and has_had_a_form and timeline.lacks(PAGE_TURNS, before.step, None)
