"""Renders the HTML report of a run: one page that opens from disk and needs no network."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path

from attrs import frozen

from uxgrill.reports import digest
from uxgrill.reports.criteria import CriteriaView
from uxgrill.reports.crops import Cropper
from uxgrill.reports.fix_cards import cards_of, case_cards_of, element_of, table_of, words_of
from uxgrill.reports.guidance import how_to_decide, measured_value
from uxgrill.reports.pictures import Screenshots, drawings_of
from uxgrill.reports.report_data import ReportData
from uxgrill.reports.templating import render, source_of
from uxgrill_core import Finding, Observations
from uxgrill_core.compare.finding_fields import selector_of, visit_names
from uxgrill_core.measures.forms.questions import builder_name
from uxgrill_core.schema import NativePage, Page, Walk
from uxgrill_core.schema.form import FormPage, XForm
from uxgrill_core.sequences import group_by, group_pairs
from uxgrill_core.triage.grouping import top_groups
from uxgrill_core.triage.plain_text import one_line

_TOP_FIXES = 5
_MAX_ROWS = 200
_MAX_QUESTIONS = 2000


def render_page(data: ReportData, observations: Observations, folder: Path, *, embed: bool = False) -> str:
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
        criteria=CriteriaView(data.run),
        table=table_of([*cards, *cases], data, cropper),
        pages=[each for each in visits if isinstance(each.outcome, Page | NativePage)],
        walks=[each for each in visits if isinstance(each.outcome, Walk)],
        coverage={entry.visit: entry for entry in data.run.record.coverage},
        by_place=group_by(data.not_ignored, digest.place_of),
        menus=_by_menu(data.not_ignored, observations),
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


@frozen
class FaultyForm:
    """A form and its questions with findings, in order. `left_out` counts those over the page's limit."""

    form: XForm
    questions: list[tuple[str, list[Finding]]]  # each with its name
    left_out: int


def _by_menu(findings: Iterable[Finding], observations: Observations) -> dict[str, list[FaultyForm]]:
    """List every form under its menu in the app's order, with its findings. Empty if the run has no forms."""
    forms = {v.visit: v.outcome.form for v in observations.visits if isinstance(v.outcome, FormPage)}
    if not forms:
        return {}
    worst_first = sorted(findings, key=lambda finding: finding.severity.rank)
    found = group_pairs(((visit_names(f)[0], selector_of(f)), f) for f in worst_first)
    menus: defaultdict[str, list[FaultyForm]] = defaultdict(list)
    room = _MAX_QUESTIONS
    for form in filter(None, (forms.get(planned.visit) for planned in observations.header.planned)):
        paths = dict.fromkeys(map(attrgetter("path"), (*form.groups, *form.questions, *form.formulas)))
        faulty = [(builder_name(path), own) for path in paths if (own := found.get((form.xmlns, path)))]
        menus[form.menu].append(FaultyForm(form, faulty[:room], len(faulty[room:])))
        room -= len(faulty[:room])
    return dict(menus)
