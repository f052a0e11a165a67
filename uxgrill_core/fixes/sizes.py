"""CSS rules that enlarge small controls, and nothing but those."""

import math
from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from uxgrill_core.fixes.cascade import MatchedRules
from uxgrill_core.fixes.overrides import Override

NO_SELECTOR = "every selector for it would also resize elements that have no fault"

_LIMITS = ("height", "min-height", "width", "min-width")
_PADDINGS = ("padding", "padding-block", "padding-top", "padding-bottom", "padding-inline", "padding-left")
_NO_LIMIT = ("auto", "0", "100%")
_CENTRES_ITSELF = ("button", "input", "select", "textarea")


@frozen
class ElementSize:
    """The size of an element that a selector matches, with the fingerprints of its size findings.

    `frame` is what its padding and border add to a `min-width` and a `min-height`.
    """

    tag: str
    display: str
    width: float
    height: float
    frame: tuple[float, float]
    fingerprints: tuple[str, ...] = ()


SelectorChoices = tuple[Override, ...]
"""Rules for one control that have no declarations yet, from the broadest selector to the narrowest."""


def choices_for(matches: MatchedRules, new_selectors: Sequence[str]) -> SelectorChoices:
    """List the selectors with which a control could be enlarged, as rules without declarations.

    The rule that sizes it today comes first, unless it is a reset such as `* { padding: 0 }`.
    """
    limits = (one for one in map(matches.own, _LIMITS) if one and one.declaration.value not in _NO_LIMIT)
    causes = (*limits, matches.own(*_PADDINGS, "line-height", "font-size"))
    cause = next((one for one in causes if one and set(".#[") & set("".join(one.selectors))), None)
    must_outweigh = cause is not None and cause.declaration.name.startswith("min-")
    selectors = dict.fromkeys((*(cause.selectors[:1] if cause else ()), *new_selectors))
    return tuple(Override((selector,), (), cause, important=must_outweigh) for selector in selectors)


def enlargements(
    controls: Mapping[SelectorChoices, set[str]], matched: Mapping[str, Sequence[ElementSize]], side: float
) -> list[Override]:
    """Choose rules that grow small controls to `side` pixels, each with the broadest safe selector.

    `controls` have their fingerprints, and `matched` is what each selector matches on all visits.
    """
    overrides: list[Override] = []
    covered: set[str] = set()
    for choices, fingerprints in sorted(controls.items(), key=lambda pair: -len(pair[1])):
        for choice in choices:
            override = _enlargement(choice, matched.get(choice.selector, ()), side)
            if override and override.targeted & (fingerprints - covered):
                overrides.append(override)
                covered |= override.targeted
    return overrides


def _enlargement(choice: Override, matched: Sequence[ElementSize], side: float) -> Override | None:
    """Give a rule the declarations that its small elements need. None if it would resize others."""
    small = [one for one in matched if one.fingerprints]
    narrow, low = [one for one in small if one.width < side], [one for one in small if one.height < side]
    inline = any(one.display == "inline" for one in small)
    for one in matched:
        grows = (narrow and one.width < side) or (low and one.height < side) or one.display == "inline"
        if (not one.fingerprints and grows) or (inline and one.display not in ("inline", "inline-block")):
            return None
    declarations = [("display", "inline-block")] * inline
    for name, members, axis in (("min-width", narrow, 0), ("min-height", low, 1)):
        if members:
            declarations.append((name, f"{math.ceil(side - min(one.frame[axis] for one in members))}px"))
    if low and all(one.tag not in _CENTRES_ITSELF and "flex" not in one.display for one in small):
        declarations.append(("align-content", "center"))
    targeted = frozenset(fingerprint for one in small for fingerprint in one.fingerprints)
    return evolve(choice, declarations=tuple(declarations), targeted=targeted)
