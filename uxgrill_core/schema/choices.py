"""Which checks a run makes, and where on a page they look."""

from enum import StrEnum

from attrs import Factory, field, frozen

from uxgrill_core.schema.coverage import Regions
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity


class Profile(StrEnum):
    """The set of built-in checks: the default `rubric`, or `full`, which adds more."""

    RUBRIC = "rubric"
    FULL = "full"


@frozen
class OwnCheckEntry:
    """The catalogue entry of a user's own check. A run holds this, and never the check's code."""

    id: str
    measures: str
    fix: str
    severity: Severity
    wcag: str | None = None
    misses: str = ""
    revision: int = 1


@frozen
class Problem:
    """A fault that a user's own check reports for an element, or with None for the whole page.

    An `unsure` problem goes to review, and is neither a finding nor a pass.
    """

    element: Element | None
    message: str = field(metadata=OUTSIDE)
    unsure: bool = False


@frozen
class OwnResult:
    """What a user's own check found on one page. `failure` is why it gave no answer."""

    check_id: str
    problems: tuple[Problem, ...] = ()
    failure: str | None = field(default=None, metadata=OUTSIDE)


@frozen
class Choices:
    """The user's choice of checks and of the regions to check.

    `axe_tags` are run besides the rubric's two. `off` are the ids of checks that are turned off.
    """

    profile: Profile = Profile.RUBRIC
    axe_tags: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    regions: Regions = Factory(Regions)
    own: tuple[OwnCheckEntry, ...] = ()


@frozen
class StoryChoices:
    """What a Storybook story's `parameters.a11y` leaves out of an audit.

    `is_off`: no accessibility check is wanted. `rules_off` are ids of axe rules.
    """

    is_off: bool = False
    rules_off: tuple[str, ...] = ()
    regions: Regions = Factory(Regions)
