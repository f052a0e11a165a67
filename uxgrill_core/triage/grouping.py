"""Groups findings, and review items, that are the same fault in the same component on any route."""

import functools
import re
from collections import Counter
from collections.abc import Iterable

from attrs import frozen

from uxgrill_core.compare.finding_fields import classes_of, name_of, selector_of, tag_of, visit_names
from uxgrill_core.driver.probe_settings import GENERATED_CLASS
from uxgrill_core.measures import built_in_check
from uxgrill_core.measures.axe import NAMING_RULE_ENDINGS
from uxgrill_core.schema.codec import to_json
from uxgrill_core.schema.finding import AXE_PREFIX, Finding
from uxgrill_core.schema.fingerprint import SCOPE, sha256
from uxgrill_core.schema.run import ReviewItem
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.visit import VisitKind
from uxgrill_core.sequences import group_by

_STEP = re.compile(r'(?:"(?:\\.|[^"\\])*"?|[^\s"])+')
_RANK = re.compile(r":(?:nth|twin|nth-of-type)\(\d+\)")
_GENERATED = re.compile(GENERATED_CLASS)
_DIGITS = re.compile(r"\d+")

# These say how an element is placed or what state it is in, and nothing of what it is.
_NOT_A_COMPONENT = re.compile(
    r"(?:active|current|selected|disabled|open|show|collapsed|odd|even|first|last|small|flex|grid|block|inline"
    r"|relative|absolute|border|rounded|shadow|ng-.*|.*[:\[].*"
    r"|-?(?:is|has|js|[mp][trblxyse]?|[wh]|d|bg|text|font|float|col|gap|flex|inline|items|justify|align"
    r"|border|rounded|shadow)-.*)"
)


@frozen
class FindingGroup:
    """A group of findings that one change is likely to remove. `component` is empty for a whole page."""

    check_id: str
    component: str
    findings: tuple[Finding, ...]

    @functools.cached_property
    def severity(self) -> Severity:
        return min({finding.severity for finding in self.findings}, key=lambda severity: severity.rank)

    @functools.cached_property
    def routes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(visit_names(finding)[0] for finding in self.findings))

    @functools.cached_property
    def label(self) -> str:
        """The component's name for reports. A pair of colours adds the components that use it most."""
        coloured = (one.evidence for one in self.findings if "fgColor" in one.evidence)
        names = Counter(evidence.get("componentName") for evidence in coloured)
        common = [name for name, _ in names.most_common() if name]
        more = ", …" * bool(common[3:])
        return f"{self.component} in {', '.join(common[:3])}{more}" if common else self.component

    @property
    def is_platforms(self) -> bool:
        return self.findings[0].is_platforms

    @property
    def is_advice(self) -> bool:
        return self.findings[0].is_advice

    @property
    def stops_people(self) -> bool:
        """Whether somebody cannot do the task at all because of this fault."""
        if self.check_id.startswith(AXE_PREFIX):
            is_critical = self.findings[0].evidence.get("impact") == "critical"
            return is_critical or self.check_id.endswith(NAMING_RULE_ENDINGS)
        check = built_in_check(self.check_id)
        return check is not None and check.stops_people


def group_findings(findings: Iterable[Finding]) -> list[FindingGroup]:
    """Group findings by check and component: faults before advice, then the worst, then the largest."""
    members = group_by(findings, lambda f: (f.check_id, component_of(f), f.is_platforms, f.is_advice))
    groups = (FindingGroup(key[0], key[1], tuple(found)) for key, found in members.items())
    return sorted(
        groups,
        key=lambda one: (one.is_advice, one.severity.rank, -len(one.findings), one.check_id, one.component),
    )


def top_groups(groups: Iterable[FindingGroup], count: int) -> list[FindingGroup]:
    """The groups that the app's team should fix first: the worst, what stops people, and the largest."""
    own = [one for one in groups if not one.is_platforms]
    own.sort(key=lambda one: (one.is_advice, one.severity.rank, not one.stops_people, -len(one.findings)))
    return own[:count]


def component_of(finding: Finding) -> str:
    """A short name for what a finding is about, such as `button.close` or a pair of colours."""
    evidence = finding.evidence
    if "fgColor" in evidence:  # one colour of a theme, wherever it is used
        return f"{evidence['fgColor']} on {evidence.get('bgColor')}"
    if "html" in evidence:
        return _web_component(finding)
    if "selector" in evidence:
        return _view_component(finding)
    if errors := evidence.get("errors"):
        return _DIGITS.sub("*", str(errors[0].get("text", "")).partition("\n")[0])[:80]
    if (check := built_in_check(finding.check_id)) and check.kind is VisitKind.JOURNEY:
        return visit_names(finding)[0]
    return ""


def _web_component(finding: Finding) -> str:
    """Name an element by its React or Vue component, a meaningful class, or its parent and region."""
    tag = tag_of(finding)
    meaningful = [name for name in classes_of(finding) if not _NOT_A_COMPONENT.fullmatch(name)]
    if drawn_by := finding.evidence.get("componentName"):
        written = [name for name in meaningful if not _GENERATED.search(name)]
        return f"{drawn_by}: {'.'.join([tag, *written[:1]])}"
    if meaningful:
        return f"{tag}.{meaningful[0]}"
    *regions, last = _STEP.findall(name_of(finding)) or [""]
    if last.startswith("#"):
        return " ".join([*regions[:1], last])
    parents = _RANK.sub("", selector_of(finding)).split(" > ")[-2:-1]
    return " ".join([*regions[:1], " > ".join([*(p for p in parents if p not in regions), tag or last])])


def _view_component(finding: Finding) -> str:
    """Name an Android view by its resource id, or else by its last two steps without row numbers."""
    steps = re.sub(r":\d+", "", selector_of(finding)).split(">")
    return steps[-1] if steps[-1].startswith("#") else " > ".join(steps[-2:])


@frozen
class CaseGroup:
    """The review items that one check left undecided for one reason, on one component."""

    check_id: str
    reason: str
    component: str
    cases: tuple[ReviewItem, ...]

    @property
    def id(self) -> str:
        """A digest of exactly these cases, so that deciding a group cannot cover one that nobody saw."""
        return "g" + sha256(self.reason + "".join(sorted(case.fingerprint for case in self.cases)))[:10]


def as_finding(case: ReviewItem) -> Finding:
    """Wrap a review item as a finding, only so that it can be grouped and pictured like one."""
    selector = {"selector": case.selector} if case.selector else {}
    evidence = {**selector, **case.evidence, "visit": to_json(case.visit)}
    return Finding(
        SCOPE, case.check_id, case.locator, Severity.LOW, False, case.fingerprint, case.reason, evidence
    )


def group_cases(cases: Iterable[ReviewItem]) -> list[CaseGroup]:
    """Group review items so that one look can decide many, the largest group first."""
    members = group_by(cases, lambda case: (case.check_id, case.reason, component_of(as_finding(case))))
    groups = (CaseGroup(*key, tuple(found)) for key, found in members.items())
    return sorted(groups, key=lambda group: -len(group.cases))
