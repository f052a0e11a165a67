"""Adapts bundles that pixelslop wrote. They have uxgrill's keys, but some values mean something else."""

from collections import Counter

from uxgrill_core.css.values import pixels, short_number
from uxgrill_core.evidence.codec import replace_at
from uxgrill_core.evidence.derive import persona_checks
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.evidence.records.viewports import TypographyMetrics
from uxgrill_core.scoring.patterns import DESKTOP
from uxgrill_core.scoring.rule import value_at

# The method version of a bundle that another collector wrote.
OTHER_METHOD = 0

_DENSITY = "personaChecks.cognitiveDensity"
# pixelslop measures these more broadly than uxgrill, so a value within the limit proves a pass and one
# above it proves nothing. Its overflow is any element past an edge, even in a carousel; its counts cover the
# whole page; and it has stricter limits for the h1 and the gutter.
_PASS_ONLY_LIMITS = {
    **{f"viewports.{name}.overflow.hasOverflow": False for name in ("desktop", "tablet", "mobile")},
    **{f"viewports.{name}.typographyMetrics.oversizedH1": False for name in ("desktop", "mobile")},
    **{f"viewports.{name}.typographyMetrics.bodyAtViewportEdge": False for name in ("desktop", "mobile")},
    f"{_DENSITY}.ctaCount": persona_checks.MAX_CALLS_TO_ACTION,
    f"{_DENSITY}.navItems": persona_checks.MAX_NAV_ITEMS,
}


def normalize_foreign_bundle(bundle: Bundle) -> Bundle:
    """Prepare another collector's bundle for scoring, by setting values that prove nothing to None.

    A bundle that uxgrill wrote is returned as it is.
    """
    if "schemaVersion" not in bundle.absent or bundle.pattern_signals is not None:
        return bundle
    bundle = replace_at(bundle, "meta.methodVersion", OTHER_METHOD)
    for path, limit in _PASS_ONLY_LIMITS.items():
        if (value_at(bundle, path) or 0) > limit:
            bundle = replace_at(bundle, path, None)
    density = value_at(bundle, _DENSITY)
    if density and not density.passed and density.dense_text_blocks <= persona_checks.MAX_DENSE_BLOCKS:
        bundle = replace_at(bundle, f"{_DENSITY}.passed", None)
    path = f"{DESKTOP}.typographyMetrics"
    if value_at(bundle, path) is None and (metrics := _estimate_typography(bundle)):
        bundle = replace_at(bundle, path, metrics)
    return bundle


def _estimate_typography(bundle: Bundle) -> TypographyMetrics | None:
    """Estimate the body text's metrics, which pixelslop 0.3.1 lacks.

    Its bundles do have the font sizes of many paragraphs, and the style of the first.
    """
    if (first := value_at(bundle, f"{DESKTOP}.typography.p")) is None:
        return None
    texts = value_at(bundle, f"{DESKTOP}.contrast") or ()
    sizes = Counter(text.font_size for text in texts if text.tag == "p")
    size = max(sizes, key=lambda size: (sizes[size], size), default=pixels(first.font_size))
    if size != pixels(first.font_size):  # the first is a caption or a lead
        return TypographyMetrics(size)
    if not size:
        return None
    leading = short_number(pixels(first.line_height) / size) or None
    tracking = short_number(pixels(first.letter_spacing) / size, 3) if first.letter_spacing else None
    return TypographyMetrics(size, leading, tracking)
