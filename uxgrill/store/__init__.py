"""Run folders and the ledger."""
