"""Fills the fields of a bundle that need no input: those of the three viewports, and the browser's log."""

from attrs import evolve

from uxgrill.collect.page.contrast import read_contrast
from uxgrill.commands.evidence.builder import CONTRAST, LAYOUT, BundleBuilder
from uxgrill.commands.evidence.marks import mark_faults
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.support.deadline import Deadline
from uxgrill.support.urls import origin_of
from uxgrill_core.driver import Observable, UnsupportedError
from uxgrill_core.driver.probes import OVERFLOW, SHOWN_FRAMES, STATE, TITLE
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import MAX_ELEMENTS
from uxgrill_core.evidence.derive import structure, styles
from uxgrill_core.evidence.derive.overflow import overflow
from uxgrill_core.evidence.derive.persona_checks import persona_checks
from uxgrill_core.evidence.derive.ref_map import ref_map
from uxgrill_core.evidence.derive.signals import pattern_signals
from uxgrill_core.evidence.derive.touch import touch_targets
from uxgrill_core.evidence.derive.tree import LayoutTree
from uxgrill_core.evidence.derive.typography import typography_metrics
from uxgrill_core.evidence.records.bundle import OTHER_FRAMES, OWN_FRAMES, Console, Network, Omission
from uxgrill_core.evidence.records.viewports import DesktopView, Overflow, TypographyMetrics
from uxgrill_core.schema import Screen

_TITLE_LENGTH = 500
_TOUCH_TARGETS = "viewports.mobile.touchTargets"

_Page = EvidencePage[Observable]


def read_desktop(page: _Page, screen: Screen) -> None:
    """Reads the title, the layout and the desktop viewport, all but its contrast.

    If the masked text cannot be read, nothing else is, since any of it might quote that text.
    """
    builder = page.builder

    def title() -> str:
        page.context.learn_private_text()
        return page.read(TITLE).text[:_TITLE_LENGTH]

    builder.add(title=page.attempt("title", title))
    if builder.bundle.title is None and page.context.mask:
        page.abort_reason = page.abort_reason or "the masked text could not be read"
    layout = page.attempt(LAYOUT, lambda: page.read(probes.LAYOUT))
    view = DesktopView(screen.width, screen.height, _screenshot(page, "desktop"), _overflow(page, "desktop"))
    builder.desktop = evolve(view, typography_metrics=_typography_metrics(page, "desktop"))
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
    builder.desktop = evolve(
        builder.desktop,
        typography=styles.typography(tree.visible),
        colors=styles.colors(tree.visible),
        spacing=styles.spacing(tree.visible),
        decorations=styles.decorations(tree.visible),
        a11y_snapshot=structure.a11y_snapshot(tree),
    )
    refs, limit = ref_map(tree), builder.mode.refs
    builder.note_cap("interactiveElements", limit, len(refs), "elements")
    builder.add(interactive_elements=tuple(refs[:limit]))
    builder.add(persona_checks=persona_checks(tree), pattern_signals=pattern_signals(tree))


def _note_frames(page: _Page) -> None:
    """Lists the frames that show text in `meta.capped`, since no probe of the bundle enters a frame."""
    own = origin_of(page.context.ask_unscoped(STATE).url)
    shown = [frame for frame in page.read(SHOWN_FRAMES) if frame.text.strip()]
    for what, is_own in ((OWN_FRAMES, True), (OTHER_FRAMES, False)):
        if places := [frame.selector for frame in shown if (frame.origin == own) is is_own]:
            page.builder.capped.append(Omission(what, page.context.tidy(f"not read: {', '.join(places)}")))


def finish_viewport(page: _Page, name: str) -> None:
    """Reads the remaining fields of the viewport `name`, and screenshots its faults, at the current size."""
    builder = page.builder
    if name == "desktop":
        page.attempt(CONTRAST, lambda: _read_contrast(page))
    elif name == "tablet":
        builder.tablet = evolve(
            builder.tablet, screenshot=_screenshot(page, name), overflow=_overflow(page, name)
        )
    else:
        builder.mobile = evolve(
            builder.mobile,
            screenshot=_screenshot(page, name),
            overflow=_overflow(page, name),
            touch_targets=page.attempt(_TOUCH_TARGETS, lambda: touch_targets(page.read(probes.TOUCHABLES))),
            typography_metrics=_typography_metrics(page, name),
            fits_device=page.attempt("viewports.mobile.fitsDevice", lambda: page.read(probes.FITS_DEVICE)),
        )
    mark_faults(page, name)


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
    builder.desktop = evolve(builder.desktop, contrast=entries, contrast_counts=counts)


def _screenshot(page: _Page, name: str) -> str | None:
    return page.attempt(f"viewports.{name}.screenshot", lambda: page.screenshot(name))


def _overflow(page: _Page, name: str) -> Overflow | None:
    """Measures what sticks out of the page sideways and which texts are cut off. None if that fails."""

    def measure() -> Overflow:
        if page.is_narrowed_in_place and page.read(probes.HAS_WIDE_CHART):
            raise UnsupportedError(
                "a chart has not followed the resize, and may fit when it is loaded at this size"
            )
        return overflow(page.read(OVERFLOW), page.read(probes.CUT_TEXTS))

    return page.attempt(f"viewports.{name}.overflow", measure)


def _typography_metrics(page: _Page, name: str) -> TypographyMetrics | None:
    what = f"viewports.{name}.typographyMetrics"
    return page.attempt(what, lambda: typography_metrics(page.read(probes.PROSE)))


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
    builder.add(console=console or Console(), network=network or Network())
