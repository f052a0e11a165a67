"""Renders a run as a draft Accessibility Conformance Report, in GSA's OpenACR format."""

import io
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import LiteralScalarString

from uxgrill.reports.criteria import CriteriaView, WcagCriterion
from uxgrill.reports.markdown import prose, run_facts
from uxgrill.reports.report_data import ReportData
from uxgrill_core.schema.observations import Platform
from uxgrill_core.triage.criteria import CriterionOutcome
from uxgrill_core.triage.plain_text import code_span, one_line

_DRAFT = (
    "This is a draft from automated checks, which cannot show that a criterion is met. Before you publish "
    "it, fill in the product and the author, and have a person judge each criterion. Not Evaluated has to be "
    "replaced at levels A and AA. Partially Supports means that a failure was found, and has to become Does "
    "Not Support if most of the product fails. An ignored finding is not fixed, and advice is no failure."
)


def render_openacr(data: ReportData) -> str:
    record, view = data.run.record, CriteriaView(data.run)
    header, is_web = record.header, record.header.settings.platform is Platform.WEB
    product = one_line(header.settings.base_url or "Website") if is_web else "Android app"
    chapters: dict[str, Any] = {
        f"success_criteria_level_{level.lower()}": {
            "criteria": [_entry(one, is_web) for one in view.criteria if one.level == level]
        }
        for level in ("A", "AA")
    }
    methods = [
        f"Automated checks by {code_span(header.producer)}, with no testing by people or with screen readers",
        *run_facts(data),
        f"Visited: {', '.join(map(code_span, record.routes)) or 'nothing'}",
        f"Viewports: {', '.join(map(code_span, record.viewports)) or 'none'}",
    ]
    document = {
        "title": "Draft Accessibility Conformance Report",
        "product": {"name": product},
        "author": {"name": "", "email": ""},
        "report_date": one_line(header.timestamp[:10]),
        "notes": LiteralScalarString(f"{_DRAFT}\n\n{view.summary}\n"),
        "evaluation_methods_used": LiteralScalarString("".join(f"- {line}\n" for line in methods)),
        "catalog": "2.5-edition-wcag-2.2-en",
        "chapters": chapters | {"success_criteria_level_aaa": {"disabled": True}},
    }
    yaml, text = YAML(), io.StringIO()
    yaml.width = 1_000_000
    yaml.dump(document, text)
    return text.getvalue()


def _entry(criterion: WcagCriterion, is_web: bool) -> dict[str, Any]:
    """A criterion's entry. Its notes are Markdown, as GSA's tools render them so."""
    result = criterion.result
    notes = [
        ": ".join(filter(None, (result.outcome.capitalize(), criterion.counts))) + ".",
        *(f"{one.check_id} found {len(one.findings):,}." for one in criterion.failures),
        *criterion.checks,
        f"For a person: {criterion.by_hand}",
    ]
    level = "partially-supports" if result.outcome is CriterionOutcome.FAILED else "not-evaluated"
    adherence = {"level": level, "notes": prose(" ".join(notes))}
    component = {"name": "web" if is_web else "software", "adherence": adherence}
    return {"num": criterion.number, "components": [component]}
