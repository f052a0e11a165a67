"""The verdict on a run of captured journeys. Field names are the keys of the stored file."""

from enum import StrEnum

from attrs import Factory, frozen

VERDICT_VERSION = 1


class Dimension(StrEnum):
    """The aspects on which a journey is graded."""

    CLARITY = "clarity"
    FLOW_PREDICTABILITY = "flow_predictability"
    ERROR_RECOVERY = "error_recovery"
    TIME_BUDGET = "time_budget"
    JOURNEY_COMPLETION = "journey_completion"
    CAPTURE_ROBUSTNESS = "capture_robustness"


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"


class Disposition(StrEnum):
    """What a verdict recommends doing with the build."""

    APPROVE = "approve"
    ITERATE = "iterate"
    REJECT = "reject"


class Urgency(StrEnum):
    """The severity of a concern."""

    BLOCKER = "BLOCKER"
    WARN = "WARN"
    INFO = "INFO"


class Party(StrEnum):
    """Who can act on a concern."""

    PRODUCT = "PRODUCT"  # the app's builder
    INSTRUMENT = "INSTRUMENT"  # the author of the test cases
    HARNESS = "HARNESS"  # whoever captures and grades
    PROMPT = "PROMPT"  # whoever chose the model judge


class GradeSource(StrEnum):
    RULE = "rule"
    MODEL = "model"


@frozen
class Concern:
    """A problem that grading noticed, with how urgent it is and who can act on it."""

    severity: Urgency
    owner: Party
    message: str


@frozen
class Grade:
    """The grade of one journey on one dimension. `level` and `score` are None where it does not apply."""

    level: int | None
    score: float | None
    measured: bool
    reason: str
    frames: tuple[str, ...] = ()
    source: GradeSource = GradeSource.RULE


@frozen
class UnreachedCriterion:
    """A pass criterion that a journey's capture did not reach, and why."""

    criterion: str
    reason: str


@frozen
class JourneyVerdict:
    """The grades and the result of one journey.

    `unaccounted` are the criteria that nothing graded and nobody listed as not reached.
    """

    ref: str
    journey: str
    is_smoke: bool
    score: float
    verdict: Outcome
    note: str
    hard_deductions: tuple[Dimension, ...]
    dimensions: dict[Dimension, Grade]
    not_reached: tuple[UnreachedCriterion, ...]
    unaccounted: tuple[str, ...]
    unreadable_frames: tuple[str, ...]


@frozen
class DimensionScore:
    score: float
    weight: float
    reason: str


@frozen
class UnreachedInJourney:
    """A pass criterion that was not reached, and the journey that it belongs to."""

    journey: str
    criterion: str


@frozen
class VerdictGate:
    threshold: float
    disposition: Disposition


@frozen
class Inputs:
    """What a verdict was made from. `digests` maps the name of each input to its SHA-256.

    `flows`, `test_cases` and `apps` are the options of those names, relative to the run folder.
    """

    digests: dict[str, str] = Factory(dict)
    flows: str | None = None
    test_cases: str | None = None
    apps: tuple[str, ...] = ()


@frozen
class VerdictHeading:
    """The fields of a verdict that the caller supplies: what was graded, when, and from which files."""

    target: str
    ran_at: str
    capture_path: str
    artifact_refs: dict[str, str] = Factory(dict)
    inputs: Inputs = Factory(Inputs)


@frozen(kw_only=True)
class Verdict:
    """The result of grading a run of captured journeys: the scores, the concerns, and pass or fail."""

    schema_version: int = VERDICT_VERSION
    skill: str = "app-ux-eval"
    target: str
    mode: str = "deep"
    ran_at: str
    capture_path: str
    artifact_refs: dict[str, str]
    overall_score: float
    overall_score_pre_cap: float
    verdict: Outcome
    summary: str
    dimensions: dict[Dimension, DimensionScore]
    per_item: tuple[JourneyVerdict, ...]
    auto_surfaced: tuple[Concern, ...]
    not_reached: tuple[UnreachedInJourney, ...]
    gate: VerdictGate
    rubric_version: int
    inputs: Inputs

    @property
    def read_every_frame(self) -> bool:
        return not any(item.unreadable_frames for item in self.per_item)
