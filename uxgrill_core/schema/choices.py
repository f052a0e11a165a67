"""Which checks a run makes, and where on a page they look."""

from enum import StrEnum

from attrs import Factory, field, frozen

from uxgrill_core.schema.coverage import Regions
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity


class Profile(StrEnum):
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
    """What a user's own check says of an element, or with None of the whole page.

    One that is `unsure` goes to review, and is neither a finding nor a pass.
    """

    element: Element | None
    message: str = field(metadata=OUTSIDE)
    unsure: bool = False


@frozen
class OwnResult:
    """`failure` is why the check gave no answer."""

    check_id: str
    problems: tuple[Problem, ...] = ()
    failure: str | None = field(default=None, metadata=OUTSIDE)


@frozen
class Choices:
    """`axe_tags` are run besides the rubric's two. `off` are check ids."""

    profile: Profile = Profile.RUBRIC
    axe_tags: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    regions: Regions = Factory(Regions)
    own: tuple[OwnCheckEntry, ...] = ()
