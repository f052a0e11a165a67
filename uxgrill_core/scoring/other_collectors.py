"""Reads a bundle that pixelslop wrote. Its keys are ours, but some of its values mean something else."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from uxgrill_core.css.values import pixels, short_number
from uxgrill_core.evidence.codec import keyed_fields
from uxgrill_core.evidence.derive.persona_checks import (
    MOST_CALLS_TO_ACTION,
    MOST_DENSE_BLOCKS,
    MOST_NAV_ITEMS,
)
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.evidence.records.viewports import TypographyMetrics
from uxgrill_core.scoring.patterns import DESKTOP
from uxgrill_core.scoring.rule import at

# In place of a version of uxgrill's own way to measure.
OTHER_METHOD = 0

_DENSITY = "personaChecks.cognitiveDensity"
# These are wider than ours, so they can clear a rule and cannot fail it. Overflow is any element past an
# edge, also in a carousel; the counts are of the whole page; the h1 and the gutter have stricter limits.
_ONLY_A_PASS = {
    **{f"viewports.{name}.overflow.hasOverflow": False for name in ("desktop", "tablet", "mobile")},
    **{
        f"viewports.{name}.typographyMetrics.{key}": False
        for name in ("desktop", "mobile")
        for key in ("oversizedH1", "bodyAtViewportEdge")
    },
    f"{_DENSITY}.ctaCount": MOST_CALLS_TO_ACTION,
    f"{_DENSITY}.navItems": MOST_NAV_ITEMS,
}


def as_uxgrill_reads_it(bundle: Bundle) -> Bundle:
    """For scoring only: what proves nothing is null, as if it had not been measured."""
    if "schemaVersion" not in bundle.absent or bundle.pattern_signals is not None:
        return bundle
    for path, value in list(_corrections(bundle)):
        bundle = _with(bundle, path, value)
    return bundle


def _corrections(bundle: Bundle) -> Iterator[tuple[str, Any]]:
    yield "meta.methodVersion", OTHER_METHOD
    for path, most in _ONLY_A_PASS.items():
        if (at(bundle, path) or 0) > most:
            yield path, None
    if (
        (density := at(bundle, _DENSITY))
        and not density.passed
        and density.dense_text_blocks <= MOST_DENSE_BLOCKS
    ):
        yield f"{_DENSITY}.passed", None
    if at(bundle, path := f"{DESKTOP}.typographyMetrics") is None and (metrics := _of_paragraphs(bundle)):
        yield path, metrics


def _of_paragraphs(bundle: Bundle) -> TypographyMetrics | None:
    """Version 0.3.1 has no metrics. It has the sizes of many paragraphs, and the style of the first."""
    if (first := at(bundle, f"{DESKTOP}.typography.p")) is None:
        return None
    sizes = Counter(text.font_size for text in at(bundle, f"{DESKTOP}.contrast") or () if text.tag == "p")
    size = max(sizes, key=lambda size: (sizes[size], size), default=pixels(first.font_size))
    if size != pixels(first.font_size):  # the first is a caption or a lead
        return TypographyMetrics(size)
    if not size:
        return None
    leading = short_number(pixels(first.line_height) / size) or None
    tracking = short_number(pixels(first.letter_spacing) / size, 3) if first.letter_spacing else None
    return TypographyMetrics(size, leading, tracking)


def _with(record: Any, path: str, value: Any) -> Any:
    key, _, rest = path.partition(".")
    name = keyed_fields(type(record))[key].name
    return evolve(record, **{name: _with(getattr(record, name), rest, value) if rest else value})
