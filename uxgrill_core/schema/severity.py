"""Severities, and the thresholds that a gate can be set to."""

from enum import StrEnum


class Severity(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"

    @property
    def rank(self) -> int:
        """0 for the most severe, so that sorting puts the worst first."""
        return list(Severity).index(self)


class FailOn(StrEnum):
    """The lowest severity that fails the gate."""

    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"
    NEVER = "never"

    def is_reached_by(self, severity: Severity) -> bool:
        return self is not FailOn.NEVER and severity.rank <= Severity(self.value).rank


SEVERITY_BY_CHECK = {
    "console-errors": Severity.MEDIUM,
    "horizontal-overflow": Severity.MEDIUM,
    "journey-failed": Severity.HIGH,
    "journey-step-count": Severity.MEDIUM,
    "target-size-floor": Severity.HIGH,
    "target-size-target": Severity.MEDIUM,
    "title-mismatch": Severity.LOW,
}

SEVERITY_BY_AXE_IMPACT = {
    "critical": Severity.HIGH,
    "serious": Severity.HIGH,
    "moderate": Severity.MEDIUM,
    "minor": Severity.LOW,
    "unknown": Severity.LOW,
}
