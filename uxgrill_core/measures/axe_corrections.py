"""Where uxgrill overrules axe, or decides what axe left open, by a fact that axe does not look at.

`axe-facts.js` names the fact for each element that axe reported, and `CORRECTIONS` says what follows from it.
The contrast of a text is corrected by the colours in which it is drawn.
"""

from enum import StrEnum
from typing import Any

from attrs import Factory, frozen

from uxgrill_core.css.contrast import hex_of
from uxgrill_core.measures.check import two_decimals
from uxgrill_core.measures.text_contrast import contrast_of
from uxgrill_core.schema.readings import UnjudgedText


class Result(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    REVIEW = "review"


@frozen
class Correction:
    """uxgrill's own result for an element, with its reason and the evidence that replaces axe's."""

    result: Result
    reason: str
    evidence: dict[str, Any] = Factory(dict)


# Stored decisions hold a digest of the reason for a review, so rewording one would void them.
CORRECTIONS = {
    "behind-a-dialog": Correction(Result.REVIEW, "it may leave the tab order only while the dialog is open"),
    "only-symbols": Correction(Result.REVIEW, "its text may be an icon, whose font did not load"),
    "same-words-written-differently": Correction(
        Result.REVIEW, "its name has its visible words, but abbreviated, hyphenated or spelt differently"
    ),
    "shown-in-a-viewer": Correction(Result.PASS, "it is no HTML page, and the browser made this element"),
    "has-active-descendant": Correction(Result.PASS, "a field scrolls it through aria-activedescendant"),
    "list-of-a-field": Correction(
        Result.REVIEW, "the arrow keys may scroll it from the field that controls it"
    ),
    "hands-the-focus-on": Correction(Result.PASS, "it is a focus guard, which hands the focus on at once"),
    "may-be-a-focus-guard": Correction(Result.REVIEW, "it may be a focus guard, which hands the focus on"),
    "link-has-a-mark": Correction(Result.PASS, "its type, a line or an icon sets it apart from the text"),
    "link-colour-stands-out": Correction(Result.PASS, "its colour contrasts enough with the text around it"),
    "link-has-the-same-colour": Correction(
        Result.PASS, "it does not rely on colour: it has that of the text"
    ),
    "link-differs-by-colour-only": Correction(
        Result.FAIL, "Only its colour sets the link apart from the text around it, by less than 3:1"
    ),
}
_OVER_A_PICTURE = "The text lies over a picture, a gradient or another element"


def correct_contrast(text: UnjudgedText, said: Result) -> Correction | None:
    """Judges a text for axe's contrast rule, where axe `said` this of it. None if axe's doubt stands."""
    paint, contrast = text.paint, contrast_of(text)
    effect = f" ({paint.effect})" if paint and paint.effect else ""
    if contrast is None:
        reason = (
            f"The colours in which the text is drawn are not known{effect}" if effect else _OVER_A_PICTURE
        )
        return None if said is Result.REVIEW else Correction(Result.REVIEW, reason)
    if paint is None or contrast.pair is None:
        return Correction(Result.PASS, "it is a symbol, or is hidden on purpose")
    ratio, required = two_decimals(contrast.pair.ratio), contrast.required
    foreground, background = hex_of(contrast.pair.foreground), hex_of(contrast.pair.background)
    if contrast.passes:
        return Correction(Result.PASS, f"it is drawn in {foreground} on {background}, {ratio}:1{effect}")
    evidence = {"ratio": ratio, "fgColor": foreground, "bgColor": background, "requiredRatio": required}
    if contrast.doubt:
        return Correction(Result.REVIEW, contrast.doubt, evidence)
    subject = "The placeholder" if paint.effect == "placeholder" else "Element"
    reason = (
        f"{subject} has insufficient color contrast of {ratio} (foreground color: {foreground}, "
        f"background color: {background}, font size: {paint.size:g}px). "
        f"Expected contrast ratio of {required:g}:1"
    )
    return Correction(Result.FAIL, reason, evidence | ({"effect": paint.effect} if paint.effect else {}))
