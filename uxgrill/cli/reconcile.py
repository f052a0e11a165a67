"""`uxgrill reconcile`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from uxgrill.cli.options import FormatOption
from uxgrill.cli.output import print_json, wants_json, warn
from uxgrill.cli.stored import LatestRun
from uxgrill.errors import InputError


def reconcile(
    run: LatestRun = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: issue-drafts.md in the run.")] = None,
    per_group: Annotated[bool, Option("--per-group", help="One issue for each group of findings.")] = False,
    limit: Annotated[int, Option(metavar="N", help="At most this many issues.")] = 12,
    file_on: Annotated[
        str | None, Option(metavar="github|gitlab", help="File them, with $GITHUB_TOKEN or $GITLAB_TOKEN.")
    ] = None,
    repo: Annotated[str | None, Option(metavar="PATH", help="Where to file them, such as acme/shop.")] = None,
    api_url: Annotated[str | None, Option(metavar="URL", help="The API of a self-hosted service.")] = None,
    output: FormatOption = None,
) -> int:
    """Draft issues for a run's high findings. Only --file-on sends them, each fingerprint once.

    Exit codes: 0 done, 2 bad input, 3 not all could be filed.
    """
    from uxgrill.commands import reconcile
    from uxgrill.commands.reconcile.trackers import tracker_for
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core import to_json
    from uxgrill_core.triage.plain_text import counted

    if bool(file_on) != bool(repo) or (api_url and not file_on):
        raise InputError("filing needs both --file-on and --repo")
    tracker = tracker_for(file_on, repo, api_url) if file_on and repo else None
    result = reconcile.reconcile(run, out=out, limit=limit, per_group=per_group, tracker=tracker)
    plan = result.plan
    if wants_json(output):
        print_json(
            {
                "file": str(result.path),
                "drafts": [to_json(draft) for draft in plan.drafts],
                "created": result.created,
                "reopened": result.reopened,
                "already_filed": [finding.fingerprint for finding in plan.already_filed],
                "batch": {
                    reason: [f.fingerprint for f in findings] for reason, findings in plan.batch.items()
                },
                "problems": result.problems,
            }
        )
    else:
        terminal = Terminal()
        terminal.listing(counted(len(plan.drafts), "draft"), [draft.title for draft in plan.drafts], "bold")
        batch = [f"{counted(len(findings), 'finding')} {reason}" for reason, findings in plan.batch.items()]
        terminal.listing("For a person to decide", batch, "bold")
        terminal.listing(f"Filed {counted(len(result.created), 'issue')}", result.created, "bold green")
        terminal.listing(f"Reopened {counted(len(result.reopened), 'issue')}", result.reopened, "bold green")
        state = f"{len(plan.already_filed):,} had been sent before" if tracker else "nothing was filed"
        terminal.line(f"{counted(len(plan.drafts), 'draft')} in {result.path}; {state}")
    for warning in result.warnings:
        warn(warning)
    for problem in result.problems:
        warn(problem, "error")
    return 3 if result.problems else 0
