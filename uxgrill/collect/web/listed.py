"""Moved to `uxgrill.collect.web.collector`."""

from uxgrill.collect.web.collector import held_back as held_back
