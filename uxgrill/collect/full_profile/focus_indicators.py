"""Finds out whether tab stops show the focus, by comparing screenshots with and without it."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import starmap

from attrs import evolve
from PIL.Image import Image

from uxgrill.collect.page import pixels
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import Stop, TabWalk
from uxgrill.support.deadline import Deadline
from uxgrill_core.css.focus import surely_shows, surely_stands_out
from uxgrill_core.driver import Session
from uxgrill_core.measures.full.focus_visible import FocusIndicator, FocusIndicators
from uxgrill_core.schema import Element
from uxgrill_core.schema.readings import ReadingExtent
from uxgrill_core.schema.text_colours import ColourPair, strongest

_MAX_PICTURED = 60

# A browser that draws the same edge twice may smooth it a shade differently.
_REDRAW_NOISE = 4
_LINE_SLACK_PX = 4


class IndicatorReader:
    """Tests the focus indicators of a Tab walk's stops. One picture serves all that are styled alike."""

    def __init__(self, page: PageContext[Session], walk: TabWalk, *, with_contrast: bool) -> None:
        self._page = page
        self._walk = walk
        self._with_contrast = with_contrast
        self._maybe_faint: set[str] = set()  # the selectors of pictured stops whose styles prove no contrast
        self._faint_by_styles: list[FocusIndicator] = []
        self._seen: set[int] = set()
        self._indicators: list[FocusIndicator] = []
        self._proven_by_styles = 0
        self._pictured = 0
        self._left_out = 0
        self._unfocused_png: bytes | None = None  # serves many stops, until the page scrolls
        self._unchanged_fields: dict[str, tuple[Stop, Element]] = {}  # by selector

    def reading(self, extent: ReadingExtent) -> FocusIndicators:
        """Gives the reading. Call it after both walks, since it presses Escape in some fields."""
        self._retry_unchanged_fields()
        if self._left_out and not extent.left_out:
            limit = f"the {_MAX_PICTURED} stops or the time that pictures are taken for"
            extent = evolve(extent, left_out=f"{self._left_out} tab stop(s) lay beyond {limit}", ran_out=True)
        return FocusIndicators(tuple(self._indicators), self._proven_by_styles, extent)

    def maybe_faint(self) -> tuple[FocusIndicator, ...]:
        """The indicators that show, and whose styles do not prove that they have enough contrast."""
        pictured = (
            one for one in self._indicators if one.colours and one.element.selector in self._maybe_faint
        )
        return (*self._faint_by_styles, *pictured)

    def _retry_unchanged_fields(self) -> None:
        """Compares fields again after Escape: a panel that their focus opened may be in both pictures."""
        for selector, (stop, element) in list(self._unchanged_fields.items()):
            self._page.ask("focus-stop", number=stop.number)
            self._page.press("Escape")
            self._unfocused_png = None
            if changed := self._compare(stop, element).changed_pixels:
                for index, one in enumerate(self._indicators):
                    if selector in (one.element.selector, one.like):
                        self._indicators[index] = evolve(one, changed_pixels=changed)

    def add(self, stops: Sequence[Stop]) -> None:
        """Tests the new stops: by their styles if those prove an indicator, and else by screenshots."""
        stops = [stop for stop in stops if stop.number not in self._seen]
        self._seen.update(stop.number for stop in stops)
        groups: defaultdict[Hashable, list[Stop]] = defaultdict(list)
        faint: defaultdict[Hashable, list[Stop]] = defaultdict(list)
        weak: set[int] = set()
        for stop, unfocused in zip(stops, self._walk.unfocused([stop.number for stop in stops]), strict=True):
            before = dict(zip(self._walk.properties, unfocused or stop.focused, strict=True))
            after = dict(zip(self._walk.properties, stop.focused, strict=True))
            backdrop = None if stop.backdrop_uncertain else stop.backdrop
            if self._with_contrast and not surely_stands_out(before, after, backdrop=backdrop):
                weak.add(stop.number)
            is_in_view = stop.exposed and not stop.ring_is_clipped
            if is_in_view and surely_shows(before, after, backdrop=stop.backdrop, has_text=stop.has_text):
                self._proven_by_styles += 1
                if stop.number in weak:
                    # The same change on the same colour looks the same on any element that has no caret.
                    kind = stop.kind if stop.kind.startswith(("input", "textarea")) else ""
                    faint[_style_key(evolve(stop, kind=kind), before, after)].append(stop)
            else:
                groups[_style_key(stop, before, after)].append(stop)
        self._unfocused_png = None
        budget = self._page.budget(0.6)
        for group in groups.values():
            self._add_group(group, budget)
        self._maybe_faint.update(one.element.selector for one in self._walk.describe(sorted(weak)))
        for group in faint.values():
            self._add_faint_group(group, budget)

    def _add_faint_group(self, stops: list[Stop], budget: Deadline) -> None:
        """Measures the contrast of an indicator that surely shows. The first stop stands for all."""
        elements = [described.element for described in self._walk.describe([stop.number for stop in stops])]
        sample = FocusIndicator(elements[0], None, "the time for pictures ran out")
        sample = sample if budget.passed else self._compare(stops[0], elements[0])
        self._faint_by_styles.extend(evolve(sample, element=element) for element in elements)

    def _add_group(self, stops: list[Stop], budget: Deadline) -> None:
        """Tests stops of one style. The first stands for all if it changes, or if the last agrees."""
        elements = [described.element for described in self._walk.describe([stop.number for stop in stops])]
        results: dict[int, FocusIndicator] = {}

        def picture(index: int) -> None:
            if index not in results and self._pictured < _MAX_PICTURED and not budget.passed:
                self._pictured += 1
                results[index] = self._compare(stops[index], elements[index])

        picture(0)
        if 0 in results and not results[0].shows:
            picture(len(stops) - 1)
        if len({(one.shows, one.doubt) for one in results.values()}) == 1:
            sample = evolve(results[0], like=elements[0].selector)
            results = {at: results.get(at) or evolve(sample, element=one) for at, one in enumerate(elements)}
        for index in range(len(stops)):
            picture(index)
        self._left_out += len(stops) - len(results)
        self._indicators.extend(results.values())

    def _compare(self, stop: Stop, element: Element) -> FocusIndicator:
        """Counts the pixels that change when a stop gets the focus."""
        page = self._page
        if page.ask("scroll-to-stop", number=stop.number) or self._unfocused_png is None:
            self._unfocused_png = pixels.take(self._page)
        state = page.ask("focus-stop", number=stop.number)
        if not state["took_focus"]:
            return FocusIndicator(element, None, "it could not be given the focus again")
        if state["covered"]:
            return FocusIndicator(element, None, "something else is drawn over it")
        if state["has_caret"]:
            return FocusIndicator(element, None, has_caret=True)
        if (picture := pixels.take(self._page)) == self._unfocused_png:
            if state["may_open_panel"]:
                self._unchanged_fields.setdefault(element.selector, (stop, element))
            return FocusIndicator(element, 0)
        earlier, focused = pixels.decoded(self._unfocused_png), pixels.decoded(picture)
        changed = pixels.changes(focused, earlier, _REDRAW_NOISE)
        if _lies_within(changed, state["surroundings"]):
            return self._measured(element, changed, earlier, focused)
        # A change further away may be a clock's.
        return self._compare_again(element, earlier, focused, state["may_open_panel"])

    def _compare_again(
        self, element: Element, earlier: Image, focused: Image, may_open_panel: bool
    ) -> FocusIndicator:
        """Counts the changed pixels without those that also differ between two unfocused pictures."""
        self._page.ask("blur-stop")
        self._unfocused_png = pixels.take(self._page)
        later = pixels.decoded(self._unfocused_png)
        changed = pixels.changes(focused, later, _REDRAW_NOISE)
        if may_open_panel and not changed.getbbox():  # its panel has stayed open
            changed = pixels.changes(focused, earlier, _REDRAW_NOISE)
        elif changed.getbbox() and (moving := pixels.changes(earlier, later, _REDRAW_NOISE).getbbox()):
            # The whole of those lines: a digit may be the same in two pictures and not in the third.
            changed.paste(0, (0, moving[1] - _LINE_SLACK_PX, changed.width, moving[3] + _LINE_SLACK_PX))
            if not changed.getbbox():
                return FocusIndicator(element, None, "the only pixels that changed do so by themselves")
        return self._measured(element, changed, later, focused)

    def _measured(self, element: Element, changed: Image, unfocused: Image, focused: Image) -> FocusIndicator:
        edges = changed.getbbox() if self._with_contrast else None
        colours = indicator_colours(unfocused, focused, edges) if edges else None
        return FocusIndicator(element, pixels.count_white(changed), colours=colours)


