"""Finds the elements of a page's findings in its pictures, and takes close-ups of those that are in none."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import PageContext, S
from uxgrill.support.deadline import Deadline
from uxgrill.web.session import MAX_SCREENSHOT_HEIGHT
from uxgrill_core.driver import DriverError, Probe, SessionLostError, UnsupportedError
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.assess import defects_of
from uxgrill_core.schema import Box, Gap, Page, make_finding
from uxgrill_core.schema.sightings import Place, Sighting, Whereabouts
from uxgrill_core.triage.grouping import component_of

MOST_CLOSE_UPS = 8

_WHEREABOUTS = Probe("whereabouts", Whereabouts)

Subjects = Mapping[str, tuple[list[int], set[tuple[str, str]]]]
"""By selector, the box that was measured and the groups of findings that it is in."""


def subjects_of(context: PageContext[S], page: Page) -> Subjects:
    """The elements of the findings, and after them those of the cases for review."""
    subjects: dict[str, tuple[list[int], set[tuple[str, str]]]] = {}
    defects = defects_of(page, context.settings) if page.screenshot_full else ()
    for check_id, defect in sorted(defects, key=lambda pair: bool(pair[1].doubt)):
        evidence: dict[str, Any] = defect.evidence
        if (box := evidence.get("box")) and box[2] and box[3]:
            group = defect.doubt or component_of(
                make_finding(check_id, defect.subject, severity="low", evidence=evidence)
            )
            subjects.setdefault(evidence["selector"], (box, set()))[1].add((check_id, group))
    return subjects


def with_sightings(context: PageContext[S], page: Page, subjects: Subjects) -> Page:
    """The page must be as its whole-page picture shows it. Like a picture, this fails no check."""
    found: dict[str, Sighting] = {}
    try:
        hidden = _in_whole_page(context, subjects, found) if subjects else []
        taken = len({sighting.picture for sighting in page.sightings} - {None})
        for sighting in _close_ups(context, hidden, taken):
            found[sighting.selector] = sighting
    except SessionLostError:
        raise
    except UnsupportedError:
        pass
    except DriverError as error:
        context.notes.append(f"no close-ups: {error}")
    return evolve(page, sightings=(*page.sightings, *found.values()))


def with_sightings_of_trials(context: PageContext[S], page: Page, sighted: Container[str]) -> Page:
    """The full profile finds its elements after the pictures were taken, and leaves the page changed."""
    subjects = subjects_of(context, page) if page.trials else {}
    later = {key: one for key, one in subjects.items() if key not in sighted}
    with context.using(Deadline(context.settings.timeout)):
        if not later or isinstance(reading_or_gap(context.reload), Gap):
            return page
        return with_sightings(context, page, later)


def look_at(context: PageContext[S], selectors: Sequence[str]) -> dict[str, Box]:
    """Scrolls to the first, and gives the boxes of those that a picture of the viewport would now show."""
    context.session.eval(
        untyped_probe("scroll-to-element").given(selector=selectors[0]), timeout=context.deadline.left
    )
    seen, places = _look(context, selectors, whole=False)
    return {
        key: box for key, place in places.items() if (box := seen.shown(place, in_part=key == selectors[0]))
    }


def _look(
    context: PageContext[S], selectors: Sequence[str], *, whole: bool
) -> tuple[Whereabouts, dict[str, Place]]:
    probe = _WHEREABOUTS.given(selectors=list(selectors), whole=whole)
    seen = context.session.eval(probe, timeout=context.deadline.left)
    return seen, {selector: place for selector, place in zip(selectors, seen.places, strict=False) if place}


def _in_whole_page(context: PageContext[S], subjects: Subjects, found: dict[str, Sighting]) -> list[str]:
    """Fills `found`, and gives those that need a close-up: first one of each group that has no picture."""
    seen, places = _look(context, list(subjects), whole=True)
    seen = evolve(seen, height=min(seen.height, MAX_SCREENSHOT_HEIGHT))
    pictured: set[tuple[str, str]] = set()
    hidden = []
    for selector, place in places.items():
        measured, groups = subjects[selector]
        if seen.shown(place):
            pictured |= groups
            if place.box.rounded != measured:
                found[selector] = Sighting(selector, place.box)
        else:
            found[selector] = Sighting(selector, part := seen.shown(place, in_part=True))
            is_huge = place.box.width > context.screen.width or place.box.height > context.screen.height
            if place.box.width and not (part and is_huge):
                hidden.append(selector)
    first, rest = [], []
    for selector in hidden:
        if not subjects[selector][1] <= pictured:
            first.append(selector)
        elif places[selector].part.y < MAX_SCREENSHOT_HEIGHT:
            rest.append(selector)
        pictured |= subjects[selector][1]
    return first + rest


def _close_ups(context: PageContext[S], hidden: list[str], taken: int) -> Iterator[Sighting]:
    """Each is the viewport, scrolled to one element, and serves all the others that it happens to show."""
    if not hidden:
        return
    try:
        for _ in range(MOST_CLOSE_UPS):
            if not hidden:
                break
            boxes = look_at(context, hidden)
            if boxes and (picture := context.photograph(f"close-{taken + 1}")):
                taken += 1
                yield from (Sighting(selector, box, picture) for selector, box in boxes.items())
            hidden = [selector for selector in hidden[1:] if selector not in boxes]
    finally:
        context.session.eval(untyped_probe("undo-scrolls"), timeout=context.deadline.left)
