"""What a check is: its catalogue entry, the reading it needs, and a pure function of that reading."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any, Generic, TypeVar, cast

from attrs import Factory, asdict, evolve, field, frozen

from uxgrill_core.schema.choices import OwnCheckEntry, OwnResult, Problem, Profile
from uxgrill_core.schema.codec import RecordError, from_json
from uxgrill_core.schema.readings import Element, Gap, PassiveReading, ReadingExtent
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.visit import VisitKind

R = TypeVar("R")
S = TypeVar("S")


class ReadingSource(StrEnum):
    """The readings that the rubric's checks use, under the names that a skip gives them."""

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
class FullProfileReading(Generic[R]):
    """Declares a reading of the full profile: its `key` in `Page.trials`, and its `record` type.

    `label` names it in a skip. With `probe_arguments` the reading is passive: the probe named `key` lists its
    items without touching the page. Without them, the collector takes it with keys, clicks or a resize.
    """

    key: str
    record: type[R]
    label: str
    probe_arguments: dict[str, Any] | None = field(default=None, eq=False)

    def __str__(self) -> str:
        return self.label

    @property
    def is_passive(self) -> bool:
        return self.probe_arguments is not None

    def read_from(self, trials: Mapping[str, Any] | None) -> R | Gap | None:
        """Get this reading from a page's stored readings, or a `Gap` if it is unknown there or damaged.

        Observations that were read from a file hold plain JSON, since only the check knows the record.
        """
        if trials and self.key not in trials:
            return Gap("the release that made this run did not have this check", unsupported=True)
        reading = (trials or {}).get(self.key)
        if not isinstance(reading, dict):
            return reading
        try:
            return from_json(reading, Gap) if "gap" in reading else from_json(reading, self.record)
        except RecordError as error:
            return Gap(f"the stored reading {self.key} is damaged: {error}")


def passive_reading(
    probe: str, record: type[PassiveReading[S]], **arguments: Any
) -> FullProfileReading[PassiveReading[S]]:
    """Declare a passive reading, which one call of the named probe takes."""
    return FullProfileReading(probe, record, f"eval:{probe}", arguments)


@frozen
class Defect:
    """A fault that a check reports, before it becomes a finding or a review item."""

    subject: str  # the last part of its locator
    message: str = ""
    evidence: dict[str, Any] = Factory(dict)
    check_id: str | None = None  # only from a check that stands for many, as axe's does
    undecided_reason: str = ""  # why a person has to decide it; empty if the check is sure
    element: Element | None = None  # places it in the page tree
    severity: Severity | None = None  # only where it is lower than its check's


@frozen
class Judgement:
    """What one check made of one reading: its sure and its undecided defects, and what it left out."""

    defects: tuple[Defect, ...] = ()
    undecided: tuple[Defect, ...] = ()
    parameters: dict[str, Any] = Factory(dict)  # choices that must be equal for a finding to count as fixed
    frames_left_out: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()  # the check ids that ran, if the check stands for many
    detail: str = ""
    applicable: bool = True
    gap: Gap | None = None  # a part of the reading is missing, so the check counts as not measured
    left_out: str = ""  # a part of the page that it did not get to
    ran_out: bool = False  # a limit was the cause of that, and the run gets a skip
    overruled: tuple[Defect, ...] = ()  # axe's violations that are none, each with why as its message
    # The check id and subject of other checks' undecided defects that this one has decided.
    decides: frozenset[tuple[str, str]] = frozenset()


NOT_APPLICABLE = Judgement(applicable=False)


