"""What to try for an element that shows no focus, or that makes its page too wide."""

import math
import re
from collections.abc import Iterator

from attrs import evolve

from uxgrill_core.mending.cascade import Matches
from uxgrill_core.mending.overrides import Override
from uxgrill_core.schema.readings import Protrusion

NO_OUTLINE = "no declaration takes its outline away, so it may be off screen or covered"
STILL_WIDE = "no limit on its width, and no wrapping, made the page fit"

_NO_OUTLINE = re.compile(
    r"(?<![\w.#(,-])(none|hidden|transparent|0(px|r?em)?)(?![\w.%,)])|^(unset|initial)$", re.IGNORECASE
)
_PICTURES = ("img", "video", "canvas", "svg")


def focus_ring(focused: Matches) -> Override | None:
    """The browser's own ring, which shows on any ground, for the keyboard alone."""
    causes = (focused.own(f"outline-{part}", "all") for part in ("style", "width", "color"))
    cause = next((one for one in causes if one and _NO_OUTLINE.search(one.declaration.value)), None)
    if cause is None:
        return None
    selectors = tuple(re.sub(r":focus(-visible)?$", "", one) + ":focus-visible" for one in cause.selectors)
    return evolve(Override.of(cause, ("outline", "revert")), selectors=selectors)


def narrowings(culprit: Protrusion, matches: Matches, handle: str, needed: float) -> Iterator[Override]:
    """The smallest change first.

    Where no declaration is at fault, `handle` selects the element, on screens under the `needed` width.
    """
    fitting = (("max-width", "100%"), *[("height", "auto")] * (culprit.tag in _PICTURES))
    least, width = matches.own("min-width", "min-inline-size"), matches.own("width", "inline-size")
    if least and least.declaration.value not in ("0", "auto"):
        yield Override.of(least, ("min-width", f"min({least.declaration.value}, 100%)"))
    if width:
        yield Override.of(width, *fitting)
        yield Override.of(width, *fitting, ("box-sizing", "border-box"))
    if (found := matches.inherited("white-space")) and (value := found[0].declaration.value) in (
        "nowrap",
        "pre",
    ):
        wrapping = ("white-space", "normal" if value == "nowrap" else "pre-wrap")
        yield Override.of(found[0], wrapping)
        if not culprit.two_dimensional:
            yield Override.of(found[0], wrapping, ("overflow-wrap", "anywhere"))
    margin = matches.own("margin", "margin-inline", "margin-left", "margin-right")
    if margin and "-" in margin.declaration.value:
        yield Override.of(margin, ("margin-inline", "0"))
    # Breaking the words of a table makes it fit, and makes it unreadable.
    scrolling = (("display", "block"), ("max-width", "100%"), ("overflow-x", "auto"))
    wrappings = [(("flex-wrap", "wrap"),), (("overflow-wrap", "anywhere"),)]
    for declarations in (fitting, *([scrolling] if culprit.two_dimensional else wrappings)):
        yield Override((handle,), declarations, conditions=(f"@media (max-width: {math.ceil(needed)}px)",))
