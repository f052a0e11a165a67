"""Follows the in-page links among a page's first tab stops."""

from attrs import evolve

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import Ending, tabbing
from uxgrill_core.driver import DriverError, Probe, Session
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.full.skip_link import FIRST_STOPS, SkipLink, SkipLinks

_SCRIPTS_REACT_MS = 100

_LEADING_BLOCK = Probe("leading-block", SkipLinks)
_POSSIBLE_SHORTCUTS = untyped_probe("possible-shortcuts")
_FOCUS_SHORTCUT = untyped_probe("focus-shortcut")
_SHORTCUT_LANDING = untyped_probe("shortcut-landing")


def read(page: PageContext[Session]) -> SkipLinks:
    layout = page.ask(_LEADING_BLOCK)
    if layout.block is None or layout.modal_dialog:
        return layout
    tried: list[SkipLink] = []
    page.fence()
    with tabbing(page) as walk:
        walk.begin()
        if walk.onward(FIRST_STOPS, page.deadline) is Ending.CUT_SHORT and page.deadline.passed:
            raise DriverError("the page's time ran out among its first tab stops")
        own = [number for number, stop in walk.stops.items() if not stop.in_frame]
        numbers = page.ask(_POSSIBLE_SHORTCUTS, numbers=own)
        for number, link in zip(numbers, walk.describe(numbers), strict=True):
            page.ask(_FOCUS_SHORTCUT, number=number)
            earlier_stops = page.blocked_data()
            page.press("Enter")
            page.needs_reload = True
            landing = page.ask(_SHORTCUT_LANDING, number=number, wait=_SCRIPTS_REACT_MS)
            tried.append(SkipLink(link.element, **landing, was_fenced=page.blocked_data() > earlier_stops))
            if tried[-1].lands:
                break
    return evolve(layout, shortcuts=tuple(tried))
