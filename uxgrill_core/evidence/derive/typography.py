"""Derives the metrics of the body text and the type scale at one viewport."""

import math

from uxgrill_core.css.values import pixels, short_number
from uxgrill_core.evidence.facts import Prose, TextPassage
from uxgrill_core.evidence.records.viewports import TextSample, TypographyMetrics

MIN_PASSAGE_LENGTH = 60
MAX_PASSAGES = 12
SCALE_TAGS = ("h1", "h2", "h3", "h4", "p")
NOT_BODY_TEXT = "nav,[role=navigation],footer,[role=contentinfo],pre"

MIN_TYPE_SCALE = 1.5
_MAX_STORED_SAMPLES = 6
_MIN_SIZES = 3
_NORMAL_LEADING = 1.2
_ALL_CAPS_LENGTH = 80
_OVERSIZED_SHARE, _OVERSIZED_PX = 0.07, 40
_GUTTER_PX = 12


def typography_metrics(prose: Prose) -> TypographyMetrics:
    """Measure the type scale and the body text. Line metrics are left out if that text is too short."""
    sizes, h1 = prose.sizes.values(), prose.sizes.get("h1")
    scale = max(sizes) / min(sizes) if len(sizes) >= _MIN_SIZES else None
    body = _body_text(prose)
    sample = _text_sample(body) if body else None
    running = body if body and body.length >= MIN_PASSAGE_LENGTH else None
    capitals = running.length if running and running.text_transform == "uppercase" else 0
    gutter = min(running.left, prose.width - running.right) if running else math.inf
    return TypographyMetrics(
        body_font_size=sample.font_size if sample else None,
        body_leading_ratio=sample.leading_ratio if sample and running else None,
        body_tracking_em=sample.tracking_em if sample else None,
        body_chars_per_line=sample.chars_per_line if sample and running else None,
        body_lines=running.lines if running else None,
        justified_body=running is not None and running.text_align == "justify",
        all_caps_body=capitals >= _ALL_CAPS_LENGTH,
        type_scale_ratio=scale and short_number(scale),
        flat_hierarchy=scale is not None and scale < MIN_TYPE_SCALE,
        h1_font_size=h1 and short_number(h1),
        oversized_h1=h1 is not None and h1 > _OVERSIZED_SHARE * prose.width and h1 >= _OVERSIZED_PX,
        body_at_viewport_edge=round(gutter, 1) < _GUTTER_PX,
        samples=tuple(map(_text_sample, prose.passages[:_MAX_STORED_SAMPLES])),
        has_running_text=running is not None,
        body_selector=body.selector if body else None,
    )


def _body_text(prose: Prose) -> TextPassage | None:
    """Return the longest paragraph or, on a page without any, the longest text in the commonest size."""
    if prose.passages:
        return max(prose.passages, key=lambda passage: passage.length)
    sizes = [text for text in prose.other_text if text.longest.font_size]
    return max(sizes, key=lambda text: text.characters).longest if sizes else None


def _text_sample(passage: TextPassage) -> TextSample:
    size = passage.font_size
    leading = _NORMAL_LEADING if passage.line_height == "normal" else pixels(passage.line_height) / size
    tracking = pixels(passage.letter_spacing) / (100 if passage.letter_spacing.endswith("%") else size)
    return TextSample(
        tag=passage.tag,
        font_size=short_number(size),
        leading_ratio=short_number(leading),
        tracking_em=short_number(tracking, 3),
        text_align=passage.text_align,
        text_transform=passage.text_transform,
        chars_per_line=round(passage.length / passage.lines),
        length=passage.length,
    )
