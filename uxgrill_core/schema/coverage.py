"""What a run measured, under which conditions, and what it skipped. Only this can make a finding `fixed`."""

from enum import StrEnum
from typing import Any

from attrs import Factory, field, frozen

from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.page_tree import PageTree
from uxgrill_core.schema.viewport import Preferences, Screen
from uxgrill_core.schema.visit import Visit


class CoverageState(StrEnum):
    MEASURED = "measured"
    NOT_APPLICABLE = "not-applicable"
    NOT_REQUESTED = "not-requested"
    UNSUPPORTED = "unsupported"
    FAILED = "failed"


class Notice(StrEnum):
    """The kind of message in a nearly empty main area. `ALARM` is an error, and `EMPTY` "no results"."""

    PLAIN = "plain"
    EMPTY = "empty"
    ALARM = "alarm"
    SIGN_IN = "sign-in"


@frozen
class Regions:
    """CSS selectors for the parts of a page to look at, all of it if there are none, and to leave out."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


@frozen
class Conditions:
    """The circumstances of a visit that bear on its findings. The driver and the host are not among them.

    `scope`: the element that was measured, if not the whole page.
    `landed`: where a redirect led, if elsewhere.
    `unsettled`: why the page may not have been ready; None when it had settled.
    `obstacles`: what may have hidden part of the page, such as a failed request or a modal dialog.
    `unreached`: the parts of the page that were not brought in, such as the rest of an endless list.
    `steps`: a digest of the route's steps, if it has any.
    `failures`: what would account for a missing part, such as the app's own scripts that threw.
    `style_sheets`: how many loaded, and how many did not.
    `failed_requests`: the `obstacles` that are failed requests, which reports name as likely causes.
    `record`: a digest of the address, if the route stands for the first record of a list.
    """

    engine: str
    screen: Screen
    persona: str | None = None
    scope: str | None = None
    mask: tuple[str, ...] = ()
    landed: str | None = field(default=None, metadata=OUTSIDE)
    unsettled: str | None = field(default=None, metadata=OUTSIDE)
    obstacles: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    regions: Regions = Factory(Regions)
    preferences: Preferences = Factory(Preferences)
    unreached: tuple[str, ...] = ()
    steps: str | None = None
    failures: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    style_sheets: tuple[int, int] = (0, 0)
    failed_requests: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    record: str | None = None

    @property
    def hindrances(self) -> set[str]:
        """Everything that may have kept a part of the page from being measured."""
        return {*self.obstacles, *self.unreached}


@frozen
class CheckCoverage:
    """Whether one check was measured on one visit, and how completely.

    `rules`: for a check that stands for many, the check ids that ran. `undecided`: fingerprints for which it
    could say neither yes nor no. `left_out`: the part of the page that it did not get to.
    """

    state: CoverageState
    revision: int = 1
    parameters: dict[str, Any] = Factory(dict)
    frames_left_out: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    undecided: tuple[str, ...] = ()
    detail: str = ""
    left_out: str = ""

    @property
    def is_measured(self) -> bool:
        return self.state is CoverageState.MEASURED


@frozen
class VisitCoverage:
    """What was measured on one visit, check by check.

    `conditions` is None for a visit that did not take place. `scrolling`: for each Android view that scrolls,
    the `view_key` of all that showed in it. A hierarchy omits what is scrolled away, so that a view's absence
    from these proves nothing. `notice` is None for a main area that holds more than a notice would.
    `listed_by` is its `PlannedVisit`'s. `tests` are those that reached it, if `uxgrill watch` saw it.
    """

    visit: Visit
    conditions: Conditions | None
    checks: dict[str, CheckCoverage]
    scrolling: dict[str, tuple[str, ...]] = Factory(dict)
    notice: Notice | None = None
    tree: PageTree | None = None
    listed_by: str = ""
    tests: tuple[str, ...] = ()


class SkipReason(StrEnum):
    DEVICE_MISMATCH = "device-mismatch"
    PENCIL_UNAVAILABLE = "pencil-unavailable"
    MEASURE_FAILED = "measure-failed"
    ROUTE_UNREACHABLE = "route-unreachable"


@frozen
class Skip:
    """Something that a run was asked to measure and did not."""

    what: str
    reason: SkipReason
    detail: str = ""


def view_key(selector: str) -> str:
    """A short digest of an Android view's selector."""
    return sha256(selector)[:10]
