"""A verdict, and the gate's decision on one, for a terminal."""

from collections.abc import Sequence
from pathlib import Path

from uxgrill.reports.terminal import Terminal
from uxgrill.reports.verdict_advice import release_line, remedies
from uxgrill_core.grading import GateDecision
from uxgrill_core.grading.changes import VerdictComparison
from uxgrill_core.schema.verdict import Disposition, Outcome, Urgency, Verdict

_DISPOSITIONS = {Disposition.APPROVE: "green", Disposition.ITERATE: "yellow", Disposition.REJECT: "red"}
_URGENCIES = {Urgency.BLOCKER: "red", Urgency.WARN: "yellow", Urgency.INFO: "dim"}
_SHOWN = 30


def print_verdict(verdict: Verdict, path: Path) -> None:
    terminal, gate = Terminal(), verdict.gate
    headline = (
        f"{gate.disposition.capitalize()}: {verdict.overall_score:g} of 10 (threshold {gate.threshold:g})"
    )
    terminal.line(headline, f"bold {_DISPOSITIONS[gate.disposition]}")
    terminal.line(release_line(verdict))
    for name, dimension in verdict.dimensions.items():
        terminal.line(f"  {dimension.score:5.2f}  {name}")
    terminal.line()
    for item in verdict.per_item:
        line = f"  {item.score:5.2f}  {item.verdict}  {item.ref}{' (smoke)' if item.is_smoke else ''}"
        terminal.line(line, "red" if item.verdict is Outcome.FAIL else "")
    terminal.line()
    for concern in verdict.auto_surfaced[:_SHOWN]:
        terminal.line(f"{concern.severity} {concern.owner} {concern.message}", _URGENCIES[concern.severity])
    if rest := len(verdict.auto_surfaced[_SHOWN:]):
        terminal.line(f"and {rest} more concerns")
    fixes = dict.fromkeys(f"{remedy.dimension}: {remedy.fix}" for remedy in remedies(verdict))
    terminal.listing("What to change:", list(fixes), "bold")
    terminal.line(f"The verdict is in {path}", "dim")


def print_changes(comparison: VerdictComparison) -> None:
    terminal, old, new = Terminal(), comparison.old, comparison.new
    terminal.line(
        f"From {old.disposition} at {old.overall_score:g} to {new.disposition} at {new.overall_score:g} "
        f"of 10: {len(comparison.better)} better, {len(comparison.worse)} worse, "
        f"{len(comparison.no_longer_measured)} no longer measured",
        "bold",
    )
    if not comparison.comparable:
        versions = f"{old.rubric_version} and {new.rubric_version}"
        terminal.line(f"The verdicts are by rubric versions {versions}; grade both runs again", "magenta")
    for heading, changes, style in (
        ("Worse", comparison.worse, "red"),
        ("No longer measured", comparison.no_longer_measured, "magenta"),
        ("Better", comparison.better, "green"),
        ("Newly measured", comparison.newly_measured, ""),
    ):
        lines = [
            f"{one.journey}: {one.dimension} {one.before or '-'} to {one.after or '-'}: {one.reason}"
            for one in changes
        ]
        terminal.listing(heading, lines, style)


def print_decision(decision: GateDecision) -> None:
    terminal = Terminal()
    if decision.passed:
        terminal.line(f"Passed: approved at {decision.overall_score:g} of 10, and still fresh", "bold green")
    else:
        _list(terminal, "Not passed", decision.objections, "bold red")
    if decision.not_observed:
        _list(terminal, "Not observed", decision.not_observed, "magenta")
    else:
        terminal.line("All that the test cases ask for was observed.")


def _list(terminal: Terminal, heading: str, lines: Sequence[str], style: str) -> None:
    terminal.line(f"{heading}:", style)
    for line in lines:
        terminal.line(f"  {line}")
