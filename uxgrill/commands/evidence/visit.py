"""Visits one page: sets the order in which its evidence is collected, and reads what needs no input."""

from uxgrill.collect.page.contrast import read_contrast
from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.commands.evidence import passes
from uxgrill.commands.evidence.builder import CONTRAST, LAYOUT, BundleBuilder
from uxgrill.commands.evidence.marks import mark_faults, unmarked_faults
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.support.deadline import Deadline
from uxgrill.support.urls import origin_of
from uxgrill_core.driver import DriverError, Observable, Session, UnsupportedError
from uxgrill_core.driver.probes import OVERFLOW, SHOWN_FRAMES, STATE, TITLE
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import DESKTOP, MAX_ELEMENTS, MOBILE, TABLET
from uxgrill_core.evidence.derive import structure, styles
from uxgrill_core.evidence.derive.overflow import overflow
from uxgrill_core.evidence.derive.persona_checks import persona_checks
from uxgrill_core.evidence.derive.ref_map import ref_map
from uxgrill_core.evidence.derive.signals import pattern_signals
from uxgrill_core.evidence.derive.touch import touch_targets
from uxgrill_core.evidence.derive.tree import LayoutTree
from uxgrill_core.evidence.derive.typography import typography_metrics
from uxgrill_core.evidence.records.bundle import OTHER_FRAMES, OWN_FRAMES, Console, Network, Omission
from uxgrill_core.evidence.records.viewports import DesktopView, Overflow
from uxgrill_core.schema import Screen

_TITLE_LENGTH = 500

_Page = EvidencePage[Observable]


def visit_page(page: EvidencePage[Session], loader: RouteLoader) -> None:
    """Loads a page and collects all of its evidence. A page that does not load is a `navigation_error`."""
    try:
        with page.opened(loader):
            _reset(page, "viewports.desktop", DESKTOP)
            read_desktop(page, DESKTOP)
            passes.scroll_pass(page)
            # After scrolling: what fades in is there by now, and reading pixels would load the lazy images.
            if _reset(page, CONTRAST, DESKTOP):
                finish_viewport(page, "desktop")
            run_input_passes(page)
            if _reset(page, "viewports.tablet", TABLET, dismiss=True):
                finish_viewport(page, "tablet")
            if _reset(page, "viewports.mobile", MOBILE):
                finish_viewport(page, "mobile")
    except DriverError as error:
        page.builder.put("navigationError", str(error))
    read_log(page)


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


def read_desktop(page: _Page, screen: Screen) -> None:
    """Adds the page's title, layout and desktop measurements, except contrast, to its evidence bundle.

    If the masked text cannot be read, nothing else is, since any of it might quote that text.
    """
    builder = page.builder

    def title() -> str:
        page.context.learn_private_text()
        return page.read(TITLE).text[:_TITLE_LENGTH]

    page.fill("title", title)
    if builder.bundle.title is None and page.context.mask:
        page.abort_reason = page.abort_reason or "the masked text could not be read"
    layout = page.attempt(LAYOUT, lambda: page.read(probes.LAYOUT))
    builder.put("viewports.desktop", DesktopView(screen.width, screen.height))
    _read_viewport(page, "desktop")
    if layout is None:
        return
    if layout.truncated:
        builder.note_missing(LAYOUT, f"only the first {MAX_ELEMENTS:,} elements were read")
    if any(node.tag in ("iframe", "frame") for node in layout.nodes):
        page.attempt(OWN_FRAMES, lambda: _note_frames(page))
    _add_layout(builder, LayoutTree(layout))


def _add_layout(builder: BundleBuilder, tree: LayoutTree) -> None:
    """Fills every field that is derived from the desktop layout."""
    builder.tree = tree
    builder.put("viewports.desktop.typography", styles.typography(tree.visible))
    builder.put("viewports.desktop.colors", styles.colors(tree.visible))
    builder.put("viewports.desktop.spacing", styles.spacing(tree.visible))
    builder.put("viewports.desktop.decorations", styles.decorations(tree.visible))
    builder.put("viewports.desktop.a11ySnapshot", structure.a11y_snapshot(tree))
    refs, limit = ref_map(tree), builder.mode.refs
    builder.note_cap("interactiveElements", limit, len(refs), "elements")
    builder.put("interactiveElements", tuple(refs[:limit]))
    builder.put("personaChecks", persona_checks(tree))
    builder.put("patternSignals", pattern_signals(tree))


