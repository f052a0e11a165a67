"""The probes that the evidence command runs in a page, with their fixed arguments and answer types."""

from attrs import fields_dict

from uxgrill_core.driver.probes import Probe, untyped_probe
from uxgrill_core.evidence import facts
from uxgrill_core.evidence.budgets import MAX_ELEMENTS
from uxgrill_core.evidence.derive import typography

_IMAGE_TIMEOUT_MS = 600
_REDRAW_TIMEOUT_MS = 1200
_STYLE_KEYS = [*fields_dict(facts.Style)]

LAYOUT = Probe("evidence-layout", facts.Layout, {"max_elements": MAX_ELEMENTS, "styles": _STYLE_KEYS})
PROSE = Probe("evidence-prose", facts.Prose).given(
    min_length=typography.MIN_PASSAGE_LENGTH,
    max_passages=typography.MAX_PASSAGES,
    sized=typography.SCALE_TAGS,
    margins=typography.NOT_BODY_TEXT,
)
FITS_DEVICE = Probe("fits-device", bool)
CUT_TEXTS = Probe("evidence-cut-texts", tuple[facts.CutText, ...])
TOUCHABLES = Probe("evidence-touchables", facts.Touchables)
TRIGGERS = Probe("evidence-triggers", tuple[facts.WidgetTrigger, ...])

RESET = untyped_probe("evidence-reset")
"""Drops focus, scrolls to the top, and lets the page draw itself."""

KEEP_PLACE = untyped_probe("evidence-keep-place")
"""Saves how the page is scrolled, for `RETURN_TO_PLACE`."""
RETURN_TO_PLACE = untyped_probe("evidence-return-to-place")
TO_THE_TOP = untyped_probe("evidence-to-the-top")
"""Scrolls to the top. Unlike `RESET`, it leaves the focus and the animations alone."""
NEXT_FRAME = untyped_probe("evidence-next-frame")
AWAIT_FIT = Probe("evidence-await-fit", bool, {"timeout_ms": _REDRAW_TIMEOUT_MS})
"""Gives a page that is wider than its window the time to redraw, and says whether it fits then."""
HAS_WIDE_CHART = Probe("evidence-has-wide-chart", bool)

SCROLLERS = Probe("evidence-scrollers", tuple[facts.Scroller, ...])
"""The document, and then the elements in it that scroll on their own."""
FOLD = Probe("evidence-fold", facts.ScrollStop, {"timeout_ms": _IMAGE_TIMEOUT_MS})
"""Scrolls a `container`, or the page if that is None, to `top`, and waits for the images there."""
AIM = Probe("evidence-aim", facts.PointerAim)
"""Scrolls from the top to the element at `selector`, finds where to point, and reads its `properties`."""
AIMED_STYLES = Probe("evidence-aimed-styles", dict[str, str])
"""Reads the same properties of the latest `AIM`'s element again, once the page has been redrawn."""
FOCUS_AROUND = Probe("evidence-focus-around", tuple[tuple[facts.FocusStyleChange, ...] | None, ...])
"""Focuses each of `selectors`, and lists what changes around it. None: it is a canvas, or took no focus."""
WIDGET_STATE = Probe("evidence-widget", facts.WidgetState)
"""Reads the trigger at `selector`, and its `target`. Unless `at_once`, the page may draw first."""

BUNDLE_SELECTORS = Probe("evidence-bundle-selectors", list[str])
"""Turns the `selectors` of findings into those that a bundle has for the same elements."""
LAYOUT_SELECTORS = Probe("evidence-listed-selectors", facts.SelectorList, {"list": "layout"})
"""The selectors of the nodes with these `numbers` in the latest `LAYOUT`."""
TEXT_SELECTORS = LAYOUT_SELECTORS.given(list="texts")
"""The selectors of the texts with these `numbers` in the latest reading of contrast."""
