"""What a check is: its catalogue entry, the reading it needs, and a pure function of that reading."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any, Generic, TypeVar, cast

from attrs import Factory, evolve, field, frozen

from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.codec import RecordError, from_json
from uxgrill_core.schema.readings import Element, Gap
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Reach, Survey
from uxgrill_core.schema.visit import VisitKind

R = TypeVar("R")
S = TypeVar("S")

# The doubt about a key or a click whose outcome may have depended on the app's answer.
FENCED = "it made the page try to reach the app, which was stopped"


class Source(StrEnum):
    """The readings that the rubric's checks draw on, under the names that a skip gives them."""

    AXE = "a11y"
    TARGETS = "eval:target-size"
    WIDTHS = "eval:overflow"
    TITLE = "get:title"
    ERRORS = "errors"
    WALK = "walk"
    VIEWS = "hierarchy"
    FORM = "xform"
    TREE = "tree"
    OWN = "eval:own-check"


@frozen
class Trial(Generic[R]):
    """A reading of the full profile, which `Page.trials` keeps under `key`. `label` names it in a skip.

    With `probe_arguments` it is a `Survey`: the probe named `key` lists its items, and only looks.
    """

    key: str
    record: type[R]
    label: str
    probe_arguments: dict[str, Any] | None = field(default=None, eq=False)

    def __str__(self) -> str:
        return self.label

    @property
    def only_looks(self) -> bool:
        return self.probe_arguments is not None

    def among(self, trials: Mapping[str, Any] | None) -> R | Gap | None:
        """Observations that were read from a file hold plain JSON, since only the check knows the record."""
        if trials and self.key not in trials:
            return Gap("the release that made this run did not have this check", unsupported=True)
        reading = (trials or {}).get(self.key)
        if not isinstance(reading, dict):
            return reading
        try:
            return from_json(reading, Gap) if "gap" in reading else from_json(reading, self.record)
        except RecordError as error:
            return Gap(f"the stored reading {self.key} is damaged: {error}")


def survey(probe: str, record: type[Survey[S]], **arguments: Any) -> Trial[Survey[S]]:
    return Trial(probe, record, f"eval:{probe}", arguments)


@frozen
class Defect:
    """A finding before it has a locator. `subject` is the locator's last part.

    `check_id` is set only by a check that stands for many. `doubt` is why it is among the undecided.
    `element` places it in the page tree.
    """

    subject: str
    message: str = ""
    evidence: dict[str, Any] = Factory(dict)
    check_id: str | None = None
    doubt: str = ""
    element: Element | None = None


@frozen
class Judgement:
    """`parameters` are the choices that the result depends on, and must be equal for `fixed`.

    `gap` is for a check that finds a part of its reading missing. It then counts as not measured.
    `left_out` is a part of the page that it did not get to; with `ran_out`, the run has a skip for that.
    `settles` are the subjects of other checks' undecided defects, by check id, that this one has decided.
    """

    defects: tuple[Defect, ...] = ()
    undecided: tuple[Defect, ...] = ()
    parameters: dict[str, Any] = Factory(dict)
    frames_left_out: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    detail: str = ""
    applicable: bool = True
    gap: Gap | None = None
    left_out: str = ""
    ran_out: bool = False
    settles: frozenset[tuple[str, str]] = frozenset()


NOT_APPLICABLE = Judgement(applicable=False)


@frozen
class Check(Generic[R]):
    """One rule: its catalogue entry, the reading that it needs (`source`), and the function that judges it.

    `measures`, `fix` and `misses` are the words that reports show: what it finds, how to fix that, and what
    it cannot see. Raise `revision` when the check's logic changes which findings it gives for the same page.
    """

    id: str
    source: Source | Trial[R]
    judge: Callable[[R], Judgement]
    measures: str
    fix: str
    wcag: str | None = None
    thresholds: Mapping[str, float] = Factory(dict)
    revision: int = 1
    severity: Severity | None = None  # only for a check that `SEVERITY_BY_CHECK` does not list
    misses: str = ""
    profile: Profile = Profile.RUBRIC
    stops_people: bool = False  # with this fault, somebody cannot do the task at all
    measures_contrast: bool = False  # its findings belong to an element's text, not to the element
    needs_whole_page: bool = False  # it does not apply to a Storybook story
    axe_rule: str | None = None  # axe's rule for the same fault; a story that turns it off turns this off

    def reading(self, source: Source, judge: Callable[[S], Judgement]) -> "Check[S]":
        """The same check, with the same thresholds, of another platform's reading."""
        return evolve(cast("Check[S]", self), source=source, judge=judge)

    @property
    def kind(self) -> VisitKind:
        return VisitKind.JOURNEY if self.source is Source.WALK else VisitKind.ROUTE


def element_evidence(element: Element) -> dict[str, Any]:
    evidence: dict[str, Any] = {"selector": element.selector, "html": element.snippet}
    if box := element.box:
        evidence["box"] = box.rounded
    return evidence


def pixels(length: float) -> float:
    """A length for people to read, cut and not rounded: 23.999 must not show as 24."""
    hundredths = int(length * 100) / 100
    return int(hundredths) if hundredths.is_integer() else hundredths


def defect_of(element: Element, message: str, doubt: str = "", **evidence: Any) -> Defect:
    return Defect(element.name, message, evidence | element_evidence(element), doubt=doubt, element=element)


def sorted_by_doubt(defects: Iterable[Defect], reach: Reach | None = None) -> Judgement:
    """One defect for each subject: a sure one if there is any, and else the first."""
    by_subject: dict[str, Defect] = {}
    for defect in sorted(defects, key=lambda defect: bool(defect.doubt)):
        by_subject.setdefault(defect.subject, defect)
    reach = reach or Reach()
    return Judgement(
        defects=tuple(defect for defect in by_subject.values() if not defect.doubt),
        undecided=tuple(defect for defect in by_subject.values() if defect.doubt),
        frames_left_out=reach.frames,
        left_out=reach.left_out,
        ran_out=reach.ran_out,
    )


def each(judge_one: Callable[[S], Defect | None]) -> Callable[[Survey[S]], Judgement]:
    """The judge of a survey whose items can be judged one by one."""
    return lambda reading: sorted_by_doubt(filter(None, map(judge_one, reading.items)), reading.reach)
