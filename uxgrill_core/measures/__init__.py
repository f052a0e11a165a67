"""The checks: pure functions from readings to defects."""

from typing import Any

from uxgrill_core.measures import axe, console_errors, journey, overflow, target_size, title
from uxgrill_core.measures.android import ANDROID_CHECKS
from uxgrill_core.measures.check import Check
from uxgrill_core.schema.finding import ALL_AXE_RULES, ANDROID_PREFIX, AXE_PREFIX
from uxgrill_core.schema.observations import Platform
from uxgrill_core.schema.visit import VisitKind

__all__ = ["ANDROID_CHECKS", "CHECKS"]

CHECKS: dict[str, Check[Any]] = {
    check.id: check
    for check in (
        axe.CHECK,
        console_errors.CHECK,
        journey.STEP_COUNT,
        journey.FAILED,
        target_size.FLOOR,
        target_size.TARGET,
        overflow.CHECK,
        title.CHECK,
    )
}

CATALOGUES = {Platform.WEB: CHECKS, Platform.ANDROID: ANDROID_CHECKS}


def catalogue_id(check_id: str) -> str:
    """The catalogue entry that a finding's check id belongs to."""
    return ALL_AXE_RULES if check_id.startswith(AXE_PREFIX) else check_id


def requested_checks(
    kind: VisitKind, only: tuple[str, ...], platform: Platform = Platform.WEB
) -> tuple[Check[Any], ...]:
    """The checks that a run limited to `only` asks of a visit of this kind."""
    named = {catalogue_id(check_id) for check_id in only}
    checks = CATALOGUES[platform]
    if ALL_AXE_RULES in only:  # on Android, these stand in for axe
        named.update(check_id for check_id in checks if check_id.startswith(ANDROID_PREFIX))
    return tuple(check for check in checks.values() if check.kind is kind and (not only or check.id in named))
