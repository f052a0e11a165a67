"""The questions that evidence asks of a page. Each number that a probe needs is handed to it from here."""

from collections.abc import Sequence
from typing import Literal

from uxgrill_core.driver.probes import Probe, untyped_probe
from uxgrill_core.evidence import facts
from uxgrill_core.evidence.budgets import MOST_ELEMENTS
from uxgrill_core.evidence.derive import typography

_IMAGE_PATIENCE_MS = 600
_REDRAW_PATIENCE_MS = 1200

LAYOUT = Probe("evidence-layout", facts.Layout, {"most": MOST_ELEMENTS})
PROSE = Probe(
    "evidence-prose",
    facts.Prose,
    {
        "least_length": typography.LEAST_LENGTH,
        "most": typography.SAMPLED,
        "sized": typography.SCALE_TAGS,
        "headings": typography.HEADINGS,
        "margins": typography.MARGINS,
    },
)
FITS_DEVICE = Probe("fits-device", bool)
CUT_TEXTS = Probe("evidence-cut-texts", facts.CutTexts)
TOUCHABLES = Probe("evidence-touchables", facts.Touchables)
SCROLLERS = Probe("evidence-scrollers", facts.Scrollers)
TRIGGERS = Probe("evidence-triggers", facts.Triggers)

RESET = untyped_probe("evidence-reset")
"""Drops focus, scrolls to the top, and lets the page draw itself."""

KEEP_PLACE = untyped_probe("evidence-keep-place")
"""Remembers how the page is scrolled, for `RETURN_TO_PLACE`."""
RETURN_TO_PLACE = untyped_probe("evidence-return-to-place")
TO_THE_TOP = untyped_probe("evidence-to-the-top")
"""Unlike `RESET`, it leaves the focus and the animations alone."""
NEXT_FRAME = untyped_probe("evidence-next-frame")
AWAIT_FIT = Probe("evidence-await-fit", bool, {"patience_ms": _REDRAW_PATIENCE_MS})
"""Gives a page that is wider than its window the time to redraw, and says whether it fits then."""
HAS_WIDE_CHART = Probe("evidence-has-wide-chart", bool)
END_MARKS = untyped_probe("evidence-end-marks")
"""Undoes the scrolling of `show`."""


def fold(container: str | None, top: float) -> Probe[facts.Fold]:
    """Scrolls there, and waits for the images that this brings on screen."""
    arguments = {"container": container, "top": top, "patience_ms": _IMAGE_PATIENCE_MS}
    return Probe("evidence-fold", facts.Fold, arguments)


def aim(selector: str, properties: Sequence[str] = ()) -> Probe[facts.Aim]:
    """From the top of the page and with nothing focused, scrolls to the element and reads these styles."""
    return Probe("evidence-aim", facts.Aim, {"selector": selector, "properties": [*properties]})


def aimed_styles(properties: Sequence[str]) -> Probe[dict[str, str]]:
    return Probe("evidence-aimed-styles", dict[str, str], {"properties": [*properties]})


def readdressed(selectors: Sequence[str]) -> Probe[list[str]]:
    """The selectors that a bundle has for the same elements."""
    return Probe("evidence-readdress", list[str], {"selectors": [*selectors]})


def addresses(listed: Literal["layout", "texts"], numbers: Sequence[int]) -> Probe[facts.Addresses]:
    """Selectors for nodes of the latest layout, or for the texts whose contrast was last read."""
    return Probe("evidence-addresses", facts.Addresses, {"list": listed, "numbers": [*numbers]})


def focus_around(selectors: Sequence[str]) -> Probe[facts.FocusAround]:
    """Focuses each of these stops in turn."""
    return Probe("evidence-focus-around", facts.FocusAround, {"selectors": [*selectors]})


def show(selectors: Sequence[str]) -> Probe[facts.Shown]:
    """Scrolls to the first of these elements that can be seen, unless it is on the first screen."""
    return Probe("evidence-show", facts.Shown, {"selectors": [*selectors]})


def widget_state(selector: str, target: str | None, *, at_once: bool = False) -> Probe[facts.WidgetState]:
    return Probe(
        "evidence-widget", facts.WidgetState, {"selector": selector, "target": target, "at_once": at_once}
    )
