"""A summary for a pull request. Every list is cut, and all that a page wrote is in code spans."""

from collections.abc import Sequence

from uxgrill.reports import digest
from uxgrill.reports.guidance import measured_value
from uxgrill.reports.report_data import ReportData
from uxgrill_core.compare.element import selector_of
from uxgrill_core.schema.mends import Mend
from uxgrill_core.triage.grouping import Fix, top_fixes
from uxgrill_core.triage.plain_text import code_span, counted, one_line

_MOST_NEW, _MOST_LISTED, _MOST_TO_REVIEW, _TEXT_LENGTH = 10, 5, 3, 160
_ESCAPES = {ord(mark): f"\\{mark}" for mark in "\\`*_[]<>&#@|~$!"}


def render_markdown(data: ReportData) -> str:
    record, comparison = data.run.record, data.comparison
    measured, asked = digest.visit_counts(record)
    lines = [
        f"## uxgrill {data.verdict.lower()}: {data.reason}",
        "",
        f"{digest.headcount(data.run)}; "
        f"{counted(len(data.fixes), 'group')}; {measured} of {counted(asked, 'visit')} measured.",
    ]
    if comparison:
        lines.append(
            f"Since {data.earlier}: **{len(data.new):,} new**, {len(comparison.fixed):,} fixed, "
            f"{len(comparison.unmeasured):,} unmeasured."
        )
    if matches := digest.matches_by_component(comparison):
        lines.append(f"{matches}.")
    lines += [f"\n**Note:** {code_span(limit, 400)}" for limit in data.limits]
    unmeasured = digest.unmeasured_by_cause(comparison) if comparison else {}
    gaps = [
        *(
            f"{code_span(cause, 600)} at {_some(places)}"
            for cause, places in digest.skips_by_cause(record).items()
        ),
        *(f"{counted(len(old), 'earlier finding')}: {_code(cause)}" for cause, old in unmeasured.items()),
    ]
    caveats = [f"{_code(cause)} at {_some(places)}" for cause, places in digest.caveats(record).items()]
    causes = [
        f"{_code(cause)} on {_some(places)}" for cause, places in digest.likely_causes(comparison).items()
    ]
    ignored = [
        f"{counted(len(found), 'finding')} by {_code(ignore.label)}: {_code(ignore.reason)}"
        for ignore, found in digest.by_ignore(data.run.findings, data.ignored).items()
    ]
    lines += [
        *_section("New", [fix_line(fix, data) for fix in data.new_fixes], _MOST_NEW),
        *_section("The likely cause", causes),
        *_section("Not measured", gaps),
        *_section("Measured with reservations", caveats),
        *_section("Fix first", [fix_line(fix, data) for fix in top_fixes(data.fixes, _MOST_LISTED)]),
        *_section("For a person to review", review_lines(data), _MOST_TO_REVIEW),
        *_section("Ignored", ignored),
        *_section("Notes", [code_span(note, 400) for note in data.warnings]),
    ]
    return "\n".join(lines) + "\n"


def fix_line(fix: Fix, data: ReportData) -> str:
    first = fix.findings[0]
    guidance = data.guidance(first)
    wcag = f", WCAG {', '.join(guidance.wcag)}" if guidance.wcag else ""
    what = f" in {_code(fix.label)}" if fix.component else ""
    example = ", ".join(map(_code, filter(None, (selector_of(first), measured_value(first)))))
    size = f"{counted(len(fix.findings), 'finding')}, {digest.level_of(fix)}"
    why = "".join(f", new: {prose(reason)}" for reason in data.why_new(fix.findings)[:1])
    return (
        f"**{prose(guidance.headline)}**{what}: {size} ({_code(fix.check_id)}{wcag}){why}  \n"
        f"  On {_some(fix.routes)}, such as {example}  \n"
        f"  {prose(f'{guidance.fix} {guidance.owner}'.strip())}"
        + "".join(_mend_line(mend, count) for mend, count in data.mends_for(fix.findings)[:1])
    )


def _mend_line(mend: Mend, count: int) -> str:
    place = f" for {_code(mend.was)} at {_code(str(mend.source))}" if mend.source else ""
    return f"  \n  Proved to remove {count:,}: {_code(mend.now)} on {_code(mend.selector)}{place}"


def review_lines(data: ReportData) -> list[str]:
    return [
        f"{len(items):,} that {_code(check_id)} could not decide: {_code(reason)}"
        for (check_id, reason), items in digest.review_by_cause(data.run).items()
    ]


def prose(text: str) -> str:
    """For words that are not a page's, but may hold marks such as `<li>`."""
    return one_line(text).translate(_ESCAPES)


def _code(text: str) -> str:
    return code_span(text, _TEXT_LENGTH)


def _some(places: Sequence[str]) -> str:
    return ", ".join(map(_code, places[:2])) + (f" and {len(places) - 2:,} more" if places[2:] else "")


def _section(heading: str, items: Sequence[str], shown: int = _MOST_LISTED) -> list[str]:
    rest = [f"- and {len(items) - shown:,} more, in the HTML report"] if items[shown:] else []
    return ["", f"### {heading}", "", *(f"- {item}" for item in items[:shown]), *rest] if items else []
