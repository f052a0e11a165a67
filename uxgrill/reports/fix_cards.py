"""The report's cards: one for each fix, and one for each group of cases for review."""

import re
from collections import defaultdict
from collections.abc import Sequence

from attrs import frozen

from uxgrill.reports.crops import Crop, Cropper
from uxgrill.reports.guidance import Guidance
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding
from uxgrill_core.compare.finding_fields import selector_of
from uxgrill_core.triage.grouping import FindingGroup, as_finding, group_cases
from uxgrill_core.triage.plain_text import one_line

MOST_CARDS = 400

_HEX_COLOUR = re.compile("#[0-9a-f]{6}")
_OPENING_TAG = re.compile(r'^<(?:"[^"]*"|[^>"])*>')
_NAMING = re.compile(r' (?:aria-label|alt|title|placeholder)="([^"]+)"')


@frozen
class Card:
    """`example` is the one that the picture shows. It leads `findings`, and the new ones follow it."""

    anchor: str
    fix: FindingGroup
    findings: Sequence[Finding]
    new_count: int
    example: Finding
    guidance: Guidance
    crop: Crop | None

    @property
    def new_places(self) -> list[str]:
        """The routes or forms that have its new findings, the example's first."""
        evidence = (finding.evidence for finding in self.findings[: self.new_count])
        return list(dict.fromkeys(one.get("form") or one["visit"]["name"] for one in evidence))

    @property
    def crosses_boundaries(self) -> bool:
        """Whether any of its selectors enters a shadow root or a frame."""
        return any(" >>> " in selector_of(finding) for finding in self.findings)

    @property
    def colours(self) -> tuple[str, ...]:
        """The text and background colours that all its findings share, if they are about contrast."""
        pairs = {tuple(str(one.evidence.get(key)) for key in ("fgColor", "bgColor")) for one in self.findings}
        pair = pairs.pop()
        # They go into a style attribute, and a stored run may hold anything.
        return pair if not pairs and all(map(_HEX_COLOUR.fullmatch, pair)) else ()


def cards_of(data: ReportData, cropper: Cropper) -> list[Card]:
    """Faults before advice, and among each those with something new first."""

    def new_in(fix: FindingGroup) -> list[Finding]:
        return [finding for finding in fix.findings if finding.fingerprint in data.new]

    groups = _few_enough(sorted(data.groups, key=lambda fix: (fix.is_advice, not new_in(fix))))
    examples = [cropper.best_shown(new_in(fix) or fix.findings) for fix in groups]
    crops = cropper.crops(examples)
    return [
        Card(
            anchor=f"fix-{number}",
            fix=fix,
            findings=sorted(
                fix.findings, key=lambda one: (one is not example, one.fingerprint not in data.new)
            ),
            new_count=len(new_in(fix)),
            example=example,
            guidance=data.guidance(example),
            crop=crops[example.fingerprint],
        )
        for number, (fix, example) in enumerate(zip(groups, examples, strict=True), 1)
    ]


def case_cards_of(data: ReportData, cropper: Cropper) -> list[Card]:
    """Each has its group's id for an anchor, and its cases in the shape of findings."""
    groups = {
        group.id: FindingGroup(group.check_id, group.component, tuple(map(as_finding, group.cases)))
        for group in group_cases(data.run.review)
    }
    examples = [cropper.best_shown(fix.findings) for fix in groups.values()]
    crops = cropper.crops(examples[:MOST_CARDS])
    return [
        Card(
            anchor,
            fix,
            sorted(fix.findings, key=lambda one: one is not example),
            0,
            example,
            data.guidance(example),
            crops.get(example.fingerprint),
        )
        for (anchor, fix), example in zip(groups.items(), examples, strict=True)
    ]


def words_of(finding: Finding) -> str:
    """What a person would know its element by."""
    snippet = str(finding.evidence.get("html", ""))
    text, named = _OPENING_TAG.sub("", snippet), _NAMING.search(snippet)
    return one_line(text or (named[1] if named else str(finding.evidence.get("text") or "")), 80)


def _few_enough(groups: list[FindingGroup]) -> list[FindingGroup]:
    """What lies past the limit shares a card with the rest of its check, so that no finding is left out."""
    largest = set(map(id, sorted(groups, key=lambda fix: -len(fix.findings))[: MOST_CARDS // 10]))
    kept: list[FindingGroup] = []
    rest: defaultdict[tuple[str, bool, bool], list[Finding]] = defaultdict(list)
    for fix in groups:
        if len(kept) < MOST_CARDS or id(fix) in largest:
            kept.append(fix)
        else:
            rest[fix.check_id, fix.is_platforms, fix.is_advice].extend(fix.findings)
    return [
        *kept,
        *(FindingGroup(check_id, "other components", tuple(found)) for (check_id, *_), found in rest.items()),
    ]
