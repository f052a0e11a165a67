"""Collects evidence bundles, and reads stored ones. Scoring them is `uxgrill_core.scoring`'s."""

from uxgrill.commands.evidence.borrowed import evidence_of, evidence_of_async
from uxgrill.commands.evidence.collecting import collect_evidence
from uxgrill.store.bundles import load_bundle

__all__ = ["collect_evidence", "evidence_of", "evidence_of_async", "load_bundle"]
