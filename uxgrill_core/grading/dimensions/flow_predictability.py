"""flow_predictability: the same actions lead to the same screen, and no screen comes back unasked."""

import itertools
from collections.abc import Iterator, Sequence

from uxgrill_core.grading.frames import WalkedFrame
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
from uxgrill_core.grading.pages import line_up
from uxgrill_core.grading.recipes import frame_name
from uxgrill_core.grading.walkthrough import Walkthrough

_Screens = frozenset[tuple[str, ...]]


class Precedents:
    """Where each series of actions has led in one app's journeys so far."""

    def __init__(self) -> None:
        self._first: dict[str, dict[_Screens, tuple[str, Sequence[WalkedFrame]]]] = {}

    def add(self, walk: Walkthrough) -> None:
        for route, views in _arrivals(walk).items():
            self._first.setdefault(route, {}).setdefault(_screens(views), (walk.spec.id, views))

    def against(self, route: str, views: Sequence[WalkedFrame]) -> tuple[str, WalkedFrame] | None:
        """The first journey, and its frame, in which this route led to none of these screens."""
        for journey, theirs in self._first.get(route, {}).values():
            if not any(itertools.starmap(line_up, itertools.product(views, theirs))):
                return journey, theirs[0]
        return None


def flow_predictability(walk: Walkthrough, earlier: Precedents) -> Mark:
    if fault := lowest([*_divergences(walk, earlier), *_returns(walk)]):
        return fault
    if walk.hiding_forms:
        return lacking_roles(walk.hiding_forms, "which screen shows")
    if len(walk.views) < 2:
        return unmeasured(f"{walk.views[0]} is the only frame", *walk.views)
    return sound(f"no screen comes or goes without a cause in {span(walk.views)}", *walk.views)


def _arrivals(walk: Walkthrough) -> dict[str, list[WalkedFrame]]:
    """The form frames that each series of actions led to."""
    found: dict[str, list[WalkedFrame]] = {}
    for view in walk.views:
        if view.is_form and (route := walk.journey.script.routes.get(frame_name(view.step))):
            found.setdefault(route, []).append(view)
    return found


def _divergences(walk: Walkthrough, earlier: Precedents) -> Iterator[Mark]:
    for route, views in _arrivals(walk).items():
        if precedent := earlier.against(route, views):
            own, (other_id, theirs) = views[0], precedent
            yield hard(
                f"{own} shows {_wording(own)}, but the same actions led to {_wording(theirs)} "
                f"in {theirs} of {other_id}",
                own,
            )


def _returns(walk: Walkthrough) -> Iterator[Mark]:
    if walk.journey.script.goes_back:
        return
    for is_form, run in itertools.groupby(walk.views, lambda view: view.is_form):
        first_seen: dict[tuple[str, ...], WalkedFrame] = {}
        for _, frames in itertools.groupby(run if is_form else (), lambda view: view.page):
            view = (page := list(frames))[0]
            if first := next((seen for seen in first_seen.values() if line_up(view, seen)), None):
                yield weak(f"{view} returns to the screen of {first} with no step back", view)
            for frame in page:
                first_seen.setdefault(frame.screen, frame)


def _wording(view: WalkedFrame) -> str:
    return quoted(" / ".join(view.screen))


def _screens(views: Sequence[WalkedFrame]) -> _Screens:
    return frozenset(view.screen for view in views)
