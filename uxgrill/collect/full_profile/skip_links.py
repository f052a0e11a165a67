"""Follows the in-page links among a page's first tab stops."""

from attrs import evolve

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import Ending, tabbing
from uxgrill_core.driver import DriverError, Probe, Session
from uxgrill_core.measures.full.skip_link import FIRST_STOPS, SkipLink, SkipLinks

_SCRIPTS_REACT_MS = 100

_LEADING_BLOCK = Probe("leading-block", SkipLinks)


def read(page: PageContext[Session]) -> SkipLinks:
    """Presses Enter on each possible skip link until one leads past the header or navigation."""
    layout = page.ask(_LEADING_BLOCK)
    if layout.block is None or layout.modal_dialog:
        return layout
    tried: list[SkipLink] = []
    page.fence()
    with tabbing(page) as walk:
        walk.begin()
        if walk.onward(FIRST_STOPS, page.deadline) is Ending.CUT_SHORT and page.deadline.passed:
            raise DriverError("the page's time ran out among its first tab stops")
        outside_frames = [number for number, stop in walk.stops.items() if not stop.in_frame]
        numbers = page.ask("possible-skip-links", numbers=outside_frames)
        for number, link in zip(numbers, walk.describe(numbers), strict=True):
            page.ask("focus-skip-link", number=number)
            blocked_before = page.blocked_data()
            page.press("Enter")
            page.needs_reload = True
            landing = page.ask("skip-link-landing", number=number, wait=_SCRIPTS_REACT_MS)
            tried.append(SkipLink(link.element, **landing, was_fenced=page.blocked_data() > blocked_before))
            if tried[-1].lands:
                break
    return evolve(layout, shortcuts=tuple(tried))
