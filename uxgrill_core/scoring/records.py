"""A scorecard. Field names are the keys of its JSON."""

from enum import StrEnum
from typing import Any

from attrs import frozen

BEST, WORST = 4, 1


class Status(StrEnum):
    FAULT = "fault"
    CLEAR = "clear"
    UNMEASURED = "unmeasured"
    INAPPLICABLE = "inapplicable"
    NEEDS_JUDGMENT = "needs-judgment"


class Pillar(StrEnum):
    HIERARCHY = "hierarchy"
    TYPOGRAPHY = "typography"
    COLOR = "color"
    RESPONSIVENESS = "responsiveness"
    ACCESSIBILITY = "accessibility"


@frozen
class Deduction:
    """A rule that fired. It takes one point, or holds the score to `cap`. `path` leads into the bundle."""

    rule: str
    message: str
    path: str
    value: Any
    threshold: str
    cap: int | None = None


@frozen
class Unmeasured:
    """A rule for which the bundle has, at `path`, no evidence or too little to pass it."""

    rule: str
    path: str


@frozen
class PillarScore:
    """`score` is None when the paths in `lacks` are missing. With `unmeasured` rules it is an upper bound.

    `inapplicable` rules are about something that the page does not have, such as paragraphs.
    """

    score: int | None
    deductions: tuple[Deduction, ...]
    unmeasured: tuple[Unmeasured, ...]
    clear: tuple[str, ...]
    lacks: tuple[str, ...] = ()
    inapplicable: tuple[str, ...] = ()

    @property
    def is_upper_bound(self) -> bool:
        return bool(self.unmeasured) and (self.score or WORST) > WORST


@frozen
class PatternResult:
    number: int
    name: str
    severity: int
    status: Status
    path: str
    value: Any
    threshold: str


@frozen
class Patterns:
    """`band` is None when the unmeasured patterns could raise it above `band_at_least`."""

    count: int
    band: str | None
    band_at_least: str
    results: tuple[PatternResult, ...]


@frozen
class PersonaIssue:
    check: str
    pillar: Pillar
    weight: int
    message: str
    path: str
    value: Any
    threshold: str


@frozen
class PersonaResult:
    """`issues` are ranked by weight. With none there is no `priority`."""

    persona: str
    priority: str | None
    issues: tuple[PersonaIssue, ...]
    clear: tuple[str, ...]
    unmeasured: tuple[str, ...]


@frozen
class Scorecard:
    """There is a `total` and a `band` only when all five pillars were measured.

    `method_version` is that of the bundle, or 0 if another collector wrote it.
    """

    url: str
    title: str | None
    total: int | None
    band: str | None
    confidence: int
    warnings: tuple[str, ...]
    pillars: dict[Pillar, PillarScore]
    patterns: Patterns
    personas: tuple[PersonaResult, ...]
    scoring_version: int
    method_version: int = 1
