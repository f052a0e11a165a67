"""The words of a web page after a journey's step, each with the part that the page gives it."""

from enum import StrEnum

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE


class Part(StrEnum):
    LABEL = "label"  # of a field, or of a group of choices
    CHOICE = "choice"  # the label of one choice, or a placeholder
    FILLED = "filled"  # a field, whose value is never read
    EMPTY = "empty"
    INVALID = "invalid"  # what is said of a field that the page marks as invalid
    ALERT = "alert"
    DATA = "data"  # a table's cell, or code
    TEXT = "text"


@frozen
class PageText:
    part: Part
    text: str = field(default="", metadata=OUTSIDE)


@frozen
class PageTexts:
    texts: tuple[PageText, ...]
