"""What a run set out to do and what it saw: everything that `evaluate` needs."""

from enum import StrEnum
from typing import Any

from attrs import Factory, field, frozen

from uxgrill_core.schema import readings
from uxgrill_core.schema.choices import Choices, OwnResult, StoryChoices
from uxgrill_core.schema.coverage import Conditions, SkipReason
from uxgrill_core.schema.decision import Decision, Ignore
from uxgrill_core.schema.element_boxes import ElementBox
from uxgrill_core.schema.finding import Build
from uxgrill_core.schema.form import FormPage
from uxgrill_core.schema.manifest import DesignCoverage, SiteFolder
from uxgrill_core.schema.native import NativePage
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Gap
from uxgrill_core.schema.status import StepStatus
from uxgrill_core.schema.structure import Structure
from uxgrill_core.schema.viewport import Viewport
from uxgrill_core.schema.visit import PlannedVisit, Shard, Visit

SCHEMA_VERSION = 1
# The fields of a `RunHeader` that a program may leave out, and a stored run may not.
STORED_HEADER_KEYS = ("run_id", "timestamp", "build", "axe_version", "locator_scheme", "planned")


@frozen
class Page:
    """The readings of one web page. A reading that nobody asked for is None.

    `trials` are the full profile's readings, each under the key of its `FullProfileReading`.
    `sightings` say where the screenshots show elements.
    `fold_at`: how far the page was scrolled, if one screenful is its only picture.
    `story`: what to leave out, if the route is a Storybook story.
    """

    conditions: Conditions
    axe: readings.AxeResults | Gap | None = None
    targets: readings.Targets | Gap | None = None
    widths: readings.Widths | Gap | None = None
    title: readings.Title | Gap | None = None
    errors: readings.PageErrors | Gap | None = None
    screenshot_full: str | None = None
    screenshot_fold: str | None = None
    sightings: tuple[ElementBox, ...] = field(default=(), kw_only=True)
    component_names: tuple[readings.ComponentName, ...] = field(default=(), kw_only=True)
    trials: dict[str, Any] | None = None
    own: tuple[OwnResult, ...] = ()
    fold_at: tuple[float, float] | None = None
    structure: Structure | None = None
    story: StoryChoices | None = field(default=None, kw_only=True)


@frozen
class WalkedStep:
    """The result of one step of a journey. `text` is the step as written, and `index` counts from 1.

    `counts` is false for a wait or an assertion of a recipe, which is listed only when it fails.
    `matched_nothing`: it failed because the page had no such element, not even a hidden one.
    `status`: the messages that it brought up, if a check asked for them.
    """

    index: int
    verb: str
    text: str = field(metadata=OUTSIDE)
    error: str | None = field(default=None, metadata=OUTSIDE)
    screenshot: str | None = None
    texts: readings.PageTexts | Gap | None = None
    counts: bool = True
    matched_nothing: bool = False
    status: StepStatus | Gap | None = field(default=None, kw_only=True)


@frozen
class Missed:
    """A visit that gave no readings.

    `of_viewport`: the viewport is at fault, not the route. `no_answer`: the app was not there at all.
    `is_file`: a sitemap listed something that is no page, so there was nothing to measure.
    `has_acted`: a route's steps had begun, and may have changed data.
    `empty_page`: the readings of a page with no script and nothing to show. Its findings stand, but nothing
    counts as measured, since an outage may look the same.
    """

    reason: SkipReason
    detail: str = field(metadata=OUTSIDE)
    of_viewport: bool = False
    no_answer: bool = False
    is_file: bool = False
    has_acted: bool = False
    empty_page: Page | None = field(default=None, kw_only=True)


@frozen
class JourneyState:
    """The page at one audit point of a journey. `outcome` is None if the journey succeeded earlier."""

    name: str
    outcome: Page | Missed | None


