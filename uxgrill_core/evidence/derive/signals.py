"""Counts the elements that make up each visual pattern. Scoring decides how many are too many."""

import functools
import itertools
import re
from typing import Any

from uxgrill_core.css import values
from uxgrill_core.css.colours import WHITE, Colour, colours_in, parse_colour
from uxgrill_core.evidence import palette
from uxgrill_core.evidence.derive.styles import has_gradient_text, radius
from uxgrill_core.evidence.derive.tree import LayoutTree, TreeElement
from uxgrill_core.evidence.records.bundle import PatternSignals
from uxgrill_core.sequences import group_by

_CODE_TAGS = frozenset({"code", "pre", "kbd", "samp", "tt", "var", "textarea"})
_CODE_CLASSES = frozenset({"code", "pre", "sig", "hljs", "cm-editor", "monaco-editor"})
_GRAPHIC_TAGS = frozenset({"img", "svg", "picture", "canvas"})
_MONOSPACE = re.compile(r"\bmono\b|monospace|courier|consolas|menlo|monaco", re.IGNORECASE)
_METRIC = re.compile(r"[^\w\s]{0,2} ?\d[\d.,/ ]*[a-zA-Z]{0,2}[^\w\s]{0,2}")
_METRIC_LENGTH, _METRIC_PX = 15, 24
_CARD_RADIUS_PX, _CARD_PADDING_PX = 4, 8
_CARD_WIDTH, _CARD_HEIGHT, _CARD_CHARACTERS, _CARD_INSET_PX = 100, 40, 4, 2
_SHEET_SHARE = 0.6
_TILE_WIDTH, _TILE_HEIGHT, _DESCENDANTS_SLACK = 100, 80, 2
_MIN_SOFT_RADIUS, _MAX_SOFT_RADIUS = 8, 20
_ACCENT_PX, _PLAIN_PX = 3, 2
_ICON_PX = 80
_PAGE_WIDTH_SHARE, _PAGE_HEIGHT_SHARE = 0.75, 0.9
_OVERSHOOT = 1.3
_REPEATED_SHARE = 0.4


def pattern_signals(tree: LayoutTree) -> PatternSignals:
    """Count every pattern signal on a page, and note its background, fonts and button styles."""
    body = next((element for element in tree.elements if element.tag == "body"), None)
    page = _page_background(tree, body) if body else None
    buttons = [element.style for element in tree.visible if element.is_call_to_action]
    counts: dict[str, Any] = {name: len(found) for name, found in signal_elements(tree).items()}
    return PatternSignals(
        page_background=str(page) if page else None,
        body_font=body.style.font_family if body else None,
        body_font_size=values.pixels(body.style.font_size) if body else None,
        font_families=tuple(sorted(typefaces(tree))),
        dialogs=tree.layout.dialogs,
        button_styles=len({(s.background_color, s.font_weight, s.padding) for s in buttons}),
        **counts,
    )


@functools.lru_cache(maxsize=1)
def signal_elements(tree: LayoutTree) -> dict[str, list[TreeElement]]:
    """Return the elements that each pattern signal counts, by the signal's field name."""
    elements = tree.visible
    backgrounds, texts, pairs = _backgrounds(tree), _texts_outside_code(tree), _adjacent_siblings(tree)
    colours = {e: colour for e in texts if (colour := parse_colour(e.style.color))}
    cards = [element for element in elements if _is_card(element)]
    outer_cards = {card for card in cards if not _is_page_surface(card, tree)}
    shadowed = filter(_has_shadow, elements)
    blocks = [e for e in elements if (e.heading_level or e.tag == "p") and e.text]
    return {
        "gradient_headings": [e for e in elements if has_gradient_text(e) and _is_heading_or_metric(e)],
        "glow_shadows": [*filter(_glows, elements)],
        "cyan_texts": [e for e, colour in colours.items() if palette.is_cyan(colour)],
        "purple_blue_gradients": [
            e for e in elements if palette.is_purple_blue_gradient(e.style.background_image)
        ],
        "hero_metrics": [e for e in elements if e.own_text and _is_metric(e)],
        "identical_cards": max(map(_identical_children, elements), key=len, default=[]),
        "nested_cards": [card for card in cards if _is_nested(card, outer_cards)],
        "rounded_shadow_boxes": [e for e in shadowed if _MIN_SOFT_RADIUS <= radius(e) <= _MAX_SOFT_RADIUS],
        "monospace_texts": [text for text in texts if _MONOSPACE.search(text.style.font_family)],
        "bounce_easings": [*filter(_bounces, elements)],
        "accent_borders": [*filter(_has_accent_border, elements)],
        "text_blocks": blocks,
        "centred_blocks": [block for block in blocks if "center" in block.style.text_align],
        "icon_headings": [after for e, after in pairs if after.tag in ("h2", "h3", "h4") and _is_icon(e)],
        "redundant_subheads": [after for e, after in pairs if _repeats_heading(e, after)],
        "buttons": [element for element in elements if element.is_call_to_action],
        "neon_texts": [e for e, colour in colours.items() if palette.is_neon(colour)],
        "padded_cards": [card for card in cards if max(values.sides(card.style.padding)) > _CARD_PADDING_PX],
        "grey_on_colour_texts": [
            element
            for element, colour in colours.items()
            if (behind := backgrounds[element.index])
            and palette.is_grey_on_colour(colour.over(behind), behind)
        ],
    }


