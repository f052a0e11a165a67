"""Where uxgrill overrules axe, or decides what axe left open, by a fact that axe does not look at.

`axe-facts.js` names the fact for each element that axe reported, and `CORRECTIONS` says what follows from it.
"""

from enum import StrEnum
from typing import Any

from attrs import Factory, frozen


class Result(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    REVIEW = "review"


@frozen
class Correction:
    """uxgrill's own result for an element, with its reason and the evidence that replaces axe's."""

    result: Result
    reason: str
    evidence: dict[str, Any] = Factory(dict)


# Stored decisions hold a digest of the reason for a review, so rewording one would void them.
CORRECTIONS = {
    "has-active-descendant": Correction(Result.PASS, "a field scrolls it through aria-activedescendant"),
    "list-of-a-field": Correction(
        Result.REVIEW, "the arrow keys may scroll it from the field that controls it"
    ),
}
