"""Moved to `uxgrill.reports.pictures`."""

from uxgrill.reports.pictures import Drawing as Drawing
