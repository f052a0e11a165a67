"""Collects evidence bundles. `uxgrill_core.scoring` scores them."""

from uxgrill.commands.evidence.borrowed import evidence_of, evidence_of_async
from uxgrill.commands.evidence.collecting import collect_evidence

__all__ = ["collect_evidence", "evidence_of", "evidence_of_async"]
