"""Reads the contrast of texts from screenshots, for the checks of contrast and the evidence bundle."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product, starmap
from operator import attrgetter
from typing import cast

from attrs import evolve, frozen
from PIL import Image

from uxgrill.collect.page import pixels
from uxgrill.collect.page.context import PageContext, S
from uxgrill.support.deadline import Deadline
from uxgrill_core.css.contrast import Rgb, Rgba, blend_on, luminance
from uxgrill_core.driver import A11yRequest, DriverError, Probe, Session
from uxgrill_core.measures.full.rendered_contrast import RenderedTexts
from uxgrill_core.measures.text_contrast import AXE_RULE, open_texts
from uxgrill_core.schema import AxeResults, Gap
from uxgrill_core.schema.readings import ReadingExtent, UnjudgedText
from uxgrill_core.schema.text_colours import ColourPair, TextPaint, TextPixels, strongest

_by_ratio = attrgetter("ratio")

_MAX_SCREENS, _MAX_SCREENS_BY_DEFAULT = 30, 10
# A colour that is drawn this far from where its styles put it has something over it.
_VEILED_DISTANCE = 12


@frozen
class _TextOnScreen:
    number: int
    boxes: list[tuple[float, float, float, float]]
    opacity: float


_TEXT_PAINTS = Probe("text-paints", list[TextPaint])
_NEXT_SCREEN = Probe("text-pixels-next", list[_TextOnScreen])


def read_contrast(
    context: PageContext[S], *, max_screens: int, budget: Deadline
) -> list[tuple[TextPaint, ColourPair | None]]:
    """Lists every visible text with its pair of colours of least contrast, or None if that is unknown."""
    texts = context.ask(_TEXT_PAINTS)
    unknown = {number: text for number, text in enumerate(texts) if text.layers is None}
    seen = read_pixels(context, unknown, max_screens=max_screens, budget=budget)
    worst = {number: found.worst for number, found in seen.items() if found}
    return [(text, text.composite() or worst.get(number)) for number, text in enumerate(texts)]


def read_pixels(
    context: PageContext[S],
    texts: Mapping[int, TextPaint],
    *,
    max_screens: int,
    budget: Deadline,
    may_scroll: bool = True,
    selectors: list[str] | None = None,
) -> dict[int, TextPixels | None]:
    """Reads the colours of texts from screenshots, a screen at a time.

    `texts` are numbered by their place in `selectors`, or else as the page last listed them. One that was not
    reached is not in the answer, and one that left no mark on the screen has None. With `may_scroll` the page
    is scrolled, and scrolled back, and can no longer write.
    """
    found: dict[int, TextPixels | None] = {}
    if not texts:
        return found
    by_look: dict[int, TextPixels] = {}
    may_scroll = may_scroll and context.hold_writes()
    context.ask_unscoped("text-pixels-open", selectors=selectors)
    try:
        screens = 0
        while len(found) < len(texts) and screens < max_screens and not budget.passed:
            waiting = [number for number in texts if number not in found]
            shown = context.ask_unscoped(_NEXT_SCREEN, waiting=waiting, may_scroll=may_scroll)
            found |= dict.fromkeys(text.number for text in shown)
            if not (shown := [text for text in shown if text.boxes]):
                continue
            screens += 1
            pictures = _take_pictures(context, {text.number: texts[text.number] for text in shown})
            for text in shown:
                paint = texts[text.number]
                colours = by_look.get(paint.look) or _read_text(pictures, text, paint)
                found[text.number] = colours
                if colours and paint.look:
                    by_look[paint.look] = colours
            found |= {number: by_look[one.look] for number, one in texts.items() if one.look in by_look}
    finally:
        context.clean_up("text-pixels-close")
    return found


def _needs_block(paint: TextPaint) -> bool:
    """Whether something may change a text's colour on its way to the screen."""
    return paint.effect in ("filter", "pseudo-element", "svg") and paint.fill[3] > 0 and paint.length > 0


@frozen
class Pictures:
    """A screen as it is `drawn`, with its texts `unfilled`, and with some of them as solid `blocks`."""

    drawn: Image.Image
    unfilled: Image.Image
    blocks: Image.Image | None = None


def _take_pictures(context: PageContext[S], texts: Mapping[int, TextPaint]) -> Pictures:
    drawn = pixels.decoded(pixels.take(context))
    context.ask_unscoped("text-pixels-unfill")
    unfilled = pixels.decoded(pixels.take(context))
    fills = [(number, paint.fill) for number, paint in texts.items() if _needs_block(paint)]
    has_blocks = fills and context.ask_unscoped("text-pixels-blocks", fills=fills)
    return Pictures(drawn, unfilled, pixels.decoded(pixels.take(context)) if has_blocks else None)


def _read_text(pictures: Pictures, text: _TextOnScreen, paint: TextPaint) -> TextPixels | None:
    red, green, blue, alpha = paint.fill
    own = pictures if _needs_block(paint) else evolve(pictures, blocks=None)
    colours = read_glyphs(own, text.boxes, (red, green, blue, alpha * text.opacity))
    if colours is None or paint.effect != "filter":
        return colours
    # Under a filter, only the block tells the full colour, and a difference from the styles is no veil.
    return evolve(colours, is_veiled=False) if own.blocks else None


@frozen
class _Glyph:
    """The colours of one character in a screenshot."""

    inks: set[tuple[Rgb, Rgb]]  # each of its pixels, with the colour behind that
    backgrounds: tuple[Rgb, Rgb]  # the darkest and the lightest colour around it
    block: Rgb  # the colour at its centre in the picture with blocks, if there is one

    def best(self, foregrounds: Iterable[Rgb]) -> ColourPair:
        return strongest(starmap(ColourPair, product(_extremes(foregrounds), self.backgrounds)))


