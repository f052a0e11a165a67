"""Builds the JSON table of single findings and cases that the HTML report's script filters and shows."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from uxgrill.reports.crops import Crop, Cropper
from uxgrill.reports.digest import level_of, place_of
from uxgrill.reports.fix_cards import Card
from uxgrill.reports.guidance import measured_value
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding
from uxgrill_core.compare.finding_fields import selector_of, visit_names
from uxgrill_core.sequences import group_pairs
from uxgrill_core.triage.plain_text import one_line

# Limits on the number of pictures. An embedded one takes kilobytes, and a link only bytes.
_MAX_EMBEDDED, _MAX_LINKED = 600, 20_000


def element_of(finding: Finding) -> str:
    """Return the start of the HTML of a finding's element, or the class of its Android view."""
    return str(finding.evidence.get("html") or finding.evidence.get("class", ""))


def table_of(cards: Sequence[Card], data: ReportData, cropper: Cropper) -> dict[str, Any]:
    """Build a row for each finding of each card. Rows refer to texts by index; see `report_cards.js`."""
    texts: dict[str, int] = {}
    limit = _MAX_EMBEDDED if cropper.embeds else _MAX_LINKED
    crops = cropper.crops(itertools.islice(_in_picture_order(cards, data, cropper), limit))

    def text_index(text: str) -> int:
        return texts.setdefault(text, len(texts))

    def picture(crop: Crop) -> list[Any]:
        areas = (crop.window, crop.layer.place, *crop.outlines)
        return [text_index(crop.layer.source), *(area and area.rounded for area in areas)]

    def row(finding: Finding) -> list[Any]:
        cells = (
            *visit_names(finding),
            level_of(finding),
            selector_of(finding),
            one_line("; ".join([measured_value(finding), *data.notes_on(finding)]), 600),
            one_line(element_of(finding)),
            place_of(finding),
            finding.evidence.get("test", ""),
        )
        key, crop = finding.fingerprint, crops.get(finding.fingerprint)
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
