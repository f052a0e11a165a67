"""The report's cards, one for each fix, and the table of findings that its script filters."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from attrs import frozen

from uxgrill.reports.advice import Advice, measured_value
from uxgrill.reports.crops import Crop, Cropper, picture_of
from uxgrill.reports.digest import level_of
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding
from uxgrill_core.compare.element import selector_of, visit_of
from uxgrill_core.triage.grouping import Fix
from uxgrill_core.triage.plain_text import one_line

MOST_CARDS = 400


@frozen
class Card:
    """`findings` are the fix's, the new ones first. `example` is the one that the picture shows."""

    anchor: str
    fix: Fix
    findings: Sequence[Finding]
    new_count: int
    example: Finding
    advice: Advice
    crop: Crop | None

    @property
    def colours(self) -> tuple[str, ...]:
        """Those of the text and its background, for a fault of contrast."""
        found = re.fullmatch("(#[0-9a-f]{6}) on (#[0-9a-f]{6})", self.fix.component)
        return found.groups() if found else ()


def cards_of(data: ReportData, cropper: Cropper) -> list[Card]:
    """Faults before advice, and among each those with something new first."""

    def new_in(fix: Fix) -> list[Finding]:
        return [finding for finding in fix.findings if finding.fingerprint in data.new]

    fixes = _few_enough(sorted(data.fixes, key=lambda fix: (fix.is_advice, not new_in(fix))))
    examples = [cropper.best_shown(new_in(fix) or fix.findings) for fix in fixes]
    crops = {example.fingerprint: cropper.crop(example) for example in sorted(examples, key=picture_of)}
    return [
        Card(
            anchor=f"fix-{number}",
            fix=fix,
            findings=sorted(fix.findings, key=lambda finding: finding.fingerprint not in data.new),
            new_count=len(new_in(fix)),
            example=example,
            advice=data.advice(example),
            crop=crops[example.fingerprint],
        )
        for number, (fix, example) in enumerate(zip(fixes, examples, strict=True), 1)
    ]


def _few_enough(fixes: list[Fix]) -> list[Fix]:
    """What lies past the limit shares a card with the rest of its check, so that no finding is left out."""
    largest = set(map(id, sorted(fixes, key=lambda fix: -len(fix.findings))[: MOST_CARDS // 10]))
    kept: list[Fix] = []
    rest: defaultdict[tuple[str, bool, bool], list[Finding]] = defaultdict(list)
    for fix in fixes:
        if len(kept) < MOST_CARDS or id(fix) in largest:
            kept.append(fix)
        else:
            rest[fix.check_id, fix.is_platforms, fix.is_advice].extend(fix.findings)
    return [
        *kept,
        *(Fix(check_id, "other components", tuple(found)) for (check_id, *_), found in rest.items()),
    ]


def findings_table(cards: Sequence[Card], data: ReportData) -> dict[str, Any]:
    """Each text is listed once, and rows refer to it by number. `report.js` names the columns."""
    texts: dict[str, int] = {}

    def row(finding: Finding) -> list[int | str]:
        words = (
            *visit_of(finding),
            level_of(finding),
            selector_of(finding),
            one_line("; ".join([measured_value(finding), *data.notes_on(finding)]), 600),
        )
        numbers = [texts.setdefault(text, len(texts)) for text in words]
        return [*numbers, int(finding.fingerprint in data.new), finding.fingerprint]

    return {"rows": {card.anchor: list(map(row, card.findings)) for card in cards}, "texts": list(texts)}
