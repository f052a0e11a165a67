"""The evidence bundle: its records, the facts that probes report, and the rules that fill it from them."""

from uxgrill_core.evidence.codec import bundle_from_json, bundle_to_json
from uxgrill_core.evidence.records.bundle import Bundle

__all__ = ["Bundle", "bundle_from_json", "bundle_to_json"]
