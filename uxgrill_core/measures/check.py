"""What a check is: its catalogue entry, the reading it needs, and a pure function of that reading."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, Generic, TypeVar, cast

from attrs import Factory, evolve, frozen

from uxgrill_core.schema.readings import Element, Gap
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.visit import VisitKind

R = TypeVar("R")
S = TypeVar("S")


class Source(StrEnum):
    """The readings that checks draw on, under the names that a skip gives them."""

    AXE = "a11y"
    TARGETS = "eval:target-size"
    WIDTHS = "eval:overflow"
    TITLE = "get:title"
    ERRORS = "errors"
    WALK = "walk"
    VIEWS = "hierarchy"


@frozen
class Defect:
    """A finding before it has a locator. `subject` is the locator's last part.

    `check_id` is set only by a check that stands for many.
    """

    subject: str
    message: str = ""
    evidence: dict[str, Any] = Factory(dict)
    check_id: str | None = None


@frozen
class Judgement:
    """`parameters` are the choices that the result depends on, and must be equal for `fixed`.

    `gap` is for a check that finds a part of its reading missing. It then counts as not measured.
    """

    defects: tuple[Defect, ...] = ()
    undecided: tuple[Defect, ...] = ()
    parameters: dict[str, Any] = Factory(dict)
    frames_left_out: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    detail: str = ""
    applicable: bool = True
    gap: Gap | None = None


NOT_APPLICABLE = Judgement(applicable=False)


@frozen
class Check(Generic[R]):
    """Raise `revision` when the check's logic changes which findings it gives for the same page.

    `severity` is for a check that the rubric's own table does not list.
    """

    id: str
    source: Source
    judge: Callable[[R], Judgement]
    measures: str
    fix: str
    wcag: str | None = None
    thresholds: Mapping[str, float] = Factory(dict)
    revision: int = 1
    severity: Severity | None = None

    def reading(self, source: Source, judge: Callable[[S], Judgement]) -> "Check[S]":
        """The same check, with the same thresholds, of another platform's reading."""
        return evolve(cast("Check[S]", self), source=source, judge=judge)

    @property
    def kind(self) -> VisitKind:
        return VisitKind.JOURNEY if self.source is Source.WALK else VisitKind.ROUTE


def element_evidence(element: Element) -> dict[str, Any]:
    evidence: dict[str, Any] = {"selector": element.selector, "html": element.snippet}
    if box := element.box:
        evidence["box"] = [round(number) for number in (box.x, box.y, box.width, box.height)]
    return evidence


def pixels(length: float) -> float:
    """A length for people to read, cut and not rounded: 23.999 must not show as 24."""
    hundredths = int(length * 100) / 100
    return int(hundredths) if hundredths.is_integer() else hundredths
