"""Collects evidence bundles, and reads stored ones. Scoring them is `uxgrill_core.scoring`'s."""

from uxgrill.evidence.borrowed import evidence_of, evidence_of_async
from uxgrill.evidence.collecting import collect_evidence
from uxgrill.evidence.files import load_bundle

__all__ = ["collect_evidence", "evidence_of", "evidence_of_async", "load_bundle"]
