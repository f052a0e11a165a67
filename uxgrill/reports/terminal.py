"""Short summaries for a terminal. A page's text is never read as markup or as an escape sequence."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from uxgrill.reports import catalogue, digest
from uxgrill_core import Comparison, Finding, Run
from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.triage.grouping import group_findings, top_fixes
from uxgrill_core.triage.plain_text import one_line
from uxgrill_core.triage.plain_text import printable as printable

_SHOWN, _LISTED, _TOP_FIXES = 10, 40, 3
_STYLES = {"high": "bold red", "medium": "yellow", "low": "cyan", "advice": "dim"}
_GAP = "magenta"


class Terminal:
    def __init__(self) -> None:
        self._console = Console(highlight=False)

    def line(self, text: str = "", style: str = "") -> None:
        self._console.print(Text(printable(text), style), soft_wrap=True)

    def listing(self, heading: str, lines: Sequence[str], style: str = "") -> None:
        """Nothing for no lines."""
        if lines:
            self.line(heading, style)
        for line in lines[:_LISTED]:
            self.line(f"  {line}")
        if lines[_LISTED:]:
            self.line(f"  and {len(lines) - _LISTED} more", "dim")

    def run(self, run: Run) -> None:
        record = run.record
        measured, asked = digest.visit_counts(record)
        visits = f"{measured} of {digest.counted(asked, 'visit')} measured"
        self.line(f"{digest.headcount(run)}; {visits}", "bold")
        for limit in digest.limits(record):
            self.line(limit, _GAP)
        ignored = apply_ignores(run)
        own, platforms = digest.by_owner(finding for finding in run.findings if finding not in ignored)
        if platforms:
            self.line(f"The app's: {len(own)}", "bold")
        self._checks(own)
        if platforms:
            self.line(f"The platform's, which an app's builder cannot change: {len(platforms)}", "bold")
            self._checks(platforms)
        for ignore, found in digest.by_ignore(run.findings, ignored).items():
            self.line(f"Ignored: {len(found)} by {ignore.label} ({ignore.reason})", "dim")
        self._top_fixes(own)
        self.gaps(run)

    def _top_fixes(self, findings: Sequence[Finding]) -> None:
        """A list that is short enough to read whole needs no guide."""
        if len(findings) > _SHOWN:
            fixes = group_findings(findings)
            self.line(f"Fix first, of {digest.counted(len(fixes), 'group')}", "bold")
            top = top_fixes(fixes, _TOP_FIXES)
            self._table([(digest.level_of(f), f"{len(f.findings):>4}", f.check_id, f.label) for f in top], "")

    def _checks(self, findings: Sequence[Finding]) -> None:
        groups = digest.by_check(findings)
        for is_advice in (False, True):
            rows = [
                (digest.level_of(group), f"{len(group.findings):>4}", group.check_id, group.headline)
                for group in groups
                if group.is_advice is is_advice
            ]
            self._table(rows, "more checks")
        if any(group.is_advice for group in groups):
            self.line(f"  Advice: {digest.ADVICE}.", "dim")

    def gaps(self, run: Run) -> None:
        self._causes("Not measured", digest.skips_by_cause(run.record))
        self._causes("Measured with reservations", digest.caveats(run.record))
        if run.review:
            self.line(
                f"To review: {len(run.review):,} that no check could decide; the report lists them", _GAP
            )

    def comparison(self, comparison: Comparison, heading: str, run: Run | None = None) -> None:
        """What the newer `run` ignores is no news."""
        ignored = apply_ignores(run) if run else ()
        counts, new = (
            digest.heeded_counts(comparison, run),
            [finding for finding in comparison.new if finding not in ignored],
        )
        self.line(
            f"{heading}: {len(new)} new, {counts.persisting} persisting, {counts.fixed} fixed, "
            f"{counts.unmeasured} unmeasured",
            "bold",
        )
        if matches := digest.matches_by_component(comparison):
            self.line(matches, "dim")
        self._findings("New", new, "red", notes=comparison.why_new)
        causes = [
            f"{cause} on {', '.join(places[:3])}"
            for cause, places in digest.likely_causes(comparison).items()
        ]
        self.listing("The likely cause", causes[:_SHOWN] if new else [], "yellow")
        errors = [one_line(text, 200) for texts in comparison.new_errors.values() for text in texts]
        self.listing(
            "New errors on pages that had some before", list(dict.fromkeys(errors))[:_SHOWN], "yellow"
        )
        self._findings("Fixed", comparison.fixed, "green")
        for cause, findings in list(digest.unmeasured_by_cause(comparison).items())[:_SHOWN]:
            self._findings(f"Unmeasured ({cause})", findings, _GAP, shown=3)

    def entry(self, entry: dict[str, Any]) -> None:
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

    def _findings(
        self,
        heading: str,
        findings: Sequence[Finding],
        style: str,
        shown: int = _SHOWN,
        notes: Mapping[str, str] | None = None,
    ) -> None:
        """`notes` go by fingerprint, and stand after the findings' addresses."""
        if findings:
            self.line(heading, style)
            worst_first = sorted(
                findings,
                key=lambda finding: (
                    finding.is_platforms,
                    finding.is_advice,
                    finding.severity.rank,
                    finding.locator,
                ),
            )
            rows = []
            for f in worst_first:
                remarks = filter(None, ("platform" * f.is_platforms, (notes or {}).get(f.fingerprint)))
                address = " ".join([digest.address_of(f), *(f"({remark})" for remark in remarks)])
                rows.append((digest.level_of(f), f.check_id, address))
            self._table(rows, "more", shown)

    def _causes(self, heading: str, causes: dict[str, list[str]]) -> None:
        if causes:
            self.line()
            self.line(heading, f"bold {_GAP}")
        for cause, places in list(causes.items())[:_SHOWN]:
            self.line(f"  {cause}")
            more = f" and {len(places) - 3} more" if len(places) > 3 else ""
            self.line(f"    {', '.join(places[:3])}{more}", "dim")
        if len(causes) > _SHOWN:
            self.line(f"  and {len(causes) - _SHOWN} more")

    def _table(self, rows: Sequence[tuple[str, ...]], rest: str, shown: int = _SHOWN) -> None:
        """Each row starts with a severity, and only its last cell may wrap."""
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