def indicator_colours(unfocused: Image, focused: Image, edges: pixels.Edges) -> ColourPair | None:
    """The strongest contrast that the focus brings inside `edges`, or None if no colour changes.

    A pixel counts against the colour that it had. The commonest and the largest changes also count against
    what is around the indicator, as for a border that turns from grey to blue. The others may be the smoothed
    edges of dark letters on a background that has hardly changed.
    """
    pairs = Counter(zip(pixels.colours(focused, edges), pixels.colours(unfocused, edges), strict=True))
    if not (changes := {pair: count for pair, count in pairs.items() if pair[0] != pair[1]}):
        return None
    main = max(changes, key=changes.__getitem__), max(changes, key=lambda pair: math.dist(*pair))
    around = pixels.colour_around(focused, edges)
    return strongest(starmap(ColourPair, (*changes, *((new, around) for new, _ in main))))


def _style_key(stop: Stop, before: dict[str, str], after: dict[str, str]) -> Hashable:
    """A key that is equal for stops whose focus is likely to look the same."""
    if stop.off_screen or stop.cover is not None:
        return stop.off_screen, stop.cover
    changes = tuple((name, before[name], after[name]) for name in after if before[name] != after[name])
    return stop.kind, stop.exposed, stop.ring_is_clipped, stop.backdrop, changes


def _lies_within(changed: Image, edges: Sequence[float]) -> bool:
    """Whether all changed pixels lie inside `edges`, which are given as shares of the picture's width."""
    left, top, right, bottom = (edge * changed.width for edge in edges)
    box = changed.getbbox()
    return box is None or (left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom)
