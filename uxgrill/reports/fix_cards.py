"""The report's cards, one for each group of findings or of cases for review, and their table of rows."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from uxgrill.reports.crops import Crop, Cropper
from uxgrill.reports.digest import level_of, place_of, stands_for
from uxgrill.reports.guidance import Guidance, measured_value
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding
from uxgrill_core.compare.finding_fields import selector_of, visit_names
from uxgrill_core.sequences import group_pairs
from uxgrill_core.triage.grouping import FindingGroup, as_finding, group_cases
from uxgrill_core.triage.plain_text import one_line

_MAX_CARDS = 400

_HEX_COLOUR = re.compile("#[0-9a-f]{6}")
_OPENING_TAG = re.compile(r'^<(?:"[^"]*"|[^>"])*>')
_NAMING_ATTRIBUTE = re.compile(r' (?:aria-label|alt|title|placeholder)="([^"]+)"')

# Limits on the number of pictures. An embedded one takes kilobytes, and a link only bytes.
_MAX_EMBEDDED, _MAX_LINKED = 600, 20_000


@frozen
class Card:
    """A report's entry for one group. `findings` has first the pictured `example`, then the new ones."""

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
        # They go into a fill attribute, and a stored run may hold anything.
        return pair if not pairs and all(map(_HEX_COLOUR.fullmatch, pair)) else ()


def cards_of(data: ReportData, cropper: Cropper) -> list[Card]:
    """The cards of a run's findings: faults before advice, and among each those with something new first."""

    def rank(group: FindingGroup) -> tuple[bool, bool]:
        return group.is_advice, not data.new_among(group.findings)

    groups = _within_limit(sorted(data.groups, key=rank))
    by_anchor = {f"fix-{number}": group for number, group in enumerate(groups, 1)}
    return _cards(by_anchor, data, cropper, len(groups))


def case_cards_of(data: ReportData, cropper: Cropper) -> list[Card]:
    """The cards of a run's cases for review. Each has its group's id for an anchor."""
    by_anchor = {
        group.id: FindingGroup(group.check_id, group.component, tuple(map(as_finding, group.cases)))
        for group in group_cases(data.run.review)
    }
    return _cards(by_anchor, data, cropper, _MAX_CARDS)


def _cards(
    groups: Mapping[str, FindingGroup], data: ReportData, cropper: Cropper, pictured: int
) -> list[Card]:
    """Makes a card of each group, by its anchor. The first `pictured` ones get a picture."""
    examples = [
        cropper.best_shown(data.new_among(group.findings) or group.findings) for group in groups.values()
    ]
    crops = cropper.crops(examples[:pictured])
    cards = []
    for (anchor, group), example in zip(groups.items(), examples, strict=True):
        findings = sorted(
            group.findings, key=lambda one: (one is not example, one.fingerprint not in data.new)
        )
        crop, new_count = crops.get(example.fingerprint), len(data.new_among(findings))
        cards.append(Card(anchor, group, findings, new_count, example, data.guidance(example), crop))
    return cards


def words_of(finding: Finding) -> str:
    """The words by which a person knows a finding's element: its text, or else its label."""
    snippet = str(finding.evidence.get("html", ""))
    text, named = _OPENING_TAG.sub("", snippet), _NAMING_ATTRIBUTE.search(snippet)
    return one_line(text or (named[1] if named else str(finding.evidence.get("text") or "")), 80)


def _within_limit(groups: list[FindingGroup]) -> list[FindingGroup]:
    """Merges the groups past the limit into one for each check, but for the largest. No finding is lost."""
    largest = set(map(id, sorted(groups, key=lambda group: -len(group.findings))[: _MAX_CARDS // 10]))
    kept: list[FindingGroup] = []
    rest: defaultdict[tuple[str, bool, bool], list[Finding]] = defaultdict(list)
    for group in groups:
        if len(kept) < _MAX_CARDS or id(group) in largest:
            kept.append(group)
        else:
            rest[group.check_id, group.is_platforms, group.is_advice].extend(group.findings)
    return kept + [FindingGroup(key[0], "other components", tuple(found)) for key, found in rest.items()]


def element_of(finding: Finding) -> str:
    """Return the start of the HTML of a finding's element, or the class of its Android view."""
    return str(finding.evidence.get("html") or finding.evidence.get("class", ""))


def table_of(cards: Sequence[Card], data: ReportData, cropper: Cropper) -> dict[str, Any]:
    """Build the JSON table that `report_cards.js` filters: a row for each finding, with texts by index."""
    texts: dict[str, int] = {}
    limit = _MAX_EMBEDDED if cropper.embeds else _MAX_LINKED
    crops = cropper.crops(itertools.islice(_in_picture_order(cards, data, cropper), limit))

    def text_index(text: str) -> int:
        return texts.setdefault(text, len(texts))

    def picture(crop: Crop) -> list[Any]:
        areas = (crop.window, crop.layer.place, *crop.outlines)
        return [text_index(crop.layer.source), *(area and area.rounded for area in areas)]

    def row(finding: Finding) -> list[Any]:
        key, crop = finding.fingerprint, crops.get(finding.fingerprint)
        notes = [*data.notes_on(finding), *stands_for(data.cases_of([finding]))]
        cells = (
            *visit_names(finding),
            level_of(finding),
            selector_of(finding),
            one_line("; ".join([measured_value(finding), *notes]), 600),
            one_line(element_of(finding)),
            place_of(finding),
            finding.evidence.get("test", ""),
            finding.locator,
            " ".join(data.guidance(finding).wcag),
            cropper.why_not_shown(finding),
        )
        return [*map(text_index, cells), int(key in data.new), key, crop and picture(crop)]

    return {"rows": {card.anchor: list(map(row, card.findings)) for card in cards}, "texts": list(texts)}


def _in_picture_order(cards: Sequence[Card], data: ReportData, cropper: Cropper) -> Iterator[Finding]:
    """Yield findings in the order in which they get a picture: one for each setting of the filters first.

    A card's example is left out, since it has a picture already.
    """
    rest: list[Finding] = []
    for card in cards:
        keyed = (((visit_names(f), level_of(f), f.fingerprint in data.new), f) for f in card.findings)
        for alike in group_pairs(keyed).values():
            best = alike[0] if alike[0] is card.example else cropper.best_shown(alike)
            if best is not card.example:
                yield best
            rest += (finding for finding in alike if finding is not best)
    yield from rest
