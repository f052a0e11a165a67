"""Prints short summaries to a terminal. A page's text is never read as markup or as an escape sequence."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.console import Console
from rich.text import Text

from uxgrill.reports import catalogue, digest
from uxgrill.reports.guidance import measured_value
from uxgrill.reports.report_data import ReportData
from uxgrill_core import Finding, Run
from uxgrill_core.sequences import group_by
from uxgrill_core.triage.grouping import FindingGroup, group_findings, top_groups
from uxgrill_core.triage.plain_text import first_few, one_line, printable

_MAX_ROWS, _MAX_LINES, _MAX_TEXT = 10, 40, 400
# How many groups of findings, or notes of one kind, are spelled out, so that a failed gate fits one screen.
_FEW = 3
_STYLES = {"high": "bold red", "medium": "yellow", "low": "cyan", "advice": "dim"}
_GAP_STYLE = "magenta"


class Terminal:
    """Prints lines, runs, comparisons and the rubric to standard output, with control characters replaced."""

    def __init__(self) -> None:
        self._console = Console(highlight=False)

    def line(self, text: str = "", style: str = "") -> None:
        self._console.print(Text(printable(text), style), soft_wrap=True)

    def listing(self, heading: str, lines: Sequence[str], style: str = "", limit: int = _MAX_LINES) -> None:
        """Print a heading and the first of its lines, or nothing if there are no lines."""
        if lines:
            self.line(heading, style)
        for line in lines[:limit]:
            self.line(f"  {line}")
        if lines[limit:]:
            self.line(f"  and {len(lines) - limit} more", "dim")

    def audit(self, data: ReportData) -> None:
        """Print an audit: first what is new, and then its totals and what was not measured.

        The findings that a baseline accepts are only counted.
        """
        run, has_baseline = data.run, data.gate.has_baseline
        self.comparison(data, "Against the baseline" if has_baseline else "Since the last run")
        self.line(f"{digest.findings_summary(run)}; {digest.visits_summary(run.record)}", "bold")
        for limit in data.limits:
            self.line(limit, _GAP_STYLE)
        if not has_baseline:
            self._print_overview(data)
        for ignore, found in digest.by_ignore(run.findings, data.ignored).items():
            self.line(f"Ignored: {len(found)} by {ignore.label} ({ignore.reason})", "dim")
        self.gaps(run, caveats=_FEW if data.blockers else _MAX_ROWS)

    def _print_overview(self, data: ReportData) -> None:
        """Print how many findings each check has, and what to fix first unless new ones were shown."""
        own = [finding for finding in data.not_ignored if not finding.is_platforms]
        platforms = [finding for finding in data.not_ignored if finding.is_platforms]
        if platforms:
            self.line(f"The app's: {len(own)}", "bold")
        self._print_checks(own, data)
        if platforms:
            self.line(f"The platform's, which an app's builder cannot change: {len(platforms)}", "bold")
            self._print_checks(platforms, data)
        if data.blockers and data.new.isdisjoint(finding.fingerprint for finding in data.blockers):
            self._print_findings("Fix first", data.blockers, data)

    def _print_checks(self, findings: Sequence[Finding], data: ReportData) -> None:
        """Print a table of how many findings each check has, with advice last."""
        groups = digest.by_check(findings)
        rows = 2 * _FEW if data.blockers else _MAX_ROWS
        shown = groups[:rows]
        id_width = max((len(group.check_id) for group in shown), default=0)
        for group in shown:
            level, headline = digest.level_of(group), data.guidance(group.findings[0]).headline
            row = f"  {level:<6} {len(group.findings):>4}  {group.check_id:<{id_width}}  "
            self._print_wrapped(row, headline, _STYLES[level])
        self._print_tally("  Others", [finding for group in groups[rows:] for finding in group.findings])
        if any(group.is_advice for group in shown):
            self._print_wrapped("  Advice: ", f"{digest.ADVICE}.", "dim")

    def gaps(self, run: Run, caveats: int = _MAX_ROWS) -> None:
        """Print a run's skips, its first `caveats`, and how many cases need review."""
        self._print_causes("Not measured", digest.skips_by_cause(run.record), _MAX_ROWS)
        self._print_causes("Measured with caveats", digest.caveats(run.record), caveats)
        if run.review:
            count = len(run.review)
            self.line(f"To review: {count:,} that no check could decide; the report lists them", _GAP_STYLE)

    def comparison(self, data: ReportData, heading: str) -> None:
        """Print what is new, fixed and unmeasured, or nothing if there is no earlier run."""
        if not (comparison := data.comparison):
            return
        counts = digest.counts_without_ignored(comparison, data.run)
        earlier = f"{counts.persisting} persisting, {counts.fixed} fixed, {counts.unmeasured} unmeasured"
        self.line(f"{heading}: {counts.new} new, {earlier}", "bold")
        blocking = data.new & {finding.fingerprint for finding in data.blockers}
        rest = data.new - blocking
        others = [one for one in comparison.new if one.fingerprint in rest]
        if data.blockers:
            self._print_findings("New", [one for one in comparison.new if one.fingerprint in blocking], data)
            self._print_tally("New, but not blocking", others)
        else:
            self._print_findings("New, but not blocking", others, data)
        likely = digest.likely_causes(comparison)
        causes = [f"{cause} on {first_few(places, _FEW)}" for cause, places in likely.items()]
        self.listing("The likely cause", causes if data.new else [], "yellow", _FEW)
        errors = dict.fromkeys(one_line(t, 200) for texts in comparison.new_errors.values() for t in texts)
        self.listing("New errors on pages that had some before", [*errors], "yellow", _FEW)
        self._print_tally("Fixed", comparison.fixed, "green")
        for cause, findings in list(digest.unmeasured_by_cause(comparison).items())[:_FEW]:
            self._print_tally(f"Unmeasured ({cause})", findings, _GAP_STYLE)
        if matches := digest.matches_by_component(comparison):
            self.line(matches, "dim")

    def entry(self, entry: dict[str, Any]) -> None:
        """Print one check's entry in the catalogue."""
        self.line(catalogue.heading(entry), "bold")
        for label, text in catalogue.facts(entry):
            self.line(f"  {label}: {text}")

    def rubric(self, rubric: dict[str, Any]) -> None:
        for title, entries in catalogue.sections().items():
            self.line(title, "bold underline")
            for entry in entries:
                self.line(catalogue.heading(entry), "bold")
                self.line(f"  {entry['measures']}" + (f" (WCAG {entry['wcag']})" if entry["wcag"] else ""))
            self.line()
        tags = ", ".join(rubric["axe_tags"])
        self.line(f"axe-core {rubric['axe_version']} ({tags}); locator scheme {rubric['locator_scheme']}")
        self.line(f"rubric hash {rubric['rubric_hash']}")

    def _print_findings(self, heading: str, findings: Sequence[Finding], data: ReportData) -> None:
        """Print a few groups in full, of as many checks as there are, and count the rest."""
        groups = group_findings(findings)
        ranked = top_groups(groups, len(groups)) + [group for group in groups if group.is_platforms]
        firsts = [same[0] for same in group_by(ranked, lambda group: group.check_id).values()]
        shown = (firsts + [group for group in ranked if group not in firsts])[:_FEW]
        if shown:
            self.line(heading, "bold")
        for group in shown:
            self._print_group(group, data, places=(_FEW + 1) // len(shown))
        self._print_tally(
            "  Others", [one for group in groups if group not in shown for one in group.findings]
        )

    def _print_group(self, group: FindingGroup, data: ReportData, places: int) -> None:
        """Print what is wrong with a group's first finding, where its first `places` are, and what to do."""
        first, level = group.findings[0], digest.level_of(group)
        what = f"{group.check_id} ({len(group.findings):,}): {one_line(measured_value(first), _MAX_TEXT)}"
        self._print_wrapped(f"  {level} ", what, _STYLES[level])
        for finding in group.findings[:places]:
            self._print_wrapped(
                "    at ", ", ".join([digest.address_of(finding), *digest.reached_by(finding)])
            )
        if reasons := data.why_new(group.findings):
            self._print_wrapped("    why new: ", "; ".join(reasons[:2]))
        guidance = data.guidance(first)
        self._print_wrapped("    to fix: ", f"{guidance.fix} {guidance.owner}".strip())

    def _print_tally(self, heading: str, findings: Sequence[Finding], style: str = "") -> None:
        """Print on one line how many of these findings each check has, or nothing if there are none."""
        if counts := Counter(finding.check_id for finding in findings).most_common():
            parts = [f"{count:,} {check_id}" for check_id, count in counts[:_FEW]]
            rest = sum(count for _, count in counts[_FEW:])
            self._print_wrapped(f"{heading}: ", ", ".join(parts) + f" and {rest:,} more" * bool(rest), style)

    def _print_causes(self, heading: str, causes: dict[str, list[str]], shown: int) -> None:
        if causes:
            self.line(heading, f"bold {_GAP_STYLE}")
        for cause, places in list(causes.items())[:shown]:
            self.line(f"  {cause}")
            self._print_wrapped("    at ", first_few(places, _FEW))
        if len(causes) > shown:
            self.line(f"  and {len(causes) - shown} more")

    def _print_wrapped(self, label: str, text: str, style: str = "") -> None:
        """Print a styled label and its text, which wraps at spaces in a terminal and not at all in a log."""
        label, lines = printable(label), [printable(text)]
        indent = min(len(label), self._console.width // 2)
        if self._console.is_terminal:
            width = self._console.width - indent
            lines = textwrap.wrap(lines[0], width, break_long_words=False, break_on_hyphens=False)
        self._console.print(Text.assemble((label, style), f"\n{' ' * indent}".join(lines)), soft_wrap=True)
