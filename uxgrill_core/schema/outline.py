"""What a later run needs in order to know a page, and a faulty element, again. Words are only digests."""

from enum import StrEnum
from typing import Any

from attrs import asdict, frozen


class Notice(StrEnum):
    """What a main area with next to nothing in it seems to say."""

    PLAIN = "plain"
    EMPTY = "empty"
    ALARM = "alarm"
    SIGN_IN = "sign-in"


@frozen
class Outline:
    """`parts` and `row_parts` are digests of what the main area holds outside its lists and in them.

    `size` is the number of binary digits in the length of its text. `notice` is None where it holds much.
    On Android only `app` and `fault` are set: a digest of the package in front, and why no app shows.
    """

    heading: str = ""
    parts: str = ""
    row_parts: str = ""
    size: int = 0
    notice: Notice | None = None
    app: str = ""
    fault: str = ""


@frozen
class Census:
    """What a visit saw, sound or not, so that a fix is proved by presence. Baselines do not keep it.

    `shapes` has `KEY:COUNT` for each shape, `rows` a digest of each row's list and words, and `lists` one
    for each kind of row in each list. `undecided` has `CHECK:KEY` for each element that a check could not
    judge. `says` is how a notice begins.
    """

    shapes: str = ""
    rows: str = ""
    lists: str = ""
    undecided: str = ""
    says: str = ""


@frozen
class Row:
    """The row of data that an element lies in. `number` tells the rows of one visit apart.

    `like` is a digest of the list and then one of the row's build. `faults` is how often this
    fault shows in the row. `is_in_all`: it shows in each of several rows.
    """

    like: str
    words: str = ""
    number: int = 0
    faults: int = 1
    is_in_all: bool = False

    @property
    def list(self) -> str:
        return self.like.partition(".")[0]


@frozen
class Component:
    """A finding's `evidence.component`.

    `shape` is `KIND.CLASSES.AROUND.ICON`: digests of the region with the tag and role, of each class, of
    each ancestor and of the icon inside. `way` is how the check fails, such as a pair of colours.
    `passing` is how many of this shape pass; among rows, 1 stands for any number.
    `words` and `style` are digests of what decides a target's size.
    """

    shape: str
    way: str = ""
    passing: int = 0
    row: Row | None = None
    words: str = ""
    style: str = ""

    def as_evidence(self) -> dict[str, Any]:
        """Without what has its default, as a run holds a great many."""
        return asdict(self, filter=lambda field, value: value != field.default)

    @classmethod
    def from_evidence(cls, data: Any) -> "Component | None":
        """By hand, at a fraction of the codec's cost. What is no component counts as none."""
        try:
            return cls(**{**data, "row": Row(**data["row"])} if "row" in data else data)
        except TypeError:
            return None
