"""Renders a run as CSV, escaped so that no spreadsheet reads a cell as a formula."""

import csv
import io
import re
from collections.abc import Iterator

from uxgrill.reports import digest
from uxgrill.reports.guidance import measured_value
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding
from uxgrill_core.compare.finding_fields import selector_of, visit_names
from uxgrill_core.triage.grouping import component_of
from uxgrill_core.triage.plain_text import one_line

COLUMNS = (
    *("state", "severity", "check", "route", "viewport", "component", "selector", "measured"),
    *("wcag", "fix", "provisional", "owner", "note", "fingerprint", "locator"),
)

# Where the list separator is a semicolon, a spreadsheet starts a new cell there, quotes or not.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_MAX_CELL_LENGTH = 2000


def render_csv(data: ReportData) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for row in _rows(data):
        writer.writerow({key: _FORMULA.sub(r"\1'", one_line(row[key], _MAX_CELL_LENGTH)) for key in row})
    return "\ufeff" + text.getvalue()  # without the mark, Excel does not read UTF-8


def _rows(data: ReportData) -> Iterator[dict[str, str]]:
    """Yield a row for each skip, caveat, finding, case to review, overruled violation and earlier finding."""
    record, comparison = data.run.record, data.comparison
    for skip in record.skipped:
        yield {"state": "not measured", "locator": skip.what, "note": f"{skip.reason}: {skip.detail}"}
    for caveat, places in digest.caveats(record).items():
        yield {"state": "reservation", "locator": ", ".join(places), "note": caveat}
    for limit in data.limits:
        yield {"state": "reservation", "note": limit}
    for finding in sorted(data.run.findings, key=lambda finding: finding.is_advice):
        ignore = data.ignored.by_fingerprint.get(finding.fingerprint)
        notes = [*([ignore.reason] if ignore else []), *data.notes_on(finding)]
        yield _row(finding, data, data.state_of(finding) or "found", "; ".join(notes))
    for item in data.run.review:
        yield {
            "state": "to review",
            "check": item.check_id,
            "route": item.visit.name,
            "viewport": item.visit.viewport,
            "selector": item.selector or "",
            "note": "; ".join([item.reason, *digest.stands_for([item])]),
            "fingerprint": item.fingerprint,
            "locator": item.locator,
        }
    for one in record.overruled:
        place = {"check": one.check_id, "selector": one.selector, "locator": one.locator}
        yield {"state": "overruled", "measured": one.summary, "note": one.reason, **place}
    if comparison:
        for old in comparison.unmeasured:
            yield _row(old, data, "unmeasured", comparison.reasons[old.fingerprint])
        yield from (_row(old, data, "fixed") for old in comparison.fixed)


def _row(finding: Finding, data: ReportData, state: str, note: str = "") -> dict[str, str]:
    guidance = data.guidance(finding)
    route, viewport = visit_names(finding)
    return {
        "state": state,
        "severity": finding.severity,
        "check": finding.check_id,
        "route": route,
        "viewport": viewport,
        "component": component_of(finding),
        "selector": selector_of(finding),
        "measured": measured_value(finding),
        "wcag": ", ".join(f"SC {criterion}" for criterion in guidance.wcag),  # a bare 1.4.3 becomes a date
        "fix": guidance.fix,
        "provisional": "yes" if finding.provisional else "no",
        "owner": str(finding.evidence.get("owner", "")),
        "note": note,
        "fingerprint": finding.fingerprint,
        "locator": finding.locator,
    }
