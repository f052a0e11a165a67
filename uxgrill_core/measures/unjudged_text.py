"""The contrast of the visible texts that axe passed over, under axe's own rule and in its terms."""

from collections.abc import Iterable

from uxgrill_core.css.contrast import hex_of, required_ratio
from uxgrill_core.measures.check import pixels
from uxgrill_core.schema.readings import AxeNode, AxeRule, UnjudgedText

CONTRAST_HELP = "Elements must meet minimum color contrast ratio thresholds"

_HEADING = "Fix any of the following:\n  "


def judge_texts(texts: Iterable[UnjudgedText]) -> tuple[AxeRule, AxeRule]:
    """Those that fail, and those that a person has to look at."""
    failing, unsure = [], []
    for text in texts:
        pair, required = text.paint.composite(), required_ratio(text.paint.size, text.paint.weight)
        if pair is None or pair.ratio >= required:
            continue
        if pair.foreground == pair.background or text.paint.length == 1:
            reason = (
                "The text is a single character or has its ground's colour, and may not be meant to be read"
            )
            unsure.append(AxeNode(text.element, "serious", _HEADING + reason, pixels(pair.ratio)))
            continue
        ratio, foreground, background = pixels(pair.ratio), hex_of(pair.foreground), hex_of(pair.background)
        reason = (
            f"Element has insufficient color contrast of {ratio} (foreground color: {foreground}, "
            f"background color: {background}, font size: {text.paint.size:g}px). "
            f"Expected contrast ratio of {required:g}:1"
        )
        failing.append(AxeNode(text.element, "serious", _HEADING + reason, ratio, foreground, background))
    return _rule(failing), _rule(unsure)


def _rule(nodes: list[AxeNode]) -> AxeRule:
    return AxeRule(
        "color-contrast",
        CONTRAST_HELP,
        "https://dequeuniversity.com/rules/axe/4.14/color-contrast?application=axeAPI",
        ("wcag2aa", "wcag143"),
        tuple(nodes),
    )
