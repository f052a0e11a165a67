"""The records of a scorecard. Field names are the keys of its JSON."""

from enum import StrEnum
from typing import Any

from attrs import frozen

BEST, WORST = 4, 1


class Status(StrEnum):
    """The outcome of a scoring rule or a pattern. `CLEAR` means that it was measured and passed."""

    FAULT = "fault"
    CLEAR = "clear"
    UNMEASURED = "unmeasured"
    INAPPLICABLE = "inapplicable"
    NEEDS_JUDGMENT = "needs-judgment"


class Pillar(StrEnum):
    """One of the five aspects of a page that each get a score from 1 to 4."""

    HIERARCHY = "hierarchy"
    TYPOGRAPHY = "typography"
    COLOR = "color"
    RESPONSIVENESS = "responsiveness"
    ACCESSIBILITY = "accessibility"


@frozen
class Deduction:
    """A failed rule, with the `value` at `path` in the bundle. It costs a point, or sets a `cap` instead."""

    rule: str
    message: str
    path: str
    value: Any
    threshold: str
    cap: int | None = None


@frozen
class Unmeasured:
    """A rule that could not be judged, because the evidence at `path` in the bundle is missing or partial."""

    rule: str
    path: str


@frozen
class PillarScore:
    """One pillar's score from 1 to 4, and the outcome of each of its rules.

    `score` is None if the bundle lacks the paths in `lacks`. With `unmeasured` rules it is an upper bound.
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
    """Whether one visual pattern was found, and the `value` at `path` in the bundle that decided it."""

    number: int
    name: str
    severity: int
    status: Status
    path: str
    value: Any
    threshold: str

    @property
    def rule(self) -> str:
        return f"pattern-{self.number}"


@frozen
class PatternSummary:
    """How many visual patterns were found, the `band` that rates that count, and each pattern's result.

    `band` is None if the unmeasured patterns could raise it above `band_at_least`.
    """

    count: int
    band: str | None
    band_at_least: str
    results: tuple[PatternResult, ...]


@frozen
class PersonaIssue:
    """A failed rule that matters to a persona, with that persona's `weight` for its pillar."""

    check: str
    pillar: Pillar
    weight: int
    message: str
    path: str
    value: Any
    threshold: str


@frozen
class PersonaResult:
    """The issues of one persona, highest weight first. `priority` is None if there are none."""

    persona: str
    priority: str | None
    issues: tuple[PersonaIssue, ...]
    clear: tuple[str, ...]
    unmeasured: tuple[str, ...]


@frozen
class Scorecard:
    """The scores of one page: five pillars, their total out of 20, the visual patterns and the personas.

    There is a `total` and a `band` only if all five pillars were measured. `method_version` is that of the
    bundle, or 0 if another collector wrote it.
    """

    url: str
    title: str | None
    total: int | None
    band: str | None
    confidence: int
    warnings: tuple[str, ...]
    pillars: dict[Pillar, PillarScore]
    patterns: PatternSummary
    personas: tuple[PersonaResult, ...]
    scoring_version: int
    method_version: int = 1
