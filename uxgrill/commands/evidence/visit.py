"""One visit, in the order in which its evidence is taken."""

from uxgrill.commands.evidence import views
from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.commands.evidence.passes.focus import focus_pass
from uxgrill.commands.evidence.passes.hover import hover_pass, image_hover_pass
from uxgrill.commands.evidence.passes.promises import promises_pass
from uxgrill.commands.evidence.passes.scroll import scroll_pass
from uxgrill.commands.evidence.tab import Tab
from uxgrill_core.driver import DriverError, Pointer
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import DESKTOP, MOBILE, TABLET
from uxgrill_core.evidence.derive.ref_map import ref_map
from uxgrill_core.schema import Screen


def visit(tab: Tab, draft: BundleBuilder) -> None:
    page = tab.page
    try:
        with tab.opened():
            _prepare(tab, "viewports.desktop", DESKTOP)
            draft.read_desktop(page, DESKTOP)
            draft.add(scroll=scroll_pass(page, draft.tree))
            # After scrolling: what fades in is there by now, and reading pixels would load the lazy images.
            if _prepare(tab, "viewports.desktop.contrast", DESKTOP):
                draft.desktop = views.with_contrast(page, draft.desktop)
            use_the_page(tab, draft)
            if _prepare(tab, "viewports.tablet", TABLET, let_go=True):
                draft.tablet = views.tablet_view(page)
            if _prepare(tab, "viewports.mobile", MOBILE):
                draft.mobile = views.mobile_view(page)
    except DriverError as error:
        draft.add(navigation_error=str(error))
    draft.read_log(page)


def use_the_page(tab: Tab, draft: BundleBuilder) -> None:
    """The four passes that need a pointer or a keyboard."""
    if tree := draft.tree:
        draft.add(hover_states=hover_pass(tab, ref_map(tree), tree.layout.height))
        draft.add(image_hover_transforms=image_hover_pass(tab, tree))
        draft.add(focus_pass=focus_pass(tab, tree))
    else:
        for what in ("hoverStates", "imageHoverTransforms", "focusPass"):
            draft.notes.miss(what, tab.page.given_up or "the page's elements could not be read")
    draft.add(interactive_promises=promises_pass(tab))


def _prepare(tab: Tab, what: str, screen: Screen, *, let_go: bool = False) -> bool:
    def work() -> bool:
        tab.show(screen)
        if let_go and isinstance(tab.page.session, Pointer):
            tab.let_go()
        tab.page.read(probes.RESET)
        return True

    return bool(tab.page.take(what, work))
