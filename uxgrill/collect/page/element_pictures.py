"""Brings elements into view and pictures them, and finds the elements of findings in a page's screenshots."""

from collections.abc import Callable, Container, Iterator, Sequence
from enum import StrEnum
from typing import TypeVar

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import PageContext, S
from uxgrill.support.deadline import Deadline
from uxgrill.web import MAX_SCREENSHOT_HEIGHT
from uxgrill_core.driver import Probe
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.assess import defects_of
from uxgrill_core.schema import Box, Gap, Page, make_finding
from uxgrill_core.schema.element_boxes import ElementBox, ElementRects, Positions
from uxgrill_core.triage.grouping import component_of

MAX_CLOSE_UPS = 8

UNDO_SCROLLS = untyped_probe("undo-scrolls")
_SHOW_ELEMENTS = Probe("show-elements", Positions)

T = TypeVar("T")

ReportedElements = dict[str, tuple[list[int], set[tuple[str, str]]]]
"""For each element's selector, the box that was measured and the groups of findings that it is in."""


class ScreenshotView(StrEnum):
    """Which screenshot elements are looked for in."""

    PAGE = "page"  # the whole page, which is not scrolled
    CENTRED = "centred"  # the viewport, with the first element in its middle
    NEAREST = "nearest"  # the viewport, scrolled only if need be to the first that is not hidden or covered


def picture_elements(
    context: PageContext[S],
    selectors: Sequence[str],
    take: Callable[[Positions], T | None],
    *,
    limit: int = 1,
    view: ScreenshotView = ScreenshotView.CENTRED,
) -> Iterator[tuple[T, dict[str, Box]]]:
    """Scrolls to one element after another, at most `limit` times, and has `take` picture the viewport.

    Yields each picture with the boxes, by selector, of all the elements that it is the first to show.
    The page stays scrolled until `UNDO_SCROLLS` is asked.
    """
    for _ in range(limit):
        if not selectors:
            return
        positions, places = _locate(context, selectors, view)
        boxes = {}
        for selector, place in places.items():
            in_part = view is ScreenshotView.NEAREST or selector == selectors[0]
            if box := positions.visible_part(place, in_part=in_part):
                boxes[selector] = box
        if boxes and (picture := take(positions)):
            yield picture, boxes
        elif view is ScreenshotView.NEAREST:  # it has tried them all
            return
        selectors = [selector for selector in selectors[1:] if selector not in boxes]


def _locate(
    context: PageContext[S], selectors: Sequence[str], view: ScreenshotView
) -> tuple[Positions, dict[str, ElementRects]]:
    positions = context.ask_unscoped(_SHOW_ELEMENTS, selectors=list(selectors), view=view.value)
    return positions, {key: place for key, place in zip(selectors, positions.places, strict=False) if place}


def reported_elements(context: PageContext[S], page: Page) -> ReportedElements:
    """The elements of a page's findings, then those of its cases for review. Empty without a screenshot."""
    reported: ReportedElements = {}
    defects = defects_of(page, context.settings) if page.screenshot_full else ()
    for check_id, defect in sorted(defects, key=lambda pair: bool(pair[1].undecided_reason)):
        evidence = defect.evidence
        if (box := evidence.get("box")) and box[2] and box[3]:
            finding = make_finding(check_id, defect.subject, severity="low", evidence=evidence)
            group = defect.undecided_reason or component_of(finding)
            reported.setdefault(evidence["selector"], (box, set()))[1].add((check_id, group))
    return reported


def with_element_boxes(context: PageContext[S], page: Page, reported: ReportedElements) -> Page:
    """Adds where these elements lie in the whole-page screenshot, and close-ups of those that it hides.

    The page must still be as that screenshot shows it. A failure is only noted, and fails no check.
    """
    found: dict[str, ElementBox] = {}

    def take_close_up(_: Positions) -> str | None:
        taken = {box.picture for box in (*page.sightings, *found.values())} - {None}
        return context.photograph(f"close-{len(taken) + 1}")

    def locate() -> None:
        if hidden := _locate_in_page(context, reported, found):
            try:
                for path, boxes in picture_elements(context, hidden, take_close_up, limit=MAX_CLOSE_UPS):
                    found.update({key: ElementBox(key, box, path) for key, box in boxes.items()})
            finally:
                context.ask_unscoped(UNDO_SCROLLS)

    if reported and (failure := reading_or_gap(locate)) and not failure.unsupported:
        context.notes.append(f"no close-ups: {failure.gap}")
    return evolve(page, sightings=(*page.sightings, *found.values()))


def with_later_element_boxes(context: PageContext[S], page: Page, located: Container[str]) -> Page:
    """Adds the boxes of the elements that the full profile found after the screenshots were taken.

    The page is reloaded first, since those checks leave it changed. `located` are the selectors to skip.
    """
    reported = reported_elements(context, page) if page.trials else {}
    later = {selector: one for selector, one in reported.items() if selector not in located}
    with context.using(Deadline(context.settings.timeout)):
        if not later or isinstance(reading_or_gap(context.reload), Gap):
            return page
        return with_element_boxes(context, page, later)


def _locate_in_page(
    context: PageContext[S], reported: ReportedElements, found: dict[str, ElementBox]
) -> list[str]:
    """Fills `found` with boxes in the whole-page screenshot, and returns the elements that need a close-up.

    First comes one element of each group of findings that has no picture yet.
    """
    positions, places = _locate(context, list(reported), ScreenshotView.PAGE)
    positions = evolve(positions, height=min(positions.height, MAX_SCREENSHOT_HEIGHT))
    pictured: set[tuple[str, str]] = set()
    hidden = []
    for selector, place in places.items():
        measured, groups = reported[selector]
        if positions.visible_part(place):
            pictured |= groups
            if place.box.rounded != measured:
                found[selector] = ElementBox(selector, place.box)
        else:
            found[selector] = ElementBox(selector, part := positions.visible_part(place, in_part=True))
            is_huge = place.box.width > context.screen.width or place.box.height > context.screen.height
            if place.box.width and not (part and is_huge):
                hidden.append(selector)
    first, rest = [], []
    for selector in hidden:
        if not reported[selector][1] <= pictured:
            first.append(selector)
        elif places[selector].part.y < MAX_SCREENSHOT_HEIGHT:
            rest.append(selector)
        pictured |= reported[selector][1]
    return first + rest
