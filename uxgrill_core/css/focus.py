"""What an element's styles draw with the focus and without it.

One reader serves two rules. The audit asks whether a change is sure to show, and takes pictures when it is
not. The evidence bundle takes no pictures, and asks whether any indicator is drawn.
"""

import re
from collections.abc import Mapping

from attrs import frozen

from uxgrill_core.css.colours import WHITE, Colour, colours_in, parse_colour, written_colours
from uxgrill_core.css.contrast import Rgb, contrast_ratio
from uxgrill_core.css.values import four_sides, pixels, sides

_LEAST_INK_CHANGE = 3.0

Styles = Mapping[str, str]
"""Computed values by their CSS names."""


@frozen
class _Look:
    """`backdrop` is the colour behind the element, or None where that is not known."""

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
        """What a mark within the element is drawn on, if that is one colour."""
        return self.background if self.styles["background-image"] == "none" else None

    @property
    def outline(self) -> str | None:
        style, colour = self.styles["outline-style"], self.styles["outline-color"]
        width, offset = pixels(self.styles["outline-width"]), pixels(self.styles["outline-offset"])
        grounds = [self.inside] * (offset < 0) + [self.backdrop] * (offset + max(width, 1) > 0)
        # A keyword such as `auto` leaves the colour to the browser.
        is_inked = "(" not in colour or any(_stands_out(colour, ground) for ground in grounds)
        is_drawn = style != "none" and (style == "auto" or width > 0) and is_inked
        return outline_of(self.styles) if is_drawn else None

    @property
    def shadows(self) -> list[str]:
        return [
            shadow
            for shadow in re.split(r",\s*(?![^(]*\))", self.styles["box-shadow"])
            if _stands_out(shadow, self.inside if "inset" in shadow else self.backdrop)
            and any(map(pixels, shadow.rpartition(")")[2].split()))
        ]

    @property
    def border_colours(self) -> tuple[str, str, str, str]:
        return four_sides(written_colours(self.styles["border-color"]) or ["transparent"])

    @property
    def borders(self) -> list[tuple[str, float, str] | None]:
        """Top, right, bottom and left. None for a side that cannot be seen."""
        styles = four_sides(self.styles["border-style"].split())
        return [
            (colour, width, style)
            if width and (_stands_out(colour, self.backdrop) or _stands_out(colour, self.inside))
            else None
            for colour, width, style in zip(
                self.border_colours, sides(self.styles["border-width"]), styles, strict=True
            )
        ]


def _stands_out(value: str, ground: Colour | None) -> bool:
    return any(
        ground is None or (colour.over(ground) if ground.alpha == 1 else colour) != ground
        for colour in colours_in(value)
    )


def outline_of(styles: Styles) -> str:
    parts = (styles[f"outline-{part}"] for part in ("color", "style", "width"))
    return "none" if styles["outline-style"] == "none" else " ".join(parts)


def surely_shows(before: Styles, after: Styles, *, backdrop: str, has_text: bool) -> bool:
    """For an element in plain view with room around it. False only means that pictures have to decide."""
    old, new = (_Look(styles, parse_colour(backdrop)) for styles in (before, after))
    is_outline_known = pixels(after["outline-width"]) > 0 and bool(colours_in(after["outline-color"]))
    return (
        (is_outline_known and new.outline not in (None, outline_of(before)))
        or any(shadow not in before["box-shadow"] for shadow in new.shadows)
        or any(side and side[0] != was for side, was in zip(new.borders, old.border_colours, strict=True))
        or (has_text and any(before[name] != after[name] for name in ("color", "text-decoration-line")))
        or (has_text and new.inside not in (None, old.background, new.backdrop))
    )


def shows_focus(before: Styles | None, after: Styles | None, *, backdrop: str | None) -> bool:
    """Whether an outline, a shadow, a border, the background or an underline differs where it can be seen.

    None stands for an element that is not drawn. Its words or its drawing count too, if the styles have them.
    """

    def drawn(styles: Styles | None) -> object:
        if styles is None:
            return None, [], [None] * 4, (parse_colour(backdrop), "none"), False
        look = _Look(styles, parse_colour(backdrop))
        return (
            look.outline and (look.outline, styles["outline-offset"]),
            look.shadows,
            look.borders,
            (look.background, styles["background-image"]),
            "underline" in styles["text-decoration-line"],
        )

    return drawn(before) != drawn(after) or _ink_differs(before or {}, after or {}, parse_colour(backdrop))


def _ink_differs(before: Styles, after: Styles, backdrop: Colour | None) -> bool:
    """A change of colour alone has to be one of lightness, by WCAG 1.4.1, or many people cannot see it."""
    if any(before.get(name) != after.get(name) for name in ("font-weight", "filter")):
        return True
    ground = backdrop or WHITE

    def painted(styles: Styles, name: str) -> Rgb:
        # In `currentcolor`, a drawing takes the colour of the text.
        value = styles.get(name, "none").replace("currentcolor", styles.get("color", ""))
        return (colour.over(ground) if (colour := parse_colour(value)) else ground).channels

    return any(
        contrast_ratio(painted(before, name), painted(after, name)) >= _LEAST_INK_CHANGE
        for name in ("-webkit-text-fill-color", "fill", "stroke")
    )
