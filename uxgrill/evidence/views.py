"""The fields that are read without using the page, at each of the three viewports."""

from attrs import evolve

from uxgrill.collect.contrast import read_contrast
from uxgrill.deadline import Deadline
from uxgrill.evidence.sitting import Sitting
from uxgrill_core.driver import Observable
from uxgrill_core.driver.probes import OVERFLOW
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import MOBILE, MOST_ELEMENTS, TABLET
from uxgrill_core.evidence.derive import looks, structure
from uxgrill_core.evidence.derive.contrast import contrast
from uxgrill_core.evidence.derive.overflow import overflow
from uxgrill_core.evidence.derive.touch import touch_targets
from uxgrill_core.evidence.derive.tree import Tree
from uxgrill_core.evidence.derive.typography import typography_metrics
from uxgrill_core.evidence.records.viewports import (
    ContrastCounts,
    DesktopView,
    MobileView,
    Overflow,
    TextContrast,
    TypographyMetrics,
    View,
)
from uxgrill_core.schema import Screen

LAYOUT = "viewports.desktop: styles, a11ySnapshot, personaChecks, interactiveElements"

_Sitting = Sitting[Observable]


def desktop_view(sitting: _Sitting, screen: Screen) -> tuple[DesktopView, Tree | None]:
    """All but the contrast. The tree gives the persona checks and the ref map too."""
    layout = sitting.take(LAYOUT, lambda: sitting.read(probes.LAYOUT))
    view = DesktopView(
        screen.width,
        screen.height,
        _screenshot(sitting, "desktop"),
        _overflow(sitting, "desktop"),
        typography_metrics=_metrics(sitting, "desktop"),
    )
    if layout is None:
        return view, None
    if layout.truncated:
        sitting.notes.miss(LAYOUT, f"only the first {MOST_ELEMENTS:,} elements were read")
    tree = Tree(layout)
    return evolve(
        view,
        typography=looks.typography(tree.visible),
        colors=looks.colors(tree.visible),
        spacing=looks.spacing(tree.visible),
        decorations=looks.decorations(tree.visible),
        a11y_snapshot=structure.a11y_snapshot(tree),
    ), tree


def with_contrast(sitting: _Sitting, view: DesktopView) -> DesktopView:
    what, budget = "viewports.desktop.contrast", sitting.mode.contrast

    def measure() -> tuple[tuple[TextContrast, ...], ContrastCounts]:
        sitting.learn_masked_text()
        clock = Deadline(budget.seconds)
        texts = read_contrast(
            sitting.session, sitting.scope, sitting.limit, most_screens=budget.most, budget=clock
        )
        entries, counts = contrast((sitting.hidden(text), pair) for text, pair in texts)
        if counts.unknown and clock.passed:
            sitting.notes.miss(what, f"{counts.unknown} texts were not read within {budget.seconds:g} s")
        return entries, counts

    entries, counts = sitting.take(what, measure) or (None, None)
    return evolve(view, contrast=entries, contrast_counts=counts)


def tablet_view(sitting: _Sitting) -> View:
    return View(TABLET.width, TABLET.height, _screenshot(sitting, "tablet"), _overflow(sitting, "tablet"))


def mobile_view(sitting: _Sitting) -> MobileView:
    return MobileView(
        MOBILE.width,
        MOBILE.height,
        _screenshot(sitting, "mobile"),
        _overflow(sitting, "mobile"),
        sitting.take("viewports.mobile.touchTargets", lambda: touch_targets(sitting.read(probes.TOUCHABLES))),
        _metrics(sitting, "mobile"),
    )


def _screenshot(sitting: _Sitting, name: str) -> str | None:
    return sitting.take(f"viewports.{name}.screenshot", lambda: sitting.photograph(name))


def _overflow(sitting: _Sitting, name: str) -> Overflow | None:
    return sitting.take(
        f"viewports.{name}.overflow", lambda: overflow(sitting.read(OVERFLOW), sitting.read(probes.CUT_TEXTS))
    )


def _metrics(sitting: _Sitting, name: str) -> TypographyMetrics | None:
    return sitting.take(
        f"viewports.{name}.typographyMetrics", lambda: typography_metrics(sitting.read(probes.PROSE))
    )
