"""Moved to `uxgrill.collect.failures`."""

from uxgrill.collect.failures import record_begun as record_begun
