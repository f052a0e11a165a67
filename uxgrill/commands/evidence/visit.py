"""Visits one page, and sets the order in which its evidence is collected."""

from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.commands.evidence import passes, views
from uxgrill.commands.evidence.builder import CONTRAST
from uxgrill.commands.evidence.marks import mark_faults, unmarked_faults
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill_core.driver import DriverError, Session
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import DESKTOP, MOBILE, TABLET
from uxgrill_core.schema import Screen


def visit(page: EvidencePage[Session], loader: RouteLoader) -> None:
    """Loads a page and collects all of its evidence. A page that does not load is a `navigation_error`."""
    try:
        with page.opened(loader):
            _reset(page, "viewports.desktop", DESKTOP)
            views.read_desktop(page, DESKTOP)
            passes.scroll_pass(page)
            # After scrolling: what fades in is there by now, and reading pixels would load the lazy images.
            if _reset(page, CONTRAST, DESKTOP):
                views.finish_viewport(page, "desktop")
            run_input_passes(page)
            if _reset(page, "viewports.tablet", TABLET, dismiss=True):
                views.finish_viewport(page, "tablet")
            if _reset(page, "viewports.mobile", MOBILE):
                views.finish_viewport(page, "mobile")
    except DriverError as error:
        page.builder.add(navigation_error=str(error))
    views.read_log(page)


def run_input_passes(page: EvidencePage[Session]) -> None:
    """Runs the four passes that need a pointer or a keyboard, and screenshots the faults that they find."""
    if tree := page.builder.tree:
        passes.hover_pass(page, tree)
        passes.image_hover_pass(page, tree)
        passes.focus_pass(page, tree)
        _mark_new_faults(page)
    else:
        for what in (passes.HOVER, passes.IMAGE_HOVER, passes.FOCUS):
            page.builder.note_missing(what, page.abort_reason or "the page's elements could not be read")
    passes.promises_pass(page)
    _mark_new_faults(page)


def _mark_new_faults(page: EvidencePage[Session]) -> None:
    """Returns to the desktop size and screenshots the elements of any faults found since the last time."""
    has_faults = not page.abort_reason and unmarked_faults(page.builder, "desktop")
    if has_faults and _reset(page, "marks", DESKTOP, dismiss=True):
        mark_faults(page, "desktop")


def _reset(page: EvidencePage[Session], what: str, screen: Screen, *, dismiss: bool = False) -> bool:
    """Resizes the page, scrolls to its top and drops the focus. On failure, notes `what` as missing."""

    def work() -> bool:
        page.set_size(screen)
        if dismiss and page.context.is_fenced:
            page.dismiss()
        page.read(probes.RESET)
        # A device loads a page at its own size, so what only the resize left too wide is no fault.
        if screen != DESKTOP and not page.read(probes.AWAIT_FIT):
            page.context.needs_reload = True
            page.set_size(screen)
            page.read(probes.RESET)
            page.read(probes.AWAIT_FIT)
        return True

    return bool(page.attempt(what, work))
