"""A check of the user's own."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from attrs import field, frozen

from uxgrill_core.measures import CATALOGUES
from uxgrill_core.schema import Severity
from uxgrill_core.schema.choices import OwnCheckEntry, Problem
from uxgrill_core.schema.finding import ANDROID_PREFIX, AXE_PREFIX

__all__ = ["OwnCheck", "Problem"]

_RESERVED = (AXE_PREFIX, ANDROID_PREFIX, "target-size-")


def _free_id(check: object, attribute: object, check_id: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9-]{1,63}", check_id):
        raise ValueError(f"the id {check_id!r} must be 2 to 64 lower-case letters, digits and hyphens")
    if check_id.startswith(_RESERVED) or any(check_id in checks for checks in CATALOGUES.values()):
        raise ValueError(f"the id {check_id} belongs to uxgrill's own checks")


def _severity(level: Severity | str) -> Severity:
    return Severity(level.lower())


@frozen(kw_only=True)
class OwnCheck:
    """`probe` is a JavaScript function of `page`, whose `select(css)` gives the visible matching elements.

    `judge` gets what the probe returns, as JSON values in which each element is an `Element`.
    Raise `revision` whenever either changes what the check finds, so that nothing reads as fixed.
    """

    id: str = field(validator=_free_id)
    probe: str
    judge: Callable[[Any], Iterable[Problem]]
    measures: str
    fix: str
    severity: Severity = field(default=Severity.MEDIUM, converter=_severity)
    wcag: str | None = None
    misses: str = ""
    revision: int = 1

    @property
    def entry(self) -> OwnCheckEntry:
        return OwnCheckEntry(
            self.id, self.measures, self.fix, self.severity, self.wcag, self.misses, self.revision
        )
