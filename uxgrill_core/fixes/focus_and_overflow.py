"""Candidate CSS rules for an element that shows no focus, or that makes its page too wide."""

import math
import re
from collections.abc import Iterator

from attrs import evolve

from uxgrill_core.css.selectors import replace_syntax
from uxgrill_core.fixes.cascade import MatchedRules
from uxgrill_core.fixes.overrides import Override
from uxgrill_core.schema.readings import Protrusion

NO_OUTLINE = "no declaration takes its outline away, so it may be off screen or covered"
STILL_WIDE = "no limit on its width, and no wrapping, made the page fit"

_NO_OUTLINE = re.compile(
    r"(?<![\w.#(,-])(none|hidden|transparent|0(px|r?em)?)(?![\w.%,)])|^(unset|initial)$", re.IGNORECASE
)
_WRAPPING = {"nowrap": "normal", "pre": "pre-wrap"}
_PICTURES = ("img", "video", "canvas", "svg")


def focus_ring(focused: MatchedRules) -> Override | None:
    """A rule that restores the browser's own focus ring, if a declaration took it away.

    That ring shows on any background, and the rule applies it only to keyboard focus.
    """
    causes = (focused.own(f"outline-{part}", "all") for part in ("style", "width", "color"))
    cause = next((one for one in causes if one and _NO_OUTLINE.search(one.declaration.value)), None)
    if cause is None:
        return None
    selectors = tuple(replace_syntax(one, ":focus(-visible)?$") + ":focus-visible" for one in cause.selectors)
    return evolve(Override.of(cause, ("outline", "revert")), selectors=selectors)


def overflow_overrides(
    protrusion: Protrusion, matches: MatchedRules, selector: str, needed: float
) -> Iterator[Override]:
    """Candidate rules that may make a protruding element fit, the smallest change first.

    Where no declaration is at fault, a new rule for `selector` applies on screens under the `needed` width.
    """
    fitting = (("max-width", "100%"), *[("height", "auto")] * (protrusion.tag in _PICTURES))
    min_width, width = matches.own("min-width", "min-inline-size"), matches.own("width", "inline-size")
    if min_width and min_width.declaration.value not in ("0", "auto"):
        yield Override.of(min_width, ("min-width", f"min({min_width.declaration.value}, 100%)"))
    if width:
        yield Override.of(width, *fitting)
        yield Override.of(width, *fitting, ("box-sizing", "border-box"))
    found = matches.inherited("white-space")
    if found and (value := _WRAPPING.get(found[0].declaration.value)):
        wrapping = ("white-space", value)
        yield Override.of(found[0], wrapping)
        if not protrusion.two_dimensional:
            yield Override.of(found[0], wrapping, ("overflow-wrap", "anywhere"))
    margin = matches.own("margin", "margin-inline", "margin-left", "margin-right")
    if margin and "-" in margin.declaration.value:
        yield Override.of(margin, ("margin-inline", "0"))
    # Breaking the words of a table makes it fit, and makes it unreadable.
    scrolling = (("display", "block"), ("max-width", "100%"), ("overflow-x", "auto"))
    wrappings = [(("flex-wrap", "wrap"),), (("overflow-wrap", "anywhere"),)]
    for declarations in (fitting, *([scrolling] if protrusion.two_dimensional else wrappings)):
        yield Override((selector,), declarations, conditions=(f"@media (max-width: {math.ceil(needed)}px)",))
