"""Whether a focus style is sure to change some pixel, so that no picture is needed to tell."""

import re
from collections.abc import Mapping

_COLOUR = re.compile(r"[a-z]+\([^()]*\)")
_INVISIBLE = re.compile(r"rgba\(.*, 0\)|.*/ 0\)")


def surely_shows(
    before: Mapping[str, str], after: Mapping[str, str], *, backdrop: str, has_text: bool
) -> bool:
    """For an element in plain view with room around it. `backdrop` is the colour behind it.

    False only means that pictures have to decide.
    """

    def changed(*names: str) -> bool:
        return any(before[name] != after[name] for name in names)

    def paints(value: str) -> bool:
        return any(
            colour != backdrop and not _INVISIBLE.fullmatch(colour) for colour in _COLOUR.findall(value)
        )

    def has_extent(value: str) -> bool:
        return any(digit in _COLOUR.sub("", value) for digit in "123456789")

    has_outline = after["outline-style"] != "none" and has_extent(after["outline-width"])
    shadows = re.split(r",(?![^(]*\))", after["box-shadow"])
    return (
        (
            changed("outline-style", "outline-width", "outline-color")
            and has_outline
            and paints(after["outline-color"])
        )
        or any(one.strip() not in before["box-shadow"] and paints(one) and has_extent(one) for one in shadows)
        or _recolours_a_border(before, after)
        or (has_text and changed("color", "text-decoration-line"))
        or (
            has_text
            and changed("background-color")
            and after["background-image"] == "none"
            and paints(after["background-color"])
        )
    )


def _recolours_a_border(before: Mapping[str, str], after: Mapping[str, str]) -> bool:
    old, new = (_sides(_COLOUR.findall(styles["border-color"])) for styles in (before, after))
    sides = zip(_sides(after["border-width"].split()), old, new, strict=False)
    return any(
        width != "0px" and one != other and not _INVISIBLE.fullmatch(other) for width, one, other in sides
    )


def _sides(shorthand: list[str]) -> list[str]:
    """Top, right, bottom and left."""
    return [*shorthand, shorthand[1]] if len(shorthand) == 3 else (shorthand * 4)[:4]
