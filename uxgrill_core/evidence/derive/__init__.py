"""Derives a bundle's fields from the facts that probes report. All thresholds of collection are here."""
