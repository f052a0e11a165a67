"""Whether focus shows: a stop's styles with it, against those without."""

import re
from collections.abc import Callable, Mapping

from uxgrill_core.css import values
from uxgrill_core.css.colours import colours_in, parse_colour

Styles = Mapping[str, str]
"""Computed values by their CSS names."""


def shows_focus(focused: Styles, unfocused: Styles) -> bool:
    return any(look(focused) != look(unfocused) for look in _LOOKS)


def outline_of(styles: Styles) -> str:
    parts = (styles[f"outline-{part}"] for part in ("color", "style", "width"))
    return "none" if styles["outline-style"] == "none" else " ".join(parts)


def _outline(styles: Styles) -> object:
    has_width = styles["outline-style"] == "auto" or values.pixels(styles["outline-width"]) > 0
    is_drawn = styles["outline-style"] != "none" and has_width and _is_inked(styles["outline-color"])
    return is_drawn and (outline_of(styles), styles["outline-offset"])


def _is_inked(value: str) -> bool:
    """A keyword such as `auto` leaves the colour to the browser."""
    return "(" not in value or bool(colours_in(value))


def _shadows(styles: Styles) -> object:
    shadows = re.split(r",\s*(?![^(]*\))", styles["box-shadow"])
    return [s for s in shadows if colours_in(s) and any(map(values.pixels, s.rpartition(")")[2].split()))]


def _border(styles: Styles) -> object:
    is_drawn = any(values.sides(styles["border-width"])) and _is_inked(styles["border-color"])
    return is_drawn and [styles[f"border-{part}"] for part in ("color", "style", "width")]


_LOOKS: tuple[Callable[[Styles], object], ...] = (
    _outline,
    _shadows,
    _border,
    lambda styles: (parse_colour(styles["background-color"]), styles["background-image"]),
    lambda styles: "underline" in styles["text-decoration-line"],
)
