"""The dimension flow_predictability: the same actions lead to the same screen, and none recurs unasked."""

import itertools
from collections.abc import Iterator, Sequence

from uxgrill_core.grading.frames import ParsedFrame
from uxgrill_core.grading.pages import may_be_same_page
from uxgrill_core.grading.rating import Rating, fail, lowest, no_hierarchy, ok, unmeasured, warn
from uxgrill_core.grading.recipes import frame_name
from uxgrill_core.grading.strings import quoted
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.grading.wording import EARLIER_VISIT, statements
from uxgrill_core.sequences import group_by

_Screens = frozenset[tuple[str, ...]]
# By app and series of actions (a `route`): each set of screens that it led to, with the first journey there.
RouteHistory = dict[tuple[str, str], dict[_Screens, tuple[Walkthrough, Sequence[ParsedFrame]]]]


def rate_flow_predictability(walk: Walkthrough, history: RouteHistory) -> Rating:
    """Rate whether the screens follow from the user's actions, and add the journey to the `history`."""
    if fault := lowest([*_divergences(walk, history), *_repeated_pages(walk)]):
        return fault
    if walk.possible_forms:
        return no_hierarchy(walk.possible_forms, "which screen shows")
    if len(walk.frames) < 2:
        return unmeasured(f"{walk.frames[0]} is the only frame", *walk.frames)
    return ok(f"no screen comes or goes without a cause in {walk.frame_range}", *walk.frames)


def _divergences(walk: Walkthrough, history: RouteHistory) -> Iterator[Rating]:
    """A failure wherever the same actions led to another screen in an earlier journey, unexplained."""
    routes = walk.journey.script.routes
    forms = (frame for frame in walk.frames if frame.is_form and routes.get(frame_name(frame.step)))
    for route, frames in group_by(forms, lambda frame: routes[frame_name(frame.step)]).items():
        earlier = history.setdefault((walk.spec.app, route), {})
        for first, theirs in earlier.values():
            if any(may_be_same_page(own, other) for own in frames for other in theirs):
                continue
            own, other = frames[0], theirs[0]
            here, there = (quoted(" / ".join(frame.screen)) for frame in (own, other))
            reason = f"{own} shows {here}, but the same actions led to {there} in {other} of {first.spec.id}"
            # A submission changes the stored data, so a later visit may rightly go another way from here on.
            if first.ending and not first.quits and (notes := _notes(own) ^ _notes(other)):
                if not any(map(EARLIER_VISIT.search, notes)):
                    yield warn(f"{reason}, and the note may not say why", own)
                return
            yield fail(reason, own)
            break
        earlier.setdefault(frozenset(frame.screen for frame in frames), (walk, frames))


def _notes(frame: ParsedFrame) -> set[str]:
    """The frame's sentences that ask for no answer."""
    unasked = (one.prompt for one in frame.questions if one.answer is None and not one.has_choices)
    sentences = [*statements(unasked), *frame.notices]
    return {one for one in sentences if one.endswith((".", "!", "।", "።")) or len(one.split()) > 5}


def _repeated_pages(walk: Walkthrough) -> Iterator[Rating]:
    """A warning wherever a form shows an earlier page again, though the user never went back."""
    if walk.journey.script.goes_back:
        return
    for is_form, run in itertools.groupby(walk.frames, lambda frame: frame.is_form):
        first_seen: dict[tuple[str, ...], ParsedFrame] = {}
        for _, group in itertools.groupby(run if is_form else (), lambda frame: frame.page):
            page = list(group)
            if first := next((seen for seen in first_seen.values() if may_be_same_page(page[0], seen)), None):
                yield warn(f"{page[0]} returns to the screen of {first} with no step back", page[0])
            for frame in page:
                first_seen.setdefault(frame.screen, frame)
