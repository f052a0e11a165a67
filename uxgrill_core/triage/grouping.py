"""Folds findings into fixes: the same fault in the same component, on whatever route and viewport."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from attrs import frozen

from uxgrill_core.compare.element import classes_of, name_of, selector_of, tag_of, visit_of
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.severity import Severity

_STEP = re.compile(r'(?:"(?:\\.|[^"\\])*"?|[^\s"])+')
_RANK = re.compile(r":(?:nth|twin|nth-of-type)\(\d+\)")
_GENERATED = re.compile(r"^(css|sc|jss|svelte)-|[-_](?=[a-z]*\d)[a-z\d]{5,}(_\d+)?$", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")

# With these, somebody cannot do the task at all. axe marks its own such rules as critical.
_STOPS_PEOPLE = re.compile(r"journey-failed|keyboard-trap|mouse-only|-name$|label(-missing)?$")

# These say how an element is placed or what state it is in, and nothing of what it is.
_NOT_A_COMPONENT = re.compile(
    r"(?:active|current|selected|disabled|open|show|collapsed|odd|even|first|last|small|flex|grid|block|inline"
    r"|relative|absolute|border|rounded|shadow|ng-.*|.*[:\[].*"
    r"|-?(?:is|has|js|[mp][trblxyse]?|[wh]|d|bg|text|font|float|col|gap|flex|inline|items|justify|align"
    r"|border|rounded|shadow)-.*)"
)


@frozen
class Fix:
    """Findings that one change is likely to remove. `component` is empty for a fault of a whole page."""

    check_id: str
    component: str
    findings: tuple[Finding, ...]

    @functools.cached_property
    def severity(self) -> Severity:
        return min({finding.severity for finding in self.findings}, key=lambda severity: severity.rank)

    @functools.cached_property
    def routes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(visit_of(finding)[0] for finding in self.findings))

    @functools.cached_property
    def label(self) -> str:
        """A pair of colours also names the React or Vue components that use it most."""
        names = Counter(
            one.evidence.get("componentName") for one in self.findings if "fgColor" in one.evidence
        )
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
        return self.findings[0].evidence.get("impact") == "critical" or bool(
            _STOPS_PEOPLE.search(self.check_id)
        )


def group_findings(findings: Iterable[Finding]) -> list[Fix]:
    """Faults before advice, the worst first, and then the largest."""
    members: defaultdict[tuple[str, str, bool, bool], list[Finding]] = defaultdict(list)
    for finding in findings:
        members[finding.check_id, component_of(finding), finding.is_platforms, finding.is_advice].append(
            finding
        )
    fixes = (Fix(check_id, component, tuple(found)) for (check_id, component, *_), found in members.items())
    return sorted(
        fixes,
        key=lambda fix: (fix.is_advice, fix.severity.rank, -len(fix.findings), fix.check_id, fix.component),
    )


def top_fixes(fixes: Iterable[Fix], count: int) -> list[Fix]:
    """Of the app's own, first what stops people, and then what removes the most findings."""
    own = (fix for fix in fixes if not fix.is_platforms)
    return sorted(
        own, key=lambda fix: (fix.is_advice, fix.severity.rank, not fix.stops_people, -len(fix.findings))
    )[:count]


def component_of(finding: Finding) -> str:
    evidence = finding.evidence
    if "fgColor" in evidence:  # one colour of a theme, wherever it is used
        return f"{evidence['fgColor']} on {evidence.get('bgColor')}"
    if "html" in evidence:
        return _web_component(finding)
    if "selector" in evidence:
        return _view_component(finding)
    if errors := evidence.get("errors"):
        return _DIGITS.sub("*", str(errors[0].get("text", "")).partition("\n")[0])[:80]
    if finding.check_id.startswith("journey-"):
        return visit_of(finding)[0]
    return ""


def _web_component(finding: Finding) -> str:
    """By its React or Vue component, its first telling class, or else its parent and region."""
    tag = tag_of(finding)
    telling = [name for name in classes_of(finding) if not _NOT_A_COMPONENT.fullmatch(name)]
    if drawn_by := finding.evidence.get("componentName"):
        written = [name for name in telling if not _GENERATED.search(name)]
        return f"{drawn_by}: {'.'.join([tag, *written[:1]])}"
    if own := next(iter(telling), None):
        return f"{tag}.{own}"
    *regions, last = _STEP.findall(name_of(finding)) or [""]
    if last.startswith("#"):
        return " ".join([*regions[:1], last])
    parents = _RANK.sub("", selector_of(finding)).split(" > ")[-2:-1]
    return " ".join([*regions[:1], " > ".join([*(p for p in parents if p not in regions), tag or last])])


def _view_component(finding: Finding) -> str:
    """By its own resource id, or else by its last steps. The rows of a list differ only in their rank."""
    steps = re.sub(r":\d+", "", selector_of(finding)).split(">")
    return steps[-1] if steps[-1].startswith("#") else " > ".join(steps[-2:])
