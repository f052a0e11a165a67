"""One visit, in the order in which its evidence is taken."""

from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.commands.evidence import views
from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.commands.evidence.marks import mark_faults, unmarked
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.commands.evidence.passes import (
    focus_pass,
    hover_pass,
    image_hover_pass,
    promises_pass,
    scroll_pass,
)
from uxgrill_core.driver import DriverError, Observable, Session
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import DESKTOP, MOBILE, TABLET
from uxgrill_core.evidence.derive.ref_map import ref_map
from uxgrill_core.schema import Screen


def visit(page: EvidencePage[Session], loader: RouteLoader, builder: BundleBuilder) -> None:
    try:
        with page.opened(loader):
            _prepare(page, "viewports.desktop", DESKTOP)
            builder.read_desktop(page, DESKTOP)
            builder.add(scroll=scroll_pass(page, builder.tree))
            # After scrolling: what fades in is there by now, and reading pixels would load the lazy images.
            if _prepare(page, "viewports.desktop.contrast", DESKTOP):
                read_viewport(page, builder, "desktop")
            use_the_page(page, builder)
            if _prepare(page, "viewports.tablet", TABLET, dismiss=True):
                read_viewport(page, builder, "tablet")
            if _prepare(page, "viewports.mobile", MOBILE):
                read_viewport(page, builder, "mobile")
    except DriverError as error:
        builder.add(navigation_error=str(error))
    builder.read_log(page)


def read_viewport(page: EvidencePage[Observable], builder: BundleBuilder, name: str) -> None:
    """Reads what is left to read at the viewport whose size the page has now, and pictures its faults."""
    if name == "desktop":
        builder.desktop = views.with_contrast(page, builder.desktop)
    elif name == "tablet":
        builder.tablet = views.tablet_view(page)
    else:
        builder.mobile = views.mobile_view(page)
    mark_faults(page, builder, name)


def use_the_page(page: EvidencePage[Session], builder: BundleBuilder) -> None:
    """The four passes that need a pointer or a keyboard."""
    if tree := builder.tree:
        builder.add(hover_states=hover_pass(page, ref_map(tree), tree.layout.height))
        builder.add(image_hover_transforms=image_hover_pass(page, tree))
        builder.add(focus_pass=focus_pass(page, tree))
        _mark_what_use_found(page, builder)
    else:
        for what in ("hoverStates", "imageHoverTransforms", "focusPass"):
            builder.notes.miss(what, page.given_up or "the page's elements could not be read")
    builder.add(interactive_promises=promises_pass(page))
    _mark_what_use_found(page, builder)


def _mark_what_use_found(page: EvidencePage[Session], builder: BundleBuilder) -> None:
    if not page.given_up and unmarked(builder, "desktop") and _prepare(page, "marks", DESKTOP, dismiss=True):
        mark_faults(page, builder, "desktop")


def _prepare(page: EvidencePage[Session], what: str, screen: Screen, *, dismiss: bool = False) -> bool:
    def work() -> bool:
        page.show(screen)
        if dismiss and page.context.is_fenced:
            page.dismiss()
        page.read(probes.RESET)
        if screen != DESKTOP:
            _let_it_redraw(page, screen)
        return True

    return bool(page.take(what, work))


def _let_it_redraw(page: EvidencePage[Session], screen: Screen) -> None:
    """A device loads a page at its own size, so what only the resize left too wide is no fault."""
    if not page.read(probes.AWAIT_FIT):
        page.context.needs_reload = True
        page.show(screen)
        page.read(probes.RESET)
        page.read(probes.AWAIT_FIT)
