"""Collects evidence bundles, and reads stored ones. `uxgrill_core.scoring` scores them."""

from uxgrill.commands.evidence.borrowed import evidence_of, evidence_of_async
from uxgrill.commands.evidence.collecting import collect_evidence
from uxgrill.store.bundles import load_bundle

__all__ = ["collect_evidence", "evidence_of", "evidence_of_async", "load_bundle"]
