"""Loads the checks that a user has written, from a file or from an installed package."""

import re
import runpy
import traceback
from collections.abc import Callable, Iterable
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from attrs import field, frozen

from uxgrill_core.measures import CATALOGUES
from uxgrill_core.schema import Severity
from uxgrill_core.schema.choices import OwnCheckEntry, Problem
from uxgrill_core.schema.finding import ANDROID_PREFIX, AXE_PREFIX

__all__ = ["OwnCheck", "Problem"]

_RESERVED = (AXE_PREFIX, ANDROID_PREFIX, "target-size-")


GROUP = "uxgrill.checks"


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


def load_own_checks(source: str | Path) -> list[OwnCheck]:
    """A path is a Python file, and a name an entry point. Raises ValueError with what is wrong."""
    try:
        values = runpy.run_path(str(source)).values() if isinstance(source, Path) else _installed(source)
    except _NotInstalledError:
        raise
    except OSError as error:
        raise ValueError(f"{source} cannot be read: {error.strerror}") from None
    except (Exception, SystemExit) as error:  # noqa: BLE001 - it is anyone's code
        raise ValueError(
            f"{source}{_line_of(error, source)} failed: {type(error).__name__}: {error}"
        ) from None
    if not (checks := [value for value in values if isinstance(value, OwnCheck)]):
        raise ValueError(f"{source} defines no uxgrill.OwnCheck")
    return checks


class _NotInstalledError(ValueError):
    pass


def _installed(name: str) -> list[object]:
    points = entry_points(group=GROUP)
    if name not in points.names:
        installed = ", ".join(sorted(points.names)) or "none"
        raise _NotInstalledError(
            f"{name} is neither a .py file nor an installed check; installed: {installed}"
        )
    loaded = points[name].load()
    return [loaded, *getattr(loaded, "__dict__", {}).values()]


def _line_of(error: BaseException, source: str | Path) -> str:
    lines = [
        frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(source)
    ]
    return f":{lines[-1]}" if lines else ""
