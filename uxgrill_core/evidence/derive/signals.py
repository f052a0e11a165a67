"""Counts what the visual patterns are made of. How many make a pattern is for scoring to say."""

import itertools
import re
from collections import defaultdict

from uxgrill_core.css import values
from uxgrill_core.css.colours import WHITE, Colour, colours_in, parse_colour
from uxgrill_core.evidence import palette
from uxgrill_core.evidence.derive.looks import has_gradient_text, radius
from uxgrill_core.evidence.derive.tree import Tree, TreeElement
from uxgrill_core.evidence.records.signals import PatternSignals

_CODE_TAGS = frozenset({"code", "pre", "kbd", "samp", "tt", "var", "textarea"})
_CODE_CLASSES = frozenset({"code", "pre", "sig", "hljs", "cm-editor", "monaco-editor"})
_GRAPHIC_TAGS = frozenset({"img", "svg", "picture", "canvas"})
_MONOSPACE = re.compile(r"\bmono\b|monospace|courier|consolas|menlo|monaco", re.IGNORECASE)
_METRIC = re.compile(r"[^\w\s]{0,2} ?\d[\d.,/ ]*[a-zA-Z]{0,2}[^\w\s]{0,2}")
_METRIC_LENGTH, _METRIC_PX = 15, 24
_CARD_RADIUS_PX, _CARD_PADDING_PX = 4, 8
_TWIN_WIDTH, _TWIN_HEIGHT, _TWIN_DESCENDANTS = 100, 80, 2
_SOFT_RADII = (8, 20)
_ACCENT_PX, _PLAIN_PX = 3, 2
_ICON_PX = 80
_PAGE_WIDTH_SHARE, _PAGE_HEIGHT_SHARE = 0.75, 0.9
_OVERSHOOT = 1.3
_REPEATED_SHARE = 0.4


def pattern_signals(tree: Tree) -> PatternSignals:
    elements = tree.visible
    texts = [element for element in elements if element.own_text]
    grounds = _grounds(tree)
    prose = [text for text in texts if not _is_code(text)]
    inks = [(ink, grounds[e.index]) for e in prose if (ink := parse_colour(e.style.color))]
    cards = {element for element in elements if _is_card(element)}
    blocks = [e for e in elements if (e.heading_level or e.tag == "p") and e.text]
    buttons = [element.style for element in elements if element.is_call_to_action]
    body = next((element for element in tree.elements if element.tag == "body"), None)
    page = _page_ground(tree, grounds, body) if body else None
    return PatternSignals(
        page_background=str(page) if page else None,
        body_font=body.style.font_family if body else None,
        body_font_size=values.pixels(body.style.font_size) if body else None,
        font_families=tuple(
            sorted({values.leading_family(e.style.font_family) for e in prose if _has_words(e)})
        ),
        gradient_headings=sum(has_gradient_text(e) and _is_heading_or_metric(e) for e in elements),
        glow_shadows=sum(map(_glows, elements)),
        cyan_texts=sum(palette.is_cyan(ink) for ink, _ in inks),
        purple_blue_gradients=sum(
            palette.is_purple_blue_gradient(e.style.background_image) for e in elements
        ),
        hero_metrics=sum(map(_is_metric, texts)),
        identical_cards=max(map(_twins_in, elements), default=0),
        nested_cards=sum(not cards.isdisjoint(card.ancestors()) for card in cards),
        rounded_shadow_boxes=sum(
            _has_shadow(e) and _SOFT_RADII[0] <= radius(e) <= _SOFT_RADII[1] for e in elements
        ),
        monospace_texts=sum(_MONOSPACE.search(text.style.font_family) is not None for text in prose),
        bounce_easings=sum(map(_bounces, elements)),
        dialogs=tree.layout.dialogs,
        accent_borders=sum(map(_has_accent_border, elements)),
        text_blocks=len(blocks),
        centred_blocks=sum("center" in block.style.text_align for block in blocks),
        icon_headings=sum(_is_icon(e) and after.tag in ("h2", "h3", "h4") for e, after in _neighbours(tree)),
        redundant_subheads=sum(itertools.starmap(_repeats_heading, _neighbours(tree))),
        buttons=len(buttons),
        button_styles=len({(s.background_color, s.font_weight, s.padding) for s in buttons}),
        neon_texts=sum(palette.is_neon(ink) for ink, _ in inks),
        padded_cards=sum(max(values.sides(card.style.padding)) > _CARD_PADDING_PX for card in cards),
        grey_on_colour_texts=sum(
            palette.is_grey_on_colour(ink.over(ground), ground) for ink, ground in inks if ground
        ),
    )


def _grounds(tree: Tree) -> list[Colour | None]:
    """The colour behind each element's text. A gradient counts as its mean; a picture is unknown."""
    canvas = parse_colour(tree.layout.canvas) or WHITE
    grounds: list[Colour | None] = []
    for element in tree.elements:
        ground = grounds[element.parent.index] if element.parent else canvas
        style = element.style
        if not has_gradient_text(element):
            for layer in (parse_colour(style.background_color), _mean(colours_in(style.background_image))):
                if layer:
                    ground = layer if layer.alpha == 1 else ground and layer.over(ground)
            if "url(" in style.background_image and element.tag not in ("html", "body"):
                ground = None
        grounds.append(ground)
    return grounds


