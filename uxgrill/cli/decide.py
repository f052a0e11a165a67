"""`uxgrill decide`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from uxgrill.cli.options import FormatOption
from uxgrill.cli.output import print_json, wants_json


def decide(
    decision: Annotated[str, Argument(metavar="pass|fail", help="fail makes each case a finding.")],
    cases: Annotated[list[str], Argument(metavar="CASE...", help="Ids of cases or groups, from the report.")],
    reason: Annotated[str, Option(metavar="TEXT", help="Why, for whoever reads the file.")] = "",
    run: Annotated[Path | None, Option("--run", metavar="RUN", help="Default: the latest audit.")] = None,
    output: FormatOption = None,
) -> int:
    """Record a decision on cases for review in a file to commit, so that they do not come back.

    Exit codes: 0 written, 2 bad input.
    """
    from uxgrill.commands import decide
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core.triage.plain_text import counted

    path, count = decide.decide(decision, cases, reason=reason, run=run)
    if wants_json(output):
        print_json({"file": str(path), "decided": count})
    else:
        Terminal().line(
            f"{path}: {counted(count, 'case')} decided. Commit it; it holds from the next audit on."
        )
    return 0
