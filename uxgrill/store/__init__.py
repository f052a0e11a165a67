"""Reads and writes the files that uxgrill stores: runs, the ledger, baselines, bundles and verdicts."""