@frozen
class Walk:
    """One replay of a journey, up to the step that failed, or after which `success` first showed.

    `server_error`: a request that failed, no later than the first failed step.
    `ended_at` and `controls`: the path and the visible controls of the page on which the walk failed.
    `is_unproven`: every step worked, but the only match of `success` had shown since the start.
    """

    conditions: Conditions
    start: str
    success: str
    max_steps: int | None
    reached: bool
    steps: tuple[WalkedStep, ...]
    states: tuple[JourneyState, ...] = ()
    server_error: str | None = field(default=None, metadata=OUTSIDE)
    is_unproven: bool = False
    ended_at: str = field(default="", metadata=OUTSIDE, kw_only=True)
    controls: tuple[str, ...] = field(default=(), metadata=OUTSIDE, kw_only=True)

    @property
    def step_count(self) -> int:
        return sum(step.counts for step in self.steps)


@frozen
class VisitObservation:
    """What one visit saw, as stored under `measures/`. `notes` are problems that affect no check.

    A state that `uxgrill watch` saw is measured once or several times, and each time is a *sample*. The
    observation is the first, and `samples` are the others. `test` showed this one, and `tests` are all that
    reached the state. `hovered` are the selectors of the elements that the pointer rested on.
    """

    visit: Visit
    outcome: Page | NativePage | FormPage | Walk | Missed
    notes: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    schema_version: int = SCHEMA_VERSION
    samples: "tuple[VisitObservation, ...]" = field(default=(), kw_only=True)
    test: str = field(default="", kw_only=True, metadata=OUTSIDE)
    tests: tuple[str, ...] = field(default=(), kw_only=True, metadata=OUTSIDE)
    hovered: tuple[str, ...] = field(default=(), kw_only=True, metadata=OUTSIDE)


class RunStatus(StrEnum):
    RUNNING = "running"
    INTERRUPTED = "interrupted"
    COMPLETE = "complete"


class Platform(StrEnum):
    WEB = "web"
    ANDROID = "android"
    FORMS = "forms"


@frozen
class Settings:
    """A run's settings, from the manifest and the options. An empty `only` asks for every check."""

    base_url: str | None = None
    driver: str = ""
    browser: str = ""
    viewports: tuple[Viewport, ...] = ()
    only: tuple[str, ...] = ()
    timeout: float = 60.0
    screenshots: bool = True
    pencil_file: str | None = None
    design: DesignCoverage | None = None
    ignores: tuple[Ignore, ...] = ()
    decisions: tuple[Decision, ...] = field(default=(), kw_only=True)
    platform: Platform = Platform.WEB
    choices: Choices = Factory(Choices)


@frozen
class RunHeader:
    """What is known of a run before it measures: its id, settings, versions and planned visits.

    `axe_version` and `locator_scheme` are those of the release that observed it, even if a later one
    evaluates it. `origins` are where its pages are served. A `shard` has `planned` only its own part of the
    `whole_plan`. `manifest_path` is relative to the root of the manifest's repository. `site` is the folder
    that was served, where no manifest names it. `input_digests` are of its recipes, variables, dumps and
    forms, which its shards must share. `missed_looks` has, by cause, the tests in which `uxgrill watch` could
    not look at a page. `carried_over` has, by stem, when each visit that `--since` copied was measured.
    """

    run_id: str = ""
    timestamp: str = ""
    producer: str = ""
    manifest_hash: str = ""
    build: Build = Build.PROD
    axe_version: str = "none"
    locator_scheme: int = 0  # 0 is another tool's way of naming elements
    planned: tuple[PlannedVisit, ...] = ()  # without any, `evaluate` takes the visits that were observed
    settings: Settings = Factory(Settings)
    status: RunStatus = RunStatus.COMPLETE
    origins: tuple[str, ...] = ()
    shard: Shard | None = None
    whole_plan: tuple[PlannedVisit, ...] = ()
    manifest_path: str | None = None
    site: SiteFolder | None = None
    input_digests: dict[str, str] = field(factory=dict, hash=False)
    missed_looks: dict[str, tuple[str, ...]] = field(factory=dict, hash=False)
    carried_over: dict[str, str] = field(factory=dict, hash=False)


@frozen
class Observations:
    """All that a run saw, and the input of `evaluate`. A planned visit that is missing has failed."""

    header: RunHeader
    visits: tuple[VisitObservation, ...]
