"""Renders a run as JUnit XML: a suite for each visit, and in it a test case for each check."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from uxgrill.reports import digest
from uxgrill.reports.guidance import measured_value
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding
from uxgrill_core.compare.finding_fields import selector_of, visit_of
from uxgrill_core.measures import catalogue_id
from uxgrill_core.schema import CheckCoverage, CoverageState, VisitCoverage
from uxgrill_core.sequences import group_by
from uxgrill_core.triage.plain_text import counted, one_line

_MAX_LISTED = 50
_COUNTED_TAGS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def render_junit(data: ReportData) -> str:
    """Render JUnit XML, with failures for what fails the gate and errors for what could not be measured."""
    reported = data.run.findings
    found = group_by(reported, lambda f: (visit_of(f).kind, digest.place_of(f), catalogue_id(f.check_id)))
    blocking = {finding.fingerprint for finding in data.blockers}
    skips = {(skip.what.rpartition("|")[0], skip.detail) for skip in data.run.record.skipped}
    root = Element("testsuites", name="uxgrill")
    for entry in data.run.record.coverage:
        label = digest.label_of(entry.visit)
        suite = SubElement(root, "testsuite", name=one_line(label))
        if entry is data.run.record.coverage[0]:
            for note in digest.carried_over(data.run.record):
                SubElement(SubElement(suite, "properties"), "property", name="note", value=one_line(note))
        for check_id, check in entry.checks.items():
            case = SubElement(suite, "testcase", classname=one_line(label), name=one_line(check_id))
            findings = found.get((entry.visit.kind, label, check_id), [])
            if blockers := [finding for finding in findings if finding.fingerprint in blocking]:
                message = f"{counted(len(blockers), 'finding')}: {data.guidance(blockers[0]).headline}"
                failure = SubElement(case, "failure", message=one_line(message))
                failure.text = f"{_safe_line(message)}\n{_list_findings(blockers, data)}"
            elif outcome := _not_passed(skips, entry, check):
                # Jenkins shows the message, and GitLab only the content.
                tag, reason = outcome[0], _safe_line(outcome[1])
                SubElement(case, tag, message=reason).text = reason
            if others := [finding for finding in findings if finding.fingerprint not in blocking]:
                SubElement(case, "system-out").text = f"Not failing the gate:\n{_list_findings(others, data)}"
        _set_counts(suite)
    _set_counts(root)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _not_passed(
    skips: set[tuple[str, str]], entry: VisitCoverage, check: CheckCoverage
) -> tuple[str, str] | None:
    """Return "error" or "skipped" and a message for a check that was not fully measured or decided."""
    if check.state is not CoverageState.MEASURED or check.left_out:
        cause = check.left_out or check.detail
        is_listed = (f"{entry.visit.name}|{entry.visit.viewport}", cause) in skips
        is_skip = check.state is CoverageState.FAILED or is_listed
        return "error" if is_skip else "skipped", ": ".join(filter(None, (check.state, cause)))
    if entry.conditions and entry.conditions.unsettled:
        return "skipped", f"measured before the page had settled: {entry.conditions.unsettled}"
    if check.undecided:
        elements = counted(len(check.undecided), "element")
        return "skipped", f"{elements} could not be decided, and must be reviewed"
    return None


def _list_findings(findings: list[Finding], data: ReportData) -> str:
    """List findings one to a line, followed by how to fix each check."""

    def line(finding: Finding) -> str:
        facts = (finding.severity, data.state_of(finding), *data.notes_on(finding), finding.fingerprint)
        words = ", ".join(filter(None, facts))
        place = selector_of(finding) or finding.locator
        return _safe_line(f"{finding.check_id} ({words}) at {place}: {measured_value(finding)}", 600)

    findings = sorted(findings, key=lambda finding: finding.is_advice)
    rest = [f"and {len(findings) - _MAX_LISTED} more"] if len(findings) > _MAX_LISTED else []
    guidance = dict.fromkeys(f"To fix {one_line(f.check_id)}: {data.guidance(f).fix}" for f in findings)
    return "\n".join([*map(line, findings[:_MAX_LISTED]), *rest, *guidance])


def _safe_line(text: str, limit: int | None = None) -> str:
    """Put text on one line and break up `[[`, as Jenkins and GitLab attach the file in [[ATTACHMENT|...]]."""
    return re.sub(r"\[(?=\[)", "[ ", one_line(text, limit))


def _set_counts(element: Element) -> None:
    """Set the totals of tests, failures, errors and skips on a suite or on the root."""
    element.set("tests", str(len(element.findall(".//testcase"))))
    for attribute, tag in _COUNTED_TAGS.items():
        element.set(attribute, str(len(element.findall(f".//{tag}"))))
