"""The fields that are read without using the page, at each of the three viewports."""

from attrs import evolve

from uxgrill.collect.page.contrast import read_contrast
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Observable, UnsupportedError
from uxgrill_core.driver.probes import OVERFLOW
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import MAX_ELEMENTS, MOBILE, TABLET
from uxgrill_core.evidence.derive import structure, styles
from uxgrill_core.evidence.derive.overflow import overflow
from uxgrill_core.evidence.derive.styles import contrast_list, failing_indexes
from uxgrill_core.evidence.derive.touch import touch_targets
from uxgrill_core.evidence.derive.tree import LayoutTree
from uxgrill_core.evidence.derive.typography import typography_metrics
from uxgrill_core.evidence.records.viewports import (
    ContrastCounts,
    DesktopView,
    MobileView,
    Overflow,
    TextContrast,
    TypographyMetrics,
    ViewportView,
)
from uxgrill_core.schema import Screen

LAYOUT = "viewports.desktop: styles, a11ySnapshot, personaChecks, interactiveElements"

_Page = EvidencePage[Observable]


def desktop_view(page: _Page, screen: Screen) -> tuple[DesktopView, LayoutTree | None]:
    """All but the contrast. The tree gives the persona checks and the ref map too."""
    layout = page.take(LAYOUT, lambda: page.read(probes.LAYOUT))
    view = DesktopView(
        screen.width,
        screen.height,
        _screenshot(page, "desktop"),
        _overflow(page, "desktop"),
        typography_metrics=_metrics(page, "desktop"),
    )
    if layout is None:
        return view, None
    if layout.truncated:
        page.notes.miss(LAYOUT, f"only the first {MAX_ELEMENTS:,} elements were read")
    tree = LayoutTree(layout)
    return evolve(
        view,
        typography=styles.typography(tree.visible),
        colors=styles.colors(tree.visible),
        spacing=styles.spacing(tree.visible),
        decorations=styles.decorations(tree.visible),
        a11y_snapshot=structure.a11y_snapshot(tree),
    ), tree


def with_contrast(page: _Page, view: DesktopView) -> DesktopView:
    what, budget = "viewports.desktop.contrast", page.mode.contrast

    def measure() -> tuple[tuple[TextContrast, ...], ContrastCounts]:
        page.context.learn_private_text()
        clock = Deadline(budget.seconds)
        texts = read_contrast(page.context, max_screens=budget.max_items, budget=clock)
        numbers = failing_indexes(texts)
        selectors = dict(zip(numbers, page.read(probes.addresses("texts", numbers)).selectors, strict=True))
        entries, counts = contrast_list([(page.context.hide(text), pair) for text, pair in texts], selectors)
        if counts.unknown and clock.passed:
            page.notes.miss(what, f"{counts.unknown} texts were not read within {budget.seconds:g} s")
        return entries, counts

    entries, counts = page.take(what, measure) or (None, None)
    return evolve(view, contrast=entries, contrast_counts=counts)


def tablet_view(page: _Page) -> ViewportView:
    return ViewportView(TABLET.width, TABLET.height, _screenshot(page, "tablet"), _overflow(page, "tablet"))


def mobile_view(page: _Page) -> MobileView:
    return MobileView(
        MOBILE.width,
        MOBILE.height,
        _screenshot(page, "mobile"),
        _overflow(page, "mobile"),
        page.take("viewports.mobile.touchTargets", lambda: touch_targets(page.read(probes.TOUCHABLES))),
        _metrics(page, "mobile"),
        page.take("viewports.mobile.fitsDevice", lambda: page.read(probes.FITS_DEVICE)),
    )


def _screenshot(page: _Page, name: str) -> str | None:
    return page.take(f"viewports.{name}.screenshot", lambda: page.photograph(name))


def _overflow(page: _Page, name: str) -> Overflow | None:
    def measure() -> Overflow:
        if page.keeps_its_first_layout and page.read(probes.HAS_WIDE_CHART):
            raise UnsupportedError(
                "a chart has not followed the resize, and may fit when it is loaded at this size"
            )
        return overflow(page.read(OVERFLOW), page.read(probes.CUT_TEXTS))

    return page.take(f"viewports.{name}.overflow", measure)


def _metrics(page: _Page, name: str) -> TypographyMetrics | None:
    return page.take(
        f"viewports.{name}.typographyMetrics", lambda: typography_metrics(page.read(probes.PROSE))
    )
