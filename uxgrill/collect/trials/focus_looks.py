"""Compares pictures of tab stops with and without the focus. One picture serves all that are styled alike."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from attrs import evolve

from uxgrill.collect import pixels
from uxgrill.collect.focus_walk import Stop, TabWalk
from uxgrill.collect.trials.bench import Bench
from uxgrill.deadline import Deadline
from uxgrill_core.driver.probes import errand
from uxgrill_core.schema import Element
from uxgrill_core.schema.trials import (
    FocusLook,
    FocusLooks,
    Reach,
)

MOST_PICTURED = 60

_BROWSERS_RING = "auto"


class LookSurvey:
    def __init__(self, bench: Bench, walk: TabWalk) -> None:
        self._bench = bench
        self._walk = walk
        self._seen: set[int] = set()
        self._looks: list[FocusLook] = []
        self._ringed = 0
        self._pictured = 0
        self._left_out = 0

    def reading(self, reach: Reach) -> FocusLooks:
        if self._left_out and not reach.left_out:
            limit = f"the {MOST_PICTURED} stops or the time that pictures are taken for"
            reach = evolve(reach, left_out=f"{self._left_out} tab stop(s) lay beyond {limit}", ran_out=True)
        return FocusLooks(tuple(self._looks), self._ringed, reach)

    def add(self, stops: Sequence[Stop]) -> None:
        stops = [stop for stop in stops if stop.number not in self._seen]
        self._seen.update(stop.number for stop in stops)
        alike: defaultdict[Hashable, list[Stop]] = defaultdict(list)
        for stop, unfocused in zip(stops, self._walk.unfocused([stop.number for stop in stops]), strict=True):
            styles = zip(self._walk.properties, unfocused or stop.focused, stop.focused, strict=True)
            changes = {name: (before, after) for name, before, after in styles if before != after}
            is_in_view = stop.exposed and not stop.hemmed_in
            if is_in_view and changes.get("outline-style", ("", ""))[1] == _BROWSERS_RING:
                self._ringed += 1
            else:
                alike[stop.kind, stop.exposed, stop.hemmed_in, stop.cover, *changes.items()].append(stop)
        budget = self._bench.share(0.4)
        for group in alike.values():
            self._add_alike(group, budget)

    def _add_alike(self, stops: list[Stop], budget: Deadline) -> None:
        """A change in the first stands for all. No change has to be seen in the last as well."""
        elements = [described.element for described in self._walk.describe([stop.number for stop in stops])]
        own: dict[int, FocusLook] = {}

        def picture(index: int) -> None:
            if index not in own and self._pictured < MOST_PICTURED and not budget.passed:
                self._pictured += 1
                own[index] = self._compare(stops[index], elements[index])

        picture(0)
        if 0 in own and not own[0].changed_pixels:
            picture(len(stops) - 1)
        if len({(bool(look.changed_pixels), look.doubt) for look in own.values()}) == 1:
            sample = evolve(own[0], like=elements[0].selector)
            own = {index: own.get(index) or evolve(sample, element=one) for index, one in enumerate(elements)}
        for index in range(len(stops)):
            picture(index)
        self._left_out += len(stops) - len(own)
        self._looks.extend(own.values())

    def _compare(self, stop: Stop, element: Element) -> FocusLook:
        bench = self._bench
        pose = bench.ask(errand("pose-focused").given(number=stop.number))
        if not pose["took_focus"]:
            return FocusLook(element, None, "it could not be given the focus again")
        if pose["covered"]:
            return FocusLook(element, None, "something else is drawn over it")
        focused = pixels.look(bench.session, bench.deadline)
        bench.ask(errand("pose-unfocused"))
        unfocused = pixels.look(bench.session, bench.deadline)
        changed = pixels.changes(focused, unfocused)
        if changed.getbbox() and pose["may_change_by_itself"]:
            restless = pixels.changes(unfocused, pixels.look(bench.session, bench.deadline)).getbbox()
            changed.paste(0, restless or (0, 0, 0, 0))
            if not changed.getbbox():
                return FocusLook(element, None, "the only pixels that changed do so by themselves")
        return FocusLook(element, pixels.count_white(changed))