def typefaces(tree: LayoutTree) -> dict[str, TreeElement]:
    """Map each font family in the page's text to the first element that uses it."""
    # An icon font's glyphs and `aria-hidden` ligatures are no words.
    texts = [e for e in _texts_outside_code(tree) if e.is_announced and any(map(str.isalnum, e.own_text))]
    return {values.leading_family(text.style.font_family): text for text in reversed(texts)}


def _texts_outside_code(tree: LayoutTree) -> list[TreeElement]:
    return [element for element in tree.visible if element.own_text and not _is_code(element)]


def _backgrounds(tree: LayoutTree) -> list[Colour | None]:
    """Return the colour behind each element, by index. A gradient counts as its mean; an image as unknown."""
    canvas = parse_colour(tree.layout.canvas) or WHITE
    backgrounds: list[Colour | None] = []
    for element in tree.elements:
        behind = backgrounds[element.parent.index] if element.parent else canvas
        style = element.style
        if not has_gradient_text(element):
            layers = parse_colour(style.background_color), _mean_colour(colours_in(style.background_image))
            for layer in filter(None, layers):
                behind = layer if layer.alpha == 1 else behind and layer.over(behind)
            if "url(" in style.background_image and element.tag not in ("html", "body"):
                behind = None
        backgrounds.append(behind)
    return backgrounds


def _page_background(tree: LayoutTree, body: TreeElement) -> Colour | None:
    """Return the page's background colour: the body's, or that of a wrapper that covers nearly all of it."""
    backgrounds, width, height = _backgrounds(tree), body.box.width, max(body.box.height, tree.layout.height)
    covers = [
        element
        for element in body.descendants()
        if element.is_visible
        and element.box.width >= _PAGE_WIDTH_SHARE * width
        and element.box.height >= _PAGE_HEIGHT_SHARE * height
    ]
    return next(filter(None, (backgrounds[e.index] for e in reversed([body, *covers]))), None)


def _mean_colour(stops: list[Colour]) -> Colour | None:
    if not stops:
        return None
    red, green, blue = (round(sum(stop.channels[n] for stop in stops) / len(stops)) for n in range(3))
    return Colour(red, green, blue, sum(stop.alpha for stop in stops) / len(stops))


def _is_code(element: TreeElement) -> bool:
    return any(
        e.tag in _CODE_TAGS or e.role == "code" or not _CODE_CLASSES.isdisjoint(e.node.classes.split())
        for e in (element, *element.ancestors())
    )


def _is_metric(element: TreeElement) -> bool:
    """Whether an element shows a short number in a large font, such as "10k+"."""
    if values.pixels(element.style.font_size) < _METRIC_PX or len(element.own_text) >= _METRIC_LENGTH:
        return False
    is_section_number = element.own_text.endswith(".")
    return _METRIC.fullmatch(element.own_text) is not None and not is_section_number


def _is_heading_or_metric(element: TreeElement) -> bool:
    relatives = (element, *element.ancestors(), *element.descendants())
    return any(other.heading_level for other in relatives) or _METRIC.fullmatch(element.text) is not None


def _has_shadow(element: TreeElement) -> bool:
    """Whether an element has a visible box shadow. Utility frameworks add wholly transparent ones."""
    return element.style.box_shadow != "none" and bool(colours_in(element.style.box_shadow))


def _glows(element: TreeElement) -> bool:
    """Whether an element or its text has a bright, coloured shadow."""
    shadows = element.style.box_shadow + (element.style.text_shadow if element.own_text else "")
    return "(" in shadows and any(map(palette.is_glow, colours_in(shadows)))


def _is_card(element: TreeElement) -> bool:
    """Whether an element is a rounded, framed panel of content: no control, chip, notice, table or code."""
    style, box = element.style, element.box
    if style.border_radius == "0px" or style.display == "inline" or radius(element) <= _CARD_RADIUS_PX:
        return False
    is_framed = all(values.sides(style.border_width)) and bool(colours_in(style.border_color))
    if not (is_framed or _has_shadow(element)) or box.width < _CARD_WIDTH or box.height < _CARD_HEIGHT:
        return False
    is_control = element.is_call_to_action or element.is_form_control
    is_notice = element.role in ("alert", "status") or element.class_contains("alert", "notice", "admonition")
    return not (is_control or is_notice or _is_embedded_content(element)) and _has_own_content(element)