def read_glyphs(pictures: Pictures, boxes: Sequence[Sequence[float]], fill: Rgba) -> TextPixels | None:
    """Finds a text's colours in the pictures of its screen.

    `boxes` are the characters' edges, in picture widths. Returns None if no pixel differs in any of them.
    """
    glyphs = list(_glyphs(pictures, boxes))
    if not glyphs:
        return None
    as_drawn = min((glyph.best(ink for ink, _ in glyph.inks) for glyph in glyphs), key=_by_ratio)
    if fill[3] == 0:  # cut out of a background, so only the pixels know its colour
        return TextPixels(as_drawn, as_drawn, 1.0, as_drawn)

    inks = {pair for glyph in glyphs for pair in glyph.inks}
    solid = {behind: blend_on(fill, behind) for behind in {behind for _, behind in inks}}
    if pictures.blocks:
        glyph = min(glyphs, key=lambda glyph: glyph.best([glyph.block]).ratio)
        pair, off = glyph.best([glyph.block]), min(math.dist(glyph.block, solid[b]) for _, b in glyph.inks)
        return TextPixels(as_drawn, pair, 1.0, pair, is_veiled=off > _VEILED_DISTANCE)
    return TextPixels(
        drawn=as_drawn,
        solid=min((glyph.best(solid[behind] for _, behind in glyph.inks) for glyph in glyphs), key=_by_ratio),
        strength=round(max(_strength(ink, behind, solid[behind]) for ink, behind in inks), 2),
        worst=min((ColourPair(ink, behind) for behind, ink in solid.items()), key=_by_ratio),
    )


def _strength(ink: Rgb, behind: Rgb, solid: Rgb) -> float:
    """How far a pixel has gone from its background towards the text's full colour, from 0 to 1."""
    return min(math.dist(ink, behind) / max(math.dist(solid, behind), 1), 1)


def _glyphs(pictures: Pictures, boxes: Sequence[Sequence[float]]) -> Iterator[_Glyph]:
    drawn, unfilled = pictures.drawn, pictures.unfilled
    for box in boxes:
        left, top, right, bottom = (round(edge * drawn.width) for edge in box)
        cell = pixels.clamped(drawn, (left, top, right, bottom))
        tight = pixels.changes(drawn.crop(cell), unfilled.crop(cell)).getbbox()
        if tight is None:
            continue
        left, top, right, bottom = (edge + cell[side % 2] for side, edge in enumerate(tight))
        own = (left, top, right, bottom)
        pairs = zip(pixels.colours(drawn, own), pixels.colours(unfilled, own), strict=True)
        around = pixels.colours(unfilled, (left - 1, top - 1, right + 1, bottom + 1))
        block = cast(Rgb, (pictures.blocks or drawn).getpixel(((left + right) // 2, (top + bottom) // 2)))
        yield _Glyph({(ink, behind) for ink, behind in pairs if ink != behind}, _extremes(around), block)


def _extremes(colours: Iterable[Rgb]) -> tuple[Rgb, Rgb]:
    """The darkest and the lightest colour, one of which always gives the highest contrast."""
    by_luminance = sorted(set(colours), key=luminance)
    return by_luminance[0], by_luminance[-1]


def with_text_pixels(page: PageContext[S], axe: AxeResults, wanted: Sequence[UnjudgedText]) -> AxeResults:
    """Adds the pixels of some of their texts to axe's results. Only a route is scrolled for that."""
    texts, _ = _with_pixels(page, wanted, _MAX_SCREENS_BY_DEFAULT, may_scroll=page.reopen is not None)
    measured = dict(zip(wanted, texts, strict=True))
    return evolve(axe, unjudged=tuple(measured.get(text, text) for text in axe.unjudged))


def read_rendered_text(
    page: PageContext[Session], axe: AxeResults | Gap | None, may_scroll: bool
) -> RenderedTexts:
    """Measures, in screenshots, the colours of the texts whose contrast is still open."""
    if not isinstance(axe, AxeResults) or AXE_RULE not in axe.rules:
        request = A11yRequest((), (AXE_RULE,), page.scope.mask, regions=page.scope.regions)
        axe = page.session.a11y(request, timeout=page.deadline.left)
    if AXE_RULE not in axe.rules:
        raise DriverError(f"axe could not run {AXE_RULE}, so the texts to look at are not known")
    texts, missing = _with_pixels(page, open_texts(axe), _MAX_SCREENS, may_scroll=may_scroll)
    note = f"{missing} text(s) lay beyond the {_MAX_SCREENS} screens or the time that pictures are taken for"
    return RenderedTexts(texts, ReadingExtent(note if missing else "", bool(missing), axe.frames_left_out))


def _with_pixels(
    page: PageContext[S], texts: Sequence[UnjudgedText], max_screens: int, *, may_scroll: bool
) -> tuple[tuple[UnjudgedText, ...], int]:
    """Gives the texts with their pixels, and how many of them lay beyond the limits."""
    paints = {number: text.paint for number, text in enumerate(texts) if text.paint}
    selectors = [text.element.selector for text in texts]
    measured = read_pixels(
        page,
        paints,
        max_screens=max_screens,
        budget=page.budget(0.3),
        may_scroll=may_scroll,
        selectors=selectors,
    )
    with_pixels = tuple(evolve(text, pixels=measured.get(number)) for number, text in enumerate(texts))
    return with_pixels, len(paints) - len(measured)
