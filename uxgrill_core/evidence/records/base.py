"""Moved to `uxgrill_core.evidence.records`."""

from uxgrill_core.evidence.records import Record as Record
