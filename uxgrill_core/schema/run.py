"""An evaluated run: its record and its findings."""

from attrs import Factory, field, frozen

from uxgrill_core.schema.coverage import Skip, SkipReason, VisitCoverage
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.finding_evidence import FindingEvidence, as_evidence
from uxgrill_core.schema.observations import SCHEMA_VERSION, RunHeader
from uxgrill_core.schema.visit import Visit


@frozen
class CompareCounts:
    """How many findings a comparison with an earlier run put in each class."""

    new: int = 0
    persisting: int = 0
    fixed: int = 0
    unmeasured: int = 0


@frozen
class FailedStep:
    visit: Visit
    index: int
    verb: str
    error: str


@frozen
class ReviewItem:
    """A case that a check could not decide, and a person has to: neither a finding nor a pass.

    `repeats` are the same doubt about elements that look the same, in the same place of other rows or items.
    """

    check_id: str
    locator: str
    fingerprint: str
    reason: str
    visit: Visit
    selector: str | None = None
    evidence: FindingEvidence = field(factory=FindingEvidence, converter=as_evidence, hash=False)
    appearance: int = 0
    repeats: "tuple[ReviewItem, ...]" = ()


@frozen
class OverruledViolation:
    """A violation that axe reported and that is no finding. `summary` is axe's, and `reason` uxgrill's."""

    check_id: str
    locator: str
    selector: str
    summary: str
    reason: str


@frozen
class RunRecord:
    """The summary of an evaluated run, with its coverage and skips but not its findings.

    It is stored as `run.json`, where the header's fields stand beside the others.
    """

    header: RunHeader
    rubric_hash: str
    viewports: tuple[str, ...]
    routes: tuple[str, ...]
    counts_by_severity: dict[str, int]
    provisional_count: int
    skipped: tuple[Skip, ...]
    coverage: tuple[VisitCoverage, ...]
    failed_steps: tuple[FailedStep, ...] = ()
    compare: CompareCounts = Factory(CompareCounts)
    pencil_coverage: tuple[dict[str, str], ...] = ()
    schema_version: int = SCHEMA_VERSION
    review: tuple[ReviewItem, ...] = ()
    overruled: tuple[OverruledViolation, ...] = ()

    @property
    def measured_everything(self) -> bool:
        """Whether nothing was skipped, apart from the optional design coverage."""
        return all(skip.reason is SkipReason.PENCIL_UNAVAILABLE for skip in self.skipped)


@frozen
class Run:
    """An evaluated run: its record, and its findings sorted by locator and then by check id."""

    record: RunRecord
    findings: tuple[Finding, ...]

    @property
    def review(self) -> tuple[ReviewItem, ...]:
        return self.record.review
