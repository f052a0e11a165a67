"""Loads the checks that a user has written, from a file or from an installed package."""

import runpy
import traceback
from importlib.metadata import entry_points
from pathlib import Path

from uxgrill.own_check import OwnCheck

GROUP = "uxgrill.checks"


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