def _note_frames(page: _Page) -> None:
    """Lists the frames that show text in `meta.capped`, since no probe of the bundle enters a frame."""
    own = origin_of(page.context.ask_unscoped(STATE).url)
    shown = [frame for frame in page.read(SHOWN_FRAMES) if frame.text.strip()]
    for what, is_own in ((OWN_FRAMES, True), (OTHER_FRAMES, False)):
        if places := [frame.selector for frame in shown if (frame.origin == own) is is_own]:
            page.builder.capped.append(Omission(what, page.context.tidy(f"not read: {', '.join(places)}")))


def finish_viewport(page: _Page, name: str) -> None:
    """Reads the remaining fields of the viewport `name`, and screenshots its faults, at the current size."""
    if name == "desktop":
        page.attempt(CONTRAST, lambda: _read_contrast(page))
    else:
        _read_viewport(page, name)
    mark_faults(page, name)


def _read_viewport(page: _Page, name: str) -> None:
    """Fills the fields of the viewport `name` that each take one reading."""
    view = f"viewports.{name}"
    page.fill(f"{view}.screenshot", lambda: page.screenshot(name))
    page.fill(f"{view}.overflow", lambda: _overflow(page))
    if name == "mobile":
        page.fill(f"{view}.touchTargets", lambda: touch_targets(page.read(probes.TOUCHABLES)))
    if name != "tablet":
        page.fill(f"{view}.typographyMetrics", lambda: typography_metrics(page.read(probes.PROSE)))
    if name == "mobile":
        page.fill(f"{view}.fitsDevice", lambda: page.read(probes.FITS_DEVICE))


def _read_contrast(page: _Page) -> None:
    """Measures the contrast of the page's texts, and stores it with the selectors of those that fail."""
    builder, budget = page.builder, page.mode.contrast
    page.context.learn_private_text()
    clock = Deadline(budget.seconds)
    texts = read_contrast(page.context, max_screens=budget.max_items, budget=clock)
    failing = styles.failing_indexes(texts)
    selectors = dict(zip(failing, page.read(probes.TEXT_SELECTORS, numbers=failing).selectors, strict=True))
    entries, counts = styles.contrast_list([(page.context.hide(t), pair) for t, pair in texts], selectors)
    if counts.unknown and clock.passed:
        builder.note_missing(CONTRAST, f"{counts.unknown} texts were not read within {budget.seconds:g} s")
    builder.put(CONTRAST, entries)
    builder.put("viewports.desktop.contrastCounts", counts)


def _overflow(page: _Page) -> Overflow:
    """Measures what sticks out of the page sideways and which texts are cut off."""
    if page.is_narrowed_in_place and page.read(probes.HAS_WIDE_CHART):
        reason = "a chart has not followed the resize, and may fit when it is loaded at this size"
        raise UnsupportedError(reason)
    return overflow(page.read(OVERFLOW), page.read(probes.CUT_TEXTS))


def read_log(page: _Page) -> None:
    """Adds the console messages and failed requests that the page has had during the visit."""
    builder, hide = page.builder, page.context.hide
    if page.context.mask and builder.bundle.title is None:
        builder.note_missing("console, network", "they may quote masked text, which could not be read")
        return
    nodes = builder.tree.layout.nodes if builder.tree else ()
    images = {node.picture.src for node in nodes if node.picture}
    console, network = page.log.console(hide), page.log.network(hide, images)
    if console is None or network is None:
        builder.note_missing("console, network", "this driver does not report them")
    builder.put("console", console or Console())
    builder.put("network", network or Network())
