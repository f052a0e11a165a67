"""Renders a run as a Markdown summary for a pull request. Lists are cut, and page text is in code spans."""

from collections.abc import Sequence

from uxgrill.reports import digest
from uxgrill.reports.guidance import measured_value
from uxgrill.reports.report_data import ReportData
from uxgrill_core.compare.finding_fields import selector_of
from uxgrill_core.schema.fixes import Fix
from uxgrill_core.triage.grouping import FindingGroup, group_findings, top_groups
from uxgrill_core.triage.plain_text import code_span, counted, first_few, one_line

_MAX_NEW, _MAX_LISTED, _MAX_TO_REVIEW, _TEXT_LENGTH = 10, 5, 3, 160
_SELECTOR_LENGTH = 2000  # a selector that is cut finds nothing, so only an absurd one is
_ESCAPES = {ord(mark): f"\\{mark}" for mark in "\\`*_[]<>&#@|~$!"}


def render_markdown(data: ReportData) -> str:
    record, comparison = data.run.record, data.comparison
    lines = [
        f"## uxgrill {data.verdict.lower()}: {data.reason}",
        "",
        f"{digest.findings_summary(data.run)}; "
        f"{counted(len(data.groups), 'group')}; {digest.visits_summary(record)}.",
    ]
    if comparison:
        lines.append(
            f"Since {data.earlier}: **{len(data.new):,} new**, {len(comparison.fixed):,} fixed, "
            f"{len(comparison.unmeasured):,} unmeasured."
        )
    if matches := digest.matches_by_component(comparison):
        lines.append(f"{matches}.")
    lines += [f"\n**Note:** {code_span(limit, 400)}" for limit in data.limits]
    skips, unmeasured = digest.skips_by_cause(record), digest.unmeasured_by_cause(comparison)
    gaps = [f"{code_span(cause, 600)} at {_first_two(places)}" for cause, places in skips.items()]
    gaps += [f"{counted(len(old), 'earlier finding')}: {_code(cause)}" for cause, old in unmeasured.items()]
    caveats = [f"{_code(cause)} at {_first_two(at)}" for cause, at in digest.caveats(record).items()]
    causes = [f"{_code(cause)} on {_first_two(at)}" for cause, at in digest.likely_causes(comparison).items()]
    ignored = [
        f"{counted(len(found), 'finding')} by {_code(ignore.label)}: {_code(ignore.reason)}"
        for ignore, found in digest.by_ignore(data.run.findings, data.ignored).items()
    ]
    # New findings are grouped on their own, so that a new fault is not lost among older ones like it.
    new_groups = group_findings(data.new_among(data.not_ignored))
    lines += [
        *_section("New", [group_line(group, data) for group in new_groups], _MAX_NEW),
        *_section("The likely cause", causes),
        *_section("Not measured", gaps),
        *_section("Measured with caveats", caveats),
        *_section("Fix first", [group_line(group, data) for group in top_groups(data.groups, _MAX_LISTED)]),
        *_section("For a person to review", _review_lines(data), _MAX_TO_REVIEW),
        *_section("Ignored", ignored),
        *_section("Notes", [*(code_span(note, 400) for note in data.warnings), *_overruled(data)]),
    ]
    return "\n".join(lines) + "\n"


def group_line(group: FindingGroup, data: ReportData) -> str:
    """Describe a group of findings as a Markdown list item: what, where, an example, and how to fix it."""
    new = data.new_among(group.findings)
    first = (new or group.findings)[0]
    guidance = data.guidance(first)
    wcag = f", WCAG {', '.join(guidance.wcag)}" if guidance.wcag else ""
    what = f" in {_code(group.label)}" if group.component else ""
    selector = selector_of(first) and code_span(selector_of(first), _SELECTOR_LENGTH)
    remarks = (measured_value(first), *digest.reached_by(first), *digest.decided_by(first))
    example = ", ".join(filter(None, (selector, *map(_code, filter(None, remarks)))))
    size = f"{counted(len(group.findings), 'finding')}, {digest.level_of(group)}"
    why = ": ".join([f", {len(new):,} new", *map(prose, data.why_new(new)[:1])]) if new else ""
    return (
        f"**{prose(guidance.headline)}**{what}: {size} ({_code(group.check_id)}{wcag}){why}  \n"
        f"  On {_first_two(group.routes)}, such as {example}  \n"
        f"  {prose(f'{guidance.fix} {guidance.owner}'.strip())}"
        + "".join(_proved_line(proved, count) for proved, count in data.proved_fixes_for(group.findings)[:1])
    )


def _proved_line(proved: Fix, count: int) -> str:
    """Describe a CSS change that `uxgrill fix` proved to remove `count` findings."""
    place = f" for {_code(proved.was)} at {_code(str(proved.source))}" if proved.source else ""
    return f"  \n  Proved to remove {count:,}: {_code(proved.now)} on {_code(proved.selector)}{place}"


def _review_lines(data: ReportData) -> list[str]:
    return [
        f"{len(items):,} that {_code(check_id)} could not decide: {_code(reason)}"
        + "".join(f" ({remark})" for remark in digest.stands_for(items))
        for (check_id, reason), items in digest.review_by_cause(data.run).items()
    ]


def _overruled(data: ReportData) -> list[str]:
    count = len(data.run.record.overruled)
    return [f"uxgrill overruled {count:,} of axe's violations, which the CSV report lists"] if count else []


def run_facts(data: ReportData) -> list[str]:
    """Return Markdown lines with a run's counts, and with all that it left unmeasured or undecided."""
    record = data.run.record
    skips, caveats = digest.skips_by_cause(record), digest.caveats(record)
    return [
        f"Run {code_span(record.header.run_id)} of a {record.header.build} build",
        digest.visits_summary(record),
        digest.findings_summary(data.run),
        *(f"Not measured: {code_span(cause, 600)} at {_all(places)}" for cause, places in skips.items()),
        *(f"Caveat: {code_span(cause, 600)} at {_all(places)}" for cause, places in caveats.items()),
        *(f"To review: {line}" for line in _review_lines(data)),
        *_overruled(data),
        *map(prose, data.limits),
    ]


def prose(text: str) -> str:
    """Escape uxgrill's or axe's own words for Markdown, since they may hold markup such as `<li>`."""
    return one_line(text).translate(_ESCAPES)


def _code(text: str) -> str:
    return code_span(text, _TEXT_LENGTH)


def _all(places: Sequence[str]) -> str:
    return ", ".join(map(_code, places))


def _first_two(places: Sequence[str]) -> str:
    return first_few([*map(_code, places)], 2)


def _section(heading: str, items: Sequence[str], shown: int = _MAX_LISTED) -> list[str]:
    """Return the lines of a heading and its first `shown` items, or none if there are no items."""
    rest = [f"- and {len(items) - shown:,} more, in the HTML report"] if items[shown:] else []
    return ["", f"### {heading}", "", *(f"- {item}" for item in items[:shown]), *rest] if items else []
