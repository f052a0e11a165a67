"""Detects the 26 visual patterns that mark a design as templated."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import evolve, frozen

from uxgrill_core.css import values
from uxgrill_core.css.colours import Colour, parse_colour
from uxgrill_core.evidence import palette
from uxgrill_core.evidence.codec import json_key
from uxgrill_core.evidence.derive.tree import HEADING_TAGS
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.evidence.records.viewports import SpacingSample
from uxgrill_core.scoring.records import PatternResult, PatternSummary, Status
from uxgrill_core.scoring.rule import Evaluator, RuleResult, ScoreRule, fault_if, first_measured, value_at

DESKTOP = "viewports.desktop"
STYLES = "computedStyles"

_BANDS = ((7, "TERMINAL"), (4, "SLOPPY"), (2, "MILD"), (0, "CLEAN"))
_GENERIC_FONTS = frozenset(
    {"inter", "roboto", "arial", "open sans", "helvetica", "helvetica neue", "segoe ui", "system-ui"}
)
_GRID_PX = 4

# Looks for a minimum number of elements in a bundle's samples. It serves bundles without `patternSignals`.
_Fallback = Callable[[Bundle, int], RuleResult]


@frozen
class Pattern:
    """A visual pattern and how to detect it. One without an evaluator of its own needs a person's judgment.

    `signal` is the field of `PatternSignals` that counts the elements which show the pattern.
    """

    name: str
    severity: int
    threshold: str = ""
    evaluate: Evaluator = lambda _: RuleResult(Status.NEEDS_JUDGMENT, "")
    signal: str | None = None


def _counted(
    name: str, severity: int, signal: str, minimum: int, things: str, fallback: _Fallback | None = None
) -> Pattern:
    """Define a pattern that is present when `signal` counts at least `minimum` of these `things`."""
    evaluate = fault_if(f"patternSignals.{json_key(signal)}", lambda count: count >= minimum, STYLES)
    if fallback:
        evaluate = first_measured(evaluate, lambda bundle: fallback(bundle, minimum))
    return Pattern(name, severity, f"{minimum}+ {things}", evaluate, signal)


def _page_background(bundle: Bundle) -> tuple[str, Colour | None]:
    """Return the page's background colour and its path in the bundle. A translucent body gives None."""
    if colour := parse_colour(value_at(bundle, path := "patternSignals.pageBackground")):
        return path, colour
    samples = value_at(bundle, path := f"{DESKTOP}.colors") or ()
    body = next((parse_colour(sample.bg) for sample in samples if sample.tag == "body"), None)
    return path, body if body and body.alpha == 1 else None


def _on_dark(pattern: Pattern) -> Pattern:
    """Restrict a pattern to pages with a dark background."""

    def evaluate(bundle: Bundle) -> RuleResult:
        (path, background), found = _page_background(bundle), pattern.evaluate(bundle)
        if background is None:
            return found if found.status is Status.CLEAR else RuleResult.unmeasured(path)
        return found if palette.is_dark(background) else RuleResult(Status.CLEAR, path, str(background))

    return evolve(pattern, threshold=f"{pattern.threshold} on a dark page", evaluate=evaluate)


def _listed_texts(test: Callable[[Colour, Colour], bool], bundle: Bundle, minimum: int) -> RuleResult:
    """Find a fault if `minimum` texts in the contrast list meet `test`. That cut list proves no pass."""
    texts = value_at(bundle, path := f"{DESKTOP}.contrast") or ()
    pairs = ((parse_colour(text.fg), parse_colour(text.bg)) for text in texts)
    count = sum(test(colour, background) for colour, background in pairs if colour and background)
    return RuleResult.of(path, count, fault=count >= minimum, complete=False)


def _listed_headings(bundle: Bundle, minimum: int) -> RuleResult:
    """Find a fault if the bundle's decorations list `minimum` headings with gradient text."""
    if (found := value_at(bundle, path := f"{DESKTOP}.decorations")) is None:
        return RuleResult.unmeasured(path)
    count = sum(d.type == "gradientText" and d.tag.lower() in HEADING_TAGS for d in found.details)
    complete = not found.counts.gradient_texts and bundle.confidence.computed_styles
    return RuleResult.of(f"{path}.details", count, fault=count >= minimum, complete=complete)


def _sampled_gradients(bundle: Bundle, minimum: int) -> RuleResult:
    """Find a fault if `minimum` colour samples have a purple-blue gradient. Samples prove no pass."""
    samples = value_at(bundle, path := f"{DESKTOP}.colors") or ()
    count = sum(palette.is_purple_blue_gradient(sample.background_image) for sample in samples)
    return RuleResult.of(path, count, fault=count >= minimum, complete=False)


def _generic_fonts(bundle: Bundle) -> RuleResult:
    """Find a fault if both the body text and the h1 are set in a stock font."""
    if (fonts := value_at(bundle, path := f"{DESKTOP}.typography")) is None:
        return RuleResult.unmeasured(path)
    body = fonts["p"].font_family if "p" in fonts else value_at(bundle, "patternSignals.bodyFont")
    if "h1" not in fonts:
        return RuleResult.of(path, None, fault=False, complete=bundle.confidence.computed_styles)
    if body is None:
        return RuleResult.unmeasured(f"{path}.p")
    leading = [values.leading_family(family) for family in (body, fonts["h1"].font_family)]
    return RuleResult.of(path, leading, fault=all(family.lower() in _GENERIC_FONTS for family in leading))


def _pure_background(bundle: Bundle) -> RuleResult:
    """Find a fault if the page's background is pure black or pure white."""
    path, page = _page_background(bundle)
    if page is None:
        return RuleResult.unmeasured(path)
    return RuleResult.of(path, str(page), fault={*page.channels} in ({0}, {255}))


