"""The records that drivers, the core and stored runs share."""

from uxgrill_core.schema.codec import RecordError as RecordError, from_json as from_json, to_json as to_json
from uxgrill_core.schema.coverage import (
    CheckCoverage as CheckCoverage,
    Conditions as Conditions,
    CoverageState as CoverageState,
    Regions as Regions,
    Skip as Skip,
    SkipReason as SkipReason,
    VisitCoverage as VisitCoverage,
)
from uxgrill_core.schema.decision import Ignore as Ignore
from uxgrill_core.schema.finding import (
    Build as Build,
    Finding as Finding,
    Owner as Owner,
    make_finding as make_finding,
)
from uxgrill_core.schema.fingerprint import fingerprint as fingerprint
from uxgrill_core.schema.hierarchy import Bounds as Bounds, Hierarchy as Hierarchy, Node as Node
from uxgrill_core.schema.native import NativePage as NativePage
from uxgrill_core.schema.observations import (
    Missed as Missed,
    Observations as Observations,
    Page as Page,
    Platform as Platform,
    RunHeader as RunHeader,
    RunStatus as RunStatus,
    Settings as Settings,
    VisitObservation as VisitObservation,
    Walk as Walk,
    WalkedStep as WalkedStep,
)
from uxgrill_core.schema.readings import (
    AxeNode as AxeNode,
    AxeResults as AxeResults,
    AxeRule as AxeRule,
    Box as Box,
    Element as Element,
    ErrorKind as ErrorKind,
    Gap as Gap,
    PageError as PageError,
    PageErrors as PageErrors,
    Target as Target,
    Targets as Targets,
    Title as Title,
    Widths as Widths,
)
from uxgrill_core.schema.run import (
    CompareCounts as CompareCounts,
    ReviewItem as ReviewItem,
    Run as Run,
    RunRecord as RunRecord,
)
from uxgrill_core.schema.severity import FailOn as FailOn, Severity as Severity
from uxgrill_core.schema.steps import Action as Action, By as By, Query as Query, Verb as Verb
from uxgrill_core.schema.viewport import (
    Device as Device,
    Preferences as Preferences,
    Screen as Screen,
    Viewport as Viewport,
)
from uxgrill_core.schema.visit import (
    PlannedVisit as PlannedVisit,
    Shard as Shard,
    Visit as Visit,
    VisitKind as VisitKind,
    plan_visits as plan_visits,
)
