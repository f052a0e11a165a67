"""Moved to `uxgrill.reports.digest`."""

from uxgrill.reports.digest import run_summary as run_summary
