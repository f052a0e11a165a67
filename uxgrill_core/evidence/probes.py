"""The probes that the evidence command runs in a page, each with the numbers that it needs."""

from collections.abc import Sequence
from typing import Literal

from uxgrill_core.driver.probes import Probe, untyped_probe
from uxgrill_core.evidence import facts
from uxgrill_core.evidence.budgets import MAX_ELEMENTS
from uxgrill_core.evidence.derive import typography

_IMAGE_TIMEOUT_MS = 600
_REDRAW_TIMEOUT_MS = 1200

LAYOUT = Probe("evidence-layout", facts.Layout, {"max_elements": MAX_ELEMENTS})
PROSE = Probe(
    "evidence-prose",
    facts.Prose,
    {
        "min_length": typography.MIN_PASSAGE_LENGTH,
        "max_passages": typography.MAX_PASSAGES,
        "sized": typography.SCALE_TAGS,
        "headings": typography.HEADINGS,
        "margins": typography.NOT_BODY_TEXT,
    },
)
FITS_DEVICE = Probe("fits-device", bool)
CUT_TEXTS = Probe("evidence-cut-texts", facts.CutTexts)
TOUCHABLES = Probe("evidence-touchables", facts.Touchables)
SCROLLERS = Probe("evidence-scrollers", facts.Scrollers)
TRIGGERS = Probe("evidence-triggers", facts.WidgetTriggers)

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


def fold(container: str | None, top: float) -> Probe[facts.ScrollStop]:
    """The probe that scrolls the page or a container to `top`, and waits for the images there."""
    arguments = {"container": container, "top": top, "timeout_ms": _IMAGE_TIMEOUT_MS}
    return Probe("evidence-fold", facts.ScrollStop, arguments)


def aim(selector: str, properties: Sequence[str] = ()) -> Probe[facts.PointerAim]:
    """The probe that scrolls to an element from the top, finds where to point, and reads these styles."""
    return Probe("evidence-aim", facts.PointerAim, {"selector": selector, "properties": [*properties]})


def aimed_styles(properties: Sequence[str]) -> Probe[dict[str, str]]:
    """The probe that reads these styles again, of the element of the latest `aim`."""
    return Probe("evidence-aimed-styles", dict[str, str], {"properties": [*properties]})


def readdressed(selectors: Sequence[str]) -> Probe[list[str]]:
    """The probe that turns the selectors of findings into those that a bundle has for the same elements."""
    return Probe("evidence-readdress", list[str], {"selectors": [*selectors]})


def addresses(listed: Literal["layout", "texts"], numbers: Sequence[int]) -> Probe[facts.SelectorList]:
    """The probe for the selectors of nodes in the latest layout, or of texts whose contrast was last read."""
    return Probe("evidence-addresses", facts.SelectorList, {"list": listed, "numbers": [*numbers]})


def focus_around(selectors: Sequence[str]) -> Probe[facts.FocusChanges]:
    """The probe that focuses each of these tab stops in turn, and lists the styles that change around it."""
    return Probe("evidence-focus-around", facts.FocusChanges, {"selectors": [*selectors]})


def widget_state(selector: str, target: str | None, *, at_once: bool = False) -> Probe[facts.WidgetState]:
    """The probe for the state of a trigger and its target. Unless `at_once`, the page may draw first."""
    return Probe(
        "evidence-widget", facts.WidgetState, {"selector": selector, "target": target, "at_once": at_once}
    )
