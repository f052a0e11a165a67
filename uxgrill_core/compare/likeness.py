"""When two faulty elements count as the same component."""

import re

from uxgrill_core.css.contrast import contrast_ratio, rgb_of
from uxgrill_core.measures.page.shapes import Shape
from uxgrill_core.schema.outline import Component

_RANK = re.compile(r"(:(nth|twin)\(\d+\))+$")
_BARE = re.compile(r'(^|[ |])[^ |#\[\]"]+(\[(type|role)="[^"]*"\]|\[masked\])?$')
_BY_CODE = re.compile(r'(#[^ "\]]+|\[(name|data-[a-z-]+)="[^"]*"\](\[value="[^"]*"\])?)$')
_COLOURS = re.compile(r"(#[0-9a-f]{6}) on (#[0-9a-f]{6})")
_NO_MATTER = 0.1

# These follow from a style sheet, so one more element of a faulty style is no further mistake.
_OF_STYLE = re.compile(r"contrast|^target-size|^focus-|^text-|link-in-text-block|link-indistinct")


def unranked(locator: str) -> str:
    return _RANK.sub("", locator)


def is_bare(locator: str) -> bool:
    """The name says no more than a tag and a rank, so that any such element could take it over."""
    return bool(_BARE.search(unranked(locator)))


def is_named_by_code(locator: str) -> bool:
    return bool(_BY_CODE.search(unranked(locator)))


def is_of_style(check_id: str) -> bool:
    return bool(_OF_STYLE.search(check_id))


def is_like_row(old: Component, new: Component) -> bool:
    """Rows of one list differ in the classes that tell their state or their kind of record."""
    if not new.row or old.shape == new.shape:
        return bool(new.row)
    one, other = Shape.of(old.shape), Shape.of(new.shape)
    return (
        old.row is not None
        and one.kind == other.kind
        and (_nested(one.classes, other.classes) or bool(one.classes & other.classes))
        and (old.row.list == new.row.list or _nested(one.around, other.around))
    )


def may_be_restyled(old: Component, new: Component, *, has_its_name: bool) -> bool:
    """Whether it can be the old element, with a class or a wrapper more or less."""
    one, other = Shape.of(old.shape), Shape.of(new.shape)
    if one.kind != other.kind or not _nested(one.classes, other.classes):
        return False
    shares_a_class = bool(one.classes & other.classes)
    if _nested(one.around, other.around):
        return has_its_name or shares_a_class or one.classes == other.classes
    return has_its_name and shares_a_class


def is_far_fainter(old: Component, new: Component) -> bool:
    """Whether a text has lost half of the contrast that it had. In a row, colours may be data."""
    pairs = [_COLOURS.fullmatch(component.way) for component in (old, new) if not component.row]
    contrasts = [contrast_ratio(rgb_of(pair[1]), rgb_of(pair[2])) - 1 for pair in pairs if pair]
    return len(contrasts) == 2 and contrasts[1] + _NO_MATTER < contrasts[0] / 2


def distance(old: Component, new: Component) -> int:
    one, other = Shape.of(old.shape), Shape.of(new.shape)
    return (old.shape != new.shape) + 2 * len(one.classes ^ other.classes) + len(one.around ^ other.around)


def _nested(one: frozenset[str], other: frozenset[str]) -> bool:
    return one <= other or other <= one
