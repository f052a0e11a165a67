"""Moved to `uxgrill.collect.web.supervisor`."""

from uxgrill.collect.web.supervisor import Launch as Launch
from uxgrill.collect.web.supervisor import RestartingBrowser as RestartingBrowser
