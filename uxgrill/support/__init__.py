"""Plumbing that knows nothing of audits: time limits, files, text, addresses and the log."""
