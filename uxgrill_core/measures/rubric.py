"""The rubric as data, and the hash that says whether two runs were judged alike."""

import json
from typing import Any

from uxgrill_core.measures import ANDROID_CHECKS, CHECKS, axe
from uxgrill_core.measures.check import Check
from uxgrill_core.measures.forms import FORM_CHECKS
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.severity import SEVERITY_BY_AXE_IMPACT, SEVERITY_BY_CHECK

AXE_VERSION = "4.14.1"

# Raise this with any change to uxgrill/web/probes/{identity,stable-text}.js that renames an element.
LOCATOR_SCHEME = 1

# Spelled out, so that a check added to the catalogue voids nobody's baseline.
_HASHED_CHECKS = (
    "axe-violations",
    "console-errors",
    "horizontal-overflow",
    "journey-failed",
    "journey-step-count",
    "target-size-floor",
    "target-size-target",
    "title-mismatch",
)


def rubric_hash(*, axe_version: str = AXE_VERSION, locator_scheme: int = LOCATOR_SCHEME) -> str:
    """A hash of the rubric: its checks' thresholds and severities, axe's setup and the locator scheme."""
    basis = {
        "checks": {check_id: _hashed_part(CHECKS[check_id]) for check_id in _HASHED_CHECKS},
        "axe_tags": axe.TAGS,
        "axe_version": axe_version,
        "locator_scheme": locator_scheme,
    }
    return sha256(json.dumps(basis, sort_keys=True))


def describe_rubric() -> dict[str, Any]:
    """The whole rubric as a JSON value, wording included."""
    return {
        "rubric_hash": rubric_hash(),
        "axe_version": AXE_VERSION,
        "axe_tags": list(axe.TAGS),
        "locator_scheme": LOCATOR_SCHEME,
        "checks": [_description(check) for check in CHECKS.values()],
        "android_checks": [_description(check) for check in ANDROID_CHECKS.values()],
        "form_checks": [_description(check) for check in FORM_CHECKS.values()],
    }


def _description(check: Check[Any]) -> dict[str, Any]:
    wording = {"measures": check.measures, "wcag": check.wcag, "fix": check.fix, "misses": check.misses}
    return {
        "id": check.id,
        **_hashed_part(check),
        "revision": check.revision,
        "profile": check.profile.value,
        **wording,
        "act": list(check.act),
    }


def _hashed_part(check: Check[Any]) -> dict[str, Any]:
    """A check's severity and thresholds, which are the part of it that the rubric hash covers."""
    by_impact = {impact: severity.value for impact, severity in SEVERITY_BY_AXE_IMPACT.items()}
    fixed = check.severity or SEVERITY_BY_CHECK.get(check.id)
    severity = fixed.value if fixed else by_impact
    return {"severity": severity, "thresholds": dict(check.thresholds)}
