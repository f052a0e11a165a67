"""The commands for working through the findings of a run: `decide`, `review` and `reconcile`."""

from pathlib import Path
from typing import Annotated

from uxgrill.cli import INCOMPLETE, options
from uxgrill.cli.options import argument, chosen_judge, flag, option
from uxgrill.cli.output import print_json, wants_json, warn
from uxgrill.errors import InputError


def decide(
    decision: Annotated[str, argument("pass|fail", "fail makes each case a finding.")],
    cases: Annotated[list[str], argument("CASE...", "Ids of cases or groups, from the report.")],
    reason: Annotated[str, option("TEXT", "Why, for whoever reads the file.")] = "",
    run: Annotated[Path | None, option("RUN", "Default: the latest audit.", "--run")] = None,
    output: options.Output = None,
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


def review(
    run: options.LatestRun = None,
    out: Annotated[Path | None, option("FILE", "Default: docs/audits/DAY-ux-grill.md.")] = None,
    notes: Annotated[Path | None, option("FILE", "Default: the YAML file beside it.")] = None,
    manifest: Annotated[Path | None, option("FILE", "Where the personas' goals are.")] = None,
    persona: Annotated[list[str] | None, option("NAME", "Review as this persona. Up to two.")] = None,
    judge_url: options.JudgeUrl = None,
    judge_model: options.JudgeModel = None,
    judge_api: options.JudgeApi = options.ApiKind.OPENAI,
    judge_share_screens: options.JudgeShareScreens = False,
    judge_timeout: options.JudgeTimeout = 120,
    output: options.Output = None,
) -> int:
    """Write the dossier of a run, for a person or a model to add notes to.

    Exit codes: 0 written, 2 bad input or a refused note, 3 the model did not answer on everything.
    """
    from uxgrill.commands import review
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core import to_json
    from uxgrill_core.triage.plain_text import counted

    model = chosen_judge(judge_url, judge_model, judge_api, judge_share_screens, judge_timeout)
    result = review.review(run, out=out, notes=notes, manifest=manifest, personas=persona or (), judge=model)
    for warning in (*result.refusals, *result.failures):
        warn(warning)
    if wants_json(output):
        paths = {"dossier": str(result.dossier), "notes_file": str(result.notes_file)}
        print_json(paths | {"notes": [to_json(note) for note in result.notes]})
    else:
        terminal = Terminal()
        terminal.line(f"Wrote {result.dossier} with {counted(len(result.notes), 'note')}", "bold")
        terminal.line(f"Add notes in {result.notes_file}, and run this again.")
    return INCOMPLETE if result.failures else 0


def reconcile(
    run: options.LatestRun = None,
    out: Annotated[Path | None, option("FILE", "Default: issue-drafts.md in the run.")] = None,
    per_group: Annotated[bool, flag("--per-group", "One issue for each group of findings.")] = False,
    limit: Annotated[int, option("N", "At most this many issues.")] = 12,
    file_on: Annotated[
        str | None, option("github|gitlab", "File them, with $GITHUB_TOKEN or $GITLAB_TOKEN.")
    ] = None,
    repo: Annotated[str | None, option("PATH", "Where to file them, such as acme/shop.")] = None,
    api_url: Annotated[str | None, option("URL", "The API of a self-hosted service.")] = None,
    output: options.Output = None,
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
    return INCOMPLETE if result.problems else 0
