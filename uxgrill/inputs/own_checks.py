"""Loads the checks that a user has written, from a file or from an installed package."""

import re
import runpy
import traceback
from collections.abc import Callable, Iterable
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from attrs import field, frozen

from uxgrill.inputs.arguments import StrPath
from uxgrill_core.measures import CATALOGUES
from uxgrill_core.schema import Severity
from uxgrill_core.schema.choices import OwnCheckEntry, Problem
from uxgrill_core.schema.finding import ANDROID_PREFIX, AXE_PREFIX

__all__ = ["OwnCheck", "Problem"]

_RESERVED_PREFIXES = (AXE_PREFIX, ANDROID_PREFIX, "target-size-")
_ENTRY_POINT_GROUP = "uxgrill.checks"


def _validate_id(check: object, attribute: object, check_id: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9-]{1,63}", check_id):
        raise ValueError(f"the id {check_id!r} must be 2 to 64 lower-case letters, digits and hyphens")
    if check_id.startswith(_RESERVED_PREFIXES) or any(check_id in checks for checks in CATALOGUES.values()):
        raise ValueError(f"the id {check_id} belongs to uxgrill's own checks")


def _severity(level: Severity | str) -> Severity:
    return Severity(level.lower())


@frozen(kw_only=True)
class OwnCheck:
    """A check that a user writes: a JavaScript probe that reads the page, and a Python judge of its result.

    `probe` is a function of `page`, whose `select(css)` gives the visible matching elements. `judge` gets
    what the probe returns, as JSON values in which each element is an `Element`. Raise `revision` whenever
    either changes what the check finds, so that nothing reads as fixed.
    """

    id: str = field(validator=_validate_id)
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
        """The description of this check that a run stores."""
        return OwnCheckEntry(
            self.id, self.measures, self.fix, self.severity, self.wcag, self.misses, self.revision
        )


def load_own_checks(source: StrPath) -> list[OwnCheck]:
    """Loads the checks in a Python file (a path) or an entry point (a name). Raises ValueError on failure."""
    source = source if isinstance(source, str) else Path(source)
    if isinstance(source, str) and source not in (names := entry_points(group=_ENTRY_POINT_GROUP).names):
        installed = ", ".join(sorted(names)) or "none"
        raise ValueError(f"{source} is neither a .py file nor an installed check; installed: {installed}")
    try:
        if isinstance(source, Path):
            values = list(runpy.run_path(str(source)).values())
        else:
            loaded = entry_points(group=_ENTRY_POINT_GROUP)[source].load()
            values = [loaded, *getattr(loaded, "__dict__", {}).values()]  # a check, or a module of them
    except OSError as error:
        raise ValueError(f"{source} cannot be read: {error.strerror}") from None
    except (Exception, SystemExit) as error:  # noqa: BLE001 - the user's code may raise anything
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(source)]
        place = f"{source}:{lines[-1]}" if lines else source
        raise ValueError(f"{place} failed: {type(error).__name__}: {error}") from None
    if not (checks := [value for value in values if isinstance(value, OwnCheck)]):
        raise ValueError(f"{source} defines no uxgrill.OwnCheck")
    return checks
