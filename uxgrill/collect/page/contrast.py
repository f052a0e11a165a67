"""Reads the contrast of texts from screenshots, for the rendered-contrast check and the evidence bundle."""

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
from uxgrill_core.measures.full.rendered_contrast import AXE_RULE, RenderedText, RenderedTexts
from uxgrill_core.schema import AxeResults, Gap, from_json, to_json
from uxgrill_core.schema.readings import ReadingExtent
from uxgrill_core.schema.text_colours import ColourPair, TextPaint, TextPixels

_by_ratio = attrgetter("ratio")

_MAX_SCREENS = 30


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
) -> dict[int, TextPixels | None]:
    """Reads the colours of texts from pairs of screenshots, a screen at a time.

    `texts` are numbered as the page last listed them. One that was not reached is not in the answer, and one
    that left no mark on the screen has None. With `may_scroll` the page is scrolled, and scrolled back, and
    can no longer write.
    """
    found: dict[int, TextPixels | None] = {}
    if not texts:
        return found
    may_scroll = may_scroll and context.hold_writes()
    context.ask_unscoped("text-pixels-open", numbers=list(texts))
    try:
        screens = 0
        while len(found) < len(texts) and screens < max_screens and not budget.passed:
            shown = context.ask_unscoped(_NEXT_SCREEN, may_scroll=may_scroll)
            found |= dict.fromkeys(text.number for text in shown)
            if not any(text.boxes for text in shown):
                continue
            screens += 1
            drawn = pixels.decoded(pixels.take(context))
            context.ask_unscoped("text-pixels-unfill")
            unfilled = pixels.decoded(pixels.take(context))
            for text in shown:
                red, green, blue, alpha = texts[text.number].fill
                fill = (red, green, blue, alpha * text.opacity)
                found[text.number] = read_glyphs(drawn, unfilled, text.boxes, fill)
    finally:
        context.clean_up("text-pixels-close")
    return found


@frozen
class _Glyph:
    """The colours of one character in a screenshot."""

    inks: set[tuple[Rgb, Rgb]]  # each of its pixels, with the colour behind that
    backgrounds: tuple[Rgb, Rgb]  # the darkest and the lightest colour around it

    def best(self, foregrounds: Iterable[Rgb]) -> ColourPair:
        return max(starmap(ColourPair, product(_extremes(foregrounds), self.backgrounds)), key=_by_ratio)


def read_glyphs(
    drawn: Image.Image, unfilled: Image.Image, boxes: Sequence[Sequence[float]], fill: Rgba
) -> TextPixels | None:
    """Finds a text's colours in two pictures: one as it is `drawn`, and one with the text `unfilled`.

    `boxes` are the characters' edges, in picture widths. Returns None if no pixel differs in any of them.
    """
    glyphs = list(_glyphs(drawn, unfilled, boxes))
    if not glyphs:
        return None
    as_drawn = min((glyph.best(ink for ink, _ in glyph.inks) for glyph in glyphs), key=_by_ratio)
    if fill[3] == 0:  # cut out of a background, so only the pixels know its colour
        return TextPixels(as_drawn, as_drawn, 1.0, as_drawn)

    inks = {pair for glyph in glyphs for pair in glyph.inks}
    solid = {behind: blend_on(fill, behind) for behind in {behind for _, behind in inks}}
    return TextPixels(
        drawn=as_drawn,
        solid=min((glyph.best(solid[behind] for _, behind in glyph.inks) for glyph in glyphs), key=_by_ratio),
        strength=round(max(_strength(ink, behind, solid[behind]) for ink, behind in inks), 2),
        worst=min((ColourPair(ink, behind) for behind, ink in solid.items()), key=_by_ratio),
    )


def _strength(ink: Rgb, behind: Rgb, solid: Rgb) -> float:
    """How far a pixel has gone from its background towards the text's full colour, from 0 to 1."""
    return min(math.dist(ink, behind) / max(math.dist(solid, behind), 1), 1)


def _glyphs(drawn: Image.Image, unfilled: Image.Image, boxes: Sequence[Sequence[float]]) -> Iterator[_Glyph]:
    for box in boxes:
        left, top, right, bottom = (round(edge * drawn.width) for edge in box)
        cell = _clamped(drawn, left, top, right, bottom)
        tight = pixels.changes(drawn.crop(cell), unfilled.crop(cell)).getbbox()
        if tight is None:
            continue
        left, top, right, bottom = (edge + cell[side % 2] for side, edge in enumerate(tight))
        own = (left, top, right, bottom)
        pairs = zip(_colours(drawn.crop(own)), _colours(unfilled.crop(own)), strict=True)
        around = _colours(unfilled.crop(_clamped(unfilled, left - 1, top - 1, right + 1, bottom + 1)))
        yield _Glyph({(ink, behind) for ink, behind in pairs if ink != behind}, _extremes(around))


def _clamped(picture: Image.Image, left: int, top: int, right: int, bottom: int) -> tuple[int, int, int, int]:
    left, top = min(max(left, 0), picture.width - 1), min(max(top, 0), picture.height - 1)
    return left, top, max(min(right, picture.width), left + 1), max(min(bottom, picture.height), top + 1)


def _colours(picture: Image.Image) -> Iterator[Rgb]:
    data = picture.tobytes()
    return cast(Iterator[Rgb], zip(data[0::3], data[1::3], data[2::3], strict=True))


def _extremes(colours: Iterable[Rgb]) -> tuple[Rgb, Rgb]:
    """The darkest and the lightest colour, one of which always gives the highest contrast."""
    by_luminance = sorted(set(colours), key=luminance)
    return by_luminance[0], by_luminance[-1]


def read_rendered_text(
    page: PageContext[Session], axe: AxeResults | Gap | None, may_scroll: bool
) -> RenderedTexts:
    """Measures the colours of the texts whose contrast axe could not decide, in styles and in screenshots."""
    if not isinstance(axe, AxeResults) or AXE_RULE not in axe.rules:
        request = A11yRequest((), (AXE_RULE,), page.scope.mask, regions=page.scope.regions)
        axe = page.session.a11y(request, timeout=page.deadline.left)
    if AXE_RULE not in axe.rules:
        raise DriverError(f"axe could not run {AXE_RULE}, so the texts to look at are not known")
    elements = [node.element for rule in axe.incomplete if rule.id == AXE_RULE for node in rule.nodes]
    facts = page.ask("undecided-texts", selectors=[element.selector for element in elements])
    texts = [
        from_json({**(found or {}), "element": to_json(element)}, RenderedText)
        for element, found in zip(elements, facts, strict=True)
    ]

    painted = ((number, text.paint) for number, text in enumerate(texts) if not text.is_symbol)
    paints = {number: paint for number, paint in painted if paint and paint.layers is None}
    budget = page.budget(0.3)
    measured = read_pixels(page, paints, max_screens=_MAX_SCREENS, budget=budget, may_scroll=may_scroll)
    missing = len(paints) - len(measured)
    note = f"{missing} text(s) lay beyond the {_MAX_SCREENS} screens or the time that pictures are taken for"
    return RenderedTexts(
        tuple(evolve(text, pixels=measured.get(number)) for number, text in enumerate(texts)),
        ReadingExtent(note if missing else "", bool(missing), axe.frames_left_out),
    )
