"""Derives the fields that sample a page's styles: fonts, colours, contrast, spacing and decorations."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from uxgrill_core.css import values
from uxgrill_core.css.colours import Colour
from uxgrill_core.css.contrast import is_large, required_ratio
from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.derive.tree import TreeElement
from uxgrill_core.evidence.records import viewports as records
from uxgrill_core.schema.text_colours import ColourPair, TextPaint

_MAX_COLORS = 50
_MAX_SPACINGS = 20
_MAX_DECORATIONS = 20
_IMAGE_LENGTH = 200
_TEXT_LENGTH = 50
_ROUNDED_OVER_PX = 12

_TYPE_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6", "p", "button", "a", "li", "label", "input", "th", "td")
_COLOR_TAGS = ("body", "main", "header", "footer", "nav", "section", "article", "aside", "button", "a")
_SPACING_TAGS = ("main", "section", "article")
_SPACING_CLASSES = ("container", "wrapper", "content")

_MAX_CONTRAST_TEXTS = 200
_MIN_CHARACTERS, _CONTRAST_TEXT_LENGTH = 2, 30
_FAILING_FIRST = (False, None, True)


def typography(elements: Sequence[TreeElement]) -> dict[str, records.Font]:
    """Return the font of the first element of each text tag."""
    first = {element.tag: element.style for element in reversed(elements)}
    return {
        tag: records.Font(s.font_family, s.font_size, s.font_weight, s.line_height, s.letter_spacing, s.color)
        for tag in _TYPE_TAGS
        if (s := first.get(tag))
    }


def is_sampled_for_colour(element: TreeElement) -> bool:
    return element.tag in _COLOR_TAGS or element.class_contains("card", "hero", "banner")


def border_colour(element: TreeElement) -> str:
    return element.style.border_color if any(values.sides(element.style.border_width)) else "none"


def colors(elements: Sequence[TreeElement]) -> tuple[records.ColorSample, ...]:
    """Sample the colours of sections, cards and controls. Repeats, as in a long menu, are cut first."""
    samples = [
        records.ColorSample(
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
    keys = [(s.bg, s.color, s.border_color, s.background_image) for s in samples]
    first_use = {key: index for index, key in reversed([*enumerate(keys)])}
    kept = sorted(range(len(samples)), key=lambda index: first_use[keys[index]] != index)[:_MAX_COLORS]
    return tuple(samples[index] for index in sorted(kept))


def spacing(elements: Sequence[TreeElement]) -> tuple[records.SpacingSample, ...]:
    """Sample the padding, margin and gap of the first sections and containers."""
    chosen = [e for e in elements if e.tag in _SPACING_TAGS or e.class_contains(*_SPACING_CLASSES)]
    return tuple(
        records.SpacingSample(
            e.tag, e.classes, e.style.padding, e.style.margin, e.style.gap, e.style.max_width
        )
        for e in chosen[:_MAX_SPACINGS]
    )


def radius(element: TreeElement) -> float:
    """Return the radius of an element's roundest corner, in pixels."""
    side = min(element.box.width, element.box.height)
    corners = element.style.border_radius.replace("/", " ").split()
    return max((values.pixels(c) * (side / 100 if c.endswith("%") else 1) for c in corners), default=0)


def has_gradient_text(element: TreeElement) -> bool:
    return "text" in element.style.background_clip


def is_blurred(element: TreeElement) -> bool:
    return element.style.backdrop_filter not in ("none", "")


def decorations(elements: Sequence[TreeElement]) -> records.Decorations:
    """Count shadows, blurs, rounded corners and gradient texts, and list some gradient texts and blurs."""
    blurs = [*filter(is_blurred, elements)]
    gradients = [*filter(has_gradient_text, elements)]
    counts = records.DecorationCounts(
        shadows=sum(element.style.box_shadow != "none" for element in elements),
        blurs=len(blurs),
        rounded_elements=sum(radius(element) > _ROUNDED_OVER_PX for element in elements),
        gradient_texts=len(gradients),
    )
    details = [
        records.Decoration(kind, element.tag.upper(), element.text[:_TEXT_LENGTH], element.classes)
        for kind, found in (("gradientText", gradients), ("blur", blurs))
        for element in found[:_MAX_DECORATIONS]
    ]
    return records.Decorations(counts, tuple(details[:_MAX_DECORATIONS]))


def contrast_list(
    texts: Sequence[tuple[TextPaint, ColourPair | None]], selectors: Mapping[int, str]
) -> tuple[tuple[records.TextContrast, ...], records.ContrastCounts]:
    """List texts with their contrast, worst failures first and then the unknown, and count them all.

    `selectors` has those of the failing texts, by their index.
    """
    entries = [
        evolve(_text_contrast(text, pair), selector=selectors.get(number))
        for number, (text, pair) in enumerate(texts)
        if text.length >= _MIN_CHARACTERS
    ]
    entries.sort(key=lambda e: (_FAILING_FIRST.index(e.passes_aa), e.ratio if e.passes_aa is False else 0))
    verdicts = [entry.passes_aa for entry in entries]
    counts = records.ContrastCounts(len(entries), verdicts.count(False), verdicts.count(None))
    return tuple(entries[:_MAX_CONTRAST_TEXTS]), counts


def failing_indexes(texts: Sequence[tuple[TextPaint, ColourPair | None]]) -> list[int]:
    """Return the indexes of the texts that fail WCAG AA contrast."""
    return [index for index, painted in enumerate(texts) if _text_contrast(*painted).passes_aa is False]


def _text_contrast(text: TextPaint, pair: ColourPair | None) -> records.TextContrast:
    return records.TextContrast(
        tag=text.tag,
        text=text.text[:_CONTRAST_TEXT_LENGTH],
        fg=str(Colour(*pair.foreground)) if pair else None,
        bg=str(Colour(*pair.background)) if pair else None,
        ratio=short_number(pair.ratio) if pair else None,
        font_size=short_number(text.size),
        is_large=is_large(text.size, text.weight),
        passes_aa=pair.ratio >= required_ratio(text.size, text.weight) if pair else None,
    )