def _ratio(
    part: str, total: str, min_total: int, is_fault: Callable[[float], bool], bundle: Bundle
) -> RuleResult:
    """Apply `is_fault` to the ratio of two pattern signals, if the second has reached `min_total`."""
    path = f"patternSignals.{part}"
    count, out_of = value_at(bundle, path), value_at(bundle, f"patternSignals.{total}")
    if count is None or out_of is None:
        return RuleResult.unmeasured(path)
    fault = out_of >= min_total and is_fault(count / out_of)
    complete = bundle.confidence.computed_styles
    return RuleResult.of(path, f"{count} of {out_of}", fault=fault, complete=complete)


def _vertical_spacings(samples: Sequence[SpacingSample]) -> dict[str, Any]:
    """Count the top and bottom paddings and margins, and list their distinct sizes on a 4 px grid."""
    sizes = [px for s in samples for sides in (s.padding, s.margin) for px in values.sides(sides)[::2] if px]
    return {"spacings": len(sizes), "sizes": sorted({round(px / _GRID_PX) * _GRID_PX for px in sizes})}


_many_blurs = fault_if(f"{DESKTOP}.decorations.counts.blurs", lambda count: count >= 3, STYLES)
_many_dialogs = fault_if("patternSignals.dialogs", lambda count: count >= 3, STYLES)
_listed_cyan_texts = partial(_listed_texts, lambda colour, _: palette.is_cyan(colour))
_listed_neon_texts = partial(_listed_texts, lambda colour, _: palette.is_neon(colour))
_listed_grey_texts = partial(_listed_texts, palette.is_grey_on_colour)
_all_centred = partial(_ratio, "centredBlocks", "textBlocks", 5, lambda share: share > 0.7)
_few_button_styles = partial(_ratio, "buttonStyles", "buttons", 3, lambda share: share < 0.4)
_uniform_spacing = fault_if(
    f"{DESKTOP}.spacing", lambda v: v["spacings"] >= 7 and len(v["sizes"]) <= 2, STYLES, _vertical_spacings
)
_uniform_zoom = fault_if("imageHoverTransforms.uniform", bool, "imageHoverTransforms")

PATTERNS = {
    1: _counted("Gradient text", 3, "gradient_headings", 1, "headings or metrics", _listed_headings),
    2: Pattern("Glassmorphism", 2, "3+ backdrop filters", _many_blurs),
    3: _on_dark(_counted("Dark glow", 3, "glow_shadows", 3, "coloured shadows")),
    4: _on_dark(_counted("Cyan on dark", 3, "cyan_texts", 3, "cyan texts", _listed_cyan_texts)),
    5: _counted("Purple-blue gradient", 2, "purple_blue_gradients", 1, "gradients", _sampled_gradients),
    6: _counted("Hero metrics", 3, "hero_metrics", 2, "large numbers"),
    7: _counted("Identical cards", 2, "identical_cards", 3, "equal siblings"),
    8: Pattern("Generic fonts", 1, "body and h1 both in a stock font", _generic_fonts),
    9: _counted("Nested cards", 2, "nested_cards", 2, "cards inside cards"),
    10: _counted("Rounded shadow boxes", 1, "rounded_shadow_boxes", 5, "boxes"),
    11: Pattern("Decorative sparklines", 2),
    12: _counted("Decorative monospace", 2, "monospace_texts", 3, "texts outside code"),
    13: _counted("Bounce easing", 2, "bounce_easings", 1, "elements"),
    14: Pattern("Modal overuse", 1, "3+ dialogs", _many_dialogs),
    15: _counted("Accent borders", 2, "accent_borders", 3, "boxes"),
    16: Pattern("Pure black or white", 1, "a page of #000 or #fff", _pure_background),
    17: Pattern("All centred", 2, "over 70% of 5+ headings and paragraphs", _all_centred, "centred_blocks"),
    18: _counted("Icon above heading", 2, "icon_headings", 3, "headings"),
    19: _counted("Redundant copy", 2, "redundant_subheads", 2, "subheads"),
    20: Pattern("All buttons primary", 2, "styles under 40% of 3+ buttons", _few_button_styles, "buttons"),
    21: Pattern("Uniform spacing", 1, "7+ spacings in at most 2 sizes", _uniform_spacing),
    22: _on_dark(_counted("Neon on dark", 2, "neon_texts", 4, "neon texts", _listed_neon_texts)),
    23: _counted("Cards everywhere", 2, "padded_cards", 7, "padded cards"),
    24: _counted("Grey on colour", 2, "grey_on_colour_texts", 3, "texts", _listed_grey_texts),
    25: Pattern("Generic hero", 1),
    26: Pattern("Uniform hover zoom", 1, "3+ images with one zoom", _uniform_zoom),
}


def pattern_rule(number: int) -> ScoreRule:
    """Return the rule that fails when the pattern with this number is present."""
    pattern = PATTERNS[number]
    threshold = f"none of this pattern, whose signal is {pattern.threshold}"
    return ScoreRule(f"pattern-{number}", pattern.name, threshold, pattern.evaluate)


def judge_patterns(bundle: Bundle) -> PatternSummary:
    """Look for every pattern in a bundle, and rate the number found from CLEAN to TERMINAL."""
    results = tuple(
        PatternResult(number, each.name, each.severity, found.status, found.path, found.value, each.threshold)
        for number, each in PATTERNS.items()
        for found in [pattern_rule(number).judge(bundle)]
    )
    count = sum(result.status is Status.FAULT for result in results)
    possible = count + sum(result.status is Status.UNMEASURED for result in results)
    best, worst = (next(band for start, band in _BANDS if number >= start) for number in (count, possible))
    return PatternSummary(count, best if best == worst else None, best, results)
