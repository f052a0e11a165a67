"""Tells from an element's styles with and without the focus whether it draws a focus indicator.

One reader serves two rules. The audit asks whether a change is sure to show, and takes pictures when it is
not. The evidence bundle takes no pictures, and asks whether any indicator is drawn.
"""

import re
from collections.abc import Mapping

from attrs import frozen

from uxgrill_core.css.colours import WHITE, Colour, colours_in, parse_colour, written_colours
from uxgrill_core.css.contrast import MIN_RATIO_NON_TEXT, Rgb, contrast_ratio
from uxgrill_core.css.values import four_sides, pixels, sides

Styles = Mapping[str, str]
"""Computed values by their CSS names."""


@frozen
class _Appearance:
    """What an element's styles visibly draw. `backdrop` is the colour behind it, or None if unknown."""

    styles: Styles
    backdrop: Colour | None

    @property
    def background(self) -> Colour | None:
        own = parse_colour(self.styles["background-color"])
        if own is None:
            return self.backdrop
        return own.over(self.backdrop) if self.backdrop and self.backdrop.alpha == 1 else own

    @property
    def inside(self) -> Colour | None:
        """The colour within the element, or None if it has a background image."""
        return self.background if self.styles["background-image"] == "none" else None

    @property
    def outline(self) -> str | None:
        """The outline's colour, style and width, or None if it cannot be seen."""
        style, colour = self.styles["outline-style"], self.styles["outline-color"]
        width, offset = pixels(self.styles["outline-width"]), pixels(self.styles["outline-offset"])
        backgrounds = [self.inside] * (offset < 0) + [self.backdrop] * (offset + max(width, 1) > 0)
        # A keyword such as `auto` leaves the colour to the browser.
        has_colour = "(" not in colour or any(_is_visible_on(colour, behind) for behind in backgrounds)
        is_drawn = style != "none" and (style == "auto" or width > 0) and has_colour
        return outline_of(self.styles) if is_drawn else None

    @property
    def shadows(self) -> list[str]:
        """The box shadows that can be seen."""
        return [
            shadow
            for shadow in re.split(r",\s*(?![^(]*\))", self.styles["box-shadow"])
            if _is_visible_on(shadow, self.inside if "inset" in shadow else self.backdrop)
            and any(map(pixels, shadow.rpartition(")")[2].split()))
        ]

    @property
    def border_colours(self) -> tuple[str, str, str, str]:
        return four_sides(written_colours(self.styles["border-color"]) or ["transparent"])

    @property
    def borders(self) -> list[tuple[str, float, str] | None]:
        """Top, right, bottom and left. None for a side that cannot be seen."""
        widths, styles = sides(self.styles["border-width"]), four_sides(self.styles["border-style"].split())
        return [
            (colour, width, style)
            if width and (_is_visible_on(colour, self.backdrop) or _is_visible_on(colour, self.inside))
            else None
            for colour, width, style in zip(self.border_colours, widths, styles, strict=True)
        ]


def _is_visible_on(value: str, background: Colour | None) -> bool:
    """Whether a colour in the CSS value differs from the background, or the background is unknown."""
    return any(
        background is None or (colour.over(background) if background.alpha == 1 else colour) != background
        for colour in colours_in(value)
    )


def outline_of(styles: Styles) -> str:
    parts = (styles[f"outline-{part}"] for part in ("color", "style", "width"))
    return "none" if styles["outline-style"] == "none" else " ".join(parts)


def surely_shows(before: Styles, after: Styles, *, backdrop: str, has_text: bool) -> bool:
    """Whether the styles alone prove that the focus is visible. If not, screenshots must decide.

    The element must be in plain view, with room around it.
    """
    old, new = (_Appearance(styles, parse_colour(backdrop)) for styles in (before, after))
    is_outline_known = pixels(after["outline-width"]) > 0 and bool(colours_in(after["outline-color"]))
    return (
        (is_outline_known and new.outline not in (None, outline_of(before)))
        or any(shadow not in before["box-shadow"] for shadow in new.shadows)
        or any(side and side[0] != was for side, was in zip(new.borders, old.border_colours, strict=True))
        or (has_text and any(before[name] != after[name] for name in ("color", "text-decoration-line")))
        or (has_text and new.inside not in (None, old.background, new.backdrop))
    )


def surely_stands_out(before: Styles, after: Styles, *, backdrop: str | None) -> bool:
    """Whether the focus brings the browser's own ring, or a line with enough contrast to what it lies on.

    `backdrop` is None if the colour behind the element is not known.
    """
    new = _Appearance(after, parse_colour(backdrop))
    lines = [(shadow, "inset" in shadow) for shadow in new.shadows if shadow not in before["box-shadow"]]
    if new.outline not in (None, outline_of(before)):
        lines.append((after["outline-color"], pixels(after["outline-offset"]) < 0))
    for side, was in zip(new.borders, _Appearance(before, new.backdrop).border_colours, strict=True):
        lines += [(side[0], True), (side[0], False)] if side and side[0] != was else []
    pairs = (
        (colour.over(ground).channels, ground.channels)
        for value, is_inside in lines
        if (ground := new.inside if is_inside else new.backdrop) and ground.alpha == 1
        for colour in colours_in(value)
    )
    return after["outline-style"] == "auto" or any(
        contrast_ratio(*one) >= MIN_RATIO_NON_TEXT for one in pairs
    )


def shows_focus(before: Styles | None, after: Styles | None, *, backdrop: str | None) -> bool:
    """Whether an outline, a shadow, a border, the background or an underline differs visibly.

    None stands for an element that is not drawn. Its text or its SVG paint count too, if the styles have
    them.
    """

    def drawn(styles: Styles | None) -> object:
        if styles is None:
            return None, [], [None] * 4, (parse_colour(backdrop), "none"), False
        appearance = _Appearance(styles, parse_colour(backdrop))
        return (
            appearance.outline and (appearance.outline, styles["outline-offset"]),
            appearance.shadows,
            appearance.borders,
            (appearance.background, styles["background-image"]),
            "underline" in styles["text-decoration-line"],
        )

    return drawn(before) != drawn(after) or _paint_differs(before or {}, after or {}, parse_colour(backdrop))


def _paint_differs(before: Styles, after: Styles, backdrop: Colour | None) -> bool:
    """Whether the text or SVG paint visibly changes its weight, filter or colour.

    A change of colour alone has to be one of lightness, by WCAG 1.4.1, or many people cannot see it.
    """
    if any(before.get(name) != after.get(name) for name in ("font-weight", "filter")):
        return True
    background = backdrop or WHITE

    def painted(styles: Styles, name: str) -> Rgb:
        # In `currentcolor`, a drawing takes the colour of the text.
        value = styles.get(name, "none").replace("currentcolor", styles.get("color", ""))
        return (colour.over(background) if (colour := parse_colour(value)) else background).channels

    return any(
        contrast_ratio(painted(before, name), painted(after, name)) >= MIN_RATIO_NON_TEXT
        for name in ("-webkit-text-fill-color", "fill", "stroke")
    )
