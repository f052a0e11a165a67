"""The catalogues of checks, and which of them a run asks for. A check is a pure function of a reading."""

from typing import Any

from uxgrill_core.measures import axe, console_errors, journey, overflow, target_size, title
from uxgrill_core.measures.android import ANDROID_CHECKS
from uxgrill_core.measures.check import Check, own_check
from uxgrill_core.measures.forms import FORM_CHECKS
from uxgrill_core.measures.full import FULL_CHECKS
from uxgrill_core.measures.lost_semantics import SEMANTICS_LOST
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.finding import ALL_AXE_RULES, ANDROID_PREFIX, AXE_PREFIX
from uxgrill_core.schema.observations import Platform, Settings
from uxgrill_core.schema.visit import VisitKind

__all__ = ["ANDROID_CHECKS", "CHECKS", "Check"]

CHECKS: dict[str, Check[Any]] = {  # The built-in checks of web pages, by id.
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
        SEMANTICS_LOST,
        *FULL_CHECKS,
    )
}

CATALOGUES = {Platform.WEB: CHECKS, Platform.ANDROID: ANDROID_CHECKS, Platform.FORMS: FORM_CHECKS}


def built_in_check(check_id: str) -> Check[Any] | None:
    """The check with exactly this id, on any platform. None for an axe rule or a user's own check."""
    return CHECKS.get(check_id) or ANDROID_CHECKS.get(check_id) or FORM_CHECKS.get(check_id)


def catalogue_id(check_id: str) -> str:
    """The catalogue entry that a finding's check id belongs to."""
    return ALL_AXE_RULES if check_id.startswith(AXE_PREFIX) else check_id


def catalogue_of(settings: Settings, platform: Platform | None = None) -> dict[str, Check[Any]]:
    """The checks of a run by id: those of its profile, those that it names, and the user's own."""
    platform, choices = platform or settings.platform, settings.choices
    built_in = {
        check.id: check
        for check in CATALOGUES[platform].values()
        if check.profile in (Profile.RUBRIC, choices.profile) or check.id in settings.only
    }
    return built_in | {entry.id: own_check(entry) for entry in choices.own}


def requested_checks(
    kind: VisitKind, settings: Settings, platform: Platform | None = None
) -> tuple[Check[Any], ...]:
    """The checks that a run asks of a visit of this kind. `only` outweighs `off`."""
    checks, only = catalogue_of(settings, platform), settings.only
    named = {catalogue_id(check_id) for check_id in only} or checks.keys() - settings.choices.off
    if ALL_AXE_RULES in only:  # on Android, these stand in for axe
        named.update(check_id for check_id in checks if check_id.startswith(ANDROID_PREFIX))
    return tuple(check for check in checks.values() if check.kind is kind and check.id in named)
