"""Visits Android screens, live or saved."""