@frozen
class Check(Generic[R]):
    """One rule: its catalogue entry, the reading that it needs (`source`), and the function that judges it.

    `measures`, `fix` and `misses` are the words that reports show: what it finds, how to fix that, and what
    it cannot see. Raise `revision` when the check's logic changes which findings it gives for the same page.
    """

    id: str
    source: ReadingSource | FullProfileReading[R]
    judge: Callable[[R], Judgement]
    measures: str
    fix: str
    wcag: str | None = None
    act: tuple[str, ...] = field(default=(), kw_only=True)  # the W3C ACT rules that it answers, by their ids
    thresholds: Mapping[str, float] = Factory(dict)
    revision: int = 1
    severity: Severity | None = None  # only for a check that `SEVERITY_BY_CHECK` does not list
    misses: str = ""
    profile: Profile = Profile.RUBRIC
    stops_people: bool = False  # with this fault, somebody cannot do the task at all
    measures_contrast: bool = False  # its findings belong to an element's text, not to the element
    needs_whole_page: bool = False  # it does not apply to a Storybook story
    axe_rule: str | None = None  # axe's rule for the same fault; a story that turns it off turns this off

    def reading(self, source: ReadingSource, judge: Callable[[S], Judgement]) -> "Check[S]":
        """A copy of this check, with the same thresholds, that judges another platform's reading."""
        return evolve(cast("Check[S]", self), source=source, judge=judge)

    @property
    def kind(self) -> VisitKind:
        return VisitKind.JOURNEY if self.source is ReadingSource.WALK else VisitKind.ROUTE


def element_evidence(element: Element) -> dict[str, Any]:
    """The evidence that identifies an element: its selector, its markup and its box."""
    evidence: dict[str, Any] = {"selector": element.selector, "html": element.snippet}
    if box := element.box:
        evidence["box"] = box.rounded
    return evidence


def two_decimals(length: float) -> float:
    """Cut a number to two decimals for people to read. It is not rounded: 23.999 must not show as 24."""
    hundredths = int(length * 100) / 100
    return int(hundredths) if hundredths.is_integer() else hundredths


def defect_of(element: Element, message: str, undecided_reason: str = "", **evidence: Any) -> Defect:
    """Make a defect of an element, with further evidence as keywords. A reason makes it undecided."""
    return Defect(
        element.name,
        message,
        evidence | element_evidence(element),
        undecided_reason=undecided_reason,
        element=element,
    )


def make_judgement(defects: Iterable[Defect], reach: ReadingExtent | None = None) -> Judgement:
    """Make a judgement with one defect for each subject: a sure one if any, and else the first."""
    by_subject: dict[str, Defect] = {}
    for defect in sorted(defects, key=lambda defect: bool(defect.undecided_reason)):
        by_subject.setdefault(defect.subject, defect)
    reach = reach or ReadingExtent()
    return Judgement(
        defects=tuple(defect for defect in by_subject.values() if not defect.undecided_reason),
        undecided=tuple(defect for defect in by_subject.values() if defect.undecided_reason),
        frames_left_out=reach.frames,
        left_out=reach.left_out,
        ran_out=reach.ran_out,
    )


def judge_each(judge_one: Callable[[S], Defect | None]) -> Callable[[PassiveReading[S]], Judgement]:
    """Make a check's judge from a function that judges one item of a passive reading."""
    return lambda reading: make_judgement(filter(None, map(judge_one, reading.items)), reading.reach)


def _own_defect(problem: Problem) -> Defect:
    undecided_reason = (problem.message or "the check was unsure") if problem.unsure else ""
    if problem.element is None:
        return Defect("document", problem.message, undecided_reason=undecided_reason)
    return defect_of(problem.element, problem.message, undecided_reason)


def own_check(entry: OwnCheckEntry) -> Check[tuple[OwnResult, ...]]:
    """Make the `Check` for a user's own check. Its judge reports the problems that the run stored."""

    def judge(results: tuple[OwnResult, ...]) -> Judgement:
        result = next((result for result in results if result.check_id == entry.id), None)
        if result is None or result.failure is not None:
            return Judgement(gap=Gap(f"{entry.id}: {result.failure if result else 'it did not run'}"))
        return make_judgement(map(_own_defect, result.problems))

    measures_contrast = "contrast" in entry.id  # its id is all that tells, and baselines depend on it
    return Check(**asdict(entry), source=ReadingSource.OWN, judge=judge, measures_contrast=measures_contrast)
