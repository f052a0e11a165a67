"""Records what a person decided about cases for review."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath, as_list
from uxgrill.inputs.manifest_file import project_root
from uxgrill.store import decisions_file
from uxgrill.store.decisions_file import DecisionLine
from uxgrill.store.ledger import named_or_latest_run
from uxgrill.store.run_reader import load_run
from uxgrill.support.paths import repository_root
from uxgrill_core.triage.grouping import group_cases


def decide(
    decision: str, cases: str | Sequence[str], *, reason: str = "", run: StrPath | None = None
) -> tuple[Path, int]:
    """Records a pass or fail for cases for review, named by fingerprint or group, as `uxgrill decide` does.

    Returns the decisions file, and how many cases were decided.
    """
    if (decision := decision.lower()) not in decisions_file.VERDICTS:
        raise InputError(f"the decision must be pass or fail, not {decision}")
    stored = load_run(folder := named_or_latest_run(run))
    record = stored.record
    manifest = repository_root(Path.cwd()) / (record.header.manifest_path or "")
    root = project_root(manifest) if manifest.is_file() else Path.cwd()
    lines = decisions_file.read_decision_lines(root)
    # A case that was failed earlier is now a finding. Passing it applies to how it looks in this run.
    appearances = {one.fingerprint: one.evidence.get("appearance") for one in stored.findings}
    named = {k: [evolve(line, appearance=appearances.get(k) or line.appearance)] for k, line in lines.items()}
    for group in group_cases(record.review):
        named[group.id] = []
        for case in group.cases:
            alike = [
                DecisionLine(c.fingerprint, "", c.reason, c.check_id, c.locator, appearance=c.appearance)
                for c in (case, *case.repeats)
            ]
            named |= {line.fingerprint: [line] for line in alike} | {case.fingerprint: alike}
            named[group.id] += alike
    gaps = {case.fingerprint for case in record.review if case.evidence.get("unreached")}
    chosen: dict[str, DecisionLine] = {}
    for name in as_list(cases):
        if name.lower() not in named:
            raise InputError(f"{name}: is no case or group of cases in {folder}; for another run give --run")
        chosen |= {line.fingerprint: line for line in named[name.lower()]}
    if gap := next((key for key in chosen if key in gaps), None):
        raise InputError(f"{gap}: is a part of a page that was not measured, so it cannot be decided")
    today = datetime.now(UTC).date().isoformat()
    lines |= {key: evolve(line, decision=decision, reason=reason, date=today) for key, line in chosen.items()}
    decisions_file.write_decisions(root, lines.values())
    return root / decisions_file.DECISIONS, len(chosen)
