"""Derives the metrics of the body text and the type scale at one viewport."""

from attrs import evolve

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
    metrics = TypographyMetrics(
        justified_body=False,
        all_caps_body=False,
        type_scale_ratio=scale and short_number(scale),
        flat_hierarchy=scale is not None and scale < MIN_TYPE_SCALE,
        h1_font_size=h1 and short_number(h1),
        oversized_h1=h1 is not None and h1 > _OVERSIZED_SHARE * prose.width and h1 >= _OVERSIZED_PX,
        body_at_viewport_edge=False,
        samples=tuple(map(_text_sample, prose.passages[:_MAX_STORED_SAMPLES])),
    )
    if (body := _body_text(prose)) is None:
        return evolve(metrics, has_running_text=False)
    sample = _text_sample(body)
    metrics = evolve(
        metrics,
        body_font_size=sample.font_size,
        body_tracking_em=sample.tracking_em,
        body_selector=body.selector,
        has_running_text=body.length >= MIN_PASSAGE_LENGTH,
    )
    if not metrics.has_running_text:
        return metrics
    return evolve(
        metrics,
        body_leading_ratio=sample.leading_ratio,
        body_chars_per_line=sample.chars_per_line,
        body_lines=body.lines,
        justified_body=body.text_align == "justify",
        all_caps_body=body.text_transform == "uppercase" and body.length >= _ALL_CAPS_LENGTH,
        body_at_viewport_edge=round(min(body.left, prose.width - body.right), 1) < _GUTTER_PX,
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
