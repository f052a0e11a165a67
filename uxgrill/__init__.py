"""Audits web pages with a real browser. The judging is `uxgrill_core`'s."""

import importlib
from typing import TYPE_CHECKING, Any

from uxgrill.errors import CannotMeasureError, InputError, UxgrillError

if TYPE_CHECKING:
    from uxgrill.auditing import AuditResult, audit
    from uxgrill.store.run_reader import load_observations, load_run

__all__ = [
    "AuditResult",
    "CannotMeasureError",
    "InputError",
    "UxgrillError",
    "audit",
    "load_observations",
    "load_run",
]

# Imported on first use, so that `uxgrill --help` does not wait for them.
_HOMES = {
    "AuditResult": "uxgrill.auditing",
    "audit": "uxgrill.auditing",
    "load_observations": "uxgrill.store.run_reader",
    "load_run": "uxgrill.store.run_reader",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'uxgrill' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
