from uxgrill_core.triage.grouping import CaseGroup as CaseGroup
from uxgrill_core.triage.grouping import as_finding as as_finding
from uxgrill_core.triage.grouping import group_cases as group_cases
