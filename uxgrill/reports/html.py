"""Renders the HTML report of a run: one page that opens from disk and needs no network."""

import base64
import hashlib
from pathlib import Path

from uxgrill.reports import digest
from uxgrill.reports.card_table import element_of, table_of
from uxgrill.reports.crops import Cropper
from uxgrill.reports.fix_cards import cards_of, case_cards_of, words_of
from uxgrill.reports.forms import by_menu
from uxgrill.reports.guidance import how_to_decide, measured_value
from uxgrill.reports.pictures import Screenshots
from uxgrill.reports.report_data import ReportData
from uxgrill.reports.templating import render, source_of
from uxgrill.reports.wireframes import drawings_of
from uxgrill_core import Observations
from uxgrill_core.compare.finding_fields import selector_of
from uxgrill_core.schema import NativePage, Page, Walk
from uxgrill_core.sequences import group_by
from uxgrill_core.triage.grouping import top_groups
from uxgrill_core.triage.plain_text import one_line

_TOP_FIXES = 5
_MAX_ROWS = 200


def render_page(
    data: ReportData, observations: Observations, folder: Path | None = None, *, embed: bool = False
) -> str:
    """Render the HTML report, with links to the screenshots in the run's `folder` unless `embed` is set."""
    order = {planned.visit: index for index, planned in enumerate(observations.header.planned)}
    visits = list(digest.with_states(sorted(observations.visits, key=lambda each: order[each.visit])))
    screenshots, drawings = Screenshots(folder, embed=embed), drawings_of(visits)
    cropper = Cropper(screenshots, drawings)
    cards, cases = cards_of(data, cropper), case_cards_of(data, cropper)
    card_of = {id(card.fix): card for card in cards}
    script = "\n".join(map(source_of, ("report_cards.js", "report.js")))
    return render(
        "report.html",
        data=data,
        record=data.run.record,
        header=data.run.record.header,
        comparison=data.comparison,
        cards=cards,
        top=[card_of[id(group)] for group in top_groups(data.groups, _TOP_FIXES) if id(group) in card_of],
        cases=cases,
        table=table_of([*cards, *cases], data, cropper),
        pages=[each for each in visits if isinstance(each.outcome, Page | NativePage)],
        walks=[each for each in visits if isinstance(each.outcome, Walk)],
        coverage={entry.visit: entry for entry in data.run.record.coverage},
        by_place=group_by(data.not_ignored, digest.place_of),
        menus=by_menu(data.not_ignored, observations),
        screenshots=screenshots,
        cropper=cropper,
        drawings=drawings.values(),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        limit=_MAX_ROWS,
        digest=digest,
        measured_value=measured_value,
        selector_of=selector_of,
        element_of=element_of,
        words_of=words_of,
        how_to_decide=how_to_decide,
        one_line=one_line,
    )
