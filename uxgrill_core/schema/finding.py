"""The finding: one defect of one element, page or journey."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from attrs import field, frozen

from uxgrill_core.schema.finding_evidence import FindingEvidence, as_evidence
from uxgrill_core.schema.fingerprint import SCOPE, cut_locator, fingerprint
from uxgrill_core.schema.severity import SEVERITY_BY_AXE_IMPACT, SEVERITY_BY_CHECK, Severity

AXE_PREFIX = "axe-"
ANDROID_PREFIX = "android-"
ALL_AXE_RULES = "axe-violations"


class Build(StrEnum):
    """Whether the app under test is a development or a production build."""

    DEV = "dev"
    PROD = "prod"


class Owner(StrEnum):
    """Who can fix an Android finding: the app's builder, or only the makers of CommCare or Android."""

    APP = "app"
    PLATFORM = "platform"


@frozen
class Finding:
    """One fault that a check found in an element, a page or a journey.

    `locator` says where, and `fingerprint` identifies it across runs. A `provisional` finding never blocks.
    In JSON, `check_id` is spelled `checkId`.
    """

    scope: str
    check_id: str
    locator: str
    severity: Severity
    provisional: bool
    fingerprint: str
    message: str
    evidence: FindingEvidence = field(converter=as_evidence, hash=False)

    @property
    def is_platforms(self) -> bool:
        """Whether only the makers of CommCare or Android can fix it."""
        return self.evidence.get("owner") == Owner.PLATFORM.value

    @property
    def is_advice(self) -> bool:
        """Whether it is only worth fixing, and breaks no rule of WCAG at level A or AA."""
        return self.evidence.get("advice") is True

    @property
    def is_against_baseline(self) -> bool:
        """Whether only the comparison with a baseline found it, and not the page alone."""
        # An older run marks faded texts too, which only a baseline then told from hidden ones.
        return "againstBaseline" in self.evidence and not self.check_id.startswith(AXE_PREFIX)


def make_finding(
    check_id: str,
    locator: str,
    *,
    severity: Severity | str | None = None,
    message: str = "",
    evidence: Mapping[str, Any] | None = None,
    build: Build | str = Build.PROD,
) -> Finding:
    """Make a finding and its fingerprint from the full, uncut locator.

    Without `severity`, the rubric's tables decide; for an axe rule they go by `evidence["impact"]`.
    """
    if check_id == ALL_AXE_RULES:
        raise ValueError(f"{ALL_AXE_RULES} names a group of checks; a finding names its rule, as axe-RULE")
    facts = as_evidence(dict(evidence or {}))
    return Finding(
        scope=SCOPE,
        check_id=check_id,
        locator=cut_locator(locator),
        severity=_rubric_severity(check_id, facts) if severity is None else Severity(severity),
        # A development build's geometry is not the geometry that users get.
        provisional=Build(build) is Build.DEV and check_id.startswith("target-size-"),
        fingerprint=fingerprint(check_id, locator),
        message=" ".join(message.split()),
        evidence=facts,
    )


def _rubric_severity(check_id: str, evidence: FindingEvidence) -> Severity:
    if check_id.startswith(AXE_PREFIX):
        return SEVERITY_BY_AXE_IMPACT.get(evidence.get("impact") or "", SEVERITY_BY_AXE_IMPACT["unknown"])
    if check_id not in SEVERITY_BY_CHECK:
        raise ValueError(f"the rubric has no check {check_id!r}, so its finding needs a severity")
    return SEVERITY_BY_CHECK[check_id]
