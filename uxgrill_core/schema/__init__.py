"""The records that drivers, the core and stored runs share."""

from uxgrill_core.schema.codec import RecordError, from_json, to_json
from uxgrill_core.schema.coverage import (
    CheckCoverage,
    Conditions,
    CoverageState,
    Regions,
    Skip,
    SkipReason,
    VisitCoverage,
)
from uxgrill_core.schema.decision import Ignore
from uxgrill_core.schema.finding import Build, Finding, Owner, make_finding
from uxgrill_core.schema.fingerprint import fingerprint
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy
from uxgrill_core.schema.native import NativePage
from uxgrill_core.schema.observations import (
    Missed,
    Observations,
    Page,
    Platform,
    RunHeader,
    RunStatus,
    Settings,
    VisitObservation,
    Walk,
    WalkedStep,
)
from uxgrill_core.schema.readings import (
    AxeNode,
    AxeResults,
    AxeRule,
    Box,
    Element,
    ErrorKind,
    Gap,
    PageError,
    PageErrors,
    Target,
    Targets,
    Title,
    Widths,
)
from uxgrill_core.schema.run import Run, RunRecord
from uxgrill_core.schema.severity import FailOn, Severity
from uxgrill_core.schema.steps import Action, By, Query, Verb
from uxgrill_core.schema.viewport import Device, Preferences, Screen, Viewport
from uxgrill_core.schema.visit import PlannedVisit, Shard, Visit, VisitKind, plan_visits

__all__ = [
    "Action",
    "AxeNode",
    "AxeResults",
    "AxeRule",
    "Bounds",
    "Box",
    "Build",
    "By",
    "CheckCoverage",
    "Conditions",
    "CoverageState",
    "Device",
    "Element",
    "ErrorKind",
    "FailOn",
    "Finding",
    "Gap",
    "Hierarchy",
    "Ignore",
    "Missed",
    "NativePage",
    "Observations",
    "Owner",
    "Page",
    "PageError",
    "PageErrors",
    "PlannedVisit",
    "Platform",
    "Preferences",
    "Query",
    "RecordError",
    "Regions",
    "Run",
    "RunHeader",
    "RunRecord",
    "RunStatus",
    "Screen",
    "Settings",
    "Severity",
    "Shard",
    "Skip",
    "SkipReason",
    "Target",
    "Targets",
    "Title",
    "Verb",
    "Viewport",
    "Visit",
    "VisitCoverage",
    "VisitKind",
    "VisitObservation",
    "Walk",
    "WalkedStep",
    "Widths",
    "fingerprint",
    "from_json",
    "make_finding",
    "plan_visits",
    "to_json",
]
