"""Renders a run as SARIF 2.1.0, in the subset that code scanning services read."""

import re
from typing import Any
from urllib.parse import quote

from attrs import evolve

from uxgrill.reports import digest
from uxgrill.reports.guidance import measured_value
from uxgrill.reports.report_data import ReportData
from uxgrill.support.files import json_text
from uxgrill_core import Finding
from uxgrill_core.compare.finding_fields import selector_of
from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.schema.fixes import SourceLine
from uxgrill_core.triage.plain_text import code_span, counted, one_line

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"high": "error", "medium": "warning", "low": "note"}
_DOUBLED_BRACES = str.maketrans({"{": "{{", "}": "}}"})

# GitHub keeps only this many results, picking them itself, and refuses a file with five times as many.
MAX_RESULTS = 5000


def render_sarif(data: ReportData, source: str) -> str:
    """Render SARIF. Findings are placed at the line that `uxgrill fix` found, or else in `source`."""
    run = data.run
    alerts = _alerts(data)
    shown = alerts[:MAX_RESULTS]
    examples = {finding.check_id: finding for finding in reversed(shown)}
    name, _, version = run.record.header.producer.partition(" ")
    rules = [_rule(examples[key], data) for key in sorted(examples)]
    sarif_run = {
        "tool": {"driver": {"name": name, "version": version, "rules": rules}},
        "invocations": [_invocation(data, len(alerts) - len(shown))],
        "results": [_result(finding, data, source) for finding in shown],
        "properties": {"runId": run.record.header.run_id, "rubricHash": run.record.rubric_hash},
    }
    return json_text({"$schema": _SCHEMA, "version": "2.1.0", "runs": [sarif_run]}) + "\n"


def _alerts(data: ReportData) -> list[Finding]:
    """Return the findings to report, the most urgent first and in an order that is stable between runs.

    Ignored findings are left out, since GitHub reads no `suppressions`. Earlier findings that were not
    measured stay in: GitHub closes the alerts that an upload leaves out, and these are not known to be fixed.
    """
    earlier = data.comparison.unmeasured if data.comparison else ()
    unmeasured = tuple(finding for finding in earlier if finding.fingerprint not in data.fingerprints)
    ignored = apply_ignores(evolve(data.run, findings=unmeasured))
    blocking = {finding.fingerprint for finding in data.blockers}

    def urgency(f: Finding) -> tuple[bool, bool, bool, int, str]:
        return f.fingerprint not in blocking, f.provisional, f.is_advice, f.severity.rank, f.fingerprint

    return sorted([*data.not_ignored, *(f for f in unmeasured if f not in ignored)], key=urgency)


def _rule(example: Finding, data: ReportData) -> dict[str, Any]:
    guidance = data.guidance(example)
    return {
        "id": example.check_id,
        "shortDescription": {"text": guidance.headline},
        "fullDescription": {"text": guidance.headline},
        "help": {"text": guidance.fix or guidance.headline},
        "properties": {"tags": ["accessibility", *(f"WCAG {criterion}" for criterion in guidance.wcag)]},
        **({"helpUri": guidance.help_url} if guidance.help_url else {}),
    }


def _result(finding: Finding, data: ReportData, source: str) -> dict[str, Any]:
    """Build the SARIF result of one finding, with its location, fingerprint and baseline state."""
    comparison = data.comparison
    is_earlier = comparison and finding.fingerprint not in data.fingerprints
    gap = comparison.reasons.get(finding.fingerprint) if comparison and is_earlier else None
    value = f"not measured in this run: {gap}" if gap else measured_value(finding)
    proved = data.proved_fix_of.get(finding.fingerprint)
    sources = (proved.source, proved.value_source) if proved else ()
    lines = [line for line in sources if line and line.in_repository]
    change = f"proved: {proved.selector} {{ {proved.now} }}" if proved else ""
    notes = ", ".join(data.notes_on(finding))
    location = {
        "physicalLocation": _physical_location(next(iter(lines), SourceLine(source))),
        "logicalLocations": [{"fullyQualifiedName": one_line(finding.locator), "kind": "element"}],
    }
    result: dict[str, Any] = {
        "ruleId": finding.check_id,
        "level": "note" if finding.provisional or finding.is_advice else _LEVELS[finding.severity],
        "message": _message(digest.place_of(finding), selector_of(finding), value, notes, change),
        "locations": [location],
        "fingerprints": {"uxgrill/v1": finding.fingerprint},
        # The only key that GitHub tells results apart by.
        "partialFingerprints": {"primaryLocationLineHash": f"{finding.fingerprint}:1"},
        "properties": {
            "severity": finding.severity,
            "provisional": finding.provisional,
            "advice": finding.is_advice,
            "matchedByComponent": finding.fingerprint in data.matched_by_component,
            "measured": not gap,
        },
    }
    if comparison:
        result["baselineState"] = "new" if finding.fingerprint in data.new else "unchanged"
    if lines[1:]:
        value_at = _physical_location(lines[1])
        result["relatedLocations"] = [{"physicalLocation": value_at, "message": {"text": "Its value"}}]
    return result


def _physical_location(source: SourceLine) -> dict[str, Any]:
    """Build a SARIF physical location. GitHub requires a region, so an unknown line is given as line 1."""
    return {"artifactLocation": {"uri": quote(source.file)}, "region": {"startLine": source.line or 1}}


def _invocation(data: ReportData, left_out: int) -> dict[str, Any]:
    """Build the SARIF invocation: the exit code, and a notification for each skip, caveat and ignore."""
    record = data.run.record
    notices = [
        *(("error", cause, places) for cause, places in digest.skips_by_cause(record).items()),
        *(("warning", cause, places) for cause, places in digest.caveats(record).items()),
        *(
            ("note", f"{check_id} could not decide, for {counted(len(items), 'element')}: {reason}", [])
            for (check_id, reason), items in digest.review_by_cause(data.run).items()
        ),
        *(("warning", warning, []) for warning in (*data.limits, *data.warnings)),
        *(
            ("note", f"{counted(len(found), 'finding')} ignored: {ignore.reason}", [])
            for ignore, found in digest.by_ignore(data.run.findings, data.ignored).items()
        ),
    ]
    if left_out:
        cause = f"{counted(left_out, 'finding')} left out, as GitHub keeps {MAX_RESULTS:,}; the CSV has all"
        notices.insert(0, ("warning", cause, []))
    messages = [{"level": level, "message": _message(cause, ", ".join(at))} for level, cause, at in notices]
    checks = (check for visit in record.coverage for check in visit.checks.values())
    return {
        # GitHub refuses the whole file when this is false, so a skip is only a notification.
        "executionSuccessful": record.measured_everything or any(check.is_measured for check in checks),
        "exitCode": int(data.exit_code),
        "toolExecutionNotifications": messages,
    }


def _message(*parts: str) -> dict[str, str]:
    """Join parts into a SARIF message. Brackets and braces are escaped: they mean links and placeholders."""
    filled = [part for part in parts if part]
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", ": ".join(one_line(part, 500) for part in filled))
    markdown = ": ".join(code_span(part, 500) for part in filled)
    return {"text": text.translate(_DOUBLED_BRACES), "markdown": markdown.translate(_DOUBLED_BRACES)}
