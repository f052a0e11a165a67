"""Moved to `uxgrill_core.evidence.records.bundle`."""

from uxgrill_core.evidence.records.bundle import Mark as Mark
from uxgrill_core.evidence.records.bundle import Marks as Marks
