"""Reads the colours of field edges, icons and checked marks from screenshots."""

from collections import Counter

from attrs import evolve
from PIL import ImageStat
from PIL.Image import Image

from uxgrill.collect.page import pixels
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.element_pictures import UNDO_SCROLLS, ScreenshotView, picture_elements
from uxgrill_core.css.contrast import Rgb
from uxgrill_core.driver import Probe, Session
from uxgrill_core.measures.full.non_text_contrast import Graphic, GraphicKind
from uxgrill_core.schema import Box
from uxgrill_core.schema.text_colours import ColourPair, strongest
from uxgrill_core.sequences import group_by

_GRAPHICS = Probe("graphics", list[Graphic])

_MAX_SCREENS = 20
_MARGIN_PX = 3
_MIN_SOLID_PIXELS = 6


def read_graphics(page: PageContext[Session]) -> tuple[Graphic, ...]:
    """Lists the graphics that may be faint, with their colours. Of those that look alike, one is read."""
    doubtful = (graphic for graphic in page.ask(_GRAPHICS) if not graphic.passes_by_styles)
    groups = group_by(doubtful, lambda one: (one.kind, one.look, one.colours)).values()
    by_selector = {group[0].drawn_by: group for group in groups}
    measured: dict[str, tuple[ColourPair, bool]] = {}
    screens = picture_elements(
        page,
        list(by_selector),
        lambda _: pixels.decoded(pixels.take(page)),
        limit=_MAX_SCREENS,
        view=ScreenshotView.NEAREST,
    )
    try:
        for picture, boxes in screens:
            measured |= {key: read_graphic(picture, by_selector[key][0], box) for key, box in boxes.items()}
    finally:
        page.clean_up(UNDO_SCROLLS)
    found = ((one, measured.get(group[0].drawn_by, (None, True))) for group in groups for one in group)
    return tuple(evolve(one, drawn=drawn, is_solid=is_solid) for one, (drawn, is_solid) in found)


def read_graphic(picture: Image, graphic: Graphic, at: Box) -> tuple[ColourPair, bool]:
    """A graphic's strongest colour with the one next to it, and whether more than a few pixels have it."""
    box = graphic.box
    left, top = round(at.x + box.x), round(at.y + box.y)
    right, bottom = left + round(box.width), top + round(box.height)
    if graphic.kind is GraphicKind.EDGE:
        return _edge_colours(picture, (left, top, right, bottom)), True
    # A mark lies inside the border of its box.
    inset = min(right - left, bottom - top) // 5 if graphic.kind is GraphicKind.MARK else 0
    inside = Counter(pixels.colours(picture, (left + inset, top + inset, right - inset, bottom - inset)))
    around = pixels.colour_around(picture, (left, top, right, bottom))
    grounds = (around, inside.most_common(1)[0][0])
    pair = strongest(ColourPair(colour, ground) for ground in grounds for colour in inside)
    return pair, inside[pair.foreground] >= _MIN_SOLID_PIXELS


def _edge_colours(picture: Image, edges: pixels.Edges) -> ColourPair:
    """The strongest mark of a field's edge: a line along its top or bottom, or a fill that ends at both.

    A change of colour on one side alone is where a neighbour begins.
    """
    left, top, right, bottom = edges
    inset = (right - left) // 5  # clear of round corners
    lines, fills = [], []
    for edge, inwards in ((top, 1), (bottom - 1, -1)):
        ys = (edge + inwards * depth for depth in range(-_MARGIN_PX, _MARGIN_PX + 1))
        outside, *between, inside = (_row_colour(picture, left + inset, right - inset, y) for y in ys)
        fills.append(ColourPair(inside, outside))
        for colour in (one for one in between if one not in (inside, outside)):
            lines += [ColourPair(colour, outside), ColourPair(colour, inside)]
    return strongest([min(fills, key=lambda pair: pair.ratio), *lines])


def _row_colour(picture: Image, left: int, right: int, y: int) -> Rgb:
    """The median colour of a row of pixels, which is that of a line and not of the words that cross it."""
    red, green, blue = ImageStat.Stat(picture.crop(pixels.clamped(picture, (left, y, right, y + 1)))).median
    return red, green, blue
