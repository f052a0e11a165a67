"""An evaluated run: its record and its findings."""

from attrs import Factory, field, frozen

from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.finding_evidence import FindingEvidence, as_evidence
from uxgrill_core.schema.observations import SCHEMA_VERSION, RunHeader
from uxgrill_core.schema.skip import Skip, SkipReason
from uxgrill_core.schema.visit import Visit


@frozen
class CompareCounts:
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
    """Something that a check could not decide, and a person has to: neither a finding nor a pass."""

    check_id: str
    locator: str
    fingerprint: str
    reason: str
    visit: Visit
    selector: str | None = None
    evidence: FindingEvidence = field(factory=FindingEvidence, converter=as_evidence, hash=False)
    appearance: int = 0


@frozen
class RunRecord:
    """The contents of `run.json`, where the header's fields stand beside the others."""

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

    @property
    def measured_everything(self) -> bool:
        """Design coverage is an optional extra, so its absence does not count."""
        return all(skip.reason is SkipReason.PENCIL_UNAVAILABLE for skip in self.skipped)


@frozen
class Run:
    """`findings` are sorted by locator, then by check id."""

    record: RunRecord
    findings: tuple[Finding, ...]

    @property
    def review(self) -> tuple[ReviewItem, ...]:
        return self.record.review
