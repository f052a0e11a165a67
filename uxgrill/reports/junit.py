"""JUnit XML: a suite for each visit, and in it a case for each check."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from uxgrill.reports import digest
from uxgrill.reports.guidance import measured_value
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding
from uxgrill_core.compare.element import kind_of, selector_of
from uxgrill_core.measures import catalogue_id
from uxgrill_core.schema import CheckCoverage, CoverageState, VisitCoverage
from uxgrill_core.triage.plain_text import counted, one_line

_MOST_LISTED = 50
_TALLIES = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def render_junit(data: ReportData) -> str:
    """Failures are what fails the gate, and errors what could not be measured."""
    found: defaultdict[tuple[str, str, str], list[Finding]] = defaultdict(list)
    for finding in data.run.findings:
        found[kind_of(finding), digest.place_of(finding), catalogue_id(finding.check_id)].append(finding)
    blocking = {finding.fingerprint for finding in data.blockers}
    skips = {(skip.what.rpartition("|")[0], skip.detail) for skip in data.run.record.skipped}
    root = Element("testsuites", name="uxgrill")
    for entry in data.run.record.coverage:
        label = digest.label_of(entry.visit)
        suite = SubElement(root, "testsuite", name=one_line(label))
        for check_id, check in entry.checks.items():
            case = SubElement(suite, "testcase", classname=one_line(label), name=one_line(check_id))
            findings = found[entry.visit.kind, label, check_id]
            if blockers := [finding for finding in findings if finding.fingerprint in blocking]:
                message = f"{counted(len(blockers), 'finding')}: {data.guidance(blockers[0]).headline}"
                failure = SubElement(case, "failure", message=one_line(message))
                failure.text = f"{_inert(message)}\n{_listed(blockers, data)}"
            elif shortfall := _shortfall(skips, entry, check):
                # Jenkins shows the message, and GitLab only the content.
                tag, reason = shortfall[0], _inert(shortfall[1])
                SubElement(case, tag, message=reason).text = reason
            if others := [finding for finding in findings if finding.fingerprint not in blocking]:
                SubElement(case, "system-out").text = f"Not failing the gate:\n{_listed(others, data)}"
        _tally(suite)
    _tally(root)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _shortfall(
    skips: set[tuple[str, str]], entry: VisitCoverage, check: CheckCoverage
) -> tuple[str, str] | None:
    """The element and message for a check that cannot be said to have passed."""
    if check.state is not CoverageState.MEASURED or check.left_out:
        cause = check.left_out or check.detail
        is_skip = (
            check.state is CoverageState.FAILED
            or (f"{entry.visit.name}|{entry.visit.viewport}", cause) in skips
        )
        return "error" if is_skip else "skipped", ": ".join(filter(None, (check.state, cause)))
    if entry.conditions and entry.conditions.unsettled:
        return "skipped", f"measured before the page had settled: {entry.conditions.unsettled}"
    if check.undecided:
        return (
            "skipped",
            f"{counted(len(check.undecided), 'element')} could not be decided, and must be reviewed",
        )
    return None


def _listed(findings: list[Finding], data: ReportData) -> str:
    def line(finding: Finding) -> str:
        facts = (finding.severity, data.state_of(finding), *data.notes_on(finding), finding.fingerprint)
        words = ", ".join(filter(None, facts))
        place = selector_of(finding) or finding.locator
        return _inert(f"{finding.check_id} ({words}) at {place}: {measured_value(finding)}", 600)

    findings = sorted(findings, key=lambda finding: finding.is_advice)
    rest = [f"and {len(findings) - _MOST_LISTED} more"] if len(findings) > _MOST_LISTED else []
    guidance = dict.fromkeys(f"To fix {one_line(f.check_id)}: {data.guidance(f).fix}" for f in findings)
    return "\n".join([*map(line, findings[:_MOST_LISTED]), *rest, *guidance])


def _inert(text: str, limit: int | None = None) -> str:
    """Jenkins and GitLab attach the file that [[ATTACHMENT|...]] names."""
    return re.sub(r"\[(?=\[)", "[ ", one_line(text, limit))


def _tally(element: Element) -> None:
    element.set("tests", str(len(element.findall(".//testcase"))))
    for attribute, tag in _TALLIES.items():
        element.set(attribute, str(len(element.findall(f".//{tag}"))))
