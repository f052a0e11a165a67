"""Puts bundles and their scorecards in words, for the terminal and for the score page."""

from pathlib import Path
from typing import Any

from uxgrill.reports.score_advice import what_to_change, what_was_found
from uxgrill.reports.terminal import Terminal
from uxgrill_core.evidence import Bundle, bundle_to_json
from uxgrill_core.scoring import Scorecard, ScoreComparison
from uxgrill_core.scoring.comparison import RuleChanges
from uxgrill_core.scoring.records import PatternSummary, PersonaResult, PillarScore, Status
from uxgrill_core.scoring.scorecard import band_of
from uxgrill_core.sequences import group_pairs
from uxgrill_core.triage.plain_text import counted

_GAP_STYLE = "magenta"
_SCORE_STYLES = {1: "bold red", 2: "bold red", 3: "bold yellow", 4: "bold green", None: f"bold {_GAP_STYLE}"}


def bundle_gaps(bundle: Bundle) -> list[str]:
    """Describe what is missing from a bundle, in one line for each cause."""
    if bundle.navigation_error:
        return [f"the page did not load: {bundle.navigation_error}"]
    by_reason = group_pairs((omission.reason, omission.what) for omission in bundle.meta.missing)
    return [f"{reason}; missing or partial: {', '.join(fields)}" for reason, fields in by_reason.items()]


def bundle_summary(path: Path, bundle: Bundle) -> dict[str, Any]:
    return {
        "path": str(path),
        "url": bundle.url,
        "confidence": bundle_to_json(bundle.confidence),
        "gaps": bundle_gaps(bundle),
    }


def print_bundles(bundles: dict[Path, Bundle]) -> None:
    terminal = Terminal()
    for path, bundle in bundles.items():
        seconds = (bundle.meta.collection_time_ms or 0) / 1000
        remark = ", with gaps" if bundle_gaps(bundle) else ""
        terminal.line(f"{path}: {bundle.url} in {seconds:.1f} s{remark}", "bold")
        for omission in bundle.meta.capped:
            terminal.line(f"  {omission.what}: {omission.reason}", "dim")
    terminal.line(f"Next: uxgrill score {next(iter(bundles))} --html score.html")


def headline(card: Scorecard) -> str:
    """State a scorecard's total and band, as an upper bound if some rules were not measured."""
    if card.total is None:
        lacking = [name for name, pillar in card.pillars.items() if pillar.score is None]
        return f"No total: {', '.join(lacking)} not measured"
    unmeasured = sum(len(pillar.unmeasured) for pillar in card.pillars.values())
    total = f"{card.total} of 20, {card.band}"
    if any(pillar.is_upper_bound for pillar in card.pillars.values()):
        total = f"At most {total} at best"
    if card.band != band_of(card.total):
        name, lowest = min(card.pillars.items(), key=lambda pair: pair[1].score or 0)
        total += f", because {name.capitalize()} is {pillar_words(lowest)}"
    return total + (f" ({counted(unmeasured, 'rule')} not measured)" if unmeasured else "")


def pillar_words(pillar: PillarScore) -> str:
    if pillar.score is None:
        return "not measured"
    return f"{'at most ' if pillar.is_upper_bound else ''}{pillar.score} of 4"


def pattern_words(patterns: PatternSummary) -> str:
    return f"{patterns.count} found, {patterns.band or f'{patterns.band_at_least} or worse'}"


def persona_words(persona: PersonaResult) -> str:
    if persona.priority:
        return f"{persona.priority} priority"
    return "no measured issue" if persona.clear else "not measured"


def change_words(old: int | None, new: int | None, change: int | None) -> str:
    """Describe the change of a score, such as "2 to 4 (+2)"."""
    before, now = ("not measured" if score is None else score for score in (old, new))
    difference = "not comparable" if change is None else f"{change:+d}" if change else "no change"
    return f"{before} to {now} ({difference})"


def changed_lists(changes: RuleChanges) -> dict[str, tuple[str, ...]]:
    """Return the non-empty lists of changed rules, under the labels that reports show."""
    lists = {
        "new": changes.new,
        "fixed": changes.fixed,
        "no longer measured": changes.unmeasured,
        "measured in another way": changes.incomparable,
    }
    return {name: items for name, items in lists.items() if items}


def print_scorecard(card: Scorecard, comparison: ScoreComparison | None) -> None:
    terminal = Terminal()
    terminal.line(f"{card.title} ({card.url})" if card.title else card.url)
    terminal.line(f"{headline(card)}; confidence {card.confidence}", "bold")
    for name, pillar in card.pillars.items():
        terminal.line()
        _print_pillar(terminal, name.capitalize(), pillar)
    terminal.line()
    _print_patterns(terminal, card.patterns)
    terminal.line()
    terminal.line("Personas", "bold")
    for persona in card.personas:
        issues = ", ".join(issue.check for issue in persona.issues)
        terminal.line(f"  {persona.persona}: {persona_words(persona)}{issues and ': '}{issues}")
        if persona.unmeasured:
            terminal.line(f"      not measured: {', '.join(persona.unmeasured)}", _GAP_STYLE)
    if comparison:
        terminal.line()
        _print_comparison(terminal, comparison)


def _print_pillar(terminal: Terminal, name: str, pillar: PillarScore) -> None:
    terminal.line(f"{name}: {pillar_words(pillar)}", _SCORE_STYLES[pillar.score])
    for deduction in pillar.deductions:
        cost = f"max {deduction.cap}" if deduction.cap else "-1"
        terminal.line(f"  {cost:<6}{deduction.message}. {what_was_found(deduction.rule, deduction)}")
        terminal.line(f"        {what_to_change(deduction.rule)}", "dim")
    if pillar.lacks:
        terminal.line(f"  the bundle lacks {', '.join(pillar.lacks)}", _GAP_STYLE)
    elif pillar.unmeasured:
        terminal.line(f"  not measured: {', '.join(rule.rule for rule in pillar.unmeasured)}", _GAP_STYLE)
    if pillar.inapplicable:
        terminal.line(f"  no running text to judge: {', '.join(pillar.inapplicable)}", "dim")


def _print_patterns(terminal: Terminal, patterns: PatternSummary) -> None:
    terminal.line(f"Visual patterns: {pattern_words(patterns)}", "bold")
    for found in patterns.results:
        if found.status is Status.FAULT:
            terminal.line(f"  {found.number:>2} {found.name}. {what_was_found(found.rule, found)}")
    for status, words in ((Status.UNMEASURED, "not measured"), (Status.NEEDS_JUDGMENT, "needs judgment")):
        if names := [result.name for result in patterns.results if result.status is status]:
            terminal.line(f"  {words}: {', '.join(names)}", _GAP_STYLE)


def _print_comparison(terminal: Terminal, comparison: ScoreComparison) -> None:
    total = change_words(comparison.old_total, comparison.new_total, comparison.change)
    terminal.line(f"Against the baseline: {total}", "bold")
    for name, pillar in comparison.pillars.items():
        terminal.line(f"  {name.capitalize()}: {change_words(pillar.old, pillar.new, pillar.change)}")
        for kind, rules in changed_lists(pillar.rules).items():
            terminal.line(f"      {kind}: {', '.join(rules)}")
    for kind, patterns in changed_lists(comparison.patterns).items():
        terminal.line(f"  Patterns, {kind}: {', '.join(patterns)}")
