"""android-text-contrast and android-image-contrast: faint text and icons, estimated from a screenshot."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from uxgrill_core.android.colour import estimate_contrast, is_another_screen, shows_icon, shows_text
from uxgrill_core.android.layout import View
from uxgrill_core.android.screen import BASE_DENSITY
from uxgrill_core.measures.android.screen_layout import DISABLED, ScreenLayout
from uxgrill_core.measures.check import Check, Judgement, ReadingSource
from uxgrill_core.schema import Gap, Severity

MIN_RATIO = 3.0
MIN_SMALL_TEXT_RATIO = 4.5
TOLERANCE = 0.01

_ANOTHER_SCREEN = "the screenshot does not show the texts where the hierarchy has them"
_LARGE_SP = 18
# What shows of a view that has nearly scrolled away is the smoothed edge of its glyphs.
_MIN_SHOWING_DP = 12


def _required_ratio(view: View, density: int) -> float:
    """The contrast that a view needs: 4.5 for text that is known to be small, and otherwise 3."""
    # Appium gives a text's size in the unit that the app set it in, and does not say what is bold.
    size, unit = view.node.text_size, view.node.text_unit
    dp_per_unit = {"sp": 1, "dp": 1, "dip": 1, "px": BASE_DENSITY / density}.get(unit or "")
    is_small = size and dp_per_unit and round(size * dp_per_unit, 1) < _LARGE_SP
    return MIN_SMALL_TEXT_RATIO if is_small and shows_text(view) else MIN_RATIO


def _is_obscured(view: View, covers: list[View]) -> bool:
    """Whether a view has nearly scrolled away or lies under another, so that its pixels may mislead."""
    after = view.position + sum(1 for _ in view.node.walk())
    is_a_sliver = any(side < _MIN_SHOWING_DP for side in view.clipped_sides)
    later = (cover for cover in covers if cover.position >= after)
    return is_a_sliver or any(cover.node.bounds.overlaps(view.node.bounds) for cover in later)


def _judge(screen: ScreenLayout, *, applies: Callable[[View], bool], noun: str) -> Judgement:
    """Reports each view that `applies` picks and whose estimated contrast is too low."""
    colours = screen.page.colours
    if isinstance(colours, Gap):
        return Judgement(gap=colours)
    swatches = {swatch.view: swatch for swatch in colours.swatches}
    covers = [view for view in screen.views if view.is_control or view.node is view.window]
    # WCAG asks no contrast of a disabled control, and Compose keeps a control's text in a child.
    disabled = {id(inner) for view in screen.views if not view.node.enabled for inner in view.node.walk()}
    in_view = (view for view in screen.views if shows_text(view) and not _is_obscured(view, covers))
    if is_another_screen([swatches[view.position] for view in in_view if view.position in swatches]):
        return Judgement(gap=Gap(_ANOTHER_SCREEN, unsupported=True))
    defects, undecided, knows_sizes = [], {}, False
    for view in filter(applies, screen.views):
        estimate = estimate_contrast(swatches[view.position]) if view.position in swatches else None
        required = _required_ratio(view, screen.density)
        knows_sizes |= view.node.text_size is not None
        if id(view.node) in disabled:
            undecided[view] = DISABLED
        elif _is_obscured(view, covers):
            undecided[view] = "it is cut off, or something is drawn over it"
        elif estimate is None:
            undecided[view] = "the screenshot shows nothing there, or no single background colour"
        elif estimate.ratio < required - TOLERANCE:
            ratio = int(estimate.ratio * 100) / 100
            message = f"{noun} has an estimated contrast of {ratio}:1, under {required:g}:1"
            facts = {"ratio": ratio, "foreground": estimate.foreground, "background": estimate.background}
            defects.append(screen.defect(view, message, None, required=required, **facts))
    judgement = screen.judgement(defects, undecided)
    return evolve(judgement, parameters=judgement.parameters | {"knowledge of text sizes": knows_sizes})


TEXT: Check[ScreenLayout] = Check(
    id="android-text-contrast",
    source=ReadingSource.VIEWS,
    judge=partial(_judge, applies=shows_text, noun="text"),
    measures="Text that is too faint against its background, estimated from the screenshot",
    fix=f"Darken the text or lighten its background, to {MIN_SMALL_TEXT_RATIO}:1 or more.",
    wcag="1.4.3",
    misses="Text on a photograph or a gradient, and screens without a screenshot.",
    thresholds={"ratio": MIN_RATIO, "small_text_ratio": MIN_SMALL_TEXT_RATIO, "tolerance": TOLERANCE},
    severity=Severity.MEDIUM,
    measures_contrast=True,
)

IMAGE: Check[ScreenLayout] = Check(
    id="android-image-contrast",
    source=ReadingSource.VIEWS,
    judge=partial(_judge, applies=shows_icon, noun="icon"),
    measures="Icons that are too faint against their background, estimated from the screenshot",
    fix=f"Change the icon's tint or its background, to {MIN_RATIO:g}:1 or more.",
    wcag="1.4.11",
    misses="Large pictures, undescribed ones, and screens without a screenshot.",
    thresholds={"ratio": MIN_RATIO, "tolerance": TOLERANCE},
    severity=Severity.LOW,
    measures_contrast=True,
)
