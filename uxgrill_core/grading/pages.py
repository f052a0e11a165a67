"""Which frames show the same page of a form. A hierarchy holds only the questions that are in sight."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from uxgrill_core.grading.frames import DIGITS, WalkedFrame
from uxgrill_core.grading.timeline import FORWARD, TURNS, Timeline
from uxgrill_core.schema.captures import MoveKind

# Not every dump marks its radio buttons as such.
_COMMON_CHOICES = ("yes", "no")


def with_pages(views: Sequence[WalkedFrame], timeline: Timeline) -> Iterator[WalkedFrame]:
    number, last = 0, None
    page: dict[tuple[str, ...], WalkedFrame] = {}
    for view in views:
        if view.is_form:
            if last is None or not _continues(view, last, list(page.values()), timeline):
                number, page = number + 1, {}
            page[view.screen] = last = view = evolve(view, page=number)
        elif view.is_out_of_forms:
            last = None
        yield view


def line_up(one: WalkedFrame, other: WalkedFrame) -> bool:
    """Whether the two could be one page, scrolled differently: they agree wherever they overlap."""
    if one.screen == other.screen or one.shown.is_whole:
        return one.screen == other.screen
    return _starts_within(one, other) or _starts_within(other, one)


def _starts_within(lower: WalkedFrame, upper: WalkedFrame) -> bool:
    """A choice is no landmark, since Yes and No are on many pages."""
    for question in _questions(lower)[:1]:
        start = lower.screen.index(question)
        for shift in (at - start for at, prompt in enumerate(upper.screen) if prompt == question):
            overlap = zip(lower.screen[max(-shift, 0) :], upper.screen[max(shift, 0) :], strict=False)
            if all(mine == theirs for mine, theirs in overlap):
                return True
    return False


def _questions(view: WalkedFrame) -> list[str]:
    choices = {DIGITS.sub("#", choice) for choice in view.shown.choices}
    return [text for text in view.screen if text not in choices and text.casefold() not in _COMMON_CHOICES]


def _continues(view: WalkedFrame, last: WalkedFrame, page: Sequence[WalkedFrame], timeline: Timeline) -> bool:
    if any(line_up(view, earlier) for earlier in page):
        return True
    seen = {prompt for earlier in page for prompt in earlier.screen}
    if view.has_error and seen.issuperset(view.screen):
        return True
    if (moves := timeline.between(last.step, view.step)) is None:
        return False
    turns = [move.kind for move in moves if move.kind in TURNS]
    if not turns:  # a choice can turn the page by itself, but not to a question that was just showing
        return any(move.kind is MoveKind.SCROLL for move in moves) or not seen.isdisjoint(_questions(view))
    # One press of Next either turns the page or is refused, which scrolls the question at fault into sight.
    has_several = any(len(_questions(frame)) > 1 for frame in page)
    return view.refuses and has_several and len(turns) == 1 and turns[0] in FORWARD
