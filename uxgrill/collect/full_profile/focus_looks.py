"""Compares pictures of tab stops with and without the focus. One picture serves all that are styled alike."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from attrs import evolve
from PIL.Image import Image

from uxgrill.collect.page import pixels
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import Stop, TabWalk
from uxgrill.support.deadline import Deadline
from uxgrill_core.css.focus import surely_shows
from uxgrill_core.driver import Session
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.full.focus_visible import FocusIndicator, FocusIndicators
from uxgrill_core.schema import Element
from uxgrill_core.schema.readings import ReadingExtent

MOST_PICTURED = 60

# A browser that draws the same edge twice may smooth it a shade differently.
_REDRAW_NOISE = 4
_LINE_SLACK_PX = 4

_POSE_IN_VIEW = untyped_probe("pose-in-view")
_POSE_FOCUSED = untyped_probe("pose-focused")
_POSE_UNFOCUSED = untyped_probe("pose-unfocused")


class LookSurvey:
    def __init__(self, page: PageContext[Session], walk: TabWalk) -> None:
        self._page = page
        self._walk = walk
        self._seen: set[int] = set()
        self._looks: list[FocusIndicator] = []
        self._plain = 0
        self._pictured = 0
        self._left_out = 0
        self._unfocused: bytes | None = None
        self._unchanged_fields: dict[str, Stop] = {}

    def reading(self, reach: ReadingExtent) -> FocusIndicators:
        """Presses Escape in some fields, so it comes after both walks."""
        self._look_again_at_fields()
        if self._left_out and not reach.left_out:
            limit = f"the {MOST_PICTURED} stops or the time that pictures are taken for"
            reach = evolve(reach, left_out=f"{self._left_out} tab stop(s) lay beyond {limit}", ran_out=True)
        return FocusIndicators(tuple(self._looks), self._plain, reach)

    def _look_again_at_fields(self) -> None:
        """A panel that a field's focus opened may stay until a key closes it, and so be in both pictures."""
        for selector, stop in list(self._unchanged_fields.items()):
            self._page.ask(_POSE_FOCUSED, number=stop.number)
            self._page.press("Escape")
            self._unfocused = None
            element = next(look.element for look in self._looks if look.element.selector == selector)
            if changed := self._compare(stop, element).changed_pixels:
                self._looks = [
                    evolve(look, changed_pixels=changed)
                    if selector in (look.element.selector, look.like)
                    else look
                    for look in self._looks
                ]

    def add(self, stops: Sequence[Stop]) -> None:
        stops = [stop for stop in stops if stop.number not in self._seen]
        self._seen.update(stop.number for stop in stops)
        alike: defaultdict[Hashable, list[Stop]] = defaultdict(list)
        for stop, unfocused in zip(stops, self._walk.unfocused([stop.number for stop in stops]), strict=True):
            before = dict(zip(self._walk.properties, unfocused or stop.focused, strict=True))
            after = dict(zip(self._walk.properties, stop.focused, strict=True))
            is_in_view = stop.exposed and not stop.hemmed_in
            if is_in_view and surely_shows(before, after, backdrop=stop.backdrop, has_text=stop.has_text):
                self._plain += 1
            else:
                alike[_likeness(stop, before, after)].append(stop)
        self._unfocused = None
        budget = self._page.budget(0.6)
        for group in alike.values():
            self._add_alike(group, budget)

    def _add_alike(self, stops: list[Stop], budget: Deadline) -> None:
        """A change in the first stands for all. No change has to be seen in the last as well."""
        elements = [described.element for described in self._walk.describe([stop.number for stop in stops])]
        own: dict[int, FocusIndicator] = {}

        def picture(index: int) -> None:
            if index not in own and self._pictured < MOST_PICTURED and not budget.passed:
                self._pictured += 1
                own[index] = self._compare(stops[index], elements[index])

        picture(0)
        if 0 in own and not own[0].shows:
            picture(len(stops) - 1)
        if len({(look.shows, look.doubt) for look in own.values()}) == 1:
            sample = evolve(own[0], like=elements[0].selector)
            own = {index: own.get(index) or evolve(sample, element=one) for index, one in enumerate(elements)}
        for index in range(len(stops)):
            picture(index)
        self._left_out += len(stops) - len(own)
        self._looks.extend(own.values())

    def _compare(self, stop: Stop, element: Element) -> FocusIndicator:
        page = self._page
        if page.ask(_POSE_IN_VIEW, number=stop.number) or self._unfocused is None:
            self._unfocused = pixels.take(self._page)
        pose = page.ask(_POSE_FOCUSED, number=stop.number)
        if not pose["took_focus"]:
            return FocusIndicator(element, None, "it could not be given the focus again")
        if pose["covered"]:
            return FocusIndicator(element, None, "something else is drawn over it")
        if pose["has_caret"]:
            return FocusIndicator(element, None, has_caret=True)
        if (picture := pixels.take(self._page)) == self._unfocused:
            if pose["may_open_panel"]:
                self._unchanged_fields.setdefault(element.selector, stop)
            return FocusIndicator(element, 0)
        earlier, focused = pixels.decoded(self._unfocused), pixels.decoded(picture)
        changed = pixels.changes(focused, earlier, _REDRAW_NOISE)
        if _lies_within(changed, pose["surroundings"]):
            return FocusIndicator(element, pixels.count_white(changed))
        return self._compare_again(element, earlier, focused, may_open_panel=pose["may_open_panel"])

    def _compare_again(
        self, element: Element, earlier: Image, focused: Image, *, may_open_panel: bool
    ) -> FocusIndicator:
        # A change further away may be a clock's. It then also differs between two pictures without a focus.
        self._page.ask(_POSE_UNFOCUSED)
        self._unfocused = pixels.take(self._page)
        later = pixels.decoded(self._unfocused)
        changed = pixels.changes(focused, later, _REDRAW_NOISE)
        if may_open_panel and not changed.getbbox():  # its panel has stayed open
            return FocusIndicator(
                element, pixels.count_white(pixels.changes(focused, earlier, _REDRAW_NOISE))
            )
        if changed.getbbox() and (restless := pixels.changes(earlier, later, _REDRAW_NOISE).getbbox()):
            # The whole of those lines: a digit may be the same in two pictures and not in the third.
            changed.paste(0, (0, restless[1] - _LINE_SLACK_PX, changed.width, restless[3] + _LINE_SLACK_PX))
            if not changed.getbbox():
                return FocusIndicator(element, None, "the only pixels that changed do so by themselves")
        return FocusIndicator(element, pixels.count_white(changed))


def _likeness(stop: Stop, before: dict[str, str], after: dict[str, str]) -> Hashable:
    if stop.off_screen or stop.cover is not None:
        return stop.off_screen, stop.cover
    changes = tuple((name, before[name], after[name]) for name in after if before[name] != after[name])
    return stop.kind, stop.exposed, stop.hemmed_in, stop.backdrop, changes


def _lies_within(changed: Image, edges: Sequence[float]) -> bool:
    """`edges` are in picture widths."""
    left, top, right, bottom = (edge * changed.width for edge in edges)
    box = changed.getbbox()
    return box is None or (left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom)
