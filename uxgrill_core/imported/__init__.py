"""Makes runs of what other tools have found."""

from uxgrill_core.imported.axe import run_from_axe as run_from_axe
from uxgrill_core.imported.findings import run_from_findings as run_from_findings
