"""Prints short summaries to a terminal. A page's text is never read as markup or as an escape sequence."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from uxgrill.reports import catalogue, digest
from uxgrill.reports.guidance import guidance_for
from uxgrill_core import Comparison, Finding, Run
from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.triage.grouping import FindingGroup, group_findings, top_groups
from uxgrill_core.triage.plain_text import counted, one_line, printable

_MAX_ROWS, _MAX_LINES, _TOP_FIXES = 10, 40, 3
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

    def run(self, run: Run) -> None:
        """Print a run's summary: its findings by check, what to fix first, and what was not measured."""
        record = run.record
        measured, asked = digest.visit_counts(record)
        visits = f"{measured} of {counted(asked, 'visit')} measured"
        self.line(f"{digest.findings_summary(run)}; {visits}", "bold")
        for limit in digest.limits(record):
            self.line(limit, _GAP_STYLE)
        ignored = apply_ignores(run)
        own = [f for f in run.findings if f not in ignored and not f.is_platforms]
        platforms = [f for f in run.findings if f not in ignored and f.is_platforms]
        if platforms:
            self.line(f"The app's: {len(own)}", "bold")
        self._print_checks(own)
        if platforms:
            self.line(f"The platform's, which an app's builder cannot change: {len(platforms)}", "bold")
            self._print_checks(platforms)
        for ignore, found in digest.by_ignore(run.findings, ignored).items():
            self.line(f"Ignored: {len(found)} by {ignore.label} ({ignore.reason})", "dim")
        if len(own) > _MAX_ROWS:  # fewer can all be read
            groups = group_findings(own)
            self.line(f"Fix first, of {counted(len(groups), 'group')}", "bold")
            self._print_table([_row(group, group.label) for group in top_groups(groups, _TOP_FIXES)], "")
        self.gaps(run)

    def _print_checks(self, findings: Sequence[Finding]) -> None:
        """Print a table of how many findings each check has, and a second one for advice."""
        groups = digest.by_check(findings)
        for is_advice in (False, True):
            rows = [_row(g, guidance_for(g.findings[0]).headline) for g in groups if g.is_advice is is_advice]
            self._print_table(rows, "more checks")
        if any(group.is_advice for group in groups):
            self.line(f"  Advice: {digest.ADVICE}.", "dim")

    def gaps(self, run: Run) -> None:
        """Print a run's skips, its caveats, and how many cases need review."""
        self._print_causes("Not measured", digest.skips_by_cause(run.record))
        self._print_causes("Measured with caveats", digest.caveats(run.record))
        if run.review:
            count = len(run.review)
            self.line(f"To review: {count:,} that no check could decide; the report lists them", _GAP_STYLE)

    def comparison(self, comparison: Comparison, heading: str, run: Run | None = None) -> None:
        """Print what is new, fixed and unmeasured, leaving out what the newer `run` ignores."""
        ignored = apply_ignores(run) if run else ()
        counts = digest.counts_without_ignored(comparison, run)
        new = [finding for finding in comparison.new if finding not in ignored]
        earlier = f"{counts.persisting} persisting, {counts.fixed} fixed, {counts.unmeasured} unmeasured"
        self.line(f"{heading}: {len(new)} new, {earlier}", "bold")
        if matches := digest.matches_by_component(comparison):
            self.line(matches, "dim")
        self._print_findings("New", new, "red", notes=comparison.why_new)
        tests = {finding.evidence["test"]: None for finding in new if "test" in finding.evidence}
        self.listing("Reached by", [*tests], limit=_MAX_ROWS)
        causes = [f"{cause} on {', '.join(at[:3])}" for cause, at in digest.likely_causes(comparison).items()]
        self.listing("The likely cause", causes[:_MAX_ROWS] if new else [], "yellow")
        errors = dict.fromkeys(one_line(t, 200) for texts in comparison.new_errors.values() for t in texts)
        self.listing("New errors on pages that had some before", [*errors][:_MAX_ROWS], "yellow")
        self._print_findings("Fixed", comparison.fixed, "green")
        for cause, findings in list(digest.unmeasured_by_cause(comparison).items())[:_MAX_ROWS]:
            self._print_findings(f"Unmeasured ({cause})", findings, _GAP_STYLE, shown=3)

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

    def _print_findings(
        self,
        heading: str,
        findings: Sequence[Finding],
        style: str,
        shown: int = _MAX_ROWS,
        notes: Mapping[str, str] | None = None,
    ) -> None:
        """Print findings under a heading, the worst first. `notes` has remarks by fingerprint."""
        if not findings:
            return
        self.line(heading, style)
        rows = []
        for f in sorted(findings, key=lambda f: (f.is_platforms, f.is_advice, f.severity.rank, f.locator)):
            remarks = filter(None, ("platform" * f.is_platforms, (notes or {}).get(f.fingerprint)))
            address = " ".join([digest.address_of(f), *(f"({remark})" for remark in remarks)])
            rows.append((digest.level_of(f), f.check_id, address))
        self._print_table(rows, "more", shown)

    def _print_causes(self, heading: str, causes: dict[str, list[str]]) -> None:
        if causes:
            self.line()
            self.line(heading, f"bold {_GAP_STYLE}")
        for cause, places in list(causes.items())[:_MAX_ROWS]:
            self.line(f"  {cause}")
            more = f" and {len(places) - 3} more" if len(places) > 3 else ""
            self.line(f"    {', '.join(places[:3])}{more}", "dim")
        if len(causes) > _MAX_ROWS:
            self.line(f"  and {len(causes) - _MAX_ROWS} more")

    def _print_table(self, rows: Sequence[tuple[str, ...]], rest: str, shown: int = _MAX_ROWS) -> None:
        """Print the first rows of a table. Each starts with a severity, and only its last cell may wrap."""
        if not rows:
            return
        table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
        for _ in rows[0][1:]:
            table.add_column(no_wrap=True)
        table.add_column(overflow="fold")
        for severity, *cells in rows[:shown]:
            table.add_row(Text(severity, _STYLES[severity]), *(Text(printable(cell)) for cell in cells))
        self._console.print(table)
        if len(rows) > shown:
            self.line(f"  and {len(rows) - shown} {rest}", "dim")


def _row(group: FindingGroup, words: str) -> tuple[str, ...]:
    return digest.level_of(group), f"{len(group.findings):>4}", group.check_id, words
