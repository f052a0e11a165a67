"""An element at fault, before it has been found in a picture."""

from collections.abc import Iterable

from attrs import frozen

_LISTED = 8
_WORDS_LENGTH = 50
_PLAIN_NAMES = {"a": "link", "img": "image", "p": "paragraph", "li": "list item", "td": "cell", "th": "cell"}


@frozen
class Culprit:
    """It is found by its `selector`, or else as this `node` of the layout. `note` says what is wrong."""

    label: str
    note: str = ""
    selector: str | None = None
    node: int | None = None


@frozen
class Culprits:
    """The first of `count` elements."""

    viewport: str
    count: int
    elements: tuple[Culprit, ...]

    @classmethod
    def of(cls, viewport: str, elements: Iterable[Culprit], count: int | None = None) -> "Culprits":
        """`count` is for a list that was cut already."""
        found = tuple(elements)
        return cls(viewport, max(count or 0, len(found)), found[:_LISTED])


def label_of(tag: str, text: str = "", classes: str = "") -> str:
    if text := text.strip():
        words = text[:_WORDS_LENGTH] + "…" * (len(text) > _WORDS_LENGTH)
        return f"{_PLAIN_NAMES.get(tag, tag)} “{words}”".strip()
    return ".".join([tag, *classes.split()[:2]])
