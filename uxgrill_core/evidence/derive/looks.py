"""The fields that sample computed styles: typography, colours, spacing and decorations."""

from collections.abc import Sequence

from uxgrill_core.css import values
from uxgrill_core.evidence.derive.tree import TreeElement
from uxgrill_core.evidence.records.viewports import (
    ColorSample,
    Decoration,
    DecorationCounts,
    Decorations,
    Font,
    SpacingSample,
)

MOST_COLORS = 50
MOST_SPACINGS = 20
_MOST_DECORATIONS = 20
_IMAGE_LENGTH = 200
_TEXT_LENGTH = 50
_ROUNDED_OVER_PX = 12

_TYPE_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6", "p", "button", "a", "li", "label", "input", "th", "td")
_COLOR_TAGS = ("body", "main", "header", "footer", "nav", "section", "article", "aside", "button", "a")
_SPACING_TAGS = ("main", "section", "article")


def typography(elements: Sequence[TreeElement]) -> dict[str, Font]:
    first = {element.tag: element.style for element in reversed(elements)}
    return {
        tag: Font(s.font_family, s.font_size, s.font_weight, s.line_height, s.letter_spacing, s.color)
        for tag in _TYPE_TAGS
        if (s := first.get(tag))
    }


def is_sampled_for_colour(element: TreeElement) -> bool:
    return element.tag in _COLOR_TAGS or element.is_classed("card", "hero", "banner")


def border_colour(element: TreeElement) -> str:
    return element.style.border_color if any(values.sides(element.style.border_width)) else "none"


def colors(elements: Sequence[TreeElement]) -> tuple[ColorSample, ...]:
    """Where there are too many, repeats give way, so that a long menu cannot crowd out the palette."""
    samples = [
        ColorSample(
            element.tag,
            element.classes,
            element.style.background_color,
            element.style.color,
            border_colour(element),
            element.style.background_image[:_IMAGE_LENGTH],
        )
        for element in elements
        if is_sampled_for_colour(element)
    ]
    looks = [(s.bg, s.color, s.border_color, s.background_image) for s in samples]
    firsts = {*{look: index for index, look in reversed([*enumerate(looks)])}.values()}
    kept = sorted(range(len(samples)), key=lambda index: index not in firsts)[:MOST_COLORS]
    return tuple(samples[index] for index in sorted(kept))


def spacing(elements: Sequence[TreeElement]) -> tuple[SpacingSample, ...]:
    chosen = [
        e for e in elements if e.tag in _SPACING_TAGS or e.is_classed("container", "wrapper", "content")
    ]
    return tuple(
        SpacingSample(e.tag, e.classes, e.style.padding, e.style.margin, e.style.gap, e.style.max_width)
        for e in chosen[:MOST_SPACINGS]
    )


def radius(element: TreeElement) -> float:
    """Of the roundest corner."""
    side = min(element.box.width, element.box.height)
    corners = element.style.border_radius.replace("/", " ").split()
    return max((values.pixels(c) * (side / 100 if c.endswith("%") else 1) for c in corners), default=0)


def has_gradient_text(element: TreeElement) -> bool:
    return "text" in element.style.background_clip


def is_blurred(element: TreeElement) -> bool:
    return element.style.backdrop_filter not in ("none", "")


def decorations(elements: Sequence[TreeElement]) -> Decorations:
    blurs = [*filter(is_blurred, elements)]
    gradients = [*filter(has_gradient_text, elements)]
    counts = DecorationCounts(
        shadows=sum(element.style.box_shadow != "none" for element in elements),
        blurs=len(blurs),
        rounded_elements=sum(radius(element) > _ROUNDED_OVER_PX for element in elements),
        gradient_texts=len(gradients),
    )
    details = [
        Decoration(kind, element.tag.upper(), element.text[:_TEXT_LENGTH], element.classes)
        for kind, found in (("gradientText", gradients), ("blur", blurs))
        for element in found[:_MOST_DECORATIONS]
    ]
    return Decorations(counts, tuple(details[:_MOST_DECORATIONS]))
