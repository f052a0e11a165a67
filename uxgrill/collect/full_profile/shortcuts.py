"""Follows the in-page links among a page's first tab stops."""

from attrs import evolve

from uxgrill.collect.full_profile.page import TrialPage
from uxgrill.collect.page.focus_walk import Ending
from uxgrill_core.driver import DriverError, Probe
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.full.skip_link import FIRST_STOPS, Shortcut, Shortcuts

_SCRIPTS_REACT_MS = 100


def read(page: TrialPage) -> Shortcuts:
    layout = page.ask(Probe("leading-block", Shortcuts))
    if layout.block is None or layout.modal_dialog:
        return layout
    tried: list[Shortcut] = []
    with page.tabbing() as walk:
        walk.begin()
        if walk.onward(FIRST_STOPS, page.deadline) is Ending.CUT_SHORT and page.deadline.passed:
            raise DriverError("the page's time ran out among its first tab stops")
        own = [number for number, stop in walk.stops.items() if not stop.in_frame]
        numbers = page.ask(untyped_probe("possible-shortcuts").given(numbers=own))
        for number, link in zip(numbers, walk.describe(numbers), strict=True):
            page.ask(untyped_probe("focus-shortcut").given(number=number))
            earlier_stops = page.unanswered()
            walk.press("Enter")
            page.original.is_used = True
            landing = page.ask(untyped_probe("shortcut-landing").given(number=number, wait=_SCRIPTS_REACT_MS))
            tried.append(Shortcut(link.element, **landing, was_fenced=page.unanswered() > earlier_stops))
            if tried[-1].lands:
                break
    return evolve(layout, shortcuts=tuple(tried))
