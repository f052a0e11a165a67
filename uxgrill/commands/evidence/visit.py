"""One visit, in the order in which its evidence is taken."""

from uxgrill.commands.evidence import views
from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.commands.evidence.marks import mark_faults, unmarked
from uxgrill.commands.evidence.passes.focus import focus_pass
from uxgrill.commands.evidence.passes.hover import hover_pass, image_hover_pass
from uxgrill.commands.evidence.passes.promises import promises_pass
from uxgrill.commands.evidence.passes.scroll import scroll_pass
from uxgrill.commands.evidence.tab import Tab
from uxgrill_core.driver import DriverError
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import DESKTOP, MOBILE, TABLET
from uxgrill_core.evidence.derive.ref_map import ref_map
from uxgrill_core.schema import Screen


def visit(tab: Tab, builder: BundleBuilder) -> None:
    page = tab.page
    try:
        with tab.opened():
            _prepare(tab, "viewports.desktop", DESKTOP)
            builder.read_desktop(page, DESKTOP)
            builder.add(scroll=scroll_pass(page, builder.tree))
            # After scrolling: what fades in is there by now, and reading pixels would load the lazy images.
            if _prepare(tab, "viewports.desktop.contrast", DESKTOP):
                builder.desktop = views.with_contrast(page, builder.desktop)
                mark_faults(page, builder, "desktop")
            use_the_page(tab, builder)
            if _prepare(tab, "viewports.tablet", TABLET, let_go=True):
                builder.tablet = views.tablet_view(page)
                mark_faults(page, builder, "tablet")
            if _prepare(tab, "viewports.mobile", MOBILE):
                builder.mobile = views.mobile_view(page)
                mark_faults(page, builder, "mobile")
    except DriverError as error:
        builder.add(navigation_error=str(error))
    builder.read_log(page)


def use_the_page(tab: Tab, builder: BundleBuilder) -> None:
    """The four passes that need a pointer or a keyboard."""
    if tree := builder.tree:
        builder.add(hover_states=hover_pass(tab, ref_map(tree), tree.layout.height))
        builder.add(image_hover_transforms=image_hover_pass(tab, tree))
        builder.add(focus_pass=focus_pass(tab, tree))
        _mark_what_use_found(tab, builder)
    else:
        for what in ("hoverStates", "imageHoverTransforms", "focusPass"):
            builder.notes.miss(what, tab.page.given_up or "the page's elements could not be read")
    builder.add(interactive_promises=promises_pass(tab))
    _mark_what_use_found(tab, builder)


def _mark_what_use_found(tab: Tab, builder: BundleBuilder) -> None:
    if (
        not tab.page.given_up
        and unmarked(builder, "desktop")
        and _prepare(tab, "marks", DESKTOP, let_go=True)
    ):
        mark_faults(tab.page, builder, "desktop")


def _prepare(tab: Tab, what: str, screen: Screen, *, let_go: bool = False) -> bool:
    def work() -> bool:
        tab.show(screen)
        if let_go and tab.is_touched:
            tab.let_go()
        tab.page.read(probes.RESET)
        if screen != DESKTOP:
            _let_it_redraw(tab, screen)
        return True

    return bool(tab.page.take(what, work))


def _let_it_redraw(tab: Tab, screen: Screen) -> None:
    """A device loads a page at its own size, so what only the resize left too wide is no fault."""
    if not tab.page.read(probes.AWAIT_FIT):
        tab.is_spoilt = True
        tab.show(screen)
        tab.page.read(probes.RESET)
        tab.page.read(probes.AWAIT_FIT)
