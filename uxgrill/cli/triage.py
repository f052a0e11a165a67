"""The commands for working through a run's findings: `decide`, `review`, `reconcile` and `fix`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from uxgrill.cli import INCOMPLETE, options
from uxgrill.cli.options import Strings, argument, call_arguments, chosen_judge, flag, option
from uxgrill.cli.output import print_json, progress_bar, terminal, warn
from uxgrill.errors import InputError

if TYPE_CHECKING:
    from uxgrill_core.schema.fixes import FixResult


def decide(
    decision: Annotated[str, argument("pass|fail", "fail makes each case a finding.")],
    cases: Annotated[list[str], argument("CASE...", "Ids of cases or groups, from the report.")],
    reason: Annotated[str, option("TEXT", "Why, for whoever reads the file.")] = "",
    run: Annotated[Path | None, option("RUN", "Default: the latest audit.", "--run")] = None,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Record a decision on cases for review in a file to commit, so that they do not come back.

    Exit codes: 0 written, 2 bad input.
    """
    from uxgrill.commands import decide
    from uxgrill_core.triage.plain_text import counted

    path, count = decide.decide(decision, cases, reason=reason, run=run)
    if output is options.Format.JSON:
        print_json({"file": path, "decided": count})
    else:
        decided = counted(count, "case")
        terminal().line(f"{path}: {decided} decided. Commit it; it holds from the next audit on.")
    return 0


