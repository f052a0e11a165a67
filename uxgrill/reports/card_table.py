"""The table of single findings and cases, which the report's script filters, lists and pictures."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import astuple

from uxgrill.reports.crops import Crop, Cropper
from uxgrill.reports.digest import level_of, place_of
from uxgrill.reports.fix_cards import Card
from uxgrill.reports.guidance import measured_value
from uxgrill.reports.pictures import PictureArea
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding
from uxgrill_core.compare.element import selector_of, visit_of
from uxgrill_core.triage.plain_text import one_line

# A picture inside the page takes some kilobytes, and a link to one some bytes.
MOST_EMBEDDED, MOST_LINKED = 600, 20_000


def element_of(finding: Finding) -> str:
    return str(finding.evidence.get("html") or finding.evidence.get("class", ""))


def table_of(cards: Sequence[Card], data: ReportData, cropper: Cropper) -> dict[str, Any]:
    """Each text is listed once, and rows refer to it by number. `report.js` names the columns."""
    texts: dict[str, int] = {}
    most = MOST_EMBEDDED if cropper.embeds else MOST_LINKED
    crops = cropper.crops(
        [finding for _, finding in zip(range(most), _worth_a_picture(cards, data, cropper), strict=False)]
    )

    def number(text: str) -> int:
        return texts.setdefault(text, len(texts))

    def picture(crop: Crop | None) -> list[Any] | None:
        if crop is None:
            return None
        source = crop.layer.source if crop.layer else f"#{crop.anchor}"
        return [
            number(source),
            _numbers(crop.window),
            _numbers(crop.layer.place if crop.layer else None),
            *map(_numbers, crop.outlines),
        ]

    def row(finding: Finding) -> list[Any]:
        words = (
            *visit_of(finding),
            level_of(finding),
            selector_of(finding),
            one_line("; ".join([measured_value(finding), *data.notes_on(finding)]), 600),
            one_line(element_of(finding)),
            place_of(finding),
        )
        key = finding.fingerprint
        return [*map(number, words), int(key in data.new), key, picture(crops.get(key))]

    return {"rows": {card.anchor: list(map(row, card.findings)) for card in cards}, "texts": list(texts)}


def _worth_a_picture(cards: Sequence[Card], data: ReportData, cropper: Cropper) -> Iterator[Finding]:
    """First one for each choice of the filters, and then the rest. A card's example has its own."""
    rest: list[Finding] = []
    for card in cards:
        alike: defaultdict[tuple[object, ...], list[Finding]] = defaultdict(list)
        for finding in card.findings:
            alike[visit_of(finding), level_of(finding), finding.fingerprint in data.new].append(finding)
        for found in alike.values():
            if (
                best := found[0] if found[0] is card.example else cropper.best_shown(found)
            ) is not card.example:
                yield best
            rest += (finding for finding in found if finding is not best)
    yield from rest


def _numbers(area: PictureArea | None) -> list[int] | None:
    return [round(number) for number in astuple(area)] if area else None