def _page_ground(tree: Tree, grounds: list[Colour | None], body: TreeElement) -> Colour | None:
    """Apps often leave the body white, and paint a wrapper that covers nearly all of it."""
    width, height = body.box.width, max(body.box.height, tree.layout.height)
    covers = [
        element
        for element in body.descendants()
        if element.is_visible
        and element.box.width >= _PAGE_WIDTH_SHARE * width
        and element.box.height >= _PAGE_HEIGHT_SHARE * height
    ]
    return next(filter(None, (grounds[e.index] for e in reversed([body, *covers]))), None)


def _mean(stops: list[Colour]) -> Colour | None:
    if not stops:
        return None
    red, green, blue = (
        round(sum(part) / len(stops)) for part in zip(*(s.channels for s in stops), strict=True)
    )
    return Colour(red, green, blue, sum(stop.alpha for stop in stops) / len(stops))


def _has_words(element: TreeElement) -> bool:
    """An icon font's glyphs are no letters, and its ligatures are hidden from screen readers."""
    return element.is_announced and any(map(str.isalnum, element.own_text))


def _is_code(element: TreeElement) -> bool:
    return any(
        e.tag in _CODE_TAGS or e.role == "code" or not _CODE_CLASSES.isdisjoint(e.node.classes.split())
        for e in (element, *element.ancestors())
    )


def _is_metric(element: TreeElement) -> bool:
    if values.pixels(element.style.font_size) < _METRIC_PX or len(element.own_text) >= _METRIC_LENGTH:
        return False
    is_section_number = element.own_text.endswith(".")
    return _METRIC.fullmatch(element.own_text) is not None and not is_section_number


def _is_heading_or_metric(element: TreeElement) -> bool:
    family = (element, *element.ancestors(), *element.descendants())
    return any(other.heading_level for other in family) or _METRIC.fullmatch(element.text) is not None


def _has_shadow(element: TreeElement) -> bool:
    """Utility frameworks give elements shadows that are wholly transparent."""
    return element.style.box_shadow != "none" and bool(colours_in(element.style.box_shadow))


def _glows(element: TreeElement) -> bool:
    shadows = element.style.box_shadow + (element.style.text_shadow if element.own_text else "")
    return "(" in shadows and any(map(palette.is_glow, colours_in(shadows)))


def _is_card(element: TreeElement) -> bool:
    """A rounded button or field is not one, nor is a card's header with a rule under it."""
    style = element.style
    if style.border_radius == "0px" or style.display == "inline" or radius(element) <= _CARD_RADIUS_PX:
        return False
    is_framed = all(values.sides(style.border_width)) and bool(colours_in(style.border_color))
    is_plain_control = element.is_call_to_action or (element.is_control and not element.children)
    is_part = is_plain_control or element.tag in _GRAPHIC_TAGS
    return (is_framed or _has_shadow(element)) and not is_part


def _twins_in(parent: TreeElement) -> int:
    if "grid" not in parent.style.display and "flex" not in parent.style.display:
        return 0
    by_size: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for child in parent.children:
        if child.is_visible and child.box.width >= _TWIN_WIDTH and child.box.height >= _TWIN_HEIGHT:
            by_size[round(child.box.width), round(child.box.height)].append(
                sum(1 for _ in child.descendants())
            )
    return max(
        (
            sum(least <= count <= least + _TWIN_DESCENDANTS for count in counts)
            for counts in by_size.values()
            for least in set(counts)
        ),
        default=0,
    )


def _bounces(element: TreeElement) -> bool:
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
    if element.style.border_width == "0px" or not colours_in(element.style.border_color):
        return False
    widths = sorted(values.sides(element.style.border_width))
    return widths[3] >= _ACCENT_PX and widths[1] < _PLAIN_PX and element.tag != "hr" and bool(element.text)


def _neighbours(tree: Tree) -> list[tuple[TreeElement, TreeElement]]:
    siblings = ([child for child in e.children if child.is_visible] for e in tree.elements if e.children)
    return [pair for row in siblings for pair in itertools.pairwise(row)]


def _is_icon(element: TreeElement) -> bool:
    """A graphic, or a wrapper around nothing but one."""
    while len(element.children) == 1 and not element.own_text and element.tag not in _GRAPHIC_TAGS:
        element = element.children[0]
    is_glyph = element.tag == "i" or element.is_classed("icon")
    return element.box.width < _ICON_PX and (element.tag in _GRAPHIC_TAGS or is_glyph)


def _repeats_heading(heading: TreeElement, subhead: TreeElement) -> bool:
    if not heading.heading_level or not (subhead.tag == "p" or subhead.heading_level):
        return False
    said, words = (re.findall(r"[^\W\d_]{4,}", element.text.lower()) for element in (heading, subhead))
    return sum(word in said for word in words) > _REPEATED_SHARE * len(words)