def review(
    run: options.LatestRun = None,
    out: Annotated[Path | None, option("FILE", "Default: docs/audits/DAY-ux-grill.md.")] = None,
    notes: Annotated[Path | None, option("FILE", "Default: the YAML file beside it.")] = None,
    manifest: Annotated[Path | None, option("FILE", "Where the personas' goals are.")] = None,
    persona: Annotated[Strings, option("NAME", "Review as this persona. Up to two.")] = None,
    judge_url: options.JudgeUrl = None,
    judge_model: options.JudgeModel = None,
    judge_api: options.JudgeApi = options.ApiKind.OPENAI,
    judge_share_screens: options.JudgeShareScreens = False,
    judge_timeout: options.JudgeTimeout = 120,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Write the dossier of a run, for a person or a model to add notes to.

    Exit codes: 0 written, 2 bad input or a refused note, 3 the model did not answer on everything.
    """
    from uxgrill.commands import review
    from uxgrill_core.triage.plain_text import counted

    model = chosen_judge(judge_url, judge_model, judge_api, judge_share_screens, judge_timeout)
    result = review.review(run, out=out, notes=notes, manifest=manifest, personas=persona or (), judge=model)
    warn(*result.refusals, *result.failures)
    if output is options.Format.JSON:
        print_json({"dossier": result.dossier, "notes_file": result.notes_file, "notes": result.notes})
    else:
        terminal().line(f"Wrote {result.dossier} with {counted(len(result.notes), 'note')}", "bold")
        terminal().line(f"Add notes in {result.notes_file}, and run this again.")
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
    output: options.Output = options.Format.TEXT,
) -> int:
    """Draft issues for a run's high findings. Only --file-on sends them, each fingerprint once.

    Exit codes: 0 done, 2 bad input, 3 not all could be filed.
    """
    from uxgrill.commands import reconcile
    from uxgrill.commands.reconcile.trackers import tracker_for
    from uxgrill_core.triage.plain_text import counted

    if bool(file_on) != bool(repo) or (api_url and not file_on):
        raise InputError("filing needs both --file-on and --repo")
    tracker = tracker_for(file_on, repo, api_url) if file_on and repo else None
    result = reconcile.reconcile(run, out=out, limit=limit, per_group=per_group, tracker=tracker)
    plan = result.plan
    if output is options.Format.JSON:
        summary = {
            "file": result.path,
            "drafts": plan.drafts,
            "created": result.created,
            "reopened": result.reopened,
            "already_filed": [finding.fingerprint for finding in plan.already_filed],
            "batch": {reason: [f.fingerprint for f in findings] for reason, findings in plan.batch.items()},
            "problems": result.problems,
        }
        print_json(summary)
    else:
        terminal().listing(counted(len(plan.drafts), "draft"), [draft.title for draft in plan.drafts], "bold")
        batch = [f"{counted(len(findings), 'finding')} {reason}" for reason, findings in plan.batch.items()]
        terminal().listing("For a person to decide", batch, "bold")
        for verb, issues in (("Filed", result.created), ("Reopened", result.reopened)):
            terminal().listing(f"{verb} {counted(len(issues), 'issue')}", issues, "bold green")
        state = f"{len(plan.already_filed):,} had been sent before" if tracker else "nothing was filed"
        terminal().line(f"{counted(len(plan.drafts), 'draft')} in {result.path}; {state}")
    warn(*result.warnings)
    warn(*result.problems, kind="error")
    return INCOMPLETE if result.problems else 0


def fix(
    out: Annotated[Path, option("FILE", "The style sheet to write.")],
    run: options.LatestRun = None,
    only: Annotated[
        Strings, option("KIND", "contrast, target-size, focus or overflow. Default: all.")
    ] = None,
    all_findings: Annotated[bool, flag("--all", "Also fix advice, and all else that passes.")] = False,
    manifest: Annotated[Path | None, option("FILE", "Default: the audit's.")] = None,
    base_url: Annotated[str | None, option("URL", "Where the app is now. Default: the audit's.")] = None,
    repeat_steps: Annotated[
        bool, flag("--repeat-steps", "Also open routes whose steps click or type, many times.")
    ] = False,
    reuse_server: options.ReuseServer = False,
    remote: options.Remote = None,
    insecure: options.Insecure = False,
    workers: Annotated[int | None, option("N", "Pages open at once.")] = None,
    rate: Annotated[float | None, option("N", "At most this many visits a second.")] = None,
    output: options.Output = options.Format.TEXT,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Log each step to stderr.")] = False,
) -> int:
    """Find the CSS behind a run's findings, try the smallest change, and write what works as a style sheet.

    Exit codes: 0 written, 2 bad input, 3 a route could not be measured again.
    """
    arguments = call_arguments(locals(), "output", "verbose")
    from uxgrill.commands import fix
    from uxgrill_core.schema import to_json

    with progress_bar(verbose=verbose) as on_progress:
        result = fix.fix(**arguments, on_progress=on_progress)
    warn(*(f"not proved on {missed}" for missed in result.missed))
    if output is options.Format.JSON:
        print_json({"file": out, "removed": len(result.by_fingerprint), **to_json(result)})
    else:
        _print_fixes(result, out)
    return INCOMPLETE if result.missed else 0


def _print_fixes(result: "FixResult", out: Path) -> None:
    """Prints the fixes that were proved, the findings that were not fixed, and the totals."""
    from uxgrill_core.triage.plain_text import counted, one_line

    lines = [
        f"{len(change.removes):>5,}  {change.source or 'new rule'}  {one_line(change.selector, 60)}  "
        + " -> ".join(filter(None, (one_line(change.was, 50), change.now)))
        for change in sorted(result.mends, key=lambda change: -len(change.removes))
    ]
    terminal().listing("Proved, with the number of findings that each removes", lines, "bold")
    left = [f"{len(one.fingerprints):>5,}  {one.check_id}: {one.reason}" for one in result.unmended]
    terminal().listing("Not fixed", left, "magenta")
    if any(change.source and not change.source.line for change in result.mends):
        terminal().line("A file without a line needs a source map. In Vite, set css.devSourcemap.", "dim")
    removed, rules = len(result.by_fingerprint), counted(len(result.mends), "rule")
    visits = counted(result.proved_on, "visit")
    total = counted(removed + sum(len(one.fingerprints) for one in result.unmended), "finding")
    terminal().line(f"{out}: {rules}; {removed:,} of {total} removed and no fault added, on {visits}", "bold")