def _is_embedded_content(element: TreeElement) -> bool:
    """Whether an element is a graphic, a table or code, whose frame does not make it a card."""
    return element.tag in _GRAPHIC_TAGS or element.tag == "table" or _is_code(element)


def _has_own_content(frame: TreeElement) -> bool:
    """Whether a framed element has text besides that of its controls, tables and code."""

    def is_part(inner: TreeElement) -> bool:
        is_control = inner.is_form_control or inner.is_call_to_action or inner.tag in ("label", "legend")
        return is_control or inner.role == "tab" or not inner.is_visible or _is_embedded_content(inner)

    return frame.node.masked or sum(map(str.isalnum, frame.text_without(is_part))) >= _CARD_CHARACTERS


def _is_page_surface(card: TreeElement, tree: LayoutTree) -> bool:
    """Whether a card is the surface that other cards lie on: the main area, a full-page sheet or a dialog."""
    is_large = card.box.width >= _SHEET_SHARE * tree.layout.width and card.box.height >= tree.layout.height
    return is_large or card.landmark == "main" or card.tag == "dialog" or card.role == "dialog"


def _is_nested(card: TreeElement, outer_cards: set[TreeElement]) -> bool:
    """Whether a card is inset in another card. A mere wrapper, or a part as wide as its card, is not."""
    outer = next((ancestor for ancestor in card.ancestors() if ancestor in outer_cards), None)
    if outer is None or outer.text == card.text:
        return False
    inset = min(card.box.x - outer.box.x, outer.box.x + outer.box.width - card.box.x - card.box.width)
    return inset > _CARD_INSET_PX


def _identical_children(parent: TreeElement) -> list[TreeElement]:
    """Return the largest group of a grid's or flexbox's children with one size and a similar structure."""
    if "grid" not in parent.style.display and "flex" not in parent.style.display:
        return []
    large = (e for e in parent.children if e.box.width >= _TILE_WIDTH and e.box.height >= _TILE_HEIGHT)
    counts = {tile: len([*tile.descendants()]) for tile in large if tile.is_visible}
    groups = (
        [tile for tile in tiles if minimum <= counts[tile] <= minimum + _DESCENDANTS_SLACK]
        for tiles in group_by(counts, lambda tile: (round(tile.box.width), round(tile.box.height))).values()
        for minimum in sorted({counts[tile] for tile in tiles})
    )
    return max(groups, key=len, default=[])


def _bounces(element: TreeElement) -> bool:
    """Whether an element's animation or transition bounces, by its name or by an easing that overshoots."""
    style, curves = element.style, ""
    if style.animation_name != "none":
        if re.search("bounce|elastic|spring", style.animation_name, re.IGNORECASE):
            return True
        curves += style.animation_timing_function
    if re.search("[1-9]", style.transition_duration):
        curves += style.transition_timing_function
    # The second and the fourth number are heights, and either can carry the motion past its end.
    points = re.findall(r"cubic-bezier\([^,]*, ?([^,]*),[^,]*, ?([^)]*)\)", curves)
    return any(values.pixels(height) >= _OVERSHOOT for pair in points for height in pair)


def _has_accent_border(element: TreeElement) -> bool:
    """Whether an element with text has a thick border on one or two sides only."""
    if element.style.border_width == "0px" or not colours_in(element.style.border_color):
        return False
    widths = sorted(values.sides(element.style.border_width))
    return widths[3] >= _ACCENT_PX and widths[1] < _PLAIN_PX and element.tag != "hr" and bool(element.text)


def _adjacent_siblings(tree: LayoutTree) -> list[tuple[TreeElement, TreeElement]]:
    siblings = ([child for child in e.children if child.is_visible] for e in tree.elements if e.children)
    return [pair for row in siblings for pair in itertools.pairwise(row)]


def _is_icon(element: TreeElement) -> bool:
    """Whether an element is a small graphic or icon glyph, or a wrapper around nothing but one."""
    while len(element.children) == 1 and not element.own_text and element.tag not in _GRAPHIC_TAGS:
        element = element.children[0]
    is_glyph = element.tag == "i" or element.class_contains("icon")
    return element.box.width < _ICON_PX and (element.tag in _GRAPHIC_TAGS or is_glyph)


def _repeats_heading(heading: TreeElement, subhead: TreeElement) -> bool:
    """Whether a subhead takes a large share of its words from the heading before it."""
    if not heading.heading_level or not (subhead.tag == "p" or subhead.heading_level):
        return False
    heading_words, words = (re.findall(r"[^\W\d_]{4,}", e.text.lower()) for e in (heading, subhead))
    return sum(word in heading_words for word in words) > _REPEATED_SHARE * len(words)
