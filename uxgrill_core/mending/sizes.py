"""Rules that enlarge small controls, and nothing but those."""

import math
from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from uxgrill_core.mending.cascade import Matches
from uxgrill_core.mending.overrides import Override

NO_SELECTOR = "every selector for it would also resize elements that have no fault"

_LIMITS = ("height", "min-height", "width", "min-width")
_ROOM = (
    "padding",
    "padding-block",
    "padding-top",
    "padding-bottom",
    "padding-inline",
    "padding-left",
    "line-height",
    "font-size",
)
_NO_LIMIT = ("auto", "0", "100%")
_CENTRES_ITSELF = ("button", "input", "select", "textarea")


@frozen
class Sized:
    """An element that a selector matches. `frame` is what its padding and border add to a `min-` size."""

    tag: str
    display: str
    width: float
    height: float
    frame: tuple[float, float]
    fingerprints: tuple[str, ...] = ()


Choices = tuple[Override, ...]
"""Rules for one control that have no declarations yet, from the broadest selector to the narrowest."""


def choices_for(matches: Matches, handles: Sequence[str]) -> Choices:
    """A reset such as `* { padding: 0 }` is nobody's choice of a size."""
    limits = (matches.own(name) for name in _LIMITS)
    causes = (*(one for one in limits if one and one.declaration.value not in _NO_LIMIT), matches.own(*_ROOM))
    cause = next((one for one in causes if one and set(".#[") & set("".join(one.selectors))), None)
    must_outweigh = cause is not None and cause.declaration.name.startswith("min-")
    selectors = dict.fromkeys((*(cause.selectors[:1] if cause else ()), *handles))
    return tuple(Override((selector,), (), cause, important=must_outweigh) for selector in selectors)


def enlargements(
    controls: Mapping[Choices, set[str]], matched: Mapping[str, Sequence[Sized]], side: float
) -> list[Override]:
    """`controls` have their fingerprints, and `matched` is what each selector matches on all visits."""
    overrides: list[Override] = []
    covered: set[str] = set()
    for choices, fingerprints in sorted(controls.items(), key=lambda pair: -len(pair[1])):
        for choice in choices:
            override = _enlargement(choice, matched.get(choice.selector, ()), side)
            if override and override.aims & (fingerprints - covered):
                overrides.append(override)
                covered |= override.aims
    return overrides


def _enlargement(choice: Override, matched: Sequence[Sized], side: float) -> Override | None:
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
    aims = frozenset(fingerprint for one in small for fingerprint in one.fingerprints)
    return evolve(choice, declarations=tuple(declarations), aims=aims)
