"""Moved to `uxgrill_core.evidence.derive.looks`."""

from uxgrill_core.evidence.derive.looks import contrast as contrast
from uxgrill_core.evidence.derive.looks import failing as failing
