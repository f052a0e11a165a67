"""flow_predictability: the same actions lead to the same screen, and no screen comes back unasked."""

import itertools
from collections.abc import Iterator, Sequence

from uxgrill_core.grading.marks import (
    Mark,
    hard,
    lacking_roles,
    lowest,
    quoted,
    sound,
    span,
    unmeasured,
    weak,
)
from uxgrill_core.grading.recipes import frame_name
from uxgrill_core.grading.walkthrough import View, Walkthrough

Arrivals = dict[str, list[View]]


def flow_predictability(walk: Walkthrough, earlier: Sequence[tuple[str, Arrivals]]) -> Mark:
    """`earlier` has the id and the arrivals of each journey of this app that is listed before it."""
    if fault := lowest([*_divergences(walk, earlier), *_returns(walk)]):
        return fault
    if walk.without_roles:
        return lacking_roles(walk.without_roles, "which screen shows")
    if len(walk.views) < 2:
        return unmeasured(f"{walk.views[0]} is the only frame", *walk.views)
    return sound(f"no screen comes or goes without a cause in {span(walk.views)}", *walk.views)


def arrivals(walk: Walkthrough) -> Arrivals:
    """The form frames that each series of actions led to."""
    found: Arrivals = {}
    for view in walk.views:
        if view.is_form and (route := walk.journey.script.routes.get(frame_name(view.step))):
            found.setdefault(route, []).append(view)
    return found


def _divergences(walk: Walkthrough, earlier: Sequence[tuple[str, Arrivals]]) -> Iterator[Mark]:
    for route, own in arrivals(walk).items():
        for other_id, other_arrivals in earlier:
            theirs = other_arrivals.get(route)
            if theirs and {view.screen for view in own}.isdisjoint(view.screen for view in theirs):
                yield hard(
                    f"{own[0]} shows {_wording(own[0])}, but the same actions led to "
                    f"{_wording(theirs[0])} in {theirs[0]} of {other_id}",
                    own[0],
                )
                break


def _returns(walk: Walkthrough) -> Iterator[Mark]:
    if walk.journey.script.goes_back:
        return
    for is_form, run in itertools.groupby(walk.views, lambda view: view.is_form):
        first_seen: dict[tuple[str, ...], View] = {}
        for screen, (view, *_) in itertools.groupby(run if is_form else (), lambda view: view.screen):
            if (first := first_seen.setdefault(screen, view)) is not view:
                yield weak(f"{view} returns to the screen of {first} with no step back", view)


def _wording(view: View) -> str:
    return quoted(" / ".join(view.screen))
